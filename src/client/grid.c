#include "client/grid.h"

#include "base/alloc.h"
#include "client/cells.h"
#include "client/template/operand.h"
#include "client/template/template.h"
#include "query/number.h"
#include "query/words.h"

#include <ctype.h>
#include <stdlib.h>

/* Removes and returns the text up to the first comma outside brackets, but leaves that comma. */
static struct span take_item(struct span *list)
{
    size_t length = 0;
    while (length < list->length && list->bytes[length] != ',') {
        size_t group = group_length(span_after(*list, length));
        length = group > 0 ? length + group : list->length;
    }
    struct span item = {list->bytes, length};
    *list = span_after(*list, length);
    return without_blanks(item);
}

/* Either every number of a range but 0 is a percentage, or none is. */
static bool read_range_number(int128 *number, struct span text, bool is_percent,
                              struct error *error)
{
    struct span digits = without_blanks(text);
    bool has_percent = span_take_last(&digits, "%");
    if (!decimal_read(number, digits))
        return FAIL(error, ERROR_SYNTAX,
                    "%s is no decimal of at most 18 places from -10^18 to 10^18: write a range as "
                    "10..18 or 0..1:0.05, and list any other values, as in d4,d6,d8",
                    QUOTE(text));
    return has_percent == is_percent || *number == 0 ||
           FAIL(error, ERROR_SYNTAX, "%s needs a %% too, as in 5%%..50%%:5%%", QUOTE(text));
}

static bool read_range(struct item *item, struct span text, struct error *error)
{
    struct span first, last, step = text;
    *item = (struct item){.step = DECIMAL_ONE, .is_percent = memchr(text.bytes, '%', text.length)};
    struct span ends = span_split(&step, ':');
    split_range(&first, &last, ends);
    if (memmem(text.bytes, text.length, "...", 3))
        return FAIL(error, ERROR_SYNTAX, "a range has two points, as in 10..18 or 0..0.5:0.1");
    if (!read_range_number(&item->first, first, item->is_percent, error) ||
        !read_range_number(&item->last, last, item->is_percent, error) ||
        (ends.length < text.length &&
         !read_range_number(&item->step, step, item->is_percent, error)))
        return false;
    if (item->step == 0 || (item->step > 0 ? item->last < item->first : item->last > item->first))
        return FAIL(error, ERROR_RANGE,
                    "%s never comes to its end: count up as in 1..10:2, or down as in 10..1:-1",
                    QUOTE(text));
    int128 left_over = (item->last - item->first) % item->step;
    item->last -= left_over;
    return ends.length < text.length || left_over == 0 ||
           FAIL(error, ERROR_RANGE, "%s needs a step, as in 0.1..0.9:0.1", QUOTE(text));
}

/* The two dots in d{1..6} and in @../a.game make no range. */
static bool is_range(struct span text)
{
    struct span first, last;
    return text.bytes[0] != '@' && split_range(&first, &last, text) &&
           !memchr(first.bytes, '{', first.length) && !memchr(first.bytes, '(', first.length);
}

static bool read_item(struct item *item, struct span text, struct error *error)
{
    *item = (struct item){text, .step = 1};
    if (text.length == 0)
        return FAIL(error, ERROR_SYNTAX, "a value is missing: write a list as in d6,d8,2d6+1");
    return is_range(text) ? read_range(item, text, error)
                          : text.bytes[0] == '@' || check_operand(text, error);
}

static bool is_name(struct span text)
{
    return text.length > 0 && isalpha((unsigned char)text.bytes[0]) &&
           first_name(text).length == text.length;
}

bool grid_add(struct grid *grid, struct span text, struct error *error)
{
    struct span name = without_blanks(span_split(&text, '='));
    span_take(&name, "$");
    if (!is_name(name) || text.length == 0)
        return FAIL(error, ERROR_SYNTAX,
                    "write a name, = and its values with no space, as in --for ac=10..18 or --for "
                    "dmg=d8+3,2d6+3");
    if (dimension_named(grid, name))
        return FAIL(error, ERROR_SYNTAX, "that name is given twice: list all its values at once");
    grid->at = make_room(grid->at, grid->count, &grid->capacity, sizeof *grid->at);
    grid->fastest = grid->count++;
    struct dimension *added = &grid->at[grid->fastest];
    *added = (struct dimension){.name = name};
    do {
        added->items = make_room(added->items, added->count, &added->capacity, sizeof(struct item));
        struct item *item = &added->items[added->count++];
        if (!read_item(item, take_item(&text), error))
            return false;
        int128 steps = (item->last - item->first) / item->step;
        added->size += (double)steps + 1;
    } while (span_take(&text, ","));
    added->value = added->items->first;
    return true;
}

void grid_clear(struct grid *grid)
{
    for (size_t i = 0; i < grid->count; i++)
        free(grid->at[i].items);
    free(grid->at);
}

const struct dimension *dimension_named(const struct grid *grid, struct span name)
{
    for (size_t i = 0; i < grid->count; i++)
        if (names_match(grid->at[i].name, name))
            return &grid->at[i];
    return NULL;
}

double grid_size(const struct grid *grid)
{
    double size = 1;
    for (size_t i = 0; i < grid->count; i++)
        size *= grid->at[i].size;
    return size;
}

void grid_point(const struct grid *grid, struct text *cells)
{
    for (size_t i = 0; i < grid->count; i++) {
        const struct item *item = &grid->at[i].items[grid->at[i].item];
        size_t start = cells_open(cells);
        if (item->word.length > 0)
            text_append(cells, item->word.bytes, item->word.length);
        else
            write_scaled(cells, grid->at[i].value, -DECIMAL_PLACES);
        text_puts(cells, item->is_percent ? "%" : "");
        cells_close(cells, start);
    }
}

static bool step_along(struct dimension *dimension)
{
    const struct item *item = &dimension->items[dimension->item];
    if (dimension->value != item->last) {
        dimension->value += item->step;
        return true;
    }
    dimension->item = (dimension->item + 1) % dimension->count;
    dimension->value = dimension->items[dimension->item].first;
    return dimension->item > 0;
}

bool grid_step(struct grid *grid)
{
    if (grid->count > 0 && step_along(&grid->at[grid->fastest]))
        return true;
    for (size_t i = grid->count; i-- > 0;)
        if (i != grid->fastest && step_along(&grid->at[i]))
            return true;
    return false;
}
