/* Reads a pool, which is some dice of one kind such as 4d6kh3, and builds its expression. */
#include "query/notation/modifiers.h"
#include "query/number.h"

static struct expression *read_thrown(struct reader *reader)
{
    size_t dice = reader->dice;
    struct expression *inside = read_bracketed(reader);
    return free_unless(inside &&
                           (reader->dice > dice ||
                            ill_formed(reader, "computes a number of faces, which is other "
                                               "tools' notation: here 2d(d6+1) throws what is in "
                                               "the brackets twice")),
                       inside);
}

struct expression *read_die(struct reader *reader)
{
    struct expression *given = reader->given_die;
    reader->given_die = NULL;
    if (given)
        return given;
    if (span_take(&reader->rest, "{"))
        return read_list(reader);
    if (span_take(&reader->rest, "("))
        return read_thrown(reader);
    if (span_take(&reader->rest, "%"))
        return expression_of_faces(1, 100);
    if (span_take(&reader->rest, "f"))
        return expression_of_faces(-1, 1);
    uint64_t faces;
    bool good = read_whole(reader, &faces, "a number of faces") &&
                (faces > 0 || out_of_range(reader, "has no faces: it needs at least 1")) &&
                (faces <= MAX_PLAIN_FACES || out_of_range(reader, "has more than 10^9 faces"));
    return good ? expression_of_faces(1, (int64_t)faces) : NULL;
}

static struct expression *with_number(struct reader *reader, struct expression model,
                                      struct expression *die, double number)
{
    return apply_binary(reader, model, die, expression_of_faces((int64_t)number, (int64_t)number));
}

/* Builds cs, min and max from a comparison and from maxima. */
static struct expression *scored(struct reader *reader, struct expression *die,
                                 struct scoring scoring)
{
    const struct expression larger = {.operation = &maximum};
    if (scoring.sides)
        return with_number(reader, (struct expression){&comparison, .sides = scoring.sides}, die,
                           (double)scoring.pivot);
    if (isfinite(scoring.bounds.least))
        die = with_number(reader, larger, die, scoring.bounds.least);
    if (isfinite(scoring.bounds.most))
        die = negated(reader,
                      with_number(reader, larger, negated(reader, die), -scoring.bounds.most));
    return die;
}

static bool check_x(struct reader *reader, const struct expression *exploding)
{
    struct range scores = exploding_scores(exploding);
    if (scores.least > scores.most)
        return out_of_range(reader, "has no face that meets the condition of its x: to compare "
                                    "the sum, write (3d6x)>=15");
    return scores.least >= 0 || exploding->operation == &single_explosion ||
           out_of_range(reader, "explodes without end on a face that may be negative");
}

/* What one die of the pool comes to. After an x, each throw is scored on its own. */
static struct expression *modified(struct reader *reader, struct expression *die,
                                   struct modifiers *modifiers)
{
    if (modifiers->spelling == LETTER_X) {
        modifiers->explosion.scoring = modifiers->scoring;
        die = apply_unary(reader, modifiers->explosion, die);
        return free_unless(die && check_x(reader, die), die);
    }
    if (modifiers->reroll.operation)
        die = apply_unary(reader, modifiers->reroll, die);
    modifiers->explosion.scoring.bounds = ALL_VALUES;
    if (modifiers->explosion.operation)
        die = apply_unary(reader, modifiers->explosion, die);
    return scored(reader, die, modifiers->scoring);
}

/* Whether a comparison with a number in this range comes next. The reader is a copy. */
static bool is_compared_with_face(struct reader ahead, struct range faces)
{
    if (!take_relation(&ahead))
        return false;
    double sign = span_take(&ahead.rest, "-") ? -1 : 1;
    uint64_t size;
    return take_digits(&size, &ahead.rest) && !starts_with_one_of(&ahead, "d") &&
           sign * (double)size >= faces.least && sign * (double)size <= faces.most;
}

struct expression *read_modified_die(struct reader *reader, struct modifiers *modifiers)
{
    struct expression *die = read_die(reader);
    reader->dice++;
    if (!die || !read_modifiers(reader, modifiers, die->range))
        return free_unless(false, die);
    die = modified(reader, die, modifiers);
    doubt_if(reader,
             die && modifiers->kept > 1 && !modifiers->scoring.sides &&
                 is_compared_with_face(*reader, die->range),
             DOUBT_POOL_COMPARED);
    return die;
}

static bool check_count(struct reader *reader, struct range count)
{
    if (count.least < 0)
        return out_of_range(reader, "has a number of dice that may be negative: bound it, as in "
                                    "(max(d4-2,0))d6");
    return isinf(count.most) || count.most <= MAX_POOL ||
           out_of_range(reader, "has a pool of more than 10^6 dice");
}

struct expression *read_pool(struct reader *reader, uint64_t count)
{
    struct modifiers modifiers = {.count = count};
    if (!check_count(reader, (struct range){(double)count, (double)count}))
        return NULL;
    struct expression *die = read_modified_die(reader, &modifiers);
    if (die && count == 0) {
        expression_free(die);
        return expression_of_faces(0, 0);
    }
    struct expression pool = {&repetition, .count = count, .kept = modifiers.kept};
    if (pool.kept == count)
        return count == 1 ? die : apply_unary(reader, pool, die);
    pool.operation = &keeping_highest;
    /* With cs<, the highest dice have the lowest scores. */
    bool lowest = modifiers.keeps_lowest != !!(modifiers.scoring.sides & BELOW);
    return lowest ? negated(reader, apply_unary(reader, pool, negated(reader, die)))
                  : apply_unary(reader, pool, die);
}

struct expression *read_thrown_pool(struct reader *reader, struct expression *count)
{
    if (!check_count(reader, count->range))
        return free_unless(false, count);
    if (expression_is_constant(count)) {
        uint64_t number = (uint64_t)count->runs->first;
        expression_free(count);
        return read_pool(reader, number);
    }
    struct modifiers modifiers = {.count = MAX_POOL};
    struct expression *die = read_modified_die(reader, &modifiers);
    if (die && modifiers.has_keep)
        die =
            free_unless(out_of_range(reader, "keeps or drops from a number of dice that is thrown: "
                                             "list the pools, as in d{2d6kh2,3d6kh2,4d6kh2}"),
                        die);
    return apply_binary(reader, (struct expression){.operation = &compound_sum}, die, count);
}
