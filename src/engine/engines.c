/* The list of the engines. */
#include "base/alloc.h"
#include "engine/engine.h"

extern const struct engine chain_engine, throw_engine, rising_engine, board_engine,
    reference_engine;

/* The more special engines come first. The last takes all that the others leave. */
static const struct engine *const ENGINES[] = {
    &chain_engine,
    &throw_engine,
    &rising_engine,
    &board_engine,
};

const struct engine *engine_for(const struct question *question, bool by_window)
{
    size_t i = 0;
    while (i + 1 < COUNT_OF(ENGINES) && !ENGINES[i]->formula(question))
        i++;
    return by_window ? &reference_engine : ENGINES[i];
}
