#include "client/batch.h"

#include "query/lines.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

bool ask_standard_input(struct oracle *oracle)
{
    if (isatty(STDIN_FILENO))
        fputs("One request a line. HELP lists them, and QUIT ends.\n", stderr);

    struct lines lines = {0};
    uint64_t number = 0;
    ssize_t count = 1;
    while (count > 0 && !oracle->ended && fflush(stdout) == 0) {
        char bytes[64 * 1024];
        count = read(STDIN_FILENO, bytes, sizeof bytes);
        if (count < 0) {
            fprintf(stderr, "new21: cannot read standard input: %s\n", strerror(errno));
            break;
        }
        lines_feed(&lines, bytes, (size_t)count);
        lines.ended = count == 0;
        for (struct span line; !oracle->ended && lines_next(&lines, &line);)
            oracle->ask(oracle, line, ++number);
        oracle->catch_up(oracle);
    }
    lines_clear(&lines);
    return count >= 0;
}
