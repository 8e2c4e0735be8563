/* However a stream is cut up, its lines are those of the whole. In the input a byte 0xff stands for
 * a long run, so that short inputs reach the limit on a line. */
#include "base/integer.h"
#include "query/lines.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void expect_next(struct span *whole, struct span line)
{
    if (whole->length == 0)
        abort();
    struct span expected = span_split(whole, '\n');
    if (expected.length > 0 && expected.bytes[expected.length - 1] == '\r')
        expected.length--;
    if (line.length != lesser(expected.length, MAX_LINE + 1) ||
        memcmp(line.bytes, expected.bytes, line.length) != 0)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct text stream = {0};
    text_reserve(&stream, 1);
    for (size_t i = 0; i < size; i++) {
        size_t count = data[i] == 0xff ? MAX_LINE / 4 - 1 : 1;
        memset(text_reserve(&stream, count), data[i], count);
        stream.length += count;
    }

    struct lines lines = {0};
    struct span unfed = text_span(&stream);
    struct span unseen = unfed;
    for (size_t i = 0; !lines.ended; i++) {
        size_t wish = size ? 1 + (size_t)data[i % size] * data[i % size] : 1;
        size_t piece = lesser(wish, unfed.length);
        lines_feed(&lines, unfed.bytes, piece);
        unfed = span_after(unfed, piece);
        lines.ended = piece == 0;
        for (struct span line; lines_next(&lines, &line);)
            expect_next(&unseen, line);
        if (lines.held.length > MAX_LINE + 1)
            abort();
    }
    if (unseen.length > 0)
        abort();
    text_clear(&stream);
    return 0;
}
