/* Besides its mass, each state passes on that mass times the powers of what has been gained so far.
 * Along an edge with the gain g, the binomial theorem turns the three sums (m0, m1, m2) into
 * (m0, m1 + g m0, m2 + 2 g m1 + g^2 m0). */
#include "engine/chain/moments.h"

#include "base/alloc.h"
#include "engine/chain/flow.h"

#include <stdlib.h>

/* One of the sums that flow. */
struct part {
    unsigned power;
    enum sign sign;
};

struct pass {
    struct flow flow;
    struct sums *sums;
    unsigned powers;
    cell *masses[MOST_POWER + 1][SIGNS]; /* An array is made when it is first needed. */
    mpz_t factor;
};

void sums_init(struct sums *sums, struct ring *ring)
{
    for (unsigned power = 0; power <= MOST_POWER; power++)
        for (enum sign sign = PLUS; sign < SIGNS; sign++)
            number_init(ring, &sums->of[power][sign]);
    number_init(ring, &sums->counted);
}

void sums_clear(struct sums *sums, struct ring *ring)
{
    for (unsigned power = 0; power <= MOST_POWER; power++)
        for (enum sign sign = PLUS; sign < SIGNS; sign++)
            number_clear(ring, &sums->of[power][sign]);
    number_clear(ring, &sums->counted);
}

/* The number that takes this part from an edge to the target. If no play is rejected, all that is
 * added to the highest power is bound to reach the end, and can go there at once. */
static union number *destination(struct pass *pass, struct part part, uint32_t target)
{
    const struct order *order = pass->flow.systems.order;
    bool is_highest = part.power > 0 && part.power == pass->powers;
    if (target == TO_END || (is_highest && !order->graph->has_rejection))
        return &pass->sums->of[part.power][part.sign];
    if (order->has_trap && order->trapped[order->places[target]])
        return &pass->sums->counted;
    cell **masses = &pass->masses[part.power][part.sign];
    if (!*masses)
        *masses = allocate(order->graph->count, sizeof **masses);
    return flow_number(&pass->flow, &(*masses)[target]);
}

/* Adds what an edge's gain g makes of this part to the higher powers. That is g m0 and g^2 m0 for
 * the part m0, and 2 g m1 for m1. Each factor g that is negative turns the sign. */
static void add_gain(struct pass *pass, struct part part, union number *visits, uint32_t target,
                     const struct term *term)
{
    mpz_mul_ui(pass->factor, term->weight, part.power + 1);
    while (part.power++ < pass->powers) {
        mpz_mul_si(pass->factor, pass->factor, term->gain);
        mpz_abs(pass->factor, pass->factor);
        if (term->gain < 0)
            part.sign = part.sign == PLUS ? MINUS : PLUS;
        number_add_product(pass->flow.systems.ring, destination(pass, part, target), visits,
                           pass->factor);
    }
}

static bool pass_on(struct pass *pass, struct block block, struct part part)
{
    struct flow *flow = &pass->flow;
    struct ring *ring = flow->systems.ring;
    const struct order *order = flow->systems.order;
    cell *masses = pass->masses[part.power][part.sign];
    if (!masses || !block_has_mass(order, block, masses))
        return true;
    bool going = flow_through(flow, block, masses);
    for (uint32_t i = 0; i < block.size && going; i++) {
        struct edges edges = edges_at(order, block.first + i);
        for (uint32_t edge = 0; edge < edges.count; edge++) {
            uint32_t target = edges.to[edge];
            if (target == TO_REJECTION)
                continue;
            if (!stays_in(order, block, edges, edge))
                number_add_product(ring, destination(pass, part, target), &flow->visits[i],
                                   edges.terms[edge].weight);
            if (edges.terms[edge].gain)
                add_gain(pass, part, &flow->visits[i], target, &edges.terms[edge]);
        }
        going = ring_pay(ring);
    }
    return going;
}

bool find_sums(struct sums *sums, unsigned powers, struct order *order, struct ring *ring)
{
    uint32_t count = order->graph->count;
    double bytes = (1.0 + SIGNS * powers) * count * sizeof(cell);
    if (!meter_spend(ring->meter, 0, bytes))
        return false;
    struct pass pass = {.sums = sums, .powers = powers};
    flow_init(&pass.flow, order, ring);
    mpz_init(pass.factor);
    number_set(ring, destination(&pass, (struct part){0, PLUS}, 0), WORD_AS_MPZ(1));
    bool going = true;
    for (uint32_t place = 0; place < count && going;) {
        struct block block = block_at(order, place);
        for (unsigned power = 0; power <= powers; power++)
            for (enum sign sign = PLUS; sign < SIGNS; sign++)
                going = going && pass_on(&pass, block, (struct part){power, sign});
        systems_forget(&pass.flow.systems, block);
        place += block.size;
    }
    number_add(ring, &sums->counted, &sums->of[0][PLUS]);

    for (unsigned power = 0; power <= powers; power++)
        for (enum sign sign = PLUS; sign < SIGNS; sign++)
            free(pass.masses[power][sign]);
    mpz_clear(pass.factor);
    flow_clear(&pass.flow);
    return going && meter_spend(ring->meter, 0, -bytes);
}
