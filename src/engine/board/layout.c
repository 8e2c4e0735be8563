#include "engine/board/layout.h"

#include "base/integer.h"
#include "engine/board/reachable.h"
#include "engine/board/sweep/price.h"

#include <math.h>
#include <stdlib.h>

bool layout_has(const struct layout *layout, int64_t state)
{
    const struct intervals *zones = &layout->zones;
    size_t above = 0, end = zones->count;
    while (above < end) {
        size_t middle = above + (end - above) / 2;
        if (zones->at[middle].low > state)
            above = middle + 1;
        else
            end = middle;
    }
    return above < zones->count && zones->at[above].high >= state;
}

static int64_t highest_start(const struct rules *rules, struct interval starts)
{
    int64_t highest = starts.high;
    for (size_t i = 0; i < rules->jumps.count; i++)
        if (rules->jumps.at[i].first <= starts.high && rules->jumps.at[i].last >= starts.low)
            highest = higher(highest, rules->jumps.at[i].end);
    return highest;
}

static void note_distant(struct layout *layout, struct place place, int64_t from)
{
    if (!place.over && place.total > from && layout_has(layout, place.total))
        add_interval(&layout->distant, from, place.total);
}

/* Finds the moves that lead further up than the rise. Jumps do so. So do some moves from the bottom
 * of the board: up to the floor, backward round a ring, or to 0 and on by a jump. */
static void find_distant(struct layout *layout, const struct board *board)
{
    const struct rules *rules = board->rules;
    for (size_t i = 0; i < rules->jumps.count; i++) {
        const struct squares *jump = &rules->jumps.at[i];
        if (jump->end > jump->first)
            note_distant(layout, board_start(board, jump->end),
                         jump->first - (int64_t)layout->rise);
    }
    int64_t face = rules->finish == FINISH_WRAP ? lower(layout->reach.least, 0) : 0;
    for (; face <= 0; face++)
        note_distant(layout, board_move(board, layout->lowest, face), layout->lowest);
    if (layout->reach.can_reset)
        note_distant(layout, board_move(board, layout->lowest, FACE_RESET), layout->lowest);
    if (rules->finish == FINISH_RESTART)
        note_distant(layout, board_start(board, 0), layout->lowest);
    sort_intervals(&layout->distant);
    layout->most_distant = overlap_of(&layout->distant);
}

/* A state is opened by a jump down, by a negative face, or by a move that the finish or a reset
 * turns back. */
static void count_open_states(struct layout *layout, const struct rules *rules)
{
    size_t fall = layout_fall(layout);
    struct intervals chutes = {0};
    for (size_t i = 0; i < rules->jumps.count; i++) {
        const struct squares *jump = &rules->jumps.at[i];
        if (jump->end < jump->last && layout_has(layout, jump->end))
            add_interval(&chutes, jump->end, jump->last + (int64_t)fall);
    }
    sort_intervals(&chutes);
    bool turns = rules->finish == FINISH_BOUNCE || rules->finish == FINISH_WRAP;
    size_t turned_back =
        (turns ? layout->rise : 0) + (rules->finish == FINISH_RESTART) + layout->reach.can_reset;
    layout->most_open =
        lesser(overlap_of(&chutes) + turned_back + fall, (uint64_t)layout_states_in_play(layout));
    layout->can_stay = layout->reach.least <= 0 || rules->finish == FINISH_EXACT;

    double all = layout->stepped_states + (double)(layout->leaps * fall);
    double open = fall ? all : fmin((double)(chutes.count + turned_back), all);
    double staying = layout->reach.least <= 0 ? all : layout->can_stay ? (double)layout->rise : 0;
    layout->pivots = fmin(open + staying, all);
    layout->stays = layout->pivots - open;
    free(chutes.at);
}

/* A mark is an interval of states that the sweep must step through. This finds the zones, and marks
 * the states to which a start or a rule leads. */
static void find_zones(struct layout *layout, struct intervals *marks, const struct board *board,
                       struct interval starts)
{
    struct intervals *zones = &layout->zones;
    if (board->rules->has_ace) {
        int64_t lowest = starts.low > LAST_SOFT ? starts.low : FIRST_ACE_STATE;
        if (lowest < board->k || lowest <= LAST_SOFT)
            add_interval(zones, lowest, higher(board->k - 1, LAST_SOFT));
        add_interval(marks, lowest, higher(starts.high, LAST_SOFT));
    } else {
        struct reach reach = layout->reach;
        reach.most = reach.top_count > 0 ? (int64_t)ENDLESS : reach.most;
        find_reachable(zones, marks, board, reach, starts);
    }
    layout->lowest = zones->count ? zones->at[zones->count - 1].low : starts.low;
    layout->highest = zones->count ? zones->at[0].high : starts.low - 1;
    for (size_t i = 1; i < zones->count; i++)
        layout->idle += (uint64_t)(zones->at[i - 1].low - zones->at[i].high - 1);
}

/* Marks the states from which some move is not plain. They lie near the end of a zone, or near the
 * floor or below it. */
static void mark_edges(const struct layout *layout, struct intervals *marks,
                       const struct rules *rules)
{
    int64_t rise = (int64_t)layout->rise, fall = (int64_t)layout_fall(layout);
    for (size_t i = 0; i < layout->zones.count; i++) {
        struct interval zone = layout->zones.at[i];
        add_interval(marks, zone.high - rise + 1, zone.high);
        add_interval(marks, zone.low, zone.low + fall);
    }
    if (rules->has_floor && rules->floor + fall >= layout->lowest)
        add_interval(marks, layout->lowest, rules->floor + fall);
}

/* A flight of an exploding die may come to any total above the lowest, and less than the rise past
 * k. So the zones become one, and what lay between them is marked. */
static void join_zones(struct layout *layout, struct intervals *marks)
{
    struct intervals *zones = &layout->zones;
    layout->highest = layout->first_top + (int64_t)layout->rise - 1;
    for (size_t i = 0; i < zones->count; i++)
        add_interval(marks, zones->at[i].high, i > 0 ? zones->at[i - 1].low : layout->highest);
    zones->at[0] = (struct interval){layout->lowest, layout->highest};
    zones->count = 1;
    layout->idle = 0;
}

/* Joins the marks across gaps that are too short for a leap. Each is extended downward by the
 * rise, as a leap starts from that many plain states. */
static struct intervals join_marks(struct intervals *marks, size_t rise, double shortest_gap)
{
    struct intervals joined = {0};
    sort_intervals(marks);
    for (size_t i = 0; i < marks->count; i++) {
        struct interval mark = {marks->at[i].low - (int64_t)rise, marks->at[i].high};
        struct interval *last = i > 0 ? &joined.at[joined.count - 1] : NULL;
        if (last && (double)(last->low - mark.high) <= shortest_gap)
            last->low = lower(last->low, mark.low);
        else
            add_interval(&joined, mark.low, mark.high);
    }
    return joined;
}

/* The stepped parts are what the marks and the zones have in common. */
static void find_stepped(struct layout *layout, struct intervals *marks, double shortest_gap)
{
    struct intervals joined = join_marks(marks, layout->rise, shortest_gap);
    for (size_t i = 0, j = 0; i < joined.count && j < layout->zones.count;) {
        struct interval mark = joined.at[i], zone = layout->zones.at[j];
        struct interval part = {higher(mark.low, zone.low), lower(mark.high, zone.high)};
        if (part.low <= part.high) {
            add_interval(&layout->stepped, part.low, part.high);
            layout->stepped_states += (double)interval_length(part);
        }
        if (mark.low > zone.low)
            i++;
        else
            j++;
    }
    layout->leaps = layout->stepped.count - layout->zones.count;
    free(joined.at);
}

void layout_init(struct layout *layout, const struct board *board, struct reach reach,
                 int64_t start, uint64_t starts, bool leaps)
{
    const struct rules *rules = board->rules;
    struct interval first_totals = {start, start + (int64_t)starts - 1};
    *layout = (struct layout){
        reach,
        .last_start = highest_start(rules, first_totals),
        .rise = (size_t)(higher(reach.most, 1) - (rules->has_ace ? FIRST_ACE_STATE : 0)),
        .first_top = board->k,
        .overshoot = rules->finish == FINISH_EXACT                           ? board->k + 1
                     : rules->finish == FINISH_PAST && reach.face_is_outcome ? board->k
                                                                             : INT64_MAX / 2,
    };
    struct intervals marks = {0};
    find_zones(layout, &marks, board, first_totals);
    if (layout->zones.count > 0) {
        mark_edges(layout, &marks, rules);
        if (reach.top_count > 0)
            join_zones(layout, &marks);
        find_stepped(layout, &marks, leaps ? least_leap(layout) : INFINITY);
        find_distant(layout, board);
        count_open_states(layout, rules);
    }
    free(marks.at);
}

void layout_clear(struct layout *layout)
{
    free(layout->zones.at);
    free(layout->stepped.at);
    free(layout->distant.at);
}
