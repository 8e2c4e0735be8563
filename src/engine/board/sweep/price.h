/* What a sweep will cost. No answer rests on anything here. */
#ifndef NEW21_ENGINE_BOARD_SWEEP_PRICE_H
#define NEW21_ENGINE_BOARD_SWEEP_PRICE_H

#include "engine/board/numbers/choice.h"
#include "engine/board/sweep/stepper.h"
#include "engine/board/sweep/sweep.h"

/* The length of a stretch from which a leap costs less than the steps. */
double least_leap(const struct layout *layout);

/* Whether the slide of a run of this length is cheaper if it defers its pivots. */
bool deferring_pays(const struct layout *layout, double length);

/* Up to this length, a stepper doubles a stretch more cheaply than a square does. */
double longest_extension(const struct layout *layout, const struct stepper *stepper);

struct counts counts_of_sweep(const struct chain *chain, const struct reward *reward,
                              const struct arithmetic *arith);

struct price price_of_sweep(const struct chain *chain, const struct reward *reward,
                            const struct arithmetic *arith);
struct price price_of_sweep_in_tags(const struct chain *chain, const struct reward *reward);

#endif
