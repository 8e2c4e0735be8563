#include "proof/template.h"

#include <assert.h>
#include <stdio.h>

struct filler {
    struct text *out;
    struct span template;
    number_writer *write_number;
};

struct scope {
    const struct facts *facts;
    const struct scope *outer;
    bool is_last; /* of its list */
};

static const struct fact *look_up(const struct scope *scope, struct span name)
{
    const struct fact *fact = NULL;
    for (; scope && !fact; scope = scope->outer)
        fact = fact_named(scope->facts, name);
    return fact;
}

/* Drops the line break after a tag that is alone on its line. `rest` is the text after the tag. */
static void drop_empty_line(const struct filler *filler, struct span tag, struct span *rest)
{
    const char *opening = tag.bytes - 1;
    if (opening == filler->template.bytes || opening[-1] == '\n')
        span_take(rest, "\n");
}

/* Finds a tag in `rest`, returns the text before it, and leaves the text after it in `rest`. */
static struct span split_at_tag(const struct filler *filler, struct span *rest, char kind,
                                struct span name)
{
    char tag[64];
    size_t length =
        (size_t)snprintf(tag, sizeof tag, "@%c%.*s@", kind, (int)name.length, name.bytes);
    const char *found = memmem(rest->bytes, rest->length, tag, length);
    assert(found);
    struct span before = {rest->bytes, (size_t)(found - rest->bytes)};
    *rest = span_after(*rest, before.length + length);
    drop_empty_line(filler, (struct span){found + 1, length - 2}, rest);
    return before;
}

static void separate(struct text *out, struct span separator)
{
    enum { WIDTH = 80 };
    text_append(out, separator.bytes, separator.length);
    bool is_full = out->length > WIDTH && !memchr(out->bytes + out->length - WIDTH, '\n', WIDTH);
    text_puts(out, is_full ? "\n    " : " ");
}

static void fill(const struct filler *filler, struct span rest, const struct scope *scope);

static void fill_section(const struct filler *filler, bool inverted, struct span name,
                         struct span *rest, const struct scope *scope)
{
    struct span body = split_at_tag(filler, rest, '/', name);
    const struct fact *list = look_up(scope, name);
    if (inverted && !list)
        fill(filler, body, scope);
    for (size_t i = 0; !inverted && list && i < list->count; i++)
        fill(filler, body, &(struct scope){list->items[i], scope, i + 1 == list->count});
}

static void fill_again(const struct filler *filler, struct span name, const struct scope *scope)
{
    struct span rest = filler->template;
    split_at_tag(filler, &rest, '#', name);
    fill(filler, split_at_tag(filler, &rest, '/', name), &(struct scope){scope->facts, NULL, true});
}

static void fill_value(const struct filler *filler, const struct fact *fact)
{
    assert(fact);
    if (fact->is_number)
        filler->write_number(filler->out, text_span(&fact->value));
    else
        text_append(filler->out, fact->value.bytes, fact->value.length);
}

static void fill_tag(const struct filler *filler, struct span tag, struct span *rest,
                     const struct scope *scope)
{
    struct span name = span_after(tag, 1);
    switch (tag.bytes[0]) {
    case '!':
        drop_empty_line(filler, tag, rest);
        break;
    case '#':
    case '^':
        drop_empty_line(filler, tag, rest);
        fill_section(filler, tag.bytes[0] == '^', name, rest, scope);
        break;
    case '|':
        if (!scope->is_last)
            separate(filler->out, name);
        break;
    case '>':
        fill_again(filler, name, scope);
        break;
    default:
        fill_value(filler, look_up(scope, tag));
    }
}

static void fill(const struct filler *filler, struct span rest, const struct scope *scope)
{
    while (rest.length > 0) {
        struct span fixed = span_split(&rest, '@');
        text_append(filler->out, fixed.bytes, fixed.length);
        struct span tag = span_split(&rest, '@');
        if (tag.length > 0)
            fill_tag(filler, tag, &rest, scope);
    }
}

void fill_template(struct text *out, const char *template, const struct facts *facts,
                   number_writer *write_number)
{
    struct filler filler = {out, span_of(template), write_number};
    fill(&filler, filler.template, &(struct scope){facts, NULL, true});
}
