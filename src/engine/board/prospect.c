#include "engine/board/prospect.h"

#include "base/alloc.h"
#include "engine/board/sweep/price.h"

#include <stdlib.h>

/* An outcome plus this is a tag above that of any chance. */
#define BIAS (UINT64_C(1) << 63)

static size_t pay_outcome(const struct reward *reward, int64_t outcome, uint64_t *amount)
{
    (void)reward;
    *amount = (uint64_t)outcome + BIAS;
    return 0;
}

/* A sum of tags is the largest of them. So the first column gets the largest outcome, and its
 * complement in the second column gives the least. */
static const struct reward EXTREMES = {2, pay_outcome, .next_column = COMPLEMENT};
enum { WORST, LARGEST_OUTCOME, LEAST_OUTCOME };

struct vector sweep_tags(const struct chain *chain, const struct reward *reward,
                         struct traps *traps, struct work *work)
{
    struct semiring ring;
    semiring_init(&ring, TAGS, 0, work);
    struct vector tags = vector_new(&ring, chain->starts * result_width(reward), false);
    sweep(chain, reward, traps, &ring, tags);
    return tags;
}

bool prospects_find(struct prospects *prospects, const struct player *player,
                    const struct task *task)
{
    const struct chain *chain = &player->chain;
    for (uint64_t i = 0; i < chain->starts && player->subject == OF_LAST; i++)
        if (chain->start(chain, i).over)
            return fail_by(task->error, NO_LAST_DRAW, player->start + (int64_t)i);

    struct vector tags = sweep_tags(chain, &EXTREMES, &prospects->traps, task->arith.work);
    prospects->at = allocate(chain->starts, sizeof *prospects->at);
    bool good = true;
    for (uint64_t i = 0; i < chain->starts && good; i++) {
        const union scalar *result = &tags.at[i * result_width(&EXTREMES)];
        uint64_t worst = result[WORST].word;
        prospects->at[i] = (struct prospect){worst >= FIRST_TRAP,
                                             worst >= CAN_LOOP,
                                             worst - CAN_HAPPEN,
                                             {(int64_t)(~result[LEAST_OUTCOME].word - BIAS),
                                              (int64_t)(result[LARGEST_OUTCOME].word - BIAS)}};
        if (worst >= FIRST_TRAP && question_needs_an_end(task->question))
            good = fail_by(task->error, NO_WAY_OUT, prospects->traps.at[worst - FIRST_TRAP]);
    }
    vector_free(tags);
    return good;
}

void prospects_clear(struct prospects *prospects)
{
    free(prospects->at);
    free(prospects->traps.at);
    *prospects = (struct prospects){0};
}

/* The sweep in tags frees its rows before the other work begins. */
struct price price_after_prospects(const struct player *player, struct price work)
{
    struct price own = price_of_sweep_in_tags(&player->chain, &EXTREMES);
    return (struct price){own.seconds + work.seconds,
                          fmax(own.bytes, work.bytes) +
                              (double)player->chain.starts * sizeof(struct prospect)};
}
