#include "client/template/locate.h"

#include "base/integer.h"
#include "client/cells.h"
#include "query/inner_games.h"
#include "query/number.h"
#include "query/written/written.h"

/* Finds the words and the number after them, and returns the text from those words on. It is empty
 * if they are not there. `after` gets the text that follows the number. */
static struct span find_number(struct span text, const char *words, uint64_t *number,
                               struct span *after)
{
    for (; text.length > 0; text = span_after(text, 1)) {
        *after = text;
        if (span_take(after, words) && take_digits(number, after))
            break;
    }
    return text;
}

/* The games of a line are numbered from 1. The span is empty if there is no such game. */
static struct span game_numbered(struct span line, uint64_t number)
{
    while (line.length > 0) {
        struct span game = written_game_at(line);
        if (game.length > 0 && --number == 0)
            return game;
        line = span_after(line, greater(game.length, 1));
    }
    return line;
}

/* The reply reads as in "ERR range in game 2, at character 12, ...", where the game's number may be
 * missing. A game that came from --for is found by its text, and any other by its place. */
void locate_in_file(struct text *out, struct span reply, struct span line,
                    const struct template *template, struct span cells)
{
    const struct mentions *mentions = template->mentions;
    struct span message = reply, after;
    uint64_t number = 1, character;
    if (mentions->count == 0 || !span_take(&message, "ERR "))
        return;
    span_split(&message, ' ');
    struct span start = {reply.bytes, reply.length - message.length};
    if (span_take(&message, WHICH_GAME) && take_digits(&number, &message))
        span_take(&message, ", ");
    struct span place = find_number(message, "at character ", &character, &after);
    struct span game = game_numbered(line, number);
    if (place.length == 0 || game.length == 0)
        return;

    size_t in_game = lesser(character, game.length) - 1;
    size_t origin = template_origin(template, cells, (size_t)(game.bytes - line.bytes) + in_game);
    for (size_t i = 0; i < mentions->count; i++) {
        const struct mention *mention = &mentions->at[i];
        struct span word = text_span(&mention->file.word);
        bool is_value = mention->place == IN_A_VALUE;
        size_t index = is_value ? in_game : origin - mention->place;
        if (index >= word.length || (is_value && !cells_are_equal(word, game)))
            continue;
        text_append(out, start.bytes, start.length);
        text_append(out, message.bytes, message.length - place.length);
        text_printf(out, "in line %zu of %s", mention->file.lines[index], mention->path);
        text_append(out, after.bytes, after.length);
        return;
    }
}
