#include "game/written/face_list.h"

#include "number/big.h"

/* Adds up the weights of all faces but those of the `rest`, and notes whether the weights are
 * chances, which must add up to 1. After an error, `sum` is the culprit. */
static enum play_error add_up(const struct node *list, const struct list_item *item,
                              struct fraction *sum, bool *are_chances)
{
    *sum = whole_number(0);
    for (const struct node *face = list->child; face; face = face->next->next, item++) {
        bool is_rest = face->next->kind == NODE_REST;
        *are_chances |= is_rest || item->given.den != 1 || face->next->traits & LOOKS_FRACTIONAL;
        if (item->size <= 0 && (is_rest || item->given.num != 0))
            return PLAY_BACKWARD_RANGE;
        if (item->given.num < 0) {
            *sum = item->given;
            return PLAY_NEGATIVE_WEIGHT;
        }
        struct fraction part;
        if (fraction_apply(&part, MULTIPLY, item->given, whole_number(item->size)) ||
            fraction_apply(sum, ADD, *sum, part))
            return PLAY_WEIGHTS_TOO_LONG;
    }
    return PLAY_OK;
}

enum play_error weigh_list(const struct node *list, struct list_item *items, uint64_t *total,
                           struct fraction *culprit)
{
    bool are_chances = false;
    enum play_error error = add_up(list, items, culprit, &are_chances);
    if (error)
        return error;
    struct fraction left = {culprit->den - culprit->num, culprit->den};
    uint64_t common = 1;
    struct list_item *item = items;
    for (const struct node *face = list->child; face; face = face->next->next, item++) {
        if (face->next->kind == NODE_REST && left.num > 0) {
            if (fraction_apply(&item->given, DIVIDE, left, whole_number(item->size)))
                return PLAY_WEIGHTS_TOO_LONG;
            left.num = 0;
        }
        uint64_t den = (uint64_t)item->given.den;
        if (common % den != 0 &&
            (__builtin_mul_overflow(common, den / gcd_of_words(common, den), &common) ||
             common > MAX_MAGNITUDE))
            return PLAY_WEIGHTS_TOO_LONG;
    }
    if (are_chances && left.num != 0)
        return PLAY_WRONG_SUM;
    while (item-- > items)
        item->weight = (uint64_t)item->given.num * (common / (uint64_t)item->given.den);
    *total = are_chances ? common : (uint64_t)culprit->num;
    return *total ? PLAY_OK : PLAY_NO_FACES;
}
