#include "client/template/mentions.h"

#include "base/alloc.h"
#include "client/cells.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_FILE_BYTES = 1 << 20 };

/* A path ends after ".game", unless a longer name or a folder goes on from there. A path with no
 * such ending ends at a blank or a comparison. */
static size_t length_of_path(const char *path)
{
    const char *next_mention = path + strcspn(path, "@");
    for (const char *end = path; (end = strcasestr(end, ".game")) && end < next_mention;) {
        end += strlen(".game");
        if (!isalnum((unsigned char)*end) && !is_one_of(*end, "._") &&
            !(*end == '/' && !is_digit(end[1])))
            return (size_t)(end - path);
    }
    return strcspn(path, " \t<>=!");
}

/* Returns 0 or an errno. */
static int read_file(struct text *contents, const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return errno;
    contents->length = fread(text_reserve(contents, MOST_FILE_BYTES), 1, MOST_FILE_BYTES, file);
    int cause = ferror(file) ? errno : feof(file) ? 0 : EFBIG;
    fclose(file);
    return cause;
}

static const struct mention *add_mention(struct mentions *mentions, struct span path, size_t place)
{
    mentions->at =
        make_room(mentions->at, mentions->count, &mentions->capacity, sizeof *mentions->at);
    struct mention *mention = &mentions->at[mentions->count++];
    *mention = (struct mention){allocated(strndup(path.bytes, path.length)), .place = place};
    struct text contents = {0};
    struct error error;
    int cause = read_file(&contents, mention->path);
    bool is_read = !cause && game_file_read(&mention->file, text_span(&contents), &error);
    if (cause)
        fprintf(stderr, "new21: cannot read %s: %s\n", mention->path, strerror(cause));
    else if (!is_read)
        fprintf(stderr, "new21: line %" PRId64 " of %s: %s\n", error.number, mention->path,
                error.message);
    text_clear(&contents);
    return is_read ? mention : NULL;
}

/* An @ after an operand is other tools' notation, as in 1@3d6, and one in a comment is text. */
static bool may_start_mention(struct span request)
{
    return request.length == 0 || (is_one_of(request.bytes[request.length - 1], " \t({,;=<>+-*/") &&
                                   !memchr(request.bytes, '#', request.length));
}

bool append_argument(struct text *request, const char *argument, struct mentions *mentions)
{
    while (*argument) {
        size_t length = *argument == '@' ? length_of_path(argument + 1) : 0;
        if (length == 0 || !may_start_mention(text_span(request))) {
            text_append(request, argument++, 1);
            continue;
        }
        const struct mention *mention =
            add_mention(mentions, (struct span){argument + 1, length}, request->length);
        if (!mention)
            return false;
        text_append(request, mention->file.word.bytes, mention->file.word.length);
        argument += 1 + length;
    }
    text_puts(request, " ");
    return true;
}

bool read_mentioned_value(struct mentions *mentions, struct span value)
{
    return !span_take(&value, "@") || add_mention(mentions, value, IN_A_VALUE);
}

struct span mentioned_game(const struct mentions *mentions, struct span value)
{
    struct span path = value;
    if (span_take(&path, "@"))
        for (size_t i = 0; i < mentions->count; i++)
            if (mentions->at[i].place == IN_A_VALUE &&
                cells_are_equal(path, span_of(mentions->at[i].path)))
                return text_span(&mentions->at[i].file.word);
    return value;
}

void mentions_clear(struct mentions *mentions)
{
    for (size_t i = 0; i < mentions->count; i++) {
        free(mentions->at[i].path);
        game_file_clear(&mentions->at[i].file);
    }
    free(mentions->at);
}
