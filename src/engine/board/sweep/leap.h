/* A leap takes the front of a sweep over a stretch, in time that grows with the logarithm of its
 * length. */
#ifndef NEW21_ENGINE_BOARD_SWEEP_LEAP_H
#define NEW21_ENGINE_BOARD_SWEEP_LEAP_H

#include "engine/board/sweep/front.h"
#include "engine/board/sweep/powering.h"

/* Before the call, the front stands just above the stretch and holds the rows of two windows, of
 * which the lower is plain. Afterward it stands on the lowest state, with the rows of one window.
 *
 * Negative faces may have left the top states of the stretch open. So their rows follow those of
 * the window, from the top down, and the call returns how many they are.
 *
 * The leaps of one sweep share `shared`. Zero-initialise it, and release it by stretch_clear(). */
size_t leap(struct front *front, struct stretch *shared, struct interval stretch);

#endif
