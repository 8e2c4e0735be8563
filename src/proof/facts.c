#include "proof/facts.h"

#include "base/alloc.h"
#include "number/format.h"

#include <inttypes.h>
#include <stdlib.h>

void facts_clear(struct facts *facts)
{
    for (struct fact *fact = facts->at; fact && fact < facts->at + facts->count; fact++) {
        for (size_t i = 0; i < fact->count; i++) {
            facts_clear(fact->items[i]);
            free(fact->items[i]);
        }
        free(fact->items);
        text_clear(&fact->value);
    }
    free(facts->at);
}

/* Returns the count of the facts if none has this name. */
static size_t index_of(const struct facts *facts, struct span name)
{
    size_t i = 0;
    while (i < facts->count && !span_is(name, facts->at[i].name))
        i++;
    return i;
}

const struct fact *fact_named(const struct facts *facts, struct span name)
{
    size_t i = index_of(facts, name);
    return i < facts->count ? &facts->at[i] : NULL;
}

static struct fact *fact_for(struct facts *facts, const char *name)
{
    size_t i = index_of(facts, span_of(name));
    if (i == facts->count) {
        facts->at = make_room(facts->at, facts->count++, &facts->capacity, sizeof *facts->at);
        facts->at[i] = (struct fact){.name = name};
    }
    return &facts->at[i];
}

struct facts *add_item(struct facts *facts, const char *name)
{
    struct fact *list = fact_for(facts, name);
    list->items = make_room(list->items, list->count, &list->capacity, sizeof(struct facts *));
    return list->items[list->count++] = allocate(1, sizeof(struct facts));
}

void add_flag(struct facts *facts, const char *name, bool holds)
{
    if (holds && !fact_named(facts, span_of(name)))
        add_item(facts, name);
}

struct text *add_text(struct facts *facts, const char *name)
{
    return &fact_for(facts, name)->value;
}

void add_words(struct facts *facts, const char *name, const char *words)
{
    text_puts(add_text(facts, name), words);
}

static struct text *add_digits(struct facts *facts, const char *name)
{
    struct fact *fact = fact_for(facts, name);
    fact->is_number = true;
    return &fact->value;
}

void add_number(struct facts *facts, const char *name, int64_t number)
{
    text_printf(add_digits(facts, name), "%" PRId64, number);
}

void add_integer(struct facts *facts, const char *name, const mpz_t integer)
{
    write_integer(add_digits(facts, name), integer);
}

void add_ends(struct facts *facts, int64_t first, int64_t last)
{
    add_number(facts, "first", first);
    add_number(facts, "last", last);
    add_flag(facts, "several", last > first);
}

void add_hex(struct facts *facts, const char *name, const mpz_t integer)
{
    write_hex(add_digits(facts, name), integer);
}

void add_fraction(struct facts *facts, const mpq_t fraction)
{
    add_integer(facts, "num", mpq_numref(fraction));
    add_integer(facts, "den", mpq_denref(fraction));
    struct span magnitude = text_span(&fact_for(facts, "num")->value);
    add_flag(facts, "negative", span_take(&magnitude, "-"));
    text_append(add_digits(facts, "magnitude"), magnitude.bytes, magnitude.length);
    add_flag(facts, "whole", mpz_cmp_ui(mpq_denref(fraction), 1) == 0);
    add_flag(facts, "long",
             magnitude.length > LINE_DIGITS || fact_for(facts, "den")->value.length > LINE_DIGITS);
}

static void add_subtree(struct facts *parent, const char *name, size_t first, size_t end,
                        entry_stater *state_entry, const void *context)
{
    if (first == end)
        return;
    size_t middle = first + (end - first) / 2;
    struct facts *node = add_item(parent, name);
    state_entry(node, middle, context);
    add_subtree(node, "left", first, middle, state_entry, context);
    add_subtree(node, "right", middle + 1, end, state_entry, context);
}

void add_tree(struct facts *facts, size_t count, entry_stater *state_entry, const void *context)
{
    add_subtree(facts, "tree", 0, count, state_entry, context);
}
