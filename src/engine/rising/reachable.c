#include "engine/rising/reachable.h"

#include "base/alloc.h"
#include "base/integer.h"

#include <stdlib.h>

#define UNREACHED UINT64_MAX

static const double SECONDS_A_RELAXATION = 3e-9;

struct price reach_price(const struct walk *walk)
{
    /* A face that is no shorter than the best way to its class is passed over, so each class is
     * relaxed for at most one face. */
    double classes = (double)walk->shortest;
    double faces = fmin(classes, (double)walk->terms[0]);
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

void reach_init(struct reach *reach, const struct walk *walk)
{
    uint64_t classes = walk->shortest;
    reach->walk = walk;
    reach->least = allocate(classes, sizeof *reach->least);
    for (uint64_t i = 1; i < classes; i++)
        reach->least[i] = UNREACHED;

    for (size_t i = 0; i < walk->edge_count && classes > 1; i++) {
        if (mpz_sgn(walk->edges[i].weight) == 0)
            continue;
        for (uint64_t face = walk_run_start(walk, i); face <= walk->edges[i].face; face++)
            if (!reach_has(reach, face))
                allow_face(reach->least, classes, face);
    }
}

void reach_clear(struct reach *reach)
{
    free(reach->least);
}

bool reach_has(const struct reach *reach, uint64_t total)
{
    return total >= reach->least[total % reach->walk->shortest];
}
