/* A leap takes the front of a sweep over a stretch, in time that grows with the logarithm of its
 * length. */
#ifndef NEW21_ENGINE_BOARD_SWEEP_LEAP_H
#define NEW21_ENGINE_BOARD_SWEEP_LEAP_H

#include "engine/board/sweep/front.h"
#include "engine/board/sweep/powering.h"

/* Before the call, the front stands just above the stretch and holds 2 `rise` rows, of which the
 * lower half are those of plain states. Afterward it stands on the lowest state of the stretch, and
 * holds `rise` rows.
 *
 * Negative faces may have left the top states of the stretch open. So their rows follow the others,
 * from the top down, and the call returns how many they are.
 *
 * The leaps of one sweep share `powering`. Zero-initialise it, and release it with
 * powering_clear(). */
size_t leap(struct front *front, struct powering *powering, struct interval stretch);

#endif
