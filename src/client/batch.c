#include "client/batch.h"

#include "query/lines.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

enum { READ_BYTES = 64 << 10 };

bool batch_read(struct batch *batch, struct text *bytes)
{
    if (batch->ended)
        return false;
    if (poll(&(struct pollfd){.fd = batch->input, .events = POLLIN}, 1, 0) == 0)
        batch->backend->catch_up(batch->backend);
    if (!display_flush(batch->display) || batch->backend->ended)
        return false;
    ssize_t count = read(batch->input, text_reserve(bytes, READ_BYTES), READ_BYTES);
    if (count < 0) {
        display_failure(batch->display, 0, "cannot read %s: %s", batch->name, strerror(errno));
        return false;
    }
    bytes->length += (size_t)count;
    batch->ended = count == 0;
    return true;
}

void ask_lines(struct batch *batch)
{
    if (isatty(batch->input))
        fputs("One request a line. HELP lists them, and QUIT ends.\n", stderr);

    struct lines lines = {0};
    struct text bytes = {0};
    for (uint64_t number = 0; batch_read(batch, &bytes); bytes.length = 0) {
        lines_feed(&lines, bytes.bytes, bytes.length);
        lines.ended = batch->ended;
        for (struct span line; batch_goes_on(batch) && lines_next(&lines, &line);)
            batch->backend->ask(batch->backend, line, ++number);
    }
    text_clear(&bytes);
    lines_clear(&lines);
}
