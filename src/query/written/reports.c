/* Puts the errors of play into words. */
#include "query/written/parser.h"

#include "query/refusal.h"

/* The words that follow the text that is to blame. If there is an `after`, the culprit stands
 * before it. */
static const struct {
    const char *before, *after;
} WORDS[] = {
    [PLAY_DIVIDES_BY_ZERO] = {.before = "divides by 0"},
    [PLAY_VALUE_TOO_LARGE] = {.before = "comes to a value past 10^18 or -10^18"},
    [PLAY_FRACTION_TOO_LONG] = {.before = "comes to a fraction with a numerator or a denominator "
                                          "past 10^18"},
    [PLAY_NOT_WHOLE] = {"has the fraction ", " in place of a whole number"},
    [PLAY_BAD_INDEX] = {"has the index ", ", but its list is counted from 0 and has no such item"},
    [PLAY_BAD_CHANCE] = {"has the chance ", ", which is outside 0 to 1"},
    [PLAY_NEGATIVE_WEIGHT] = {"has the negative weight ", ""},
    [PLAY_WRONG_SUM] = {"has chances that add up to ", ", not to 1"},
    [PLAY_WEIGHTS_TOO_LONG] = {.before =
                                   "has weights whose sum or common denominator is past 10^18"},
    [PLAY_NO_FACES] = {.before = "has no face with a weight above 0"},
    [PLAY_BACKWARD_RANGE] = {.before = "has a range of faces that runs backward"},
    [PLAY_EMPTY_DECK] = {.before = "draws from an empty deck"},
    [PLAY_ENDLESS_DIE] = {.before = "explodes without a bound: write min(d6!,30), or a loop"},
    [PLAY_NO_OPTIONS] = {.before = "has nothing to choose from, as its range is empty"},
    [PLAY_TOO_MANY_OPTIONS] = {"has ", " options, and the limit is 10^6"},
    [PLAY_STALLED] = {"can stall play for ever by choosing ", ""},
};

/* Writes the name and what it holds, if any of that is known. */
static void write_name(struct text *out, const struct name *name, const struct fraction *cells,
                       const char **separator)
{
    bool is_known = false;
    for (unsigned i = 0; i < name->length; i++)
        is_known |= cells[i].den != 0;
    if (!is_known)
        return;
    text_printf(out, "%s%.*s=%s", *separator, (int)name->text.length, name->text.bytes,
                name->is_list ? "[" : "");
    *separator = ", ";
    for (unsigned i = 0; i < name->length; i++) {
        text_puts(out, i > 0 ? "," : "");
        if (cells[i].den != 0)
            fraction_write(out, cells[i]);
        else
            text_puts(out, "?");
    }
    text_puts(out, name->is_list ? "]" : "");
}

static void write_cause(struct text *out, const struct play_report *report, struct error *error)
{
    if (report->error == PLAY_NO_OUTCOME) {
        text_puts(out, "play comes to the end of the game with no outcome");
    } else if (report->error == PLAY_BAD_DIE) {
        put_into_words(error);
        text_puts(out, error->message);
    } else {
        text_printf(out, "%s %s", QUOTE(report->node->text), WORDS[report->error].before);
        if (WORDS[report->error].after) {
            fraction_write(out, report->culprit);
            text_puts(out, WORDS[report->error].after);
        }
    }
}

void report_play_error(const struct program *program, const struct play_report *report,
                       struct error *error)
{
    const char *advice =
        report->error == PLAY_STALLED
            ? ". Play must end whatever is chosen: take that option away, or limit "
              "the rounds, as in for round in 1..100"
            : "";
    enum { PLACE_LENGTH = 40 }; /* room for "at character N, " and "..." */
    size_t shown = sizeof error->message - PLACE_LENGTH - strlen(advice);
    struct text out = {0};
    write_cause(&out, report, error);
    const char *separator = ", when ";
    for (const struct name *name = program->names; name < program->names + program->name_count;
         name++)
        write_name(&out, name, report->cells + name->cell, &separator);
    const char *place =
        report->node ? report->node->text.bytes : program->text.bytes + program->text.length - 1;
    error_at(program, place, error,
             report->error == PLAY_TOO_MANY_OPTIONS ? ERROR_LIMIT : ERROR_RANGE, "%.*s%s%s",
             (int)lesser(out.length, shown), out.bytes, out.length > shown ? "..." : "", advice);
    text_clear(&out);
}

void blame_growth(const struct name *name, struct error *error)
{
    if (error->cause == STOPPED || error->cause == DEFERRED)
        return;
    put_into_words(error);
    struct error before = *error;
    error_set(error, before.code, "%s; the name that grew most is %s", before.message,
              QUOTE(name->text));
}
