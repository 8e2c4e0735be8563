/* Crosses a long stretch with a die that has negative faces, by doubling.
 *
 * Play passes a boundary between two totals through a channel. It goes up and lands 0, 1, ... past
 * the boundary, or it goes down and does the same. A segment is some totals in a row, and has a row
 * of numbers for each channel by which play can come in: up through its bottom, or down through its
 * top. The row has the chance of each channel to lead play out: up through the top, or down through
 * the bottom. Two segments join through the channels between them (Redheffer's star product). */
#ifndef NEW21_ENGINE_BOARD_SWEEP_DOUBLING_H
#define NEW21_ENGINE_BOARD_SWEEP_DOUBLING_H

#include "engine/board/moves.h"
#include "engine/board/numbers/semiring.h"

/* A row begins with the mean number of draws in the segment, and the chance to leave it by lose or
 * reset. */
enum { SEGMENT_DRAWS, SEGMENT_LEAK, FIRST_CHANNEL };

/* The channels that lead up come before those that lead down. */
struct segment {
    size_t ups, downs;
    struct vector rows;
};

static inline struct vector segment_row(const struct segment *segment, size_t channel)
{
    return vector_at(segment->rows, channel * (FIRST_CHANNEL + segment->ups + segment->downs));
}

/* Sets new rows, for this many totals. There must be a channel for each face, and a face below 0.
 * The denominator gets the determinant of the segment's equations. */
void segment_cross(struct segment *segment, struct semiring *ring, const struct moves *moves,
                   struct vector chances, uint64_t length);

/* A bound on the roundings in any number of a segment, for each of its totals. */
double segment_roundings(double channels);

#endif
