/* A claim is a proof that is being made: the rows of the answer, and the facts that will fill the
 * templates. Each kind of proof states its own facts, with the help of the functions here. */
#ifndef NEW21_PROOF_CLAIM_H
#define NEW21_PROOF_CLAIM_H

#include "proof/facts.h"
#include "proof/proof.h"

/* What the proofs know of the quantity that a question asks for. */
struct provable {
    const char *flag; /* that names it in the templates, or NULL if it has no proof */
    /* Unless `sides` is 0, it is the chance to end on these sides of the argument `bound`. */
    unsigned sides;
    enum argument bound;
};

struct provable provable_of(const struct question *question);

/* A row of the answer. The label has a meaning only if the answer is a table. */
struct claimed {
    int64_t label;
    mpq_t value;
};

struct claim {
    struct inquiry *inquiry;
    enum language language;
    double most_size; /* the limit for its kind and language */
    /* The first fact is the quantity's flag. */
    struct facts facts;
    struct claimed *rows;
    size_t row_count, row_capacity;
    size_t digits; /* of the solver's rows */
};

struct proof_kind {
    bool (*covers)(const struct question *question);
    /* Adds the facts that the templates need. Returns false after an error. */
    bool (*state)(struct claim *claim);
    /* The texts to fill, in order, with a NULL after the last. The build turns the file a/b.lean
     * into the array a_b_lean. */
    const char *const *templates[LANGUAGES];
    /* The largest size that is admitted. A lower limit would refuse released requests. */
    double most_size[LANGUAGES];
};

/* The limit on a LaTeX fragment, as TeX holds a paragraph in memory of a fixed size. */
#define MOST_IN_LATEX 1e5

#define TEMPLATES(...) ((const char *const[]){__VA_ARGS__, NULL})

extern const struct proof_kind written_proofs;
extern const struct proof_kind throw_proofs;
extern const struct proof_kind chance_proofs;
extern const struct proof_kind game_proofs;

/* How the language writes the relation that holds on these sides, such as <= for BELOW | EQUAL. */
const char *relation_in(enum language language, unsigned sides);

/* Appends a row with the value 0. The pointer is valid until the next row is added. */
struct claimed *add_row(struct claim *claim, int64_t label);

/* Adds the closing row of a law, which is the sum of the others. */
void close_law(struct claim *claim);

/* A row of a law is the chance that the outcome is its label. For the closing row, the outcome is
 * at most that. */
struct goal event_of_row(const struct claim *claim, size_t index);

/* Adds a `row` to the facts, with this row's fraction, and with the flag `more` unless it is the
 * last. Coq joins two or more rows in a `conjunction`, and needs an `early` item for each row but
 * the last two. */
struct facts *state_row(struct claim *claim, size_t index);

/* A proof's size is the digits of all the numbers that its checker works on, with a fixed overhead
 * for each number. This is the size of `count` numbers of these bits. */
double size_of(const struct claim *claim, double count, double bits);

/* The functions below return false after an error. */

/* Adds the solver's rows for this question. */
bool solve_rows(struct claim *claim, const struct question *question);

/* Adds the solver's rows for the inquiry's own question, and refuses them if they have more digits
 * than a LaTeX fragment may hold. */
bool solve_rows_for_print(struct claim *claim);

/* Whether a proof of this size is within the claim's limit. The size is INFINITY if it is only
 * known to be too large. */
bool admit_size(struct claim *claim, double size);

/* Whether the request's limits allow us to write `count` numbers of these bits, on top of other
 * work of this price. */
bool admit_numbers(struct claim *claim, double count, double bits, struct price price);

#endif
