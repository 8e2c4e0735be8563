#include "engine/board/sweep/price.h"

#include "engine/board/numbers/convolution.h"
#include "engine/board/runs.h"
#include "engine/board/sweep/powering.h"

/* Choices between two methods */

enum { CALLS_A_WINDOW = 12 }; /* What a window costs a stepper for each total. */

/* A guess at the bits between the largest and the least chance to land at the end of a stretch. A
 * die with wide gaps mixes only after many draws, and each draw may add its bits. */
static double spread_of(const struct layout *layout)
{
    return layout->reach.bits * fmax((double)layout->rise / layout->reach.count, 1);
}

double least_leap(const struct layout *layout)
{
    enum { JOINS = 16, DEFERRED_ROWS = 4, EXTENSIONS = 8, CONVOLUTIONS = 4, TAGS_A_REAL = 20 };
    double rise = (double)layout->rise, fall = (double)layout_fall(layout);
    double rows = layout->reach.runs > 1 ? rise : fmin(rise, DEFERRED_ROWS * (fall + 2));
    if (fall > 0)
        return JOINS * pow(rise + fall, 3) / (rows * (fall + 2));
    double convolution = convolution_products(REALS, rise, spread_of(layout)) +
                         rise * (double)layout->reach.least / TAGS_A_REAL;
    return EXTENSIONS * rise + CONVOLUTIONS * convolution / moves_a_state(layout->reach);
}

/* Deferring costs each state a few rows for each open state. */
bool deferring_pays(const struct layout *layout, double length)
{
    enum { ROWS_AN_OPEN_STATE = 3 };
    double opens = (double)(layout->most_open + (layout->leaps ? layout_fall(layout) : 0)) + 1;
    return (layout->pivots - layout->stays) * length >
           ROWS_AN_OPEN_STATE * opens * (layout->stepped_states + length);
}

double longest_extension(const struct layout *layout, const struct stepper *stepper)
{
    enum number_kind kind = stepper->ring->kind;
    const struct intervals *others = &stepper->others;
    double products_a_total =
        products_a_call(kind) * (double)(CALLS_A_WINDOW * stepper->runs.count + others->count + 2);
    for (size_t i = 0; i < others->count; i++)
        products_a_total += (double)interval_length(others->at[i]);
    return convolution_products(kind, (double)layout->rise, spread_of(layout)) / products_a_total;
}

/* The counts of a whole sweep */

/* The sizes of one sweep. */
struct sizes {
    const struct layout *layout;
    enum number_kind kind;
    double rise, fall;
    double opens, width; /* The most open states, and the columns of a row with them. */
    bool has_derivatives;
};

/* A window takes in a whole run at the top and after a leap, and else the aims across each gap
 * between two zones. */
static double aims_in_gaps(const struct layout *layout)
{
    double aims = 0;
    for (size_t i = 1; i < layout->zones.count; i++)
        aims += fmin((double)(layout->zones.at[i - 1].low - layout->zones.at[i].high - 1),
                     layout->reach.count);
    return aims;
}

/* The rows of a sweep's front, and how many of them its states add up. */
struct rows {
    double near, in_windows, deferred; /* The deferred rows are among those in windows. */
    double sums;
};

static struct rows rows_of(struct sizes sizes, double faces)
{
    enum { DEFERRED_SUMS = 4 };
    const struct layout *layout = sizes.layout;
    struct reach reach = layout->reach;
    double states = layout->stepped_states, fillings = (double)layout->leaps + 1;
    double each = reach.count > 0 ? moves_a_state(reach) : faces;
    struct rows rows = {sizes.rise, .sums = states * each + sizes.rise * reach.top_count};
    if (each < faces) {
        double gaps = aims_in_gaps(layout);
        rows.sums += SHORTEST_RUN * (fillings * faces + gaps * reach.runs);
        rows.sums += reach.face_is_outcome ? gaps * fmin(faces, states) : 0;
        rows.in_windows = faces;
        if (reach.runs <= 1 && layout->leaps == 0)
            rows.near = fmax((double)reach.least, 1);
    }
    if (each < faces && deferring_pays(layout, faces / reach.runs)) {
        rows.deferred = faces;
        rows.sums += DEFERRED_SUMS * (sizes.opens + 1) * (states * reach.runs + fillings * faces);
    }
    rows.near = layout->leaps > 0 ? rows.near : fmin(rows.near, states);
    return rows;
}

static void count_steps(struct counts *counts, struct sizes sizes, const struct chain *chain)
{
    enum { STATE_CALLS = 5, ROW_CALLS = 3, ROW_BYTES = 64 };
    const struct layout *layout = sizes.layout;
    struct rows rows = rows_of(sizes, chain->move_count);
    double open = layout->pivots - layout->stays, starts = (double)chain->starts;
    double below_starts = (double)higher(layout->last_start - layout->lowest, 0) + 1;
    double saved = fmin(fmin(starts, layout->stepped_states) + open, below_starts);
    double own = rows.near + (double)layout->most_distant + 1;
    double substitutions = open * (own + rows.in_windows - rows.deferred);
    double sums = rows.sums + substitutions + 2 * layout->pivots + saved + starts;
    counts->calls += sums + STATE_CALLS * layout->stepped_states + ROW_CALLS * substitutions +
                     (layout->pivots + saved) * sizes.opens;
    counts->products += sums * (sizes.width - (sizes.opens + 1) / 3) +
                        saved * sizes.opens * (sizes.width - sizes.opens);
    counts->inverses += layout->pivots;

    /* A leap needs `rise` more rows, and makes as many again. */
    own += fmin(rows.deferred, open) + (layout->leaps > 0 ? 2 * sizes.rise + sizes.fall : 0);
    double capacity = sizes.width + (layout->leaps > 0 ? sizes.fall : 0);
    double overshoot = layout->reach.face_is_outcome ? sizes.width - sizes.opens : 1;
    counts->scalars += (own + saved + 2) * capacity + rows.in_windows * (capacity + overshoot) +
                       chain->move_count + layout->reach.top_count;
    counts->bytes += (own + 2 * (saved + starts)) * ROW_BYTES +
                     saved * sizes.opens * sizeof(int64_t) + sizes.rise * sizeof(struct vector);
}

static void count_convolutions(struct counts *counts, struct sizes sizes, double count)
{
    counts->calls += count * sizes.rise;
    counts->long_products += count * (sizes.has_derivatives ? 3 : 1);
}

/* The landings are extended while that is cheaper than a square, and then squared. */
static void count_powers(struct counts *counts, struct sizes sizes, double length)
{
    enum { CALLS_A_TOTAL = 3 };
    struct reach reach = sizes.layout->reach;
    double call = products_a_call(sizes.kind), by_runs = CALLS_A_WINDOW * reach.runs;
    bool has_windows = by_runs * call < sizes.rise;
    double calls = CALLS_A_TOTAL + (has_windows ? by_runs : 0);
    double products = has_windows ? by_runs : sizes.rise;
    double square = convolution_products(sizes.kind, sizes.rise, spread_of(sizes.layout));
    double extended = fmin(length, sizes.rise + 2 * square / (calls * call + products));
    double squares = log2(length / extended), totals = extended + squares * sizes.rise;
    counts->calls += totals * calls;
    counts->products += totals * products;
    count_convolutions(counts, sizes, squares);
}

static double shortest_step(struct sizes sizes)
{
    struct reach reach = sizes.layout->reach;
    return reach.least > 0 ? (double)reach.least : ceil(sizes.rise / reach.count);
}

/* A guess at the length at which the landings reach a limit, if they do for this length. Reals are
 * trusted to do so only for a die that has few gaps. */
static double length_of_limit(struct sizes sizes, double length)
{
    enum { REAL_RISES = 256, TAG_RISES = 4 };
    struct reach reach = sizes.layout->reach;
    if (sizes.kind == TAGS)
        return TAG_RISES * sizes.rise * ceil(shortest_step(sizes) / reach.count);
    bool converges = sizes.kind == REALS && !sizes.has_derivatives && !reach.can_lose &&
                     !reach.can_reset && 3 * reach.count > 2 * sizes.rise;
    return converges && length >= FAR * sizes.rise ? REAL_RISES * sizes.rise : INFINITY;
}

static void count_leap_by_powering(struct counts *counts, struct sizes sizes, double length,
                                   bool *has_limit)
{
    enum { CALLS_A_SCALAR = 4 };
    double limit = length_of_limit(sizes, length);
    if (length < limit || !*has_limit)
        count_powers(counts, sizes, fmin(length, limit));
    *has_limit |= length >= limit;
    counts->calls += CALLS_A_SCALAR * sizes.rise * (sizes.width + 1);
    double share = sizes.kind == TAGS && length >= limit ? shortest_step(sizes) / sizes.rise : 1;
    counts->calls += sizes.width * sizes.rise * (1 - share);
    count_convolutions(counts, sizes, sizes.width * share);
}

/* Each bit of the length takes a join, and every other one a second join that has many zeros. */
static void count_leap_by_doubling(struct counts *counts, struct sizes sizes, double length)
{
    static const double JOINS_A_BIT = 1.5, PIVOT_CALLS = 14;
    double channels = sizes.rise + sizes.fall, fewer = fmin(sizes.rise, sizes.fall);
    double joins = JOINS_A_BIT * log2(length);
    counts->calls += joins * channels * (3 * channels + PIVOT_CALLS) + channels * channels;
    counts->products +=
        joins * ((channels - fewer) * channels * channels + fewer * pow(channels + fewer / 2, 2)) +
        channels * sizes.rise * sizes.width;
    counts->inverses += joins * channels;
}

static void count_leaps(struct counts *counts, struct sizes sizes)
{
    enum { SCALARS_A_FACE = 12, SCALARS_A_PAIR = 6, BYTES_A_FACE = 1000 };
    const struct layout *layout = sizes.layout;
    bool has_limit = false;
    for (size_t i = 1; i < layout->stepped.count; i++) {
        struct interval stretch = {layout->stepped.at[i].high + 1,
                                   layout->stepped.at[i - 1].low - 1};
        if (!layout_has(layout, stretch.high))
            continue;
        if (sizes.fall > 0)
            count_leap_by_doubling(counts, sizes, (double)interval_length(stretch));
        else
            count_leap_by_powering(counts, sizes, (double)interval_length(stretch), &has_limit);
    }
    counts->scalars += sizes.fall > 0 ? SCALARS_A_PAIR * pow(sizes.rise + sizes.fall + 1, 2)
                                      : SCALARS_A_FACE * sizes.rise;
    counts->bytes += sizes.fall > 0 ? 0 : sizes.rise * (BYTES_A_FACE + 2 * spread_of(layout));
    counts->long_length = sizes.rise;
    counts->long_spread = spread_of(layout);
}

static struct counts counts_in(enum number_kind kind, const struct chain *chain,
                               const struct reward *reward)
{
    const struct layout *layout = &chain->layout;
    double opens = (double)layout->most_open;
    struct sizes sizes = {layout,
                          kind,
                          (double)layout->rise,
                          (double)layout_fall(layout),
                          opens,
                          (double)reward->columns + opens + 1,
                          reward->has_derivative};
    struct counts counts = {.inverses = 1};
    count_steps(&counts, sizes, chain);
    if (layout->leaps > 0)
        count_leaps(&counts, sizes);
    counts.products *= reward->has_derivative ? 3 : 1;
    counts.scalars *= reward->has_derivative ? 2 : 1;
    return counts;
}

struct counts counts_of_sweep(const struct chain *chain, const struct reward *reward,
                              const struct arithmetic *arith)
{
    return counts_in(arith->kind == ARITH_FIXED ? REALS : RESIDUES, chain, reward);
}

struct price price_of_sweep(const struct chain *chain, const struct reward *reward,
                            const struct arithmetic *arith)
{
    return price_in(counts_of_sweep(chain, reward, arith), sweep_bounds(chain, reward), arith);
}

struct price price_of_sweep_in_tags(const struct chain *chain, const struct reward *reward)
{
    return price_of_tags(counts_in(TAGS, chain, reward), sweep_bounds(chain, reward));
}
