#include "client/hints.h"

#include "base/alloc.h"
#include "client/cells.h"
#include "query/slots.h"

#include <limits.h>
#include <stdio.h>
#include <unistd.h>

void hint_at_option(const char *word)
{
    size_t dashes = strspn(word, "-");
    struct span rest = span_of(word + dashes), name = span_split(&rest, '=');
    if (span_is(name, "o") || span_is(name, "output") || span_is(name, "png") ||
        (span_is(name, "svg") && rest.length > 0))
        fputs("new21: to save a picture, write --svg, and > FILE.svg at the end\n", stderr);
    else if (name.length > 1 && (verb_named(name) || keyword_named(name)))
        fprintf(stderr, "new21: that is a word of the request, which has no dashes: write %.*s%s\n",
                (int)name.length, name.bytes, verb_named(name) ? "" : "=VALUE");
    else if (dashes == 1 && name.length > 1)
        fputs("new21: an option starts with two dashes, as --plot does\n", stderr);
}

void hint_at_files(struct span typed)
{
    static const struct {
        const char *ending, *purpose, *mark;
    } kinds[] = {{".game", "ask about the game in that file", "@"},
                 {".csv", "ask about each row of that file", "--each "},
                 {".svg", "save the picture there", "> "}};
    while (typed.length > 0) {
        struct span word = span_split(&typed, ' ');
        for (size_t i = 0; i < COUNT_OF(kinds) && !memchr(word.bytes, '@', word.length); i++)
            if (span_take_last(&(struct span){word.bytes, word.length}, kinds[i].ending))
                fprintf(stderr, "new21: to %s, write %s%.*s\n", kinds[i].purpose, kinds[i].mark,
                        (int)word.length, word.bytes);
    }
}

void hint_at_placeholders(struct template template)
{
    template_find_placeholders(&template);
    if (template.count > 0)
        fprintf(stderr, "new21: %s has no values: give them as in --for %.*s=1..10\n",
                QUOTE(template.placeholders->text), (int)template.placeholders->name.length,
                template.placeholders->name.bytes);
    template_clear(&template);
}

void hint_at_redirection(void)
{
    char path[PATH_MAX];
    ssize_t length = readlink("/proc/self/fd/1", path, sizeof path);
    const char *slash = length > 0 ? memrchr(path, '/', (size_t)length) : NULL;
    struct span name =
        slash ? (struct span){slash + 1, (size_t)(path + length - slash - 1)} : span_of("");
    bool is_number = name.length > 0 && is_digits(name) && isatty(STDERR_FILENO);
    if (is_number || (name.length > 0 && name.bytes[0] == '='))
        fprintf(stderr,
                "new21: note: the shell sent the output to a file named %s: if its > was meant to "
                "compare, put the die in quotes, as in '2d6>=7'\n",
                QUOTE(name));
}
