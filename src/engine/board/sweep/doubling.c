#include "engine/board/sweep/doubling.h"

/* The equations of two segments. First come the rows and columns of the whole, and then one more
 * row and column for each channel between the two. */
struct joint {
    struct semiring *ring;
    size_t ups, downs, channels, width; /* The width is that of a segment's row. */
    /* The places of the first channel up and the first channel down among those between. The longer
     * kind comes last and is eliminated first, as it has no loops by then. */
    size_t first_up, first_down;
    struct vector rows, solved, rest;
    uint64_t copies; /* How often the whole occurs in the stretch. */
};

static struct vector joint_row(const struct joint *joint, size_t index)
{
    return vector_at(joint->rows, index * (joint->width + joint->channels));
}

/* Sets `solved` to the row's solution, if its column `width` has the chance to come back. The pivot
 * is the sum of the chances to go elsewhere, and is a factor of the determinant in each copy. */
static void solve_row(const struct joint *joint, struct vector row, size_t width)
{
    struct semiring *ring = joint->ring;
    vector_zero(ring, joint->rest, 1);
    for (size_t i = SEGMENT_LEAK; i < width; i++)
        add_vector(ring, joint->rest, vector_at(row, i), 1);
    note_factor(ring, joint->rest, joint->copies - 1);
    sum_loops(ring, joint->rest, vector_at(row, width));
    set_multiples(ring, joint->solved, row, joint->rest, width);
}

/* Play that lands on a single total draws until it leaves. Any other play passes through. */
static void set_single(const struct joint *joint, const struct segment *single,
                       const struct moves *moves, struct vector chances)
{
    struct semiring *ring = joint->ring;
    struct vector draw = joint_row(joint, 0);
    scalar_set(ring, vector_at(draw, SEGMENT_DRAWS), 1);
    for (size_t i = 0; i < moves->weights.length; i++) {
        int64_t face = moves->faces[i];
        size_t column = !face_is_number(face) ? SEGMENT_LEAK
                        : face < 0            ? FIRST_CHANNEL + joint->ups + (size_t)(-face - 1)
                        : face > 0            ? FIRST_CHANNEL + (size_t)(face - 1)
                                              : joint->width;
        add_vector(ring, vector_at(draw, column), vector_at(chances, i), 1);
    }
    solve_row(joint, draw, joint->width);
    for (size_t i = 0; i < joint->channels; i++) {
        if (i == 0 || i == joint->ups)
            vector_copy(ring, segment_row(single, i), joint->solved, joint->width);
        else
            scalar_set(ring, vector_at(segment_row(single, i), FIRST_CHANNEL + i - 1), 1);
    }
}

/* Play that leaves the lower segment upward, or the upper one downward, is between the two. */
static void copy_row(const struct joint *joint, size_t index, struct vector from, bool is_lower)
{
    struct vector row = joint_row(joint, index);
    size_t ups = is_lower ? joint->width + joint->first_up : FIRST_CHANNEL;
    size_t downs = is_lower ? FIRST_CHANNEL + joint->ups : joint->width + joint->first_down;
    vector_zero(joint->ring, row, joint->width + joint->channels);
    vector_copy(joint->ring, row, from, FIRST_CHANNEL);
    vector_copy(joint->ring, vector_at(row, ups), vector_at(from, FIRST_CHANNEL), joint->ups);
    vector_copy(joint->ring, vector_at(row, downs), vector_at(from, FIRST_CHANNEL + joint->ups),
                joint->downs);
}

/* Puts `above` on top of the segment. The two may be the same. */
static void join(const struct joint *joint, const struct segment *segment,
                 const struct segment *above)
{
    size_t channels = joint->channels;
    for (size_t i = 0; i < channels; i++) {
        bool is_up = i < joint->ups;
        size_t between = is_up ? joint->first_up + i : joint->first_down + i - joint->ups;
        copy_row(joint, i, segment_row(is_up ? segment : above, i), is_up);
        copy_row(joint, channels + between, segment_row(is_up ? above : segment, i), !is_up);
    }
    for (size_t last = channels; last-- > 0 && semiring_goes_on(joint->ring);) {
        size_t width = joint->width + last;
        solve_row(joint, joint_row(joint, channels + last), width);
        for (size_t i = 0; i < channels + last; i++)
            add_multiples(joint->ring, joint_row(joint, i), joint->solved,
                          vector_at(joint_row(joint, i), width), width);
    }
    for (size_t i = 0; i < channels; i++)
        vector_copy(joint->ring, segment_row(segment, i), joint_row(joint, i), joint->width);
}

void segment_cross(struct segment *segment, struct semiring *ring, const struct moves *moves,
                   struct vector chances, uint64_t length)
{
    size_t ups = segment->ups, downs = segment->downs, channels = ups + downs;
    size_t width = FIRST_CHANNEL + channels;
    bool derivatives = chances.pitch;
    struct joint joint = {ring,
                          ups,
                          downs,
                          channels,
                          width,
                          ups >= downs ? downs : 0,
                          ups >= downs ? 0 : ups,
                          vector_new(ring, 2 * channels * (width + channels), derivatives),
                          vector_new(ring, width + channels, derivatives),
                          vector_new(ring, 1, derivatives),
                          length};
    struct segment single = {ups, downs, vector_new(ring, channels * width, derivatives)};
    set_single(&joint, &single, moves, chances);
    note_power(ring, moves->total, length);
    segment->rows = vector_new(ring, channels * width, derivatives);
    vector_copy(ring, segment->rows, single.rows, channels * width);
    for (joint.copies = 1; joint.copies <= length / 2;)
        joint.copies *= 2;
    while ((joint.copies /= 2) > 0 && semiring_goes_on(ring)) {
        join(&joint, segment, segment);
        if (length & joint.copies)
            join(&joint, segment, &single);
    }
    vector_free(single.rows);
    vector_free(joint.rows);
    vector_free(joint.solved);
    vector_free(joint.rest);
}

/* Every row between two segments is a pivot, so no row needs to add up to 1, and no join builds on
 * the error of another. With N channels, a join changes each of its 2 N rows by at most N (2 N + 8)
 * roundings, and each such change moves the result by twice as much (O'Cinneide). With all copies
 * counted, there are fewer joins than totals. The rest of the factor 32 covers the rows of the
 * single totals, and derivatives. */
double segment_roundings(double channels)
{
    return 32 * channels * channels * (channels + 4);
}
