/* A reply taken apart, and the styles in which it can be printed. */
#ifndef NEW21_CLIENT_STYLE_H
#define NEW21_CLIENT_STYLE_H

#include "client/sheet.h"
#include "solve/form.h"

#include <stdio.h>

enum reply_kind { REPLY_VALUE, REPLY_TABLE, REPLY_TEXT, REPLY_ERROR };

struct reply {
    enum reply_kind kind;
    uint64_t number;   /* the number of its request's line in a batch, or 0 */
    struct span text;  /* the whole reply, as the protocol has it */
    struct span head;  /* the value, the columns' names, the text's kind, or the code and message */
    struct span rows;  /* each with its line end */
    struct span notes; /* on how its request was read, with a line feed between any two */
    size_t label_count; /* how many columns of a table come before that of its values */

    /* These are set only for a style that needs the question. The others need `is_answer`. */
    bool is_answer; /* the request was a question, and no command or proof */
    enum form_kind form;
    bool is_law;          /* it is a DIST, so the chances of its rows may be added */
    bool is_extreme;      /* it has only the rows that MAX or MIN has picked */
    const char *quantity; /* what the values are, such as "mean" */

    /* These are set only in a sheet. */
    bool is_case;
    struct span cells; /* of its case */
    struct span brief; /* on one line: the value, the table's rows or the whole error */
};

/* Whether a picture can show the reply's values. */
static inline bool has_heights(const struct reply *reply)
{
    return reply->is_answer && reply->form != FORM_RESIDUE;
}

/* Removes and returns the labels of a table's row, or their names in its head. */
static inline struct span take_labels(struct span *row, const struct reply *reply)
{
    struct span labels = {row->bytes, 0};
    for (size_t i = 0; i < reply->label_count; i++)
        labels.length += span_split(row, ' ').length + (i > 0);
    return labels;
}

struct style {
    void (*print)(const struct reply *reply); /* NULL if it shows even one request as a sheet */
    bool needs_question;
    bool is_framed;   /* it marks where each reply ends, and prints errors too */
    bool is_verbatim; /* it changes no error, and puts no error or note on standard error */
    bool is_picture;  /* it holds all the cases of a sheet, and prints only at the end */

    /* If the style cannot show a reply, this returns the error to show in its place, and otherwise
     * NULL. A style that shows every reply has none. */
    const char *(*objection)(const struct reply *reply);

    /* These print a sheet. All but print_case may be NULL. close_sheet returns why it has printed
     * nothing, or NULL. */
    void (*open_sheet)(struct sheet *sheet);
    void (*print_case)(struct sheet *sheet, const struct reply *reply);
    const char *(*close_sheet)(struct sheet *sheet);

    /* With --pivot, these two stand in for open_sheet and print_case. Each gets a list of cells, of
     * which those from `first_answer` on are for answers. They are NULL if the style has no such
     * table. */
    void (*print_heading)(const struct sheet *sheet, struct span cells, size_t first_answer);
    void (*print_row)(struct span cells, size_t first_answer);
};

extern const struct style plain_style, raw_style, csv_style, json_style, latex_style, plot_style,
    markdown_style, svg_style;

/* The objection of a style that gives each case one line, on which a text such as a proof cannot
 * fit. */
const char *object_to_text(const struct reply *reply);

static inline void print_span(struct span span)
{
    fwrite_unlocked(span.bytes, 1, span.length, stdout);
}

#endif
