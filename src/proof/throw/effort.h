/* What a die asks of a checker, which makes a table of values and weights for each part. */
#ifndef NEW21_PROOF_THROW_EFFORT_H
#define NEW21_PROOF_THROW_EFFORT_H

#include "dice/expression.h"
#include "number/cost.h"

/* Of a table: its entries, and the sum of their weights, which is never reduced. */
struct size {
    double count, bits;
};

/* Estimates, for all parts together. */
struct effort {
    struct size law;
    double parts, runs;           /* in the text */
    double run_bits, run_squares; /* the bits of the runs' weights, and their squares, added up */
    double entries, entry_bits;   /* that are made, and the bits of their weights */
    double held_bits;             /* the most at one time */
    double bit_products;          /* in multiplying by the schoolbook's method */
    struct price price;           /* to us, of the parts that are worked out */
};

/* The die is bounded. Nothing of it is worked out. */
struct effort effort_of(const struct expression *die);

#endif
