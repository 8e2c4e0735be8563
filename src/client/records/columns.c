#include "client/records/columns.h"

#include "base/alloc.h"
#include "client/template/operand.h"
#include "query/verbs.h"
#include "query/words.h"

#include <stdlib.h>

enum { MOST_PLACES = 3 };

/* Returns the arguments that the request's verb takes in order, as in "n k w". Returns an empty
 * span if the request already has a value with no name, since that fills one of these places. */
static struct span places_after(struct span request)
{
    const struct verb_entry *question = default_verb;
    struct words words;
    struct error error;
    if (!words_split(&words, request, &error))
        return span_of("");
    for (const struct word *word = words.at; word < words.at + words.count; word++) {
        const struct verb_entry *verb = verb_named(word->value);
        if (word->name.length > 0)
            continue;
        if (!verb)
            return span_of("");
        question = verb->command == COMMAND_ASK ? verb : question;
    }
    return span_of(question->usage);
}

/* Returns the column that holds this argument and whose cells need no name, or NULL. */
static struct column_role *column_for(const struct columns *columns, const struct keyword *place)
{
    for (struct column_role *column = columns->at; column < columns->at + columns->count;
         column++) {
        const struct keyword *argument = column->argument;
        if (argument && argument->slot == place->slot && !argument->needs_name)
            return column;
    }
    return NULL;
}

/* If every one of the places has a column, tells each of those columns its place. A row can then be
 * asked as 21 17 10. Asked as n=21 k=17 w=10, so small a request would take half as long again. */
static void find_places(struct columns *columns, struct span places)
{
    struct column_role *found[MOST_PLACES];
    size_t count = 0;
    for (; places.length > 0; count++) {
        struct column_role *column = column_for(columns, keyword_named(span_split(&places, ' ')));
        if (!column || count == MOST_PLACES)
            return;
        found[count] = column;
    }
    for (size_t i = 0; i < count; i++)
        found[i]->place = i + 1;
}

static struct column_role role_of(struct span name, const struct template *template)
{
    const struct placeholder *placeholder = placeholder_named(template, name);
    return (struct column_role){placeholder ? NULL : argument_named(name),
                                .placeholder = placeholder};
}

void columns_set(struct columns *columns, const struct record *header,
                 const struct template *template)
{
    struct span cells = text_span(&header->cells);
    columns_clear(columns);
    text_append(&columns->names, cells.bytes, cells.length);
    columns->count = header->count;
    columns->at = allocate(header->count, sizeof *columns->at);
    for (size_t i = 0; i < header->count; i++) {
        columns->at[i] = role_of(cells_take(&cells), template);
        char content = is_used(&columns->at[i]) ? HOLDS_ARGUMENT : HOLDS_TEXT;
        text_append(&columns->contents, &content, 1);
    }
    find_places(columns, places_after(template->text));
}

void columns_clear(struct columns *columns)
{
    text_clear(&columns->names);
    text_clear(&columns->contents);
    free(columns->at);
    *columns = (struct columns){0};
}

enum likeness columns_compare(const struct columns *columns, const struct record *record,
                              const struct template *template)
{
    bool is_named = false;
    bool is_same = record->count == columns->count;
    struct span cells = text_span(&record->cells);
    for (size_t i = 0; i < record->count; i++) {
        struct span cell = cells_take(&cells);
        if (looks_like_value(cell))
            return NO_HEADER;
        struct column_role ours = i < columns->count ? columns->at[i] : (struct column_role){0};
        struct column_role theirs = role_of(cell, template);
        is_named |= theirs.placeholder ? is_used(&ours) : theirs.argument && ours.argument;
        is_same &= theirs.argument == ours.argument && theirs.placeholder == ours.placeholder;
    }
    if (columns->count == 0)
        is_named = is_header(record, false, template);
    return !is_named ? NO_HEADER : is_same ? SAME_HEADER : OTHER_HEADER;
}

/* A cell must be exactly one word. Otherwise a part of it could pass for another argument, as in
 * 1,234, or a # in it could hide the cells that follow. `written` is the text to split for this
 * test: the cell, perhaps with its name. */
static bool check_word(struct span cell, struct span written, struct error *error)
{
    struct words words;
    if (memchr(cell.bytes, '\n', cell.length) || memchr(cell.bytes, '\r', cell.length))
        return FAIL(error, ERROR_SYNTAX, "the cell %s has a line break: take it out", QUOTE(cell));
    if (!words_split(&words, written, error)) {
        struct error cause = *error;
        return FAIL(error, cause.code, "in the cell %s: %.300s", QUOTE(cell), cause.message);
    }
    if (words.count != 1 || memchr(cell.bytes, '#', cell.length))
        return FAIL(error, ERROR_SYNTAX, "the cell " NOT_ONE_WORD, QUOTE(cell));
    return true;
}

static void write_bare(struct text *line, struct span word)
{
    text_puts(line, " ");
    text_append(line, word.bytes, word.length);
}

static bool write_word(struct text *line, const char *name, struct span cell, struct error *error)
{
    size_t start = line->length;
    if (name) {
        write_bare(line, span_of(name));
        text_puts(line, "=");
        text_append(line, cell.bytes, cell.length);
    } else {
        write_bare(line, cell);
    }
    /* A list is checked together with its name. On its own, its braces would pass for the brackets
     * round a line. */
    return is_digits(cell) ||
           check_word(cell, cell.bytes[0] == '{' ? span_after(text_span(line), start) : cell,
                      error);
}

/* For a file with no header. Only the last cells of a row may be empty. */
static bool write_in_order(struct span cells, struct text *line, struct error *error)
{
    size_t gap = 0;
    for (size_t column = 1; cells.length > 0; column++) {
        struct span cell = cells_take(&cells);
        if (cell.length == 0)
            gap = column;
        else if (gap)
            return FAIL(error, ERROR_SYNTAX,
                        "cell %zu is empty: fill it, or name the columns in a header row", gap);
        else if (!write_word(line, NULL, cell, error))
            return false;
    }
    return true;
}

static bool is_required(const struct column_role *column)
{
    return column->placeholder || (column->argument && column->argument->is_required);
}

/* Cells past the header's width must be empty. Even an empty one is refused if the last column may
 * be empty, since a stray separator may have pushed that column's cell out. */
static bool check_width(const struct columns *columns, const struct record *row,
                        struct span surplus, struct error *error)
{
    const struct column_role *last = &columns->at[columns->count - 1];
    while (surplus.length > 0)
        if (cells_take(&surplus).length > 0 || !is_required(last))
            return FAIL(error, ERROR_SYNTAX,
                        "the row has %zu cells, but the header has %zu: put quotes round a cell "
                        "that holds the separator, and write a thousand as 1000",
                        row->count, columns->count);
    return true;
}

bool columns_write(const struct columns *columns, const struct record *row, struct text *line,
                   struct error *error)
{
    struct span cells = text_span(&row->cells);
    if (columns->count == 0)
        return write_in_order(cells, line, error);
    struct span placed[MOST_PLACES] = {0};
    for (size_t i = 0; i < columns->count; i++) {
        const struct column_role *column = &columns->at[i];
        struct span cell = cells_take(&cells);
        if (cell.length == 0 && is_required(column)) {
            struct span name =
                column->placeholder ? column->placeholder->name : span_of(column->argument->name);
            return FAIL(error, ERROR_SYNTAX,
                        "the row has nothing under %.*s: fill that cell, and separate the cells as "
                        "the header does",
                        (int)name.length, name.bytes);
        }
        if (cell.length == 0 || !is_used(column))
            continue;
        if (column->place && is_digits(cell))
            placed[column->place - 1] = cell;
        else if (column->placeholder ? !check_operand(cell, error)
                                     : !write_word(line, column->argument->name, cell, error))
            return false;
    }
    for (size_t i = 0; i < MOST_PLACES; i++)
        if (placed[i].length > 0)
            write_bare(line, placed[i]);
    return check_width(columns, row, cells, error);
}
