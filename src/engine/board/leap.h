/* Takes the front of a sweep over a stretch in which every move is plain. */
#ifndef NEW21_ENGINE_BOARD_LEAP_H
#define NEW21_ENGINE_BOARD_LEAP_H

#include "engine/board/front.h"
#include "engine/board/stretch.h"

/* What the leaps of one sweep share. Zero-initialise it. */
struct leaper {
    /* A face 0 is drawn again at once. These are the chances of the steps that are left, and after
     * them the mean number of draws for each. */
    struct vector steps;
    struct stretch stretch;
};

void leaper_clear(struct leaper *leaper);

/* The front stands just above the stretch, which is longer than a window, and then at its foot. */
void leap(struct front *front, struct leaper *leaper, struct interval stretch);

#endif
