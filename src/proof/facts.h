/* The facts from which a template is filled. A fact has a name, and either a value or a list of
 * items. Each item is again a set of facts. Names are not copied, so they must outlive the facts.
 */
#ifndef NEW21_PROOF_FACTS_H
#define NEW21_PROOF_FACTS_H

#include "base/text.h"

#include <gmp.h>

struct fact {
    const char *name;
    struct text value;
    bool is_number; /* Each language has its own way to write a number. */
    struct facts **items;
    size_t count, capacity;
};

/* Initialise the outermost set to zero, and release it with facts_clear(). A set owns every value
 * and item within it. */
struct facts {
    struct fact *at;
    size_t count, capacity;
};

void facts_clear(struct facts *facts);

/* Returns NULL if no fact has this name. */
const struct fact *fact_named(const struct facts *facts, struct span name);

/* Appends an empty item to the list of this name. */
struct facts *add_item(struct facts *facts, const char *name);

/* A flag is a list with one empty item. If the flag does not hold, or is set already, no fact is
 * added. */
void add_flag(struct facts *facts, const char *name, bool holds);

/* Adds an empty value, which the caller writes before any other fact is added to this set. */
struct text *add_text(struct facts *facts, const char *name);

void add_words(struct facts *facts, const char *name, const char *words);
void add_number(struct facts *facts, const char *name, int64_t number);
void add_integer(struct facts *facts, const char *name, const mpz_t integer);

/* Adds the values `first` and `last`, and the flag `several` if they differ. */
void add_ends(struct facts *facts, int64_t first, int64_t last);

/* Use this for a number that only a checker reads. The time that Coq takes to read a decimal grows
 * as the square of its length. */
void add_hex(struct facts *facts, const char *name, const mpz_t integer);

/* Adds the values `num`, `den` and `magnitude`, which is num without its sign. Adds the flags
 * `whole`, `negative` and `long` where they hold. A long fraction does not fit a line of print. */
void add_fraction(struct facts *facts, const mpq_t fraction);

/* Adds a balanced search `tree` over entries that are numbered from 0 in rising order. A node has
 * the facts that `state_entry` gives it, and its subtrees `left` and `right` unless they are empty.
 */
typedef void entry_stater(struct facts *node, size_t entry, const void *context);
void add_tree(struct facts *facts, size_t count, entry_stater *state_entry, const void *context);

enum { LINE_DIGITS = 56 }; /* the digits that fit a line of a LaTeX article */

#endif
