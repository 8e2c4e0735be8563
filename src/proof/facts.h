/* What a template is filled from. A name stands for a value, or for a list of further facts.
 * Names are not copied. */
#ifndef NEW21_PROOF_FACTS_H
#define NEW21_PROOF_FACTS_H

#include "base/text.h"

#include <gmp.h>

struct fact {
    const char *name;
    struct text value;
    struct facts **items;
    size_t count, capacity;
};

/* Zero-initialise the outermost, and release it with facts_clear(). It owns all within it. */
struct facts {
    struct fact *at;
    size_t count, capacity;
};

void facts_clear(struct facts *facts);

/* NULL if there is none. */
const struct fact *fact_named(const struct facts *facts, struct span name);

/* Appends an empty item to the list of this name. */
struct facts *add_item(struct facts *facts, const char *name);

/* A list of one empty item if it holds, and else nothing. */
void add_flag(struct facts *facts, const char *name, bool holds);

void add_words(struct facts *facts, const char *name, const char *words);
void add_number(struct facts *facts, const char *name, int64_t number);
void add_integer(struct facts *facts, const char *name, const mpz_t integer);

/* As `first` and `last`, with the flag `several`. */
void add_ends(struct facts *facts, int64_t first, int64_t last);

/* For numbers that only a checker reads: Coq takes time for decimal that grows as its square. */
void add_hex(struct facts *facts, const char *name, const mpz_t integer);

/* As `num` and `den`, with the flags `whole` and `negative`. `size` is num without its sign, and
 * `long` says that the fraction does not fit a line of print. */
void add_fraction(struct facts *facts, const mpq_t fraction);

enum { LINE_DIGITS = 56 }; /* that fit a line of an article */

#endif
