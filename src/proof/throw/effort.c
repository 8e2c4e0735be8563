/* Follows the checker's steps, with sizes in place of tables. */
#include "proof/throw/effort.h"

#include "dice/work_out.h"
#include "proof/throw/part.h"

static struct size size_of(struct effort *effort, const struct expression *expression);

static double values_in(struct range range)
{
    return range.most - range.least + 1;
}

static double value_bits(struct range range)
{
    return log2(fmax(fabs(range.least), fabs(range.most)) + 1);
}

static void hold_entries(struct effort *effort, double entries, double bits)
{
    enum { ENTRY_BITS = 20 }; /* as much memory as an entry takes beside its weight */
    effort->held_bits = fmax(effort->held_bits, entries * (ENTRY_BITS + bits));
}

static void make_entries(struct effort *effort, double entries, double bits)
{
    effort->entries += entries;
    effort->entry_bits += entries * bits;
}

/* The entries made in merging rows of this length two by two, if none grows past `most`. */
static double merged(double rows, double length, double most)
{
    double entries = 0;
    for (int round = 1; ldexp(1, round - 1) < rows; round++)
        entries += ldexp(rows, -round) * fmin(ldexp(length, round), most);
    return entries;
}

static struct size listed(struct effort *effort, double runs, struct size size)
{
    enum { PASSES = 3 };
    effort->runs += runs;
    effort->run_bits += runs * size.bits;
    effort->run_squares += runs * size.bits * size.bits;
    make_entries(effort, PASSES * size.count + merged(runs, size.count / runs, size.count),
                 size.bits);
    return size;
}

static struct size size_of_faces(struct effort *effort, const struct expression *list)
{
    double faces = 0;
    double total = 0;
    for (const struct faces *run = list->runs; run < list->runs + list->run_count; run++) {
        faces += (double)(run->last - run->first + 1);
        total += (double)(run->last - run->first + 1) * (double)run->weight;
    }
    return listed(effort, (double)list->run_count, (struct size){faces, log2(total)});
}

static struct size size_of_worked_out(struct effort *effort, const struct expression *expression)
{
    struct forecast law = law_forecast(expression, WHOLE_LAW);
    effort->price = price_sum(effort->price, law.price);
    return listed(effort, law.count, (struct size){law.count, law.bits});
}

static struct size size_of_mixture(struct effort *effort, const struct expression *list)
{
    struct expression numbers = numbers_of(list);
    struct size all = list->run_count ? size_of(effort, &numbers) : (struct size){0, 0};
    double shares = exp2(all.bits);
    for (size_t i = 0; i < list->operand_count; i++) {
        struct size part = size_of(effort, list->operands[i]);
        all = (struct size){all.count + part.count, all.bits + part.bits};
        shares += (double)list->operands[i]->weight;
    }
    all.bits += log2(shares);
    double rows = (double)list->operand_count + 1;
    make_entries(effort, all.count + merged(rows, all.count / rows, values_in(list->range)),
                 all.bits);
    effort->bit_products += (all.count / rows + rows) * all.bits * all.bits;
    return all;
}

static struct size size_of_negation(struct effort *effort, const struct expression *expression)
{
    struct size a = size_of(effort, expression->operands[0]);
    make_entries(effort, 2 * a.count, a.bits);
    return a;
}

/* A row for each entry of `a`, so many times. */
static void pair_up(struct effort *effort, double times, struct size a, struct size b, double most)
{
    enum { ENTRIES_A_ROW = 5 }; /* as much work as it takes to begin one */
    double length = fmin(b.count, most);
    make_entries(effort,
                 times * (a.count * (ENTRIES_A_ROW + b.count) + merged(a.count, length, most)),
                 a.bits + b.bits);
    hold_entries(effort, a.count * length, a.bits + b.bits);
    effort->bit_products += times * a.count * b.count * a.bits * b.bits;
}

static struct size size_of_pair(struct effort *effort, const struct expression *expression)
{
    struct size a = size_of(effort, expression->operands[0]);
    struct size b = size_of(effort, expression->operands[1]);
    struct size own = {fmin(a.count * b.count, values_in(expression->range)), a.bits + b.bits};
    pair_up(effort, 1, a, b, own.count);
    if (expression->operation == &addition)
        return own;
    /* Any other operation is slower, and has each row sorted. */
    double passes = expression->operation == &comparison ? 3 : 1;
    make_entries(effort, a.count * (passes * b.count + merged(b.count, 1, own.count)), own.bits);
    effort->bit_products += a.count * value_bits(expression->operands[0]->range) * b.count *
                            value_bits(expression->operands[1]->range);
    return own;
}

/* There are no more sums than ways to choose the kept faces, in any order. */
static struct size size_of_pool(const struct expression *pool, struct size die)
{
    double most = values_in(pool->range);
    double ways = 1;
    for (uint64_t i = 1; i <= pool->kept && (double)i < die.count && ways < most; i++)
        ways *= ((double)pool->kept + die.count - (double)i) / (double)i;
    return (struct size){fmin(ways, most), (double)pool->count * die.bits};
}

static struct size size_of_repetition(struct effort *effort, const struct expression *pool)
{
    struct size die = size_of(effort, pool->operands[0]);
    struct size own = size_of_pool(pool, die);
    /* The sums grow with the throws so far, and the later weigh more. */
    struct size midway = {(own.count + 1) / 2, own.bits * 2 / 3};
    pair_up(effort, (double)pool->count, die, midway, midway.count + die.count / 2);
    return own;
}

/* Each face has a triangle of tables, of which those that keep no throw have one entry. */
static struct size size_of_keep(struct effort *effort, const struct expression *pool)
{
    enum { PASSES = 4 };
    struct size die = size_of(effort, pool->operands[0]);
    struct size own = size_of_pool(pool, die);
    double count = (double)pool->count;
    double triangle = count * (count + (double)(pool->kept + 1) * own.count / 4) / 2;
    double entries = PASSES * die.count * triangle;
    hold_entries(effort, triangle, own.bits / 3);
    make_entries(effort, entries + die.count * die.count / 2, own.bits);
    effort->bit_products += entries * own.bits * die.bits / 2;
    return own;
}

static struct size size_of_reroll(struct effort *effort, const struct expression *expression)
{
    enum { PASSES = 6 };
    struct size a = size_of(effort, expression->operands[0]);
    bool once = expression->operation == &reroll_once;
    make_entries(effort, PASSES * a.count, a.bits);
    effort->bit_products += once ? 2 * a.count * a.bits * a.bits : 0;
    return (struct size){a.count, once ? 2 * a.bits : a.bits};
}

static struct size (*const SIZES[PARTS])(struct effort *, const struct expression *) = {
    [CONSTANT] = size_of_faces,
    [UNIFORM] = size_of_faces,
    [FACES] = size_of_faces,
    [WORKED_OUT] = size_of_worked_out,
    [MIXTURE] = size_of_mixture,
    [NEGATION] = size_of_negation,
    [ADDITION] = size_of_pair,
    [MULTIPLICATION] = size_of_pair,
    [DIVISION] = size_of_pair,
    [MAXIMUM] = size_of_pair,
    [COMPARISON] = size_of_pair,
    [REPETITION] = size_of_repetition,
    [KEEP] = size_of_keep,
    [REROLL_ONCE] = size_of_reroll,
    [REROLL_ALWAYS] = size_of_reroll,
};

static struct size size_of(struct effort *effort, const struct expression *expression)
{
    static const double MOST_BITS = 1e18; /* so that pools of pools stay finite */
    struct size size = SIZES[part_of(expression)](effort, expression);
    size.count = fmin(size.count, values_in(expression->range));
    size.bits = fmin(size.bits, MOST_BITS);
    hold_entries(effort, size.count, size.bits);
    effort->parts++;
    return size;
}

struct effort effort_of(const struct expression *die)
{
    struct effort effort = {0};
    struct size law = size_of(&effort, die);
    effort.law = law;
    effort.bit_products += law.bits * law.bits; /* for the square of the total, in a variance */
    return effort;
}
