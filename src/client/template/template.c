#include "client/template/template.h"

#include "base/alloc.h"
#include "client/cells.h"
#include "client/template/operand.h"
#include "query/lines.h"

#include <stdlib.h>

/* Returns the placeholder that starts at this $. Its name is empty if the $ starts none. */
static struct placeholder placeholder_at(struct span rest)
{
    struct span name = span_after(rest, 1);
    const char *close = span_take(&name, "{") ? memchr(name.bytes, '}', name.length) : NULL;
    if (close)
        return (struct placeholder){{rest.bytes, (size_t)(close + 1 - rest.bytes)},
                                    .name = {name.bytes, (size_t)(close - name.bytes)}};
    name = first_name(span_after(rest, 1));
    return (struct placeholder){{rest.bytes, 1 + name.length}, .name = name};
}

void template_find_placeholders(struct template *template)
{
    struct span request = template->text;
    int depth = 0;
    for (size_t i = 0; i < request.length && request.bytes[i] != '#'; i++) {
        depth += nesting_change(request.bytes[i]);
        if (request.bytes[i] != '$')
            continue;
        struct placeholder placeholder = placeholder_at(span_after(request, i));
        if (placeholder.name.length == 0)
            continue;
        placeholder.is_delimited =
            is_delimited((struct span){request.bytes, i},
                         span_after(request, i + placeholder.text.length), depth > 0);
        template->placeholders = make_room(template->placeholders, template->count,
                                           &template->capacity, sizeof placeholder);
        template->placeholders[template->count++] = placeholder;
        i += placeholder.text.length - 1;
    }
}

void template_clear(struct template *template)
{
    free(template->placeholders);
}

/* Takes the next character of a name that is no spacing, and returns it in lower case, or 0. */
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

const struct placeholder *placeholder_named(const struct template *template, struct span name)
{
    for (size_t i = 0; i < template->count; i++)
        if (names_match(template->placeholders[i].name, name))
            return &template->placeholders[i];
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
        struct placeholder *placeholder = &template->placeholders[i];
        size_t count = find_column(&placeholder->column, names, placeholder->name);
        if (count == 0)
            return FAIL(error, ERROR_SYNTAX,
                        "%s has no values: give them with --for NAME=VALUES, or in a column of "
                        "that name with --each; if a letter follows a name, write it as in ${n}d6",
                        QUOTE(placeholder->text));
        if (count > 1)
            return FAIL(error, ERROR_SYNTAX,
                        "%s names two columns, or a column and a --for: rename one",
                        QUOTE(placeholder->text));
    }
    return true;
}

/* Takes the rest of the template up to the end of this placeholder, and appends it with the
 * placeholder filled. */
static void fill_placeholder(const struct template *template, const struct placeholder *placeholder,
                             struct span *rest, struct span cells, struct text *line)
{
    size_t before = (size_t)(placeholder->text.bytes - rest->bytes);
    text_append(line, rest->bytes, before);
    *rest = span_after(*rest, before + placeholder->text.length);

    struct span value = mentioned_game(template->mentions, cells_at(cells, placeholder->column));
    append_operand(line, value, *rest, placeholder->is_delimited);
}

void template_fill(const struct template *template, struct span cells, struct text *line)
{
    struct span rest = template->text;
    /* A line that has grown too long will be refused as it is. */
    for (size_t i = 0; i < template->count && line->length <= MAX_LINE; i++)
        fill_placeholder(template, &template->placeholders[i], &rest, cells, line);
    text_append(line, rest.bytes, rest.length);
}

size_t template_origin(const struct template *template, struct span cells, size_t place)
{
    struct span rest = template->text;
    struct text line = {0};
    size_t origin = place;
    for (size_t i = 0; i < template->count; i++) {
        size_t start = (size_t)(template->placeholders[i].text.bytes - template->text.bytes);
        if (origin <= start)
            break;
        fill_placeholder(template, &template->placeholders[i], &rest, cells, &line);
        size_t end = start + template->placeholders[i].text.length;
        origin = place < line.length ? start : end + (place - line.length);
    }
    text_clear(&line);
    return origin;
}
