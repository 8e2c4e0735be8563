#include "proof/written/scribe.h"

#include <inttypes.h>

void flag(struct scribe *scribe, const char *name)
{
    add_flag(&scribe->claim->facts, name, true);
}

void put_word(struct scribe *scribe, const char *word)
{
    flag(scribe, word);
    text_printf(&scribe->out, "%s ", word);
}

/* With its prime, a name is no keyword and none of our own. */
void put_name(struct scribe *scribe, unsigned name)
{
    struct span text = scribe->machine->program->names[name].text;
    text_printf(&scribe->out, "%.*s'", (int)text.length, text.bytes);
}

void put_whole(struct scribe *scribe, int64_t number)
{
    text_printf(&scribe->out, number < 0 ? "(%" PRId64 ")" : "%" PRId64, number);
}

void put_list(struct scribe *scribe, const struct node *first,
              void (*put)(struct scribe *, const struct node *))
{
    text_puts(&scribe->out, "[");
    for (const struct node *node = first; node; node = node->next) {
        put(scribe, node);
        text_printf(&scribe->out, "%s", node->next ? scribe->comma : "");
    }
    text_puts(&scribe->out, "]");
}

/* Appends the values from this one on, with spaces between them. */
void put_values(struct scribe *scribe, const struct node *first)
{
    for (const struct node *node = first; node; node = node->next) {
        put_value(scribe, node);
        text_puts(&scribe->out, node->next ? " " : "");
    }
}

void put_cell(struct scribe *scribe, unsigned cell)
{
    const struct name *names = scribe->machine->program->names;
    unsigned name = name_of_cell(scribe->machine->program, cell);
    if (names[name].is_list)
        put_word(scribe, "cellOf");
    put_name(scribe, name);
    if (names[name].is_list)
        text_printf(&scribe->out, " %u", cell - names[name].cell);
    else if (cell > names[name].cell)
        text_puts(&scribe->out, "end");
}

void put_space(struct scribe *scribe)
{
    text_puts(&scribe->out, " ");
}
