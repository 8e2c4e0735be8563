#include "client/template.h"

#include "base/alloc.h"
#include "client/cells.h"
#include "client/operand.h"
#include "query/lines.h"

#include <stdlib.h>

/* Returns the hole that starts at this $. Its name is empty if the $ starts none. */
static struct hole hole_at(struct span rest)
{
    struct span name = span_after(rest, 1);
    const char *close = span_take(&name, "{") ? memchr(name.bytes, '}', name.length) : NULL;
    if (close)
        return (struct hole){{rest.bytes, (size_t)(close + 1 - rest.bytes)},
                             .name = {name.bytes, (size_t)(close - name.bytes)}};
    name = first_name(span_after(rest, 1));
    return (struct hole){{rest.bytes, 1 + name.length}, .name = name};
}

void template_find_holes(struct template *template)
{
    struct span request = template->text;
    int depth = 0;
    for (size_t i = 0; i < request.length && request.bytes[i] != '#'; i++) {
        depth += nesting_change(request.bytes[i]);
        if (request.bytes[i] != '$')
            continue;
        struct hole hole = hole_at(span_after(request, i));
        if (hole.name.length == 0)
            continue;
        hole.is_delimited = is_delimited((struct span){request.bytes, i},
                                         span_after(request, i + hole.text.length), depth > 0);
        template->holes =
            make_room(template->holes, template->count, &template->capacity, sizeof hole);
        template->holes[template->count++] = hole;
        i += hole.text.length - 1;
    }
}

void template_clear(struct template *template)
{
    free(template->holes);
}

static int take_letter(struct span *name)
{
    while (name->length > 0) {
        char c = name->bytes[0];
        *name = span_after(*name, 1);
        if (!is_one_of(c, NAME_SPACING "$"))
            return lower_case(c);
    }
    return 0;
}

bool names_match(struct span a, struct span b)
{
    for (int letter; (letter = take_letter(&a)) == take_letter(&b);)
        if (!letter)
            return true;
    return false;
}

const struct hole *hole_named(const struct template *template, struct span name)
{
    for (size_t i = 0; i < template->count; i++)
        if (names_match(template->holes[i].name, name))
            return &template->holes[i];
    return NULL;
}

size_t find_column(size_t *column, struct span names, struct span name)
{
    size_t count = 0;
    for (size_t i = 0; names.length > 0; i++) {
        if (names_match(cells_take(&names), name)) {
            *column = i;
            count++;
        }
    }
    return count;
}

bool template_bind(struct template *template, struct span names, struct error *error)
{
    for (size_t i = 0; i < template->count; i++) {
        struct hole *hole = &template->holes[i];
        size_t count = find_column(&hole->column, names, hole->name);
        if (count == 0)
            return FAIL(error, ERROR_SYNTAX,
                        "%s has no values: give them with --for NAME=VALUES, or in a column of "
                        "that name with --each; if a letter follows a name, write it as in ${n}d6",
                        QUOTE(hole->text));
        if (count > 1)
            return FAIL(error, ERROR_SYNTAX,
                        "%s names two columns, or a column and a --for: rename one",
                        QUOTE(hole->text));
    }
    return true;
}

/* Takes the rest of the template up to the end of this hole, and appends it with the hole filled.
 */
static void fill_hole(const struct template *template, const struct hole *hole, struct span *rest,
                      struct span cells, struct text *line)
{
    size_t before = (size_t)(hole->text.bytes - rest->bytes);
    text_append(line, rest->bytes, before);
    *rest = span_after(*rest, before + hole->text.length);

    struct span value = mentioned_game(template->mentions, cells_at(cells, hole->column));
    append_operand(line, value, *rest, hole->is_delimited);
}

void template_fill(const struct template *template, struct span cells, struct text *line)
{
    struct span rest = template->text;
    /* A line that has grown too long will be refused as it is. */
    for (size_t i = 0; i < template->count && line->length <= MAX_LINE; i++)
        fill_hole(template, &template->holes[i], &rest, cells, line);
    text_append(line, rest.bytes, rest.length);
}

size_t template_origin(const struct template *template, struct span cells, size_t place)
{
    struct span rest = template->text;
    struct text line = {0};
    size_t origin = place;
    for (size_t i = 0; i < template->count; i++) {
        size_t start = (size_t)(template->holes[i].text.bytes - template->text.bytes);
        if (origin <= start)
            break;
        fill_hole(template, &template->holes[i], &rest, cells, &line);
        size_t end = start + template->holes[i].text.length;
        origin = place < line.length ? start : end + (place - line.length);
    }
    text_clear(&line);
    return origin;
}
