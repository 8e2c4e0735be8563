/* The option --pivot, which gives each value in one column of a sheet a column of answers. Cases
 * that differ only in that value form a group. A group is one row of output, or one for each label
 * if its answers are tables. */
#include "base/alloc.h"
#include "base/string_set.h"
#include "client/decimal.h"
#include "client/styles/style.h"

#include <stdlib.h>

/* One value that waits to be printed. */
struct entry {
    int128 order;           /* its first label, by which the rows of a group are sorted */
    uint32_t group, column; /* their numbers in the pivot's `groups` and `columns` */
    uint32_t labels, value; /* their numbers in the pivot's `strings` */
    bool is_error;          /* it stands in every row of its group */
};

struct pivot {
    const struct sheet *sheet;
    struct string_set columns, groups, strings;
    struct entry *entries;
    size_t count, capacity;
    size_t cases; /* how many it has taken */

    bool has_answer, has_heading;
    struct text label_names; /* of the first answer, and empty if that was no table */
    size_t label_count;
    struct text cells;
};

static void open_pivot(struct sheet *sheet)
{
    sheet->pivot = allocate(1, sizeof *sheet->pivot);
    sheet->pivot->sheet = sheet;
}

static const char *object_to_pivot(const struct reply *reply)
{
    const struct pivot *pivot = reply->sheet->pivot;
    struct span head = reply->head;
    if (reply->kind != REPLY_TEXT && pivot->has_answer &&
        !cells_are_equal(take_labels(&head, reply), text_span(&pivot->label_names)))
        return "ERR range this answer has other columns than the first: leave out --pivot";
    return object_to_text(reply);
}

/* Sets the pivot's cells to these, without the one in its own column. */
static void set_other_cells(struct pivot *pivot, struct span cells)
{
    pivot->cells.length = 0;
    text_reserve(&pivot->cells, cells.length);
    for (size_t column = 0; cells.length > 0; column++) {
        struct span cell = cells_take(&cells);
        if (column != pivot->sheet->pivot_column)
            cells_add(&pivot->cells, cell);
    }
}

static void add_labels(struct pivot *pivot, struct span labels)
{
    for (size_t i = 0; i < pivot->label_count; i++)
        cells_add(&pivot->cells, span_split(&labels, ' '));
}

static size_t first_answer(const struct pivot *pivot)
{
    return pivot->sheet->width - 1 + pivot->label_count;
}

static void print_heading(struct pivot *pivot)
{
    struct span names = text_span(&pivot->sheet->names);
    struct span name = cells_at(names, pivot->sheet->pivot_column);
    set_other_cells(pivot, names);
    add_labels(pivot, text_span(&pivot->label_names));
    for (uint32_t i = 0; i < pivot->columns.count; i++) {
        struct span value = string_at(&pivot->columns, i);
        size_t start = cells_open(&pivot->cells);
        text_append(&pivot->cells, name.bytes, name.length);
        text_puts(&pivot->cells, "=");
        text_append(&pivot->cells, value.bytes, value.length);
        cells_close(&pivot->cells, start);
    }
    if (pivot->cells.length == 0)
        cells_add(&pivot->cells, name);
    pivot->sheet->style->print_heading(pivot->sheet, text_span(&pivot->cells), first_answer(pivot));
    pivot->has_heading = true;
}

/* Within a group the errors come first, and then the rows by their labels. */
static int compare_rows(const void *left, const void *right)
{
    const struct entry *a = left, *b = right;
    if (a->group != b->group)
        return a->group < b->group ? -1 : 1;
    if (a->is_error != b->is_error)
        return a->is_error ? -1 : 1;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    return (a->labels > b->labels) - (a->labels < b->labels);
}

/* Prints the row of this entry. `answers` has, for each column, the entry to show there or NULL.
 * Only the errors stay in `answers` for the group's next row. */
static void print_row(struct pivot *pivot, const struct entry *entry, const struct entry **answers)
{
    struct span group = string_at(&pivot->groups, entry->group);
    pivot->cells.length = 0;
    text_append(&pivot->cells, group.bytes, group.length);
    add_labels(pivot, string_at(&pivot->strings, entry->labels));
    for (size_t i = 0; i < pivot->columns.count; i++) {
        cells_add(&pivot->cells,
                  answers[i] ? string_at(&pivot->strings, answers[i]->value) : span_of(""));
        answers[i] = answers[i] && answers[i]->is_error ? answers[i] : NULL;
    }
    pivot->sheet->style->print_row(text_span(&pivot->cells), first_answer(pivot));
}

static void print_held(struct pivot *pivot)
{
    if (!pivot->has_heading)
        print_heading(pivot);
    if (pivot->count == 0)
        return;
    qsort(pivot->entries, pivot->count, sizeof *pivot->entries, compare_rows);
    const struct entry **answers = allocate(pivot->columns.count, sizeof(struct entry *));
    for (size_t i = 0; i < pivot->count; i++) {
        const struct entry *entry = &pivot->entries[i];
        bool ends_group = i + 1 == pivot->count || entry[1].group != entry->group;
        answers[entry->column] = entry;
        if (ends_group || (!entry->is_error && compare_rows(entry, entry + 1) != 0))
            print_row(pivot, entry, answers);
        if (ends_group)
            memset(answers, 0, pivot->columns.count * sizeof(struct entry *));
    }
    free(answers);
    string_set_clear(&pivot->groups);
    string_set_clear(&pivot->strings);
    pivot->count = 0;
}

static void hold(struct pivot *pivot, struct entry entry, struct span labels, struct span value)
{
    entry.labels = string_number(&pivot->strings, labels);
    entry.value = string_number(&pivot->strings, value);
    entry.order = decimal_of_label(span_split(&labels, ' '));
    pivot->entries = make_room(pivot->entries, pivot->count, &pivot->capacity, sizeof entry);
    pivot->entries[pivot->count++] = entry;
}

/* If the sheet has a period, each group is printed as soon as it is whole. But the heading has to
 * wait for an answer, which shows whether there are labels. */
static void hold_case(const struct reply *reply)
{
    struct pivot *pivot = reply->sheet->pivot;
    set_other_cells(pivot, reply->cells);
    struct entry entry = {.group = string_number(&pivot->groups, text_span(&pivot->cells)),
                          .column = string_number(
                              &pivot->columns, cells_at(reply->cells, pivot->sheet->pivot_column)),
                          .is_error = reply->kind == REPLY_ERROR};
    if (!pivot->has_answer && !entry.is_error) {
        struct span head = reply->head, names = take_labels(&head, reply);
        text_append(&pivot->label_names, names.bytes, names.length);
        pivot->label_count = reply->label_count;
        pivot->has_answer = true;
    }

    if (reply->kind != REPLY_TABLE)
        hold(pivot, entry, span_of(""), entry.is_error ? span_of("ERR") : reply->head);
    for (struct span rows = reply->rows; rows.length > 0;) {
        struct span row = span_split(&rows, '\n'), labels = take_labels(&row, reply);
        hold(pivot, entry, labels, row);
    }
    size_t period = pivot->sheet->pivot_period;
    if (period > 0 && ++pivot->cases % period == 0 && pivot->has_answer)
        print_held(pivot);
}

static const char *close_pivot(struct sheet *sheet)
{
    struct pivot *pivot = sheet->pivot;
    print_held(pivot);
    string_set_clear(&pivot->columns);
    string_set_clear(&pivot->groups);
    string_set_clear(&pivot->strings);
    text_clear(&pivot->label_names);
    text_clear(&pivot->cells);
    free(pivot->entries);
    free(pivot);
    return sheet->style->close_sheet ? sheet->style->close_sheet(sheet) : NULL;
}

const struct style pivot_style = {
    .objection = object_to_pivot,
    .open_sheet = open_pivot,
    .print_case = hold_case,
    .close_sheet = close_pivot,
};
