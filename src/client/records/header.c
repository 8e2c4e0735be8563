#include "client/records/header.h"

#include <ctype.h>

const struct keyword *argument_named(struct span cell)
{
    char letters[16];
    size_t length = 0;
    for (; cell.length > 0 && length < sizeof letters; cell = span_after(cell, 1))
        if (!is_one_of(cell.bytes[0], NAME_SPACING))
            letters[length++] = cell.bytes[0];
    return keyword_named((struct span){letters, length});
}

bool looks_like_value(struct span cell)
{
    while (cell.length > 0 && !is_digit(cell.bytes[0]) && is_one_of(cell.bytes[0], "+-.('dD{"))
        cell = span_after(cell, 1);
    return cell.length > 0 && is_digit(cell.bytes[0]);
}

struct census {
    size_t names, values;
};

/* Counts the cells that are names, and those that look like values. */
static struct census census_of(const struct record *record, const struct template *template)
{
    struct census census = {0};
    for (struct span cells = text_span(&record->cells); cells.length > 0;) {
        struct span cell = cells_take(&cells);
        if (looks_like_value(cell))
            census.values++;
        else
            census.names += argument_named(cell) || placeholder_named(template, cell);
    }
    return census;
}

static const struct template NO_PLACEHOLDERS;

bool has_value(const struct record *record)
{
    return census_of(record, &NO_PLACEHOLDERS).values > 0;
}

/* Whether the record has no separator and no quote, so that it reads the same under any
 * separator. */
static bool is_one_word(const struct record *record, struct span input)
{
    for (size_t i = 0; i < record->length; i++)
        if (is_one_of(input.bytes[i], "\t;, \""))
            return false;
    return true;
}

void record_guess(struct record *record, struct span input, const struct template *template)
{
    char best = ',';
    size_t best_score = 0;
    record_read(record, input, best);
    if (is_one_word(record, input))
        return;
    bool is_final = true;
    for (const char *separator = "\t;, "; *separator; separator++) {
        record_read(record, input, *separator);
        is_final &= record->is_final;
        size_t score = record->count > 1 ? 1 + census_of(record, template).names : 0;
        if (score > best_score && (*separator != ' ' || best_score == 0)) {
            best = *separator;
            best_score = score;
        }
    }
    record_read(record, input, best);
    record->is_final = is_final;
}

char declared_separator(struct span input)
{
    input = without_bom(input);
    span_take(&input, "\"");
    if (!span_take(&input, "sep=") || input.length == 0)
        return 0;
    char separator = input.bytes[0];
    if (separator == '"' || !(ispunct((unsigned char)separator) || is_one_of(separator, " \t")))
        return 0;
    /* A program that took the line for a row has quoted it, or padded it with empty cells. */
    for (size_t i = 1; i < input.length && !is_one_of(input.bytes[i], "\r\n"); i++)
        if (input.bytes[i] != separator && !is_one_of(input.bytes[i], "\",;\t "))
            return 0;
    return separator;
}

bool is_header(const struct record *record, bool is_prose, const struct template *template)
{
    struct census census = census_of(record, template);
    if (is_prose || record->separator == ' ')
        return 2 * census.names > record->count;
    return census.names > 0 && census.names >= census.values;
}

bool line_is_header(struct span line)
{
    struct record record = {0};
    record_guess(&record, line, &NO_PLACEHOLDERS);
    struct span cells = text_span(&record.cells);
    bool found = is_header(&record, false, &NO_PLACEHOLDERS) && !has_value(&record) &&
                 !verb_named(cells_take(&cells));
    record_clear(&record);
    return found;
}
