#include "engine/planner.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

struct plan plan_for(struct problem problem, const struct task *task)
{
    struct plan offer = {
        .problem = memcpy(allocate(1, problem.size), problem.statement, problem.size),
        .rows = problem.rows,
        .arith = task->arith,
        .primes = task->die->primes,
    };
    struct plan best = offer;
    for (size_t i = 0; (offer.method = problem.methods[i]); i++) {
        for (offer.variant = 0; offer.variant <= offer.method->last_variant; offer.variant++) {
            offer.price = price_sum(offer.method->price(&offer), problem.price);
            if (!best.method || price_is_better(offer.price, best.price, task->room))
                best = offer;
        }
    }
    return best;
}

void plan_clear(struct plan *plan)
{
    free(plan->problem);
    *plan = (struct plan){0};
}

void plan_run(struct column *column, const struct plan *plan)
{
    column_init(column, plan->rows);
    column->primes = plan->primes;
    if (plan->method)
        plan->method->run(column, plan);
}
