#include "query/rules.h"

#include "base/alloc.h"
#include "query/number.h"

#include <inttypes.h>
#include <stdlib.h>

/* Lists */

static bool parse_square(int64_t *total, struct span text, const char *rule, struct error *error)
{
    uint64_t number = 0;
    bool good = parse_number(&number, without_blanks(text),
                             &(struct bounds){rule, 0, MAX_TOTAL, "0 to 10^18", false}, error);
    *total = (int64_t)number;
    return good;
}

static bool parse_squares(struct squares *squares, struct span text, bool has_head,
                          struct error *error)
{
    const char *name = has_head ? "a total in jump=" : "a total in stop=";
    if (has_head != (memchr(text.bytes, ':', text.length) != NULL))
        return FAIL(error, ERROR_SYNTAX,
                    has_head ? "the jump %s has no head: write foot:head, as in 'jump={4:14,17:7}'"
                             : "the stop %s has a colon: list totals, as in 'stop={2,4,10..12}'",
                    QUOTE(text));
    struct span feet = span_split(&text, ':'), low, high;
    split_range(&low, &high, feet);
    if (!parse_square(&squares->first, low, name, error) ||
        !parse_square(&squares->last, high, name, error) ||
        (has_head && !parse_square(&squares->head, text, name, error)))
        return false;
    squares->head = has_head ? squares->head : squares->first;
    return squares->first <= squares->last ||
           FAIL(error, ERROR_RANGE, "the range %s runs backward: put its low end first",
                QUOTE(feet));
}

static int by_first(const void *a, const void *b)
{
    int64_t first = ((const struct squares *)a)->first, second = ((const struct squares *)b)->first;
    return (first > second) - (first < second);
}

/* One entry may stand without braces. */
static bool parse_list(struct square_list *list, struct span text, bool has_heads,
                       struct error *error)
{
    struct span rest = text;
    if (span_take(&rest, "{") && (rest.length == 0 || rest.bytes[--rest.length] != '}'))
        return FAIL(error, ERROR_SYNTAX, "the list %s needs a closing brace at its end",
                    QUOTE(text));
    for (skip_blanks(&rest); rest.length > 0; skip_blanks(&rest)) {
        size_t length = 0;
        while (length < rest.length && rest.bytes[length] != ',' && rest.bytes[length] != ';')
            length++;
        list->at = make_room(list->at, list->count, &list->capacity, sizeof *list->at);
        if (!parse_squares(&list->at[list->count++], (struct span){rest.bytes, length}, has_heads,
                           error))
            return false;
        rest = span_after(rest, lesser(length + 1, rest.length));
    }
    if (list->count > 1)
        qsort(list->at, list->count, sizeof *list->at, by_first);
    return true;
}

/* Sets the total on which each jump ends after all further jumps. An end is negative until it is
 * known. */
static bool follow_jumps(struct square_list *jumps, struct error *error)
{
    for (size_t i = 0; i < jumps->count; i++)
        jumps->at[i].end = -1;
    for (size_t i = 0; i < jumps->count; i++) {
        struct squares *last = &jumps->at[i], *next;
        for (size_t length = 0; last->end < 0 && (next = squares_with(jumps, last->head));
             last = next)
            if (length++ == jumps->count)
                return FAIL(error, ERROR_RANGE,
                            "the jumps go round in a circle through %" PRId64
                            ", so a move would never end",
                            last->head);
        int64_t end = last->end < 0 ? last->head : last->end;
        for (next = &jumps->at[i]; next && next->end < 0; next = squares_with(jumps, next->head))
            next->end = end;
    }
    return true;
}

/* The rules */

static bool parse_jumps(struct rules *rules, struct span text, struct error *error)
{
    struct square_list *jumps = &rules->jumps;
    if (!parse_list(jumps, text, true, error))
        return false;
    for (size_t i = 1; i < jumps->count; i++)
        if (jumps->at[i].first <= jumps->at[i - 1].last)
            return FAIL(error, ERROR_RANGE, "%" PRId64 " is the foot of two jumps: leave one out",
                        jumps->at[i].first);
    return follow_jumps(jumps, error);
}

/* Ranges that overlap or touch are merged. */
static bool parse_stops(struct rules *rules, struct span text, struct error *error)
{
    struct square_list *stops = &rules->stops;
    if (!parse_list(stops, text, false, error))
        return false;
    size_t apart = 0;
    for (size_t i = 0; i < stops->count; i++) {
        if (apart == 0 || stops->at[i].first > stops->at[apart - 1].last + 1)
            stops->at[apart++] = stops->at[i];
        stops->at[apart - 1].last = higher(stops->at[apart - 1].last, stops->at[i].last);
        stops->at[apart - 1].end = stops->at[apart - 1].first;
    }
    stops->count = apart;
    return true;
}

static bool parse_finish(struct rules *rules, struct span text, struct error *error)
{
    static const char *const names[FINISHES] = {"past", "exact", "bounce", "restart", "wrap"};
    unsigned finish;
    bool known = parse_choice(&finish, text, names, FINISHES,
                              "use finish=past, exact, bounce, restart or wrap", error);
    rules->finish = (enum finish)finish;
    return known;
}

static bool parse_floor(struct rules *rules, struct span text, struct error *error)
{
    return rules->has_floor = parse_signed(&rules->floor, text, "floor", error);
}

static bool parse_ruin(struct rules *rules, struct span text, struct error *error)
{
    return rules->has_ruin = parse_signed(&rules->ruin, text, "ruin", error);
}

static bool parse_ace(struct rules *rules, struct span text, struct error *error)
{
    rules->has_ace = span_is(text, "11");
    return rules->has_ace ||
           FAIL(error, ERROR_RANGE,
                "ace is %s: write ace=11, or leave it out for an ace that counts 1", QUOTE(text));
}

static bool parse_soft(struct rules *rules, struct span text, struct error *error)
{
    return rules->has_soft = parse_square(&rules->soft, text, "soft", error);
}

static const struct {
    enum slot slot;
    bool (*parse)(struct rules *rules, struct span text, struct error *error);
} RULES[] = {
    {SLOT_FINISH, parse_finish}, {SLOT_JUMP, parse_jumps}, {SLOT_STOP, parse_stops},
    {SLOT_FLOOR, parse_floor},   {SLOT_RUIN, parse_ruin},  {SLOT_ACE, parse_ace},
    {SLOT_SOFT, parse_soft},
};

bool parse_rules(struct rules *rules, const struct slots *slots, struct error *error)
{
    for (size_t i = 0; i < COUNT_OF(RULES); i++)
        if (slots->at[RULES[i].slot] &&
            !RULES[i].parse(rules, slots->at[RULES[i].slot]->value, error))
            return false;
    return true;
}
