#include "number/transform/transform.h"

#include "base/alloc.h"

#include <math.h>

/* A length is rounded up to a multiple of size / PARTS, and of LEAST_PART. Truncating a transform
 * by less than size / LEAST_GAIN gains nothing, so such a length becomes the whole size. */
enum { PARTS = 32, LEAST_PART = 4 * GRAIN, LEAST_GAIN = 10 };

size_t transform_size(size_t length)
{
    return greater((size_t)1 << bit_length(length - 1), 2 * GRAIN);
}

struct transform transform_in(const struct field *fields, size_t primes, size_t length,
                              struct work *work)
{
    size_t size = transform_size(length);
    size_t part = greater(size / PARTS, LEAST_PART);
    length = divide_up(length, part) * part;
    length = length + size / LEAST_GAIN > size ? size : length;
    return (struct transform){current_path(), fields, primes, length, size, work};
}

struct transform transform_for(size_t length, struct work *work)
{
    return transform_in(standard_fields(transform_size(length)), PRIMES, length, work);
}

double transform_seconds(double length)
{
    return length / 2 * log2f((float)length + GRAIN) * current_path()->butterfly_seconds;
}

double transform_product_seconds(double length)
{
    /* A product takes as long as this many butterflies, because a long sum waits for memory. */
    static const double BUTTERFLIES = 2.2;
    return BUTTERFLIES * length * current_path()->butterfly_seconds;
}

struct block transform_block(const struct transform *transform, size_t prime, uint64_t *words)
{
    return (struct block){words,
                          transform->size,
                          0,
                          transform->length,
                          &transform->fields[prime],
                          .work = transform->work};
}

struct summation {
    const struct transform *transform;
    const struct operand_pair *pairs;
    size_t count;
    uint64_t *result; /* `size` words for each prime */
};

/* A cache also serves a shorter transform of the same size, whose values are the first of its
 * own. */
static bool serves(const struct transform_cache *cache, const struct transform *transform)
{
    return cache && !cache->is_complex && cache->length >= transform->length &&
           cache->length <= transform->size;
}

/* Returns an operand's values in one field, from its cache if that serves. Otherwise it computes
 * them in *room, which it allocates if that is NULL. */
static const uint64_t *values_of(const struct operand *operand, const struct transform *transform,
                                 size_t prime, uint64_t **room)
{
    if (serves(operand->cache, transform))
        return operand->cache->values + prime * operand->cache->length;
    *room = *room ? *room : allocate_lines(transform->size);
    transform->path->evaluate(transform_block(transform, prime, *room), operand->coefficients,
                              operand->count, false);
    return *room;
}

/* An evaluation uses `size` words, and so spills into the next field's place. That is why the
 * fields are done in order. */
void transform_cache_fill(struct transform_cache *cache, struct operand operand,
                          const struct transform *transform)
{
    if (serves(cache, transform))
        return;
    free_lines(cache->values);
    size_t length = transform->length;
    *cache = (struct transform_cache){
        allocate_lines((transform->primes - 1) * length + transform->size), length, false};
    for (size_t prime = 0; prime < transform->primes; prime++)
        transform->path->evaluate(transform_block(transform, prime, cache->values + prime * length),
                                  operand.coefficients, operand.count, false);
}

void transform_cache_clear(struct transform_cache *cache)
{
    free_lines(cache->values);
}

static void multiply_in_primes(void *context, size_t first, size_t end)
{
    const struct summation *summation = context;
    const struct transform *transform = summation->transform;
    uint64_t *rooms[2] = {NULL, NULL};
    for (size_t prime = first; prime < end; prime++) {
        struct block sum =
            transform_block(transform, prime, summation->result + prime * transform->size);
        for (size_t i = 0; i < summation->count && !work_stopped(transform->work); i++) {
            const struct operand_pair *pair = &summation->pairs[i];
            const uint64_t *a = values_of(&pair->a, transform, prime, i ? &rooms[0] : &sum.words);
            const uint64_t *b =
                is_square(pair) ? a : values_of(&pair->b, transform, prime, &rooms[1]);
            transform->path->multiply(sum, a, b, i > 0, pair->twice, pair->negative);
        }
        if (!work_stopped(transform->work))
            transform->path->interpolate(sum);
    }
    free_lines(rooms[0]);
    free_lines(rooms[1]);
}

struct reading {
    const struct transform *transform;
    uint64_t *result;
    size_t length;
    digit_reader *reader;
    void *context;
};

static void read_runs(void *context, size_t first, size_t end)
{
    const struct reading *reading = context;
    const struct transform *transform = reading->transform;
    for (size_t at = first * DIGIT_RUN; at < end * DIGIT_RUN; at += DIGIT_RUN) {
        if (work_stopped(transform->work))
            return;
        size_t count = lesser(DIGIT_RUN, reading->length - at);
        for (size_t prime = 0; prime < transform->primes; prime++) {
            struct block run =
                transform_block(transform, prime, reading->result + prime * transform->size + at);
            run.length = count;
            transform->path->to_digits(run);
        }
        reading->reader(reading->context, reading->result + at, transform->size, at, count);
    }
}

static double pass_seconds(const struct transform *transform)
{
    return (double)transform->primes * transform_seconds((double)transform->length);
}

void transform_read(const struct transform *transform, uint64_t *result, size_t length,
                    digit_reader *reader, void *context)
{
    work_share(transform->work, pass_seconds(transform) / 2, divide_up(length, DIGIT_RUN),
               read_runs, &(struct reading){transform, result, length, reader, context});
}

void transform_products(const struct transform *transform, const struct operand_pair *pairs,
                        size_t count, size_t length, digit_reader *reader, void *context)
{
    enum { STACK_SIZE = 512 }; /* up to this size, the result lies on the stack */
    _Alignas(CACHE_LINE) uint64_t short_result[PRIMES * STACK_SIZE];
    size_t words = transform->primes * transform->size;
    uint64_t *result = words <= COUNT_OF(short_result) ? short_result : allocate_lines(words);
    work_share(transform->work, (2 * (double)count + 1) * pass_seconds(transform),
               transform->primes, multiply_in_primes,
               &(struct summation){transform, pairs, count, result});
    transform_read(transform, result, length, reader, context);
    free_lines(result == short_result ? NULL : result);
}
