/* What may be asked of a die's law, and why it may not be had. */
#ifndef NEW21_DICE_DEMAND_H
#define NEW21_DICE_DEMAND_H

#include "base/strict_math.h"

#include <math.h>
#include <stdbool.h>

/* Whole numbers from one to the other. Either may be infinite. */
struct range {
    double least, most;
};

#define ALL_VALUES ((struct range){-INFINITY, INFINITY})

static inline bool range_is_bounded(struct range range)
{
    return isfinite(range.least) && isfinite(range.most);
}

/* What must be right in a law. The values from either end of the window on may be lumped anywhere
 * from that end on, which is what makes the law of an exploding die finite. */
struct demand {
    struct range window;
    bool moments; /* the mean and the variance must be right too */
};

#define WHOLE_LAW ((struct demand){ALL_VALUES, false})

/* Why an expression has no law. */
enum flaw {
    FLAWLESS,
    FLAW_STOPPED, /* by the work's flag */
    FLAW_ENDLESS, /* no finite law meets the demand */
    FLAW_DIVIDES_BY_ZERO,
    FLAW_NEVER_SETTLES, /* every face is thrown again */
    FLAW_NO_TOP,        /* to explode on */
    FLAW_NEGATIVE,      /* these two are for callers that need faces from 0 up */
    FLAW_NEVER_POSITIVE,
    FLAW_IN_PLAY, /* none of its own: the caller has more to say */
    FLAWS
};

#endif
