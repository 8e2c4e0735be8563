/* The die of a question, as it was written. */
#ifndef NEW21_GAME_DIE_H
#define NEW21_GAME_DIE_H

#include "dice/demand.h"

#include <stdint.h>

#define MAX_PLAIN_FACES UINT64_C(1000000000)
#define MAX_FACE 10000 /* in a game, of any other die that has a largest */

/* Zero-initialise it, and release it with die_clear(). */
struct die {
    uint64_t plain;                /* W for the plain die dW; else 0 */
    struct expression *expression; /* may be NULL for a plain die in a game */
    struct demand demand;          /* of a game on the expression */
};

void die_clear(struct die *die);

bool die_explodes(const struct die *die);

#endif
