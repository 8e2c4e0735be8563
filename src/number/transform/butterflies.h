/* Van der Hoeven's truncated Fourier transform, written once for all paths. Before a path includes
 * this file, it defines TARGET, INLINE, LANES, the types `lanes`, `ring` and `factor`, and these
 * operations:
 *
 *     load, store, all                  read or write a vector, or fill one from a word
 *     encode, from_limbs, from_whole    bring numbers into the path's own form
 *     to_whole                          gives plain residues below the prime
 *     sum, difference, times            arithmetic modulo the ring's prime
 *     reduce, reduce_fully              make a number smaller, but leave it congruent
 *     ease                              reduces, unless the path has room for another sum
 *     ring_of, factor_of                prepare a prime or a factor for many products
 *     exchange, spread                  move lanes, for the butterflies within a vector
 *
 * Numbers are reduced only where they could otherwise overflow. Each path has a bound below which
 * it calls a number tight. times() and reduce() accept any number that arises here, and return a
 * tight one. sum() and difference() need tight or eased numbers, to_whole() needs a tight one, and
 * factor_of() needs a fully reduced one. tests/number/bounds.h runs this file on the bounds of each
 * path, and so checks that no reduction is missing. */
#include "base/integer.h"

#include <string.h>

enum { LEAF = 2048 }; /* the most words that are transformed a level at a time, in the cache */

/* The path that includes this file defines this pointer to itself, after PATH_FUNCTIONS. */
static const struct path *const self;

/* Roots */

INLINE factor constant(const uint64_t *encoded, ring mod)
{
    return factor_of(all(encoded), mod);
}

INLINE void scale_roots(uint64_t *to, const uint64_t *roots, size_t count, factor by, ring mod)
{
    for (size_t i = 0; i < count; i += LANES)
        store(to + i, reduce_fully(times(load(roots + i), by, mod), mod));
}

TARGET static void make_roots(struct field *field, size_t known, size_t count)
{
    ring mod = ring_of(field);
    for (; known < count; known *= 2)
        for (size_t way = FORWARD; way <= BACKWARD; way++)
            scale_roots(field->roots[way] + known, field->roots[way], known,
                        constant(&field->steps[way][__builtin_ctzll(known)], mod), mod);
}

INLINE factor root_at(const struct field *field, enum direction way, size_t index, ring mod)
{
    lanes root = all(field->roots[way] + index % TABLED_ROOTS);
    for (index -= index % TABLED_ROOTS; index > 0; index &= index - 1)
        root = reduce_fully(
            times(root, constant(&field->steps[way][__builtin_ctzll(index)], mod), mod), mod);
    return factor_of(root, mod);
}

/* Returns the roots for a leaf and for all the blocks within it. If the field's table does not
 * reach that far, they are computed in `room`, where the leaf has the index 1. */
INLINE const uint64_t *leaf_roots(struct block *leaf, enum direction way, uint64_t *room, ring mod)
{
    const uint64_t *table = leaf->field->roots[way];
    size_t points = leaf->width ? leaf->size / leaf->width : leaf->size;
    if ((leaf->index + 1) * points / 2 <= TABLED_ROOTS)
        return table;
    size_t count = 1;
    do {
        scale_roots(room + count, table, count, root_at(leaf->field, way, leaf->index * count, mod),
                    mod);
        count *= 2;
    } while (count < points);
    leaf->index = 1;
    return room;
}

/* Butterflies. A split takes (low, high) to (low + root high, low - root high). A merge, given the
 * inverse root, undoes that but for a factor of 2. Each leaves it to its caller to reduce `low`. */

INLINE void split(lanes *low, lanes *high, factor root, ring mod)
{
    lanes product = times(*high, root, mod);
    *high = difference(*low, product, mod);
    *low = sum(*low, product);
}

INLINE void merge(lanes *low, lanes *high, factor root, ring mod)
{
    lanes gap = difference(*low, *high, mod);
    *low = sum(*low, *high);
    *high = times(gap, root, mod);
}

/* One level: `count` butterflies between words that are `half` apart. */
INLINE void halves(enum direction way, uint64_t *x, size_t half, size_t count, factor root,
                   ring mod)
{
    for (size_t i = 0; i < count; i += LANES) {
        lanes low = load(x + i), high = load(x + half + i);
        if (way == FORWARD) {
            low = reduce(low, mod);
            split(&low, &high, root, mod);
        } else {
            merge(&low, &high, root, mod);
            low = reduce(low, mod);
        }
        store(x + i, low);
        store(x + half + i, high);
    }
}

/* Two levels in one pass. roots[0] is the block's root, and the other two are those of its
 * halves. */
INLINE void quarters(enum direction way, uint64_t *x, size_t quarter, const factor roots[3],
                     ring mod)
{
    for (uint64_t *end = x + quarter; x < end; x += LANES) {
        lanes a = load(x), b = load(x + quarter);
        lanes c = load(x + 2 * quarter), d = load(x + 3 * quarter);
        if (way == FORWARD) {
            a = reduce(a, mod), b = ease(b, mod);
            split(&b, &d, roots[0], mod);
            split(&a, &c, roots[0], mod);
            a = ease(a, mod), c = ease(c, mod);
            split(&a, &b, roots[1], mod);
            split(&c, &d, roots[2], mod);
        } else {
            merge(&a, &b, roots[1], mod);
            merge(&c, &d, roots[2], mod);
            a = ease(a, mod), c = ease(c, mod);
            merge(&a, &c, roots[0], mod);
            merge(&b, &d, roots[0], mod);
            a = reduce(a, mod), b = reduce(b, mod);
        }
        store(x, a);
        store(x + quarter, b);
        store(x + 2 * quarter, c);
        store(x + 3 * quarter, d);
    }
}

/* Of the levels within vectors, only the widest must reduce. The others ease. */
INLINE lanes in_turn(lanes x, size_t half, ring mod)
{
    if (half == LANES / 2)
        return reduce(x, mod);
    return ease(x, mod);
}

/* The levels whose butterflies lie within a vector, for two vectors at a time. The values come out
 * in a shuffled order, which the inverse transform expects. */
INLINE void within_lanes(enum direction way, uint64_t *x, const uint64_t *roots, size_t index,
                         ring mod)
{
    lanes low = load(x), high = load(x + LANES);
#pragma GCC unroll 3
    for (size_t level = 1; level < LANES; level *= 2) {
        size_t half = way == FORWARD ? LANES / 2 / level : level;
        factor root = factor_of(spread(roots + index * (LANES / 2 / half), half), mod);
        if (way == FORWARD) {
            exchange(&low, &high, half);
            low = in_turn(low, half, mod);
            split(&low, &high, root, mod);
        } else {
            merge(&low, &high, root, mod);
            low = in_turn(low, half, mod);
            exchange(&low, &high, half);
        }
    }
    store(x, low);
    store(x + LANES, high);
}

/* Whole blocks */

INLINE void leaf_level(enum direction way, struct block leaf, size_t blocks, const uint64_t *roots,
                       ring mod)
{
    size_t size = leaf.size >> __builtin_ctzll(blocks);
    for (size_t i = 0, j = leaf.index * blocks; i < blocks; i++, j++) {
        factor three[] = {constant(roots + j, mod), constant(roots + 2 * j, mod),
                          constant(roots + 2 * j + 1, mod)};
        quarters(way, leaf.words + i * size, size / 4, three, mod);
    }
}

INLINE void transform_leaf(enum direction way, struct block leaf, ring mod)
{
    _Alignas(lanes) uint64_t room[LEAF];
    const uint64_t *roots = leaf_roots(&leaf, way, room, mod);
    size_t rows = leaf.size >> __builtin_ctzll(leaf.width ? leaf.width : LANES);
    /* Levels go in pairs. If one is left over, it has this many butterflies. */
    size_t odd = bit_length(rows) % 2 ? 0 : leaf.size / 2;
    factor first = constant(roots + leaf.index, mod);
    if (way == FORWARD) {
        halves(way, leaf.words, odd, odd, first, mod);
        for (size_t blocks = odd ? 2 : 1; blocks < rows; blocks *= 4)
            leaf_level(way, leaf, blocks, roots, mod);
    }
    for (size_t i = 0; LANES > 1 && !leaf.width && i < rows; i += 2)
        within_lanes(way, leaf.words + i * LANES, roots, leaf.index * rows + i, mod);
    if (way == BACKWARD) {
        for (size_t blocks = rows / 4; blocks > 0; blocks /= 4)
            leaf_level(way, leaf, blocks, roots, mod);
        halves(way, leaf.words, odd, odd, first, mod);
    }
}

/* Part `which` of the 2 or 4 parts into which a block splits. Its first `length` values are
 * needed. */
static struct block part_of(struct block block, size_t parts, size_t which, size_t length)
{
    size_t size = block.size / parts;
    return (struct block){block.words + which * size,
                          size,
                          block.index * parts + which,
                          lesser(length, size),
                          block.field,
                          block.work,
                          block.width};
}

static work_part split_parts, merge_parts;

INLINE void transform_whole(enum direction way, struct block block)
{
    ring mod = ring_of(block.field);
    if (block.size <= LEAF) {
        transform_leaf(way, block, mod);
        return;
    }
    if (work_stopped(block.work))
        return;
    factor three[] = {root_at(block.field, way, block.index, mod),
                      root_at(block.field, way, 2 * block.index, mod),
                      root_at(block.field, way, 2 * block.index + 1, mod)};
    if (way == FORWARD)
        quarters(way, block.words, block.size / 4, three, mod);
    double butterflies = (double)block.size / 2 * bit_length(block.size / 8);
    work_share(block.work, butterflies * self->butterfly_seconds, 4,
               way == FORWARD ? split_parts : merge_parts, &block);
    if (way == BACKWARD)
        quarters(way, block.words, block.size / 4, three, mod);
}

TARGET static void split_whole(struct block block)
{
    transform_whole(FORWARD, block);
}

TARGET static void merge_whole(struct block block)
{
    transform_whole(BACKWARD, block);
}

static void split_parts(void *block, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        split_whole(part_of(*(struct block *)block, 4, i, SIZE_MAX));
}

static void merge_parts(void *block, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        merge_whole(part_of(*(struct block *)block, 4, i, SIZE_MAX));
}

/* Truncation */

/* The truncated forward transform. The coefficients from `count` on are taken to be 0, and are not
 * read. */
TARGET static void split_some(struct block block, size_t count)
{
    uint64_t *x = block.words;
    size_t half = block.size / 2;
    if (block.length == block.size && (count > half || block.size <= 4 * GRAIN)) {
        memset(x + count, 0, (block.size - count) * sizeof *x);
        split_whole(block);
        return;
    }
    ring mod = ring_of(block.field);
    size_t pairs = excess(count, half);
    halves(FORWARD, x, half, pairs, root_at(block.field, FORWARD, block.index, mod), mod);
    count -= pairs;
    if (block.length > half) {
        memcpy(x + half + pairs, x + pairs, (count - pairs) * sizeof *x);
        split_some(part_of(block, 2, 1, block.length - half), count);
    }
    split_some(part_of(block, 2, 0, block.length), count);
}

TARGET static void evaluate(struct block block, const uint64_t *coefficients, size_t count,
                            bool negative)
{
    ring mod = ring_of(block.field);
    uint64_t last[LANES] = {0};
    size_t whole = count - count % LANES;
    memcpy(last, coefficients + whole, (count - whole) * sizeof *last);
    for (size_t i = 0; i < count; i += LANES) {
        lanes x = from_limbs(load(i < whole ? coefficients + i : last), mod);
        if (negative)
            x = difference((lanes){0}, ease(x, mod), mod);
        store(block.words + i, x);
    }
    split_some(block, divide_up(count, LANES) * LANES);
}

/* The truncated inverse transform. The block holds `length` values, followed by its remaining
 * coefficients times the size. In a block of index 0 those coefficients are 0, and are not read.
 *
 * If the polynomial has the halves lo and hi, its two parts are
 *
 *     left = lo + root hi,    right = lo - root hi.
 *
 * So wherever hi is known, either part gives the other part and lo. If the values fill the left
 * part, we invert that whole, and recurse into the right part. Otherwise we recurse into the left
 * part. */
TARGET static void interpolate(struct block block)
{
    if (block.length == block.size)
        merge_whole(block);
    if (block.length == block.size || block.length == 0)
        return;
    ring mod = ring_of(block.field);
    factor root = root_at(block.field, FORWARD, block.index, mod);
    size_t half = block.size / 2;
    uint64_t *low = block.words, *high = low + half;
    if (block.length >= half) {
        size_t pairs = block.length - half;
        merge_whole(part_of(block, 2, 0, half));
        for (size_t i = pairs; i < half; i += LANES) {
            lanes left = load(low + i), right = left;
            if (block.index > 0)
                right = reduce(difference(left, times(load(high + i), root, mod), mod), mod);
            store(high + i, right);
            store(low + i, reduce(sum(left, right), mod));
        }
        interpolate(part_of(block, 2, 1, pairs));
        halves(BACKWARD, low, half, pairs, root_at(block.field, BACKWARD, block.index, mod), mod);
        return;
    }
    factor one_half = constant(&block.field->half, mod);
    for (size_t i = block.length; i < half; i += LANES)
        store(low + i, times(sum(load(low + i), times(load(high + i), root, mod)), one_half, mod));
    interpolate(part_of(block, 2, 0, block.length));
    for (size_t i = 0; i < block.length; i += LANES) {
        lanes twice = ease(sum(load(low + i), load(low + i)), mod);
        store(low + i, reduce(difference(twice, times(load(high + i), root, mod), mod), mod));
    }
}

/* Point by point */

TARGET static void multiply(struct block block, const uint64_t *a, const uint64_t *b, bool adding,
                            bool twice, bool negative)
{
    ring mod = ring_of(block.field);
    for (size_t i = 0; i < block.length; i += LANES) {
        lanes x = load(b + i);
        if (twice)
            x = sum(ease(x, mod), ease(x, mod));
        if (negative)
            x = difference((lanes){0}, ease(x, mod), mod);
        lanes product = times(load(a + i), factor_of(reduce_fully(x, mod), mod), mod);
        store(block.words + i, adding ? reduce(sum(load(block.words + i), product), mod) : product);
    }
}

/* The rows 2j and 2j + 1 hold the values at the two square roots of the point of row j. */
TARGET static void multiply_opposites(struct block block, const uint64_t *a, const uint64_t *b,
                                      const uint64_t *scale)
{
    ring mod = ring_of(block.field);
    factor by = constant(scale, mod);
    for (size_t i = 0; i < block.length; i += LANES) {
        size_t plus = i + (i & -block.width), minus = plus + block.width;
        lanes one = times(load(a + plus), factor_of(reduce_fully(load(b + minus), mod), mod), mod);
        lanes other =
            times(load(a + minus), factor_of(reduce_fully(load(b + plus), mod), mod), mod);
        store(block.words + i, times(sum(one, other), by, mod));
    }
}

/* Garner's rule (see struct field). `earlier` is a constant at each call, so that the inner loop
 * unrolls. */
INLINE void combine(struct block block, const uint64_t *digits, size_t earlier, const factor *own)
{
    ring mod = ring_of(block.field);
    factor weights[PRIMES];
    for (size_t j = 0; j < earlier; j++)
        weights[j] = constant(&block.field->garner[j], mod);
    for (size_t i = 0; i < block.length; i += LANES) {
        lanes total = {0};
        if (own)
            total = times(load(block.words + i), *own, mod);
#pragma GCC unroll 3
        for (size_t j = 0; j < earlier; j++) {
            lanes term = times(from_whole(load(digits + j * block.size + i)), weights[j], mod);
            total = sum(ease(total, mod), term);
        }
        store(block.words + i, to_whole(earlier ? reduce(total, mod) : total, mod));
    }
}

TARGET static void to_digits(struct block block)
{
    const struct field *field = block.field;
    factor own = constant(&field->own[__builtin_ctzll(block.size)], ring_of(field));
#pragma GCC unroll 3
    for (size_t earlier = 0; earlier < PRIMES; earlier++)
        if (earlier == field->earlier)
            combine(block, block.words - earlier * block.size, earlier, &own);
}

TARGET static void from_digits(struct block block, const uint64_t *digits)
{
#pragma GCC unroll 3
    for (size_t earlier = 1; earlier <= PRIMES; earlier++)
        if (earlier == block.field->earlier)
            combine(block, digits, earlier, NULL);
}

#define PATH_FUNCTIONS                                                                             \
    .encode = encode, .make_roots = make_roots, .evaluate = evaluate,                              \
    .evaluate_in_place = split_some, .multiply = multiply,                                         \
    .multiply_opposites = multiply_opposites, .interpolate = interpolate, .to_digits = to_digits,  \
    .from_digits = from_digits
