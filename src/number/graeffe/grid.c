/* Graeffe's step by a transform in two dimensions. The entries are the rows of a grid, and their
 * limbs are its columns. Each row is transformed. A column is then a polynomial in z over the
 * field, which takes the step by a transform of its own. Last, the new rows are transformed back.
 *
 * Packing would transform the zeros that pad each polynomial, and carry the entries that are cut
 * off. Here neither is a row. And a row or a strip of columns fits in the processor's cache. */
#include "base/alloc.h"
#include "number/graeffe/graeffe.h"
#include "number/radix.h"

#include <string.h>

enum { STRIP = 2 * GRAIN }; /* columns that are transformed together */

struct grid {
    struct quotient *quotient;
    bool odd;
    size_t length;
    struct work *work;
    struct transform across, down; /* of a row, and of a strip of the new polynomials */
    size_t prime;                  /* the field that is being worked on */
    uint64_t *words;
};

/* The rows of one field are den[0], num[0], den[1], num[1]... The new rows replace the first of the
 * old ones, and the next field's rows start after them. */
static uint64_t *row_at(const struct grid *grid, size_t prime, size_t row)
{
    return grid->words + (2 * grid->length * prime + row) * grid->across.length;
}

static mpz_ptr entry_at(const struct grid *grid, size_t row)
{
    return (row % 2 ? grid->quotient->num : grid->quotient->den).at[row / 2];
}

static void evaluate_rows(void *context, size_t first, size_t end)
{
    const struct grid *grid = context;
    uint64_t *room = allocate_lines(grid->across.size);
    for (size_t row = first; row < end && !work_stopped(grid->work); row++) {
        mpz_srcptr entry = entry_at(grid, row);
        grid->across.path->evaluate(transform_block(&grid->across, grid->prime, room),
                                    mpz_limbs_read(entry), mpz_size(entry), mpz_sgn(entry) < 0);
        memcpy(row_at(grid, grid->prime, row), room, grid->across.length * sizeof *room);
    }
    free_lines(room);
}

/* Fills `room` with the values of a strip of Q, or of z^shift P. */
static void evaluate_strip(const struct grid *grid, uint64_t *room, size_t column, bool of_num,
                           size_t shift)
{
    size_t count = grid->quotient->den.length;
    memset(room, 0, shift * STRIP * sizeof *room);
    for (size_t i = 0; i < count; i++)
        memcpy(room + (shift + i) * STRIP, row_at(grid, grid->prime, 2 * i + of_num) + column,
               STRIP * sizeof *room);
    struct block strip = transform_block(&grid->down, grid->prime, room);
    strip.size *= 2, strip.length *= 2, strip.width = STRIP;
    grid->down.path->evaluate_in_place(strip, (shift + count) * STRIP);
}

/* Multiplies the values in `room` by those of Q(-z), and stores the even part in the new rows,
 * without its first `shift` coefficients. */
static void finish_strip(const struct grid *grid, uint64_t *room, const uint64_t *den,
                         size_t column, bool of_num, size_t shift)
{
    const struct path *path = grid->down.path;
    struct block strip = transform_block(&grid->down, grid->prime, room);
    strip.width = STRIP;
    /* The scale is 1 / 2n, where n is the factor that interpolate() leaves. Since 2n divides
     * prime - 1, that is -(prime - 1) / 2n. */
    uint64_t prime = strip.field->prime;
    uint64_t scale = path->encode(prime - (prime - 1) / (2 * strip.size / STRIP), prime);
    path->multiply_opposites(strip, room, den, &scale);
    path->interpolate(strip);
    for (size_t i = 0; i < grid->length; i++)
        memcpy(row_at(grid, grid->prime, 2 * i + of_num) + column, room + (shift + i) * STRIP,
               STRIP * sizeof *room);
}

/* The odd part of P(z) Q(-z) is the even part of z P(z) Q(-z), but for a shift. */
static void step_strips(void *context, size_t first, size_t end)
{
    const struct grid *grid = context;
    uint64_t *num = allocate_lines(4 * grid->down.size), *den = num + 2 * grid->down.size;
    for (size_t strip = first; strip < end && !work_stopped(grid->work); strip++) {
        evaluate_strip(grid, den, strip * STRIP, false, 0);
        evaluate_strip(grid, num, strip * STRIP, true, grid->odd);
        finish_strip(grid, num, den, strip * STRIP, true, grid->odd);
        finish_strip(grid, den, den, strip * STRIP, false, 0);
    }
    free_lines(num);
}

static void read_rows(void *context, size_t first, size_t end)
{
    const struct grid *grid = context;
    const struct transform *across = &grid->across;
    uint64_t *room = allocate_lines(PRIMES * across->size);
    for (size_t row = first; row < end && !work_stopped(grid->work); row++) {
        for (size_t prime = 0; prime < PRIMES; prime++) {
            uint64_t *values = room + prime * across->size;
            memcpy(values, row_at(grid, prime, row), across->length * sizeof *values);
            across->path->interpolate(transform_block(across, prime, values));
        }
        mpz_ptr entry = entry_at(grid, row);
        size_t count = across->length + 2; /* with room for the carries */
        uint64_t *limbs = big_zero_limbs(entry, count);
        big_finish_limbs(entry, limbs, count, add_coefficients(limbs, count, across, room) < 0);
    }
    free_lines(room);
}

/* The coefficients in a product of two entries. A row has at least one strip. */
static size_t row_length(double limbs)
{
    return greater(2 * (size_t)limbs, STRIP + 1) - 1;
}

static void run(struct quotient *quotient, bool odd, size_t length, double seconds,
                struct work *work)
{
    /* The rough shares of the time: for one field's rows and strips, and for reading the rows. */
    static const double ROWS = 0.1, STRIPS = 1.0 / 6, READING = 0.2;
    size_t count = quotient->den.length;
    double limbs = ceil(quotient_shape(quotient).bits / GMP_NUMB_BITS);
    struct grid grid = {quotient,
                        odd,
                        length,
                        work,
                        .across = transform_for(row_length(limbs), NULL),
                        .down = transform_for((count + odd) * STRIP, NULL)};
    grid.words = allocate_lines(2 * ((PRIMES - 1) * length + count) * grid.across.length);
    for (; grid.prime < PRIMES; grid.prime++) {
        work_share(work, ROWS * seconds, 2 * count, evaluate_rows, &grid);
        work_share(work, STRIPS * seconds, grid.across.length / STRIP, step_strips, &grid);
    }
    poly_resize(&quotient->num, length);
    poly_resize(&quotient->den, length);
    work_share(work, READING * seconds, 2 * length, read_rows, &grid);
    free_lines(grid.words);
}

static struct price price(struct shape shape, double length)
{
    double limbs = ceil(shape.bits / GMP_NUMB_BITS);
    if (shape.length * limbs > MOST_TERMS)
        return PRICE_INAPPLICABLE;
    double row = (double)row_length(limbs) + GRAIN;
    /* A column takes two transforms of twice its length, two of its length, and their products. */
    double column =
        6 * transform_seconds(shape.length) + 6 * transform_product_seconds(shape.length);
    return (struct price){
        cost_by_primes((struct transforms){row, 2 * shape.length, .sums = 2 * length}) +
            PRIMES * row * column,
        sizeof(uint64_t) * (2 * ((PRIMES - 1) * length + shape.length) * row + 2 * PRIMES * row +
                            8 * STRIP * shape.length)};
}

const struct graeffe_method graeffe_by_grid = {price, run};
