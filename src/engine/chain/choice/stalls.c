/* ranks.h says what a leaky state is. If every state is leaky, play ends for certain, as the graph
 * is finite. Any other state *stalls*. */
#include "engine/chain/choice/stalls.h"

#include "engine/chain/ranks.h"

#include <stdlib.h>

static bool stalls(const uint32_t *ranks, uint32_t target)
{
    return is_state(target) && ranks[target] == 0;
}

static bool has_way_out(const uint32_t *ranks, struct edges options)
{
    for (uint32_t i = 0; i < options.count; i++)
        if (!stalls(ranks, options.to[i]))
            return true;
    return false;
}

/* We blame the first choice at which one option stalls and another does not, or else the first at
 * which all stall. With neither, chance alone leads play into a loop that has no way out. */
static bool blame(const uint32_t *ranks, const struct graph *graph, struct model *model,
                  struct error *error)
{
    uint32_t culprit = graph->count;
    for (uint32_t state = 0; state < graph->count; state++) {
        if (chooser_of(graph, state) == BY_CHANCE || !stalls(ranks, state))
            continue;
        bool can_be_mended = has_way_out(ranks, edges_of(graph, state));
        if (can_be_mended || culprit == graph->count)
            culprit = state;
        if (can_be_mended)
            break;
    }
    if (culprit == graph->count)
        return fail_by(error, CHOICE_WITHOUT_END, 0);
    size_t option = 0;
    while (!stalls(ranks, edges_of(graph, culprit).to[option]))
        option++;
    model->words->explain_stall(model, string_at(&graph->states, culprit), option, error);
    return false;
}

bool check_that_play_ends(const struct graph *graph, struct model *model, struct meter *meter)
{
    uint32_t *ranks = find_ranks(graph, meter), state = 0;
    if (!ranks)
        return false;
    while (state < graph->count && !stalls(ranks, state))
        state++;
    bool ends = state == graph->count || blame(ranks, graph, model, meter->error);
    free(ranks);
    return ends;
}
