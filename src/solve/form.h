/* The forms that an answer can take, what each needs in precision, and what each costs. */
#ifndef NEW21_SOLVE_FORM_H
#define NEW21_SOLVE_FORM_H

#include "engine/table.h"

#define MAX_DIGITS UINT64_C(1000000)

enum form_kind { FORM_DOUBLE, FORM_FRACTION, FORM_DIGITS, FORM_SIGNIFICANT, FORM_RESIDUE };

/* The members that a kind of form does not use are 0. */
struct form {
    enum form_kind kind;
    uint64_t digits; /* The digits after the point, or the significant digits. */
    uint64_t modulus;
    bool root; /* The value's square root is taken as it is rounded, as SD asks. */
};

/* An interval that is this many bits narrower than a last place is within 10^-40 of that place. */
enum { TIE_BITS = 140 };

/* These are for a form that is rounded. The first precision decides nearly every row. The final one
 * leaves undecided only ties, and values that are too small for their significant digits. The next
 * precision is four times as high but stops at the final one, and only doubles for a `tied` row. */
uint64_t first_precision(const struct form *form, const struct task *task);
uint64_t final_precision(const struct form *form);
uint64_t next_precision(uint64_t precision, uint64_t final, bool tied);

/* Whether the interval is narrower, by this many bits, than the last significant place of a double
 * or of the digits that are asked for, however small the value is. */
bool is_sharp(const struct value *value, const struct form *form, uint64_t spare_bits);

/* Whether the table's fractions are short enough that a tie must be decided exactly. */
bool is_small_fraction(const struct table *table);

/* The size of the reply. It errs upward, and the reply is measured again as it is written. */
double reply_bytes(const struct table *table, const struct form *form);

/* The price of bringing the rows into the form and writing them. */
struct price finishing_price(const struct table *table, const struct form *form);

#endif
