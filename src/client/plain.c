/* Replies as the daemon sends them, with or without their framing. */
#include "client/style.h"

static void print_plain(const struct reply *reply)
{
    if (reply->kind != REPLY_TEXT) {
        print_span(reply->head);
        putchar('\n');
    }
    print_span(reply->rows);
}

static void print_raw(const struct reply *reply)
{
    print_span(reply->text);
}

const struct style plain_style = {.print = print_plain};
const struct style raw_style = {.print = print_raw, .is_framed = true, .is_verbatim = true};
