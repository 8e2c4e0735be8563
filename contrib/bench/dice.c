/* The exact laws of large dice, against the time to print their rows. */
#include "base/alloc.h"
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>

struct fractions {
    mpq_t *at;
    size_t count, capacity;
};

static void print_fractions(void *context)
{
    const struct fractions *rows = context;
    for (size_t i = 0; i < rows->count; i++)
        free(mpq_get_str(NULL, 10, rows->at[i]));
}

/* Seconds that mpq_get_str takes on the rows of this table, which it cuts up. */
static double floor_of_rows(char *table)
{
    struct fractions rows = {0};
    char *rest;
    strtok_r(table, "\n", &rest);
    for (char *row; strcmp(row = strtok_r(NULL, "\n", &rest), "END") != 0; rows.count++) {
        rows.at = make_room(rows.at, rows.count, &rows.capacity, sizeof *rows.at);
        mpq_init(rows.at[rows.count]);
        require(mpq_set_str(rows.at[rows.count], strchr(row, ' '), 10) == 0, "a fraction");
    }
    double seconds = best_seconds(print_fractions, &rows);
    for (size_t i = 0; i < rows.count; i++)
        mpq_clear(rows.at[i]);
    free(rows.at);
    return seconds;
}

void bench_dice(void)
{
    static const struct {
        const char *line;
        double target; /* over the floor */
    } requests[] = {{"EXACT DIST 1000d10", 10}, {"EXACT DIST 100d20kh50", 100}};
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        struct asking asking = asking_for(spare_threads(), "%s", requests[i].line);
        double seconds = best_seconds(ask, &asking);
        printf("%s: %.3g ms\n", asking.line, 1e3 * seconds);
        at_most("that over mpq_get_str on its rows", seconds / floor_of_rows(asking.reply.bytes),
                requests[i].target);
        text_clear(&asking.reply);
    }
}
