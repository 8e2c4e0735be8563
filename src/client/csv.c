/* Comma-separated values. */
#include "client/style.h"

static void print_with_commas(struct span cells)
{
    for (size_t i = 0; i < cells.length; i++)
        putchar_unlocked(cells.bytes[i] == ' ' ? ',' : cells.bytes[i]);
}

/* No cell holds a comma or a quote, but a text's lines may. */
static void print_csv(const struct reply *reply)
{
    if (reply->kind == REPLY_VALUE) {
        plain_style.print(reply);
    } else if (reply->kind == REPLY_TABLE) {
        print_with_commas(reply->head);
        putchar('\n');
        print_with_commas(reply->rows);
    } else {
        for (struct span rows = reply->rows; rows.length > 0;) {
            struct span row = span_split(&rows, '\n');
            putchar('"');
            for (size_t i = 0; i < row.length; i++)
                printf(row.bytes[i] == '"' ? "\"%c" : "%c", row.bytes[i]);
            puts("\"");
        }
    }
}

const struct style csv_style = {.print = print_csv};
