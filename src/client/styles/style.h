/* A style is one way to print replies, such as CSV or a bar chart. */
#ifndef NEW21_CLIENT_STYLES_STYLE_H
#define NEW21_CLIENT_STYLES_STYLE_H

#include "client/styles/reply.h"

#include <stdio.h>

struct style {
    /* Prints a reply that is in no sheet. If this is NULL, even one request is shown as a sheet. */
    void (*print)(const struct reply *reply);
    bool needs_question; /* it reads what reply_recall_question() sets */
    bool is_framed;      /* it marks where each reply ends, and prints errors too */
    bool is_verbatim;    /* it changes no error, and puts no error or note on standard error */
    bool is_picture;     /* it holds all the cases of a sheet, and prints only at the end */

    /* If the style cannot show an answer, this returns the error to show in its place, and
     * otherwise NULL. A style that shows every answer has no such function. */
    const char *(*objection)(const struct reply *reply);

    /* These print a sheet. All but print_case may be NULL. close_sheet returns why it has printed
     * nothing, or NULL. */
    void (*open_sheet)(struct sheet *sheet);
    void (*print_case)(const struct reply *reply);
    const char *(*close_sheet)(struct sheet *sheet);

    /* These print a list of cells as the heading or a row of a table. The cells from `first_answer`
     * on are in the columns of answers. They are NULL if the style has no such table. */
    void (*print_heading)(const struct sheet *sheet, struct span cells, size_t first_answer);
    void (*print_row)(struct span cells, size_t first_answer);
};

extern const struct style plain_style, raw_style, csv_style, json_style, latex_style, plot_style,
    markdown_style, svg_style;

/* The style of a sheet with --pivot. It regroups the cases, and prints its rows through the sheet's
 * `style`, which must have print_heading and print_row. */
extern const struct style pivot_style;

/* The objection of a style that gives each case one line, on which a text such as a proof cannot
 * fit. */
const char *object_to_text(const struct reply *reply);

/* These print a sheet as a table, through the print_heading and print_row of its `style`. A row has
 * the cells of a case, and then its reply in brief. */
void open_sheet_as_table(struct sheet *sheet);
void print_case_as_row(const struct reply *reply);

static inline void print_span(struct span span)
{
    fwrite_unlocked(span.bytes, 1, span.length, stdout);
}

#endif
