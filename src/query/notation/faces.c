/* A list of faces and their weights. */
#include "base/alloc.h"
#include "query/notation/reader.h"
#include "query/number.h"

#include <gmp.h>
#include <stdlib.h>

#define MAX_WEIGHT UINT64_C(1000000000000000000)

/* One item of a list: a run of faces, an expression, lose or reset. Whatever its kind, `run.weight`
 * gets its weight as a whole number, over the denominator that all items share. */
struct item {
    struct faces run;
    struct expression *face;
    struct ratio weight;
    enum { NUMBERS, LOSE, RESET } kind;
};

struct items {
    struct item *at;
    size_t count, capacity;
    bool are_chances;
    size_t rest; /* The number of the item whose weight is rest, counted from 1, or else 0. */
};

/* Sets the number from an expression that must be a constant, and frees the expression. */
static bool end_of_run(struct reader *reader, int64_t *number, struct expression *expression)
{
    bool good = expression && (expression_is_constant(expression) ||
                               ill_formed(reader, "has a die at an end of a range of faces"));
    *number = good ? expression->runs->first : 0;
    expression_free(expression);
    return good;
}

static bool read_faces(struct reader *reader, struct item *item)
{
    item->kind = take_token(reader, "lose") ? LOSE : take_token(reader, "reset") ? RESET : NUMBERS;
    if (item->kind != NUMBERS)
        return true;
    if (reader->rest.length == 0 || starts_with_one_of(reader, ",;:}"))
        return unexpected(reader, "a face");
    struct expression *first = read_expression(reader);
    bool is_range = first && take_token(reader, "..");
    if (!is_range && !(first && expression_is_constant(first))) {
        item->face = first;
        return first;
    }
    bool good = end_of_run(reader, &item->run.first, first);
    item->run.last = item->run.first;
    return good && (!is_range || end_of_run(reader, &item->run.last, read_expression(reader))) &&
           (item->run.first <= item->run.last ||
            out_of_range(reader, "has a range of faces that runs backward"));
}

/* Reads the weight of the latest item. The rest is 0 until the other weights are known. */
static bool read_weight(struct reader *reader, struct items *items)
{
    struct ratio *weight = &items->at[items->count - 1].weight;
    if (span_take(&reader->rest, "rest")) {
        if (items->rest)
            return ill_formed(reader, "has rest twice: give it to one face, or to one range");
        items->rest = items->count;
        items->are_chances = true;
        weight->num = 0;
        return true;
    }
    if (take_token(reader, "-"))
        return out_of_range(reader, "has a negative weight");
    if (!check_leading_zero(reader->rest, reader->error))
        return false;
    enum ratio_kind kind = take_ratio(weight, &reader->rest);
    items->are_chances = items->are_chances || kind == RATIO_CHANCE;
    if (kind == RATIO_NONE)
        return unexpected(reader, "a weight");
    if (weight->den == 0)
        return out_of_range(reader, "has a chance that divides by 0");
    if (weight->den > MAX_DENOMINATOR)
        return out_of_range(reader, "has a chance whose denominator is above 10^18");
    if (weight->num > MAX_WEIGHT)
        return out_of_range(reader, "has a weight above 10^18");
    struct reader ahead = *reader;
    skip_blanks(&ahead.rest);
    return !starts_with_one_of(&ahead, "+-*") ||
           ill_formed(reader, "has arithmetic in a weight, which is one number: for what the other "
                              "chances leave, write rest, as in d{1:5%,0:rest}");
}

/* Whether a comma between two digits comes next, as in 0,5. Something has been read before it. */
static bool is_at_tight_comma(struct span rest)
{
    return rest.length > 1 && rest.bytes[0] == ',' && is_digit(rest.bytes[-1]) &&
           is_digit(rest.bytes[1]);
}

/* Besides reading the items, this looks for decimal commas, as in d{1:0,5;2:0,5}. A comma between
 * digits may be one, unless the items on both sides have weights. It raises a doubt if it follows
 * the weight 0, or if the list also has semicolons. */
static bool read_items(struct reader *reader, struct items *items)
{
    bool has_semicolon = false;
    bool may_be_decimal = false;
    bool after_comma = false;
    bool after_weight = false;
    for (;;) {
        items->at = make_room(items->at, items->count, &items->capacity, sizeof *items->at);
        struct item *item = &items->at[items->count++];
        *item = (struct item){.weight = {1, 1}};
        if (!read_faces(reader, item))
            return false;
        bool has_weight = take_token(reader, ":");
        if (has_weight && !read_weight(reader, items))
            return false;
        item->run.weight = item->weight.num;
        if (after_comma && !(after_weight && has_weight)) {
            may_be_decimal = true;
            doubt_if(reader, item[-1].run.weight == 0 && items->rest != items->count - 1,
                     DOUBT_DECIMAL_COMMA);
        }
        after_weight = has_weight;
        after_comma = is_at_tight_comma(reader->rest);
        if (take_token(reader, ";"))
            has_semicolon = true;
        else if (!take_token(reader, ","))
            break;
    }
    doubt_if(reader, may_be_decimal && has_semicolon, DOUBT_DECIMAL_COMMA);
    return span_take(&reader->rest, "}") || unexpected(reader, "a comma or a closing brace");
}

static uint64_t faces_in(const struct item *item)
{
    return (uint64_t)(item->run.last - item->run.first) + 1;
}

/* `left` is what the chances leave of 1. */
static bool wrong_sum(struct reader *reader, const struct items *items, const mpq_t left)
{
    const char *advice = "write a third as 1/3, or give one face the weight rest";
    for (const struct item *item = items->at; item < items->at + items->count; item++) {
        if (item->weight.num >= item->weight.den)
            advice = "if one weight is a chance or rest, all are, as in d{1:5%,2:1/3,0:rest}";
        else if (faces_in(item) > 1 && item->weight.num > 0)
            advice = "in a range each face has the chance given";
    }
    mpq_t sum;
    mpq_init(sum);
    mpq_set_ui(sum, 1, 1);
    mpq_sub(sum, sum, left);
    char why[240];
    gmp_snprintf(why, sizeof why, "has chances that add up to %Qd, which is %.3g %s than 1: %s",
                 sum, fabs(mpq_get_d(left)), mpq_sgn(left) > 0 ? "less" : "more", advice);
    mpq_clear(sum);
    return out_of_range(reader, why);
}

/* Makes the common denominator a multiple of this one. */
static bool join_denominator(struct reader *reader, mpz_t common, const mpz_t den)
{
    mpz_lcm(common, common, den);
    return mpz_cmp_ui(common, MAX_DENOMINATOR) <= 0 ||
           out_of_range(reader, "has chances whose common denominator is above 10^18");
}

/* Checks that the chances add up to 1, and finds their common denominator. The faces of the item
 * whose weight is rest share what the others leave. */
static bool add_chances(struct reader *reader, struct items *items, mpz_t common)
{
    mpq_t left, chance;
    mpq_inits(left, chance, NULL);
    mpq_set_ui(left, 1, 1);
    bool good = true;
    for (const struct item *item = items->at; item < items->at + items->count && good; item++) {
        mpq_set_ui(chance, item->weight.num, item->weight.den);
        good = join_denominator(reader, common, mpq_denref(chance));
        mpz_mul_ui(mpq_numref(chance), mpq_numref(chance), faces_in(item));
        mpq_canonicalize(chance);
        mpq_sub(left, left, chance);
    }
    good = good && (mpq_sgn(left) == 0 || (mpq_sgn(left) > 0 && items->rest) ||
                    wrong_sum(reader, items, left));
    if (good && items->rest) {
        struct item *rest = &items->at[items->rest - 1];
        mpq_set_ui(chance, 1, faces_in(rest));
        mpq_mul(chance, chance, left);
        good = join_denominator(reader, common, mpq_denref(chance));
        rest->weight =
            (struct ratio){mpz_get_ui(mpq_numref(chance)), mpz_get_ui(mpq_denref(chance))};
    }
    mpq_clears(left, chance, NULL);
    return good;
}

static bool share_denominator(struct reader *reader, struct items *items)
{
    mpz_t common;
    mpz_init_set_ui(common, 1);
    bool good = add_chances(reader, items, common);
    for (struct item *item = items->at; item < items->at + items->count && good; item++)
        item->run.weight = mpz_get_ui(common) / item->weight.den * item->weight.num;
    mpz_clear(common);
    return good;
}

/* Adds lose and reset as the two values below the least number. `inside` is the text from just
 * after the list's opening brace. */
static bool add_special_faces(struct reader *reader, struct expression *list,
                              const struct items *items, struct span inside)
{
    struct span whole = reader->whole;
    span_take(&whole, "1");
    bool is_whole_die =
        reader->rest.length == 0 && span_take(&whole, "d{") && whole.bytes == inside.bytes;
    bool has_numbers = list->run_count + list->operand_count > 0;
    int64_t least = has_numbers ? (int64_t)fmax(list->range.least, -MAX_VALUE) : 1;
    for (const struct item *item = items->at; item < items->at + items->count; item++) {
        if (item->kind == NUMBERS || item->run.weight == 0)
            continue;
        if (!is_whole_die)
            return out_of_range(reader, "has lose or reset, which stand only in a list that is the "
                                        "whole die, as in d{2..6,lose}");
        int64_t value = least - (item->kind == LOSE ? 1 : 2);
        list_add_run(list, (struct faces){value, value, item->run.weight});
        reader->die->least_number = least;
        *(item->kind == LOSE ? &reader->die->can_lose : &reader->die->can_reset) = true;
    }
    return true;
}

struct expression *read_list(struct reader *reader)
{
    struct span inside = reader->rest;
    struct items items = {0};
    bool good =
        read_items(reader, &items) && (!items.are_chances || share_denominator(reader, &items));
    struct expression *list = list_expression();
    for (size_t i = 0; i < items.count; i++) {
        struct item *item = &items.at[i];
        if (!good || item->run.weight == 0)
            expression_free(item->face);
        else if (item->face)
            list_add_operand(list, item->face, item->run.weight);
        else if (item->kind == NUMBERS)
            list_add_run(list, item->run);
    }
    good = good && add_special_faces(reader, list, &items, inside);
    free(items.at);
    good = good && (list->run_count + list->operand_count > 0 ||
                    out_of_range(reader, "has no face with a weight above 0"));
    return good ? within_limits(reader, list) : free_unless(false, list);
}
