/* What a sweep will cost. No answer rests on anything here. */
#ifndef NEW21_ENGINE_BOARD_SWEEP_PRICE_H
#define NEW21_ENGINE_BOARD_SWEEP_PRICE_H

#include "engine/board/numbers/choice.h"
#include "engine/board/sweep/sweep.h"

struct counts counts_of_sweep(const struct chain *chain, const struct reward *reward,
                              const struct arithmetic *arith);

struct price price_of_sweep(const struct chain *chain, const struct reward *reward,
                            const struct arithmetic *arith);
struct price price_of_sweep_in_tags(const struct chain *chain, const struct reward *reward);

#endif
