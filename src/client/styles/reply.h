/* A reply of the protocol, taken apart for printing. */
#ifndef NEW21_CLIENT_STYLES_REPLY_H
#define NEW21_CLIENT_STYLES_REPLY_H

#include "client/styles/sheet.h"
#include "solve/form.h"

enum reply_kind { REPLY_VALUE, REPLY_TABLE, REPLY_TEXT, REPLY_ERROR };

struct reply {
    enum reply_kind kind;
    struct span text;   /* the whole reply, as the protocol has it */
    struct span head;   /* its first line, without OK, BEGIN or ERR */
    struct span rows;   /* of a table or a text, each with its line end */
    size_t label_count; /* how many columns of a table come before that of its values */

    /* reply_recall_question() sets these. The others mean nothing unless `is_answer` is true. */
    bool is_answer; /* the request was a question, and no command or proof */
    enum form_kind form;
    bool is_law;          /* it is a DIST, so the chances of its rows may be added */
    bool is_extreme;      /* it has only the rows that MAX or MIN has picked */
    const char *quantity; /* what the values are, such as "mean" */

    /* The display sets these. */
    uint64_t number;     /* the number of its request's line in a batch, or 0 */
    struct span notes;   /* on how its request was read, with a line feed between any two */
    struct sheet *sheet; /* in which it is shown, or NULL if it answers no case */
    struct span cells;   /* of its case */
};

/* Sets the first group of fields, which borrow the text. */
void reply_read(struct reply *reply, struct span text);

/* Parses the request again, since only the request tells whether the reply 1 is a double, a
 * fraction or a residue. */
void reply_recall_question(struct reply *reply, struct span line);

/* Returns the reply to a case on one line: the value, the whole error, or a table's rows with
 * semicolons between them. The line may be in the sheet's `scratch`. */
struct span reply_in_brief(const struct reply *reply);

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

#endif
