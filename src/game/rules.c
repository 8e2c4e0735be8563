#include "game/rules.h"

#include <stdlib.h>

void rules_clear(struct rules *rules)
{
    free(rules->jumps.at);
    free(rules->stops.at);
}

struct squares *squares_with(const struct square_list *list, int64_t total)
{
    size_t low = 0, high = list->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (list->at[middle].last < total)
            low = middle + 1;
        else
            high = middle;
    }
    return low < list->count && list->at[low].first <= total ? &list->at[low] : NULL;
}

/* Blackjack */

struct hand {
    int64_t hard;
    bool has_ace;
};

static struct hand hand_in(int64_t state)
{
    int64_t index = state - FIRST_ACE_STATE;
    return state > LAST_SOFT ? (struct hand){state, false} : (struct hand){index / 2, index % 2};
}

static struct place place_of_hand(const struct board *board, struct hand hand)
{
    enum { SOFT_BONUS = 10 };
    bool is_soft = hand.has_ace && hand.hard <= LAST_SOFT;
    int64_t total = hand.hard + (is_soft ? SOFT_BONUS : 0);
    if (total >= (is_soft && board->rules->has_soft ? board->rules->soft : board->k))
        return (struct place){total, true};
    return (struct place){hand.hard > LAST_SOFT ? total : FIRST_ACE_STATE + 2 * hand.hard + is_soft,
                          false};
}

/* All other rules */

/* The total at which a move from `from` to `total` ends, by the rule for the finish. */
static int64_t finished(const struct board *board, int64_t from, int64_t total)
{
    int64_t k = board->k;
    switch (board->rules->finish) {
    case FINISH_EXACT:
        return total > k ? from : total;
    case FINISH_BOUNCE:
        return total > k ? 2 * k - total : total;
    case FINISH_RESTART:
        return total > k ? 0 : total;
    case FINISH_WRAP:
        return total > k || total <= 0 ? ((total - 1) % k + k) % k + 1 : total;
    default:
        return total;
    }
}

/* Follows the jumps, and sees whether play is over. */
static struct place after_jumps(const struct board *board, int64_t total)
{
    const struct rules *rules = board->rules;
    for (;;) {
        if (board->has_target && total == board->target)
            return (struct place){total, true};
        const struct squares *jump = squares_with(&rules->jumps, total);
        if (!jump)
            break;
        total = board->has_target ? jump->head : jump->end;
    }
    return (struct place){total, total >= board->k || (rules->has_ruin && total <= rules->ruin) ||
                                     squares_with(&rules->stops, total)};
}

static int64_t floored(const struct rules *rules, int64_t total)
{
    return rules->has_floor && total < rules->floor ? rules->floor : total;
}

struct place board_start(const struct board *board, int64_t start)
{
    return board->rules->has_ace ? place_of_hand(board, (struct hand){start, start == 1})
                                 : after_jumps(board, start);
}

struct place board_move(const struct board *board, int64_t state, int64_t face)
{
    if (face == FACE_LOSE)
        return (struct place){0, true};
    if (face == FACE_RESET)
        return after_jumps(board, floored(board->rules, 0));
    if (!board->rules->has_ace)
        return after_jumps(board, finished(board, state, floored(board->rules, state + face)));
    struct hand hand = hand_in(state);
    return place_of_hand(board, (struct hand){hand.hard + face, hand.has_ace || face == 1});
}

bool board_holds(const struct board *board, int64_t state)
{
    struct place place =
        board->rules->has_ace ? place_of_hand(board, hand_in(state)) : after_jumps(board, state);
    return !place.over && place.total == state;
}
