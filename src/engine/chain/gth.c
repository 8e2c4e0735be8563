#include "engine/chain/gth.h"

/* The rows are made one at a time, each from the finished rows above it. */
struct elimination {
    struct factors *factors;
    struct ring *ring;
    /* The row at hand, with every column written out. A last column holds the weight that leaves
     * the component. The diagonal collects what comes back to the state, which is never used. */
    union number *row;
    union number *leaving; /* That last column of each finished row. */
};

static void move(struct ring *ring, union number *to, union number *from)
{
    number_swap(to, from);
    number_set_zero(ring, from);
}

static void eliminate_in_row(struct elimination *elimination, uint32_t i)
{
    struct ring *ring = elimination->ring;
    const struct factors *factors = elimination->factors;
    const struct pattern_row *rows = factors->pattern->rows;
    const uint32_t *columns = factors->pattern->columns;
    union number *row = elimination->row, *entries = factors->entries, *out = &row[factors->size];
    for (size_t at = rows[i].first; at < rows[i].upper; at++) {
        uint32_t k = columns[at];
        ring->functions->multiply(ring, &entries[at], &row[k], &factors->inverses[k]);
        number_set_zero(ring, &row[k]);
        for (size_t next = rows[k].upper; next < rows[k + 1].first; next++)
            ring->functions->accumulate(ring, &row[columns[next]], &entries[at], &entries[next]);
        ring->functions->accumulate(ring, out, &entries[at], &elimination->leaving[k]);
        ring->unpaid_seconds +=
            (double)(rows[k + 1].first - rows[k].upper + 2) * ring->product_seconds;
    }
    number_set_zero(ring, &row[i]);

    union number *pivot = &factors->inverses[i];
    move(ring, &elimination->leaving[i], out);
    ring->functions->accumulate(ring, pivot, &elimination->leaving[i], &ring->one);
    for (size_t at = rows[i].upper; at < rows[i + 1].first; at++) {
        move(ring, &entries[at], &row[columns[at]]);
        ring->functions->accumulate(ring, pivot, &entries[at], &ring->one);
    }
    ring->functions->invert(ring, pivot);
}

bool gth_factor(struct factors *factors, struct ring *ring, const struct order *order,
                const struct component *component)
{
    const struct pattern *pattern = &component->pattern;
    struct block block = {component->first, component->size};
    *factors = (struct factors){pattern, block.size, .roundings = pattern->roundings};
    struct elimination elimination = {factors, .ring = ring};
    bool going = meter_expect(ring->meter, pattern->products * ring->product_seconds) &&
                 (factors->entries = numbers_new(ring, pattern->rows[block.size].first)) &&
                 (factors->inverses = numbers_new(ring, block.size)) &&
                 (elimination.row = numbers_new(ring, block.size + 1)) &&
                 (elimination.leaving = numbers_new(ring, block.size));
    for (uint32_t i = 0; i < block.size && going; i++) {
        struct edges edges = edges_at(order, block.first + i);
        for (uint32_t edge = 0; edge < edges.count; edge++)
            number_add_product(ring, &elimination.row[column_of(order, block, edges, edge)],
                               &ring->one, edges.terms[edge].weight);
        factors->roundings += 2.0 * edges.count;
        eliminate_in_row(&elimination, i);
        going = ring_pay(ring);
    }
    numbers_free(ring, elimination.row, block.size + 1);
    numbers_free(ring, elimination.leaving, block.size);
    return going;
}

void factors_free(struct factors *factors, struct ring *ring)
{
    if (factors->pattern)
        numbers_free(ring, factors->entries, factors->pattern->rows[factors->size].first);
    numbers_free(ring, factors->inverses, factors->size);
    *factors = (struct factors){0};
}

/* Adds to b[i] the entries from `first` to before `end`, each times the b of its column. */
static void gather(const struct factors *factors, struct ring *ring, union number *b, uint32_t i,
                   size_t first, size_t end)
{
    for (size_t at = first; at < end; at++)
        ring->functions->accumulate(ring, &b[i], &factors->entries[at],
                                    &b[factors->pattern->columns[at]]);
}

/* The transpose of gather(): adds each of the entries, times b[i], to the b of its column. */
static void scatter(const struct factors *factors, struct ring *ring, union number *b, uint32_t i,
                    size_t first, size_t end)
{
    for (size_t at = first; at < end; at++)
        ring->functions->accumulate(ring, &b[factors->pattern->columns[at]], &factors->entries[at],
                                    &b[i]);
}

void gth_solve(const struct factors *factors, struct ring *ring, union number *b,
               enum direction direction)
{
    const struct pattern_row *rows = factors->pattern->rows;
    struct work *work = ring->meter->work;
    for (uint32_t i = 0; i < factors->size && !work_stopped(work); i++) {
        if (direction == FOR_VALUES) {
            gather(factors, ring, b, i, rows[i].first, rows[i].upper);
        } else {
            ring->functions->multiply(ring, &b[i], &b[i], &factors->inverses[i]);
            scatter(factors, ring, b, i, rows[i].upper, rows[i + 1].first);
        }
    }
    for (uint32_t i = factors->size; i-- > 0 && !work_stopped(work);) {
        if (direction == FOR_VALUES) {
            gather(factors, ring, b, i, rows[i].upper, rows[i + 1].first);
            ring->functions->multiply(ring, &b[i], &b[i], &factors->inverses[i]);
        } else {
            scatter(factors, ring, b, i, rows[i].first, rows[i].upper);
        }
    }
    double products = (double)(rows[factors->size].first + factors->size);
    ring->unpaid_seconds += products * ring->product_seconds;
    ring->roundings += factors->roundings + 2 * products;
}
