/* Writes a game again in the words of the proofs' language, statement for statement. Lean and Coq
 * read the same words, and differ only in what stands between the items of a list. */
#ifndef NEW21_PROOF_WRITTEN_SCRIBE_H
#define NEW21_PROOF_WRITTEN_SCRIBE_H

#include "base/string_set.h"
#include "game/written/machine.h"
#include "proof/claim.h"

struct scribe {
    struct claim *claim;
    /* Its flow graph is literal, and it has played the whole game. */
    const struct machine *machine;
    struct text out;
    struct string_set words; /* that have been used */
    unsigned depth;          /* of the block that is being written */
    bool has_counters;
};

/* Adds the facts of the game's text and of its names. Each word that the text uses gets a flag of
 * its name, and an item in the list `used`. Returns false after an error. */
bool state_text(struct claim *claim, const struct machine *machine);

/* The rest is for the files that write the text. Each put_ function appends to `out`. */

/* The parser gives this to a pool as its count if it has none, and to an `else` or a `loop` as its
 * condition. */
static inline bool is_one(const struct node *node)
{
    return node->kind == NODE_NUMBER && node->number.num == 1 && node->number.den == 1;
}

/* scribe.c */

void flag(struct scribe *scribe, const char *name);

/* A word of the language is followed by a space. */
void put_word(struct scribe *scribe, const char *word);
void put_space(struct scribe *scribe);
void trim_space(struct scribe *scribe); /* Takes back a last space. */
void put_name(struct scribe *scribe, unsigned name);
void put_cell(struct scribe *scribe, unsigned cell);
void put_whole(struct scribe *scribe, int64_t number);
void put_number(struct scribe *scribe, struct fraction number);

/* Call open_item() before each item of a list. It separates that item from the one before. So does
 * open_line(), which also starts a line for the item. */
void open_list(struct scribe *scribe);
void open_item(struct scribe *scribe);
void open_line(struct scribe *scribe, unsigned depth);
void close_list(struct scribe *scribe);

/* A list of this node and its later siblings, each written by `put`. */
void put_list(struct scribe *scribe, const struct node *first,
              void (*put)(struct scribe *, const struct node *));

/* expressions.c */

extern const char *const operator_words[], *const relation_words[];

/* A value stands in brackets, unless it is a numeral or a name. */
void put_value(struct scribe *scribe, const struct node *node);

/* This value and its later siblings, with spaces between them. */
void put_values(struct scribe *scribe, const struct node *first);

/* dice.c */

/* Whether the language has words for all modifiers in this die. A part that is no dice notation is
 * a die of its own, and does not count here. */
bool has_words(const struct node *die);

/* A pool as a value. */
void put_pool(struct scribe *scribe, const struct node *pool);

/* Which dice a pool keeps, how many it throws, and one die. */
void put_hand(struct scribe *scribe, const struct node *pool);

/* The word for a list of faces, and its arguments. */
void put_faces(struct scribe *scribe, const struct node *list);

/* worked_out.c */

/* Returns the instruction that throws this node as one die, if that die is to be written as its
 * weights. */
const struct instruction *die_to_work_out(const struct scribe *scribe, const struct node *node);

/* The values that such a die depends on, and the list of its cases. */
void put_cases(struct scribe *scribe, const struct instruction *die);

#endif
