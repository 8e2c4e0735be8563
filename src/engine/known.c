/* Rows that were found by other means, as a table that any form can be made of. */
#include "engine/engine.h"

static void plan(struct table *table)
{
    table->quote.largest = (double)table->task.question->known->at[0];
}

static bool get(struct table *table, uint64_t index, struct row *row)
{
    (void)index;
    const struct numbers *known = table->task.question->known;
    value_set_whole(&row->value, 0);
    mpz_set_si(row->value.num, known->at[(uint64_t)row->label - known->first]);
    return true;
}

const struct formula known_formula = {.plan = plan, .get = get};
