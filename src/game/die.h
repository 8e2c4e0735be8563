/* A die as it was written: a sum of dice and a constant. */
#ifndef NEW21_GAME_DIE_H
#define NEW21_GAME_DIE_H

#include <stddef.h>
#include <stdint.h>

#define MAX_PLAIN_FACES UINT64_C(1000000000)
#define MAX_FACE UINT64_C(10000)
#define MAX_DICE UINT64_C(1000)

/* The faces from `first` to `last`, each with this weight, which is above 0. */
struct faces {
    uint64_t first, last, weight;
};

/* The sum of `count` equal dice. Their faces may overlap; the weights then add. */
struct dice {
    uint64_t count;
    uint64_t least, most;
    struct faces *faces;
    size_t length, capacity;
};

/* Zero-initialise it. A plain die owns no memory; release any other with die_clear(). */
struct die {
    uint64_t plain; /* W for the plain die dW, which has no terms; else 0 */
    int64_t constant;
    struct dice *terms;
    size_t length, capacity;
};

void die_clear(struct die *die);

/* A new last term, as yet without faces. The pointer holds until the next call. */
struct dice *die_add_term(struct die *die, uint64_t count);

void dice_add_faces(struct dice *dice, struct faces faces);

/* The least and the largest face of the sum. */
int64_t die_least(const struct die *die);
int64_t die_most(const struct die *die);

#endif
