#include "client/batch.h"

#include "query/lines.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

static bool goes_on(const struct oracle *oracle, const struct display *display)
{
    return !oracle->ended && !display->write_error;
}

bool ask_standard_input(struct oracle *oracle, struct display *display)
{
    if (isatty(STDIN_FILENO))
        fputs("One request a line. HELP lists them, and QUIT ends.\n", stderr);

    struct lines lines = {0};
    uint64_t number = 0;
    ssize_t count = 1;
    while (count > 0) {
        if (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) == 0)
            oracle->catch_up(oracle);
        if (!display_flush(display) || oracle->ended)
            break;
        char bytes[64 * 1024];
        count = read(STDIN_FILENO, bytes, sizeof bytes);
        if (count < 0) {
            fprintf(stderr, "new21: cannot read standard input: %s\n", strerror(errno));
            break;
        }
        lines_feed(&lines, bytes, (size_t)count);
        lines.ended = count == 0;
        for (struct span line; goes_on(oracle, display) && lines_next(&lines, &line);)
            oracle->ask(oracle, line, ++number);
    }
    lines_clear(&lines);
    return count >= 0;
}
