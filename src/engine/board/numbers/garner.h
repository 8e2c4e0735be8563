/* Exact results, put together from residues by Garner's algorithm. */
#ifndef NEW21_ENGINE_BOARD_NUMBERS_GARNER_H
#define NEW21_ENGINE_BOARD_NUMBERS_GARNER_H

#include "engine/board/numbers/choice.h"

/* Lanes take the primes from this one up. The first pass's are listed, since finding them would
 * take as long as a small board does. */
#define LANE_PRIME(offset) ((UINT64_C(1) << LANE_BITS) - (UINT64_C(1) << 40) + (offset))
extern const uint64_t FIRST_LANE_PRIMES[LANE_COUNT];

/* Runs the computation modulo primes until their product is longer than any result. Returns new
 * numerators, and after them the denominator. */
struct poly wholes_by_garner(struct pass_bounds bounds, struct choice choice, computation *compute,
                             void *context, struct work *work);

#endif
