#include "engine/rising/reachable.h"

#include "base/alloc.h"
#include "base/integer.h"

#include <stdlib.h>

#define UNREACHED UINT64_MAX

static const double SECONDS_A_RELAXATION = 3e-9;

struct price reachable_price(const struct distribution *die)
{
    /* A face that is no shorter than the best way to its class is passed over, so each class is
     * relaxed for at most one face. */
    double classes = (double)die->shortest;
    double faces = fmin(classes, (double)die->terms[0]);
    return (struct price){2 * classes * faces * SECONDS_A_RELAXATION, classes * sizeof(uint64_t)};
}

/* Boecker and Liptak's round robin: two laps of each cycle that the face makes among the classes.
 */
static void allow_face(uint64_t *least, uint64_t classes, uint64_t face)
{
    mp_limb_t limb = classes;
    uint64_t cycles = mpn_gcd_1(&limb, 1, face);
    uint64_t hop = face % classes;
    for (uint64_t cycle = 0; cycle < cycles; cycle++) {
        uint64_t from = cycle;
        for (uint64_t hops = 2 * classes / cycles; hops > 0; hops--) {
            uint64_t to = from + hop < classes ? from + hop : from + hop - classes;
            if (least[from] != UNREACHED)
                least[to] = lesser(least[to], least[from] + face);
            from = to;
        }
    }
}

void reachable_init(struct reachable *reachable, const struct distribution *die)
{
    uint64_t classes = die->shortest;
    reachable->die = die;
    reachable->least = allocate(classes, sizeof *reachable->least);
    for (uint64_t i = 1; i < classes; i++)
        reachable->least[i] = UNREACHED;

    for (size_t i = 0; i < die->plateau_count && classes > 1; i++) {
        if (mpz_sgn(die->plateaus[i].weight) == 0)
            continue;
        for (uint64_t face = plateau_start(die, i); face <= die->plateaus[i].last; face++)
            if (!reachable_has(reachable, face))
                allow_face(reachable->least, classes, face);
    }
}

void reachable_clear(struct reachable *reachable)
{
    free(reachable->least);
}

bool reachable_has(const struct reachable *reachable, uint64_t total)
{
    return total >= reachable->least[total % reachable->die->shortest];
}
