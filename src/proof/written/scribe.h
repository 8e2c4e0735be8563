/* Writes a game again in the words of the proofs' language, statement for statement. Lean and Coq
 * read the same words, and differ only in what stands between the items of a list. */
#ifndef NEW21_PROOF_WRITTEN_SCRIBE_H
#define NEW21_PROOF_WRITTEN_SCRIBE_H

#include "game/written/machine.h"
#include "proof/claim.h"

struct scribe {
    struct claim *claim;
    struct machine *machine; /* Its flow graph is literal. */
    struct text out;
    const char *comma;
    unsigned depth; /* of the block that is being written */
};

/* Adds the facts of the game's text and of its names, and a flag for each word that it uses.
 * Returns false after an error. */
bool state_text(struct claim *claim, struct machine *machine);

/* The rest is for the two files that write the text. An error is left in the inquiry. */

/* Sets a flag of the claim, unless it is set. */
void flag(struct scribe *scribe, const char *name);

/* Appends a word of the language and a space, and sets that word's flag. */
void put_word(struct scribe *scribe, const char *word);
void put_name(struct scribe *scribe, unsigned name);

/* These append a value in brackets, or a numeral or a name. */
void put_value(struct scribe *scribe, const struct node *node);
void put_whole(struct scribe *scribe, int64_t number);

/* Appends a list of the children, each written by `put`. */
void put_list(struct scribe *scribe, const struct node *first,
              void (*put)(struct scribe *, const struct node *));

/* Appends which dice a pool keeps, how many it throws, and one die. */
void put_hand(struct scribe *scribe, const struct node *pool);

void put_values(struct scribe *scribe, const struct node *first);
void put_cell(struct scribe *scribe, unsigned cell);
void put_space(struct scribe *scribe);
void put_pool(struct scribe *scribe, const struct node *pool);
void put_faces(struct scribe *scribe, const struct node *list);
bool is_simple(const struct node *node);
const struct instruction *fixed_die(const struct flow_graph *graph, const struct node *node);
void put_worked_out(struct scribe *scribe, const struct instruction *die);

extern const char *const operator_words[];

#endif
