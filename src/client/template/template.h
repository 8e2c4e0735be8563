/* A template is a request with placeholders. A placeholder is written $NAME or ${NAME}, and each
 * case fills it with one of its cells. */
#ifndef NEW21_CLIENT_TEMPLATE_TEMPLATE_H
#define NEW21_CLIENT_TEMPLATE_TEMPLATE_H

#include "base/error.h"
#include "client/template/mentions.h"
#include "query/words.h"

struct placeholder {
    struct span text, name; /* the text includes the $ and any braces */
    bool is_delimited;      /* what is_delimited() says of its place */
    size_t column;          /* of the cell that fills it, once the template is bound */
};

/* It borrows its text and the files that are mentioned, and starts with no placeholders. Release it
 * with template_clear(). */
struct template
{
    struct span text;
    const struct mentions *mentions;
    struct placeholder *placeholders;
    size_t count, capacity;
};

/* A $NAME in a comment is no placeholder. */
void template_find_placeholders(struct template *template);
void template_clear(struct template *template);

/* The characters that make no difference to the name of a column. */
#define NAME_SPACING " \t\r\n_-#=\"'" NO_BREAK_SPACE

/* Whether two names are alike but for letter case and spacing, as Hit Points and hit_points are. */
bool names_match(struct span a, struct span b);

/* Returns the first placeholder of this name, or NULL. */
const struct placeholder *placeholder_named(const struct template *template, struct span name);

/* Returns how many of the names match this one, and sets `column` to the last of those. */
size_t find_column(size_t *column, struct span names, struct span name);

/* Gives each placeholder the column of its name. Fails if some placeholder has none, or has two. */
bool template_bind(struct template *template, struct span names, struct error *error);

/* Appends the request of the case that has these cells. The template must be bound. A cell gets
 * brackets wherever it would not be one operand without them. */
void template_fill(const struct template *template, struct span cells, struct text *line);

/* Returns the place in the template that gave the character at `place` in a case's request. */
size_t template_origin(const struct template *template, struct span cells, size_t place);

#endif
