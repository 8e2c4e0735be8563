/* What can happen from each start of a chain, however small its chance. One sweep in tags finds
 * it, so no answer depends on whether an interval can tell a chance from 0. */
#ifndef NEW21_ENGINE_BOARD_PROSPECT_H
#define NEW21_ENGINE_BOARD_PROSPECT_H

#include "engine/board/player.h"
#include "engine/board/sweep/sweep.h"
#include "engine/task.h"

struct prospect {
    bool may_never_end;
    bool may_loop;       /* Play can come to some state twice. */
    uint64_t most_draws; /* This means something only if play cannot loop. */
    /* The least and the largest outcome. They are out of order if there is none. */
    struct interval outcomes;
};

/* Zero-initialise them, and release them with prospects_clear(). */
struct prospects {
    struct prospect *at; /* There is one for each start. */
    struct traps traps;  /* Any later sweep of the chain needs these. */
};

/* Returns false after an error: if the question needs an end that play may not come to, or asks for
 * the last draw where there is none. */
bool prospects_find(struct prospects *prospects, const struct player *player,
                    const struct task *task);
void prospects_clear(struct prospects *prospects);

/* The price of finding them, and then of work of this price. */
struct price price_after_prospects(const struct player *player, struct price work);

/* Returns the new results of a sweep in tags, which also finds the traps. */
struct vector sweep_tags(const struct chain *chain, const struct reward *reward,
                         struct traps *traps, struct work *work);

#endif
