/* Euclid's algorithm for polynomials of residues. */
#ifndef NEW21_ENGINE_BOARD_NUMBERS_EUCLID_H
#define NEW21_ENGINE_BOARD_NUMBERS_EUCLID_H

#include "engine/board/numbers/semiring.h"

/* Returns a new vector with the inverse of b modulo a, which has one coefficient less than a. It
 * multiplies the ring's denominator by the product of b's values at the roots of a. The polynomial
 * a must be monic and no constant, and both are overwritten. If there is no inverse, the ring does
 * not go on. */
struct vector invert_modulo(struct semiring *ring, struct polynomial b, struct polynomial a);

#endif
