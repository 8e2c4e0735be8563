#include "proof/written/scribe.h"

#include <inttypes.h>

void flag(struct scribe *scribe, const char *name)
{
    add_flag(&scribe->claim->facts, name, true);
}

void put_word(struct scribe *scribe, const char *word)
{
    size_t count = scribe->words.count;
    if (string_number(&scribe->words, span_of(word)) == count)
        add_words(add_item(&scribe->claim->facts, "used"), "word", word);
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

void put_number(struct scribe *scribe, struct fraction number)
{
    if (number.den == 1) {
        put_whole(scribe, number.num);
        return;
    }
    flag(scribe, "fractions");
    text_puts(&scribe->out, "(");
    put_word(scribe, "fraction");
    put_whole(scribe, number.num);
    text_printf(&scribe->out, " %" PRId64 ")", number.den);
}

void open_list(struct scribe *scribe)
{
    text_puts(&scribe->out, "[");
}

void open_item(struct scribe *scribe)
{
    if (scribe->out.bytes[scribe->out.length - 1] != '[')
        text_puts(&scribe->out, scribe->claim->language == AS_LEAN ? ", " : "; ");
}

void trim_space(struct scribe *scribe)
{
    scribe->out.length -= scribe->out.bytes[scribe->out.length - 1] == ' ';
}

void open_line(struct scribe *scribe, unsigned depth)
{
    open_item(scribe);
    trim_space(scribe);
    text_printf(&scribe->out, "\n%*s", 2 * (int)depth, "");
}

void close_list(struct scribe *scribe)
{
    text_puts(&scribe->out, "]");
}

void put_list(struct scribe *scribe, const struct node *first,
              void (*put)(struct scribe *, const struct node *))
{
    open_list(scribe);
    for (const struct node *node = first; node; node = node->next) {
        open_item(scribe);
        put(scribe, node);
    }
    close_list(scribe);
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
