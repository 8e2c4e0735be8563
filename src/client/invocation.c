#include "client/invocation.h"

#include "client/hints.h"
#include "query/help.h"
#include "query/respond.h"

#include <stdlib.h>
#include <unistd.h>

static const char HELP[] =
    "Usage: new21 [OPTION]... REQUEST...\n"
    "       new21 [OPTION]... < FILE\n"
    "       new21 [OPTION]... --each FILE REQUEST...\n"
    "       new21 [OPTION]... --for NAME=VALUES... REQUEST...\n"
    "Works out exact odds for games of dice and cards.\n"
    "\n"
    "  new21 prob 21 17 10     the chance to end at 21 or less, drawing 1 to 10 until 17\n"
    "  new21 exact 21 17 10    the same as a fraction\n"
    "  new21 prob @craps.game  the chance to win a game that is written in a file\n"
    "  new21 help              the other questions\n"
    "\n"
    "  --connect ADDRESS       ask new21d at HOST:PORT, [V6]:PORT or a path with a slash\n"
    "  --each FILE             add each row of a CSV file to the request; - is standard input\n"
    "  --for NAME=VALUES       ask once for each value, which stands for $NAME in the request;\n"
    "                          the values are written as in d6,d8+1 or 10..18 or 0..1:0.05\n"
    "  --pivot NAME            give each value of that name a column of its own\n"
    "  --plot                  draw a table as a bar chart\n"
    "  --svg                   draw a table or the cases as a picture: add > FILE.svg\n"
    "  --log                   give that picture a logarithmic axis, which shows the tails\n"
    "  --csv                   write comma-separated values\n"
    "  --json                  write one JSON object for each reply\n"
    "  --latex                 write a table as a LaTeX tabular\n"
    "  --markdown              write a table in Markdown\n"
    "  --raw                   write the replies as the daemon sends them\n";

enum {
    OPTION_CONNECT = OPTION_OWN,
    OPTION_EACH,
    OPTION_FOR,
    OPTION_PIVOT,
    OPTION_LOG,
    OPTION_PLOT,
    OPTION_SVG,
    OPTION_CSV,
    OPTION_JSON,
    OPTION_LATEX,
    OPTION_MARKDOWN,
    OPTION_RAW
};

/* The styles, in the order of their options from OPTION_PLOT on. */
static const struct style *const STYLES[] = {&plot_style,  &svg_style,      &csv_style, &json_style,
                                             &latex_style, &markdown_style, &raw_style};

static const struct option OPTIONS[] = {
    {"connect", required_argument, NULL, OPTION_CONNECT},
    {"each", required_argument, NULL, OPTION_EACH},
    {"for", required_argument, NULL, OPTION_FOR},
    {"pivot", required_argument, NULL, OPTION_PIVOT},
    {"plot", no_argument, NULL, OPTION_PLOT},
    {"svg", no_argument, NULL, OPTION_SVG},
    {"log", no_argument, NULL, OPTION_LOG},
    {"csv", no_argument, NULL, OPTION_CSV},
    {"json", no_argument, NULL, OPTION_JSON},
    {"latex", no_argument, NULL, OPTION_LATEX},
    {"markdown", no_argument, NULL, OPTION_MARKDOWN},
    {"raw", no_argument, NULL, OPTION_RAW},
    {"p", no_argument, NULL, OPTION_PLOT}, /* scripts may rely on these two abbreviations */
    {"l", no_argument, NULL, OPTION_LATEX},
    COMMON_OPTIONS,
    {0},
};

/* The most cases of a grid that a picture holds, or that one row of --pivot does. */
enum { MOST_HELD = 2000000 };

static void take_dimension(struct invocation *invocation, struct span text)
{
    struct grid *grid = &invocation->grid;
    struct error error;
    if (!grid_add(grid, text, &error))
        usage_error(&invocation->options, "--for %s: %s", QUOTE(text), error.message);
    const struct dimension *added = &grid->at[grid->count - 1];
    for (size_t i = 0; i < added->count; i++)
        if (!read_mentioned_value(&invocation->mentions, added->items[i].word))
            exit(EXIT_FAILURE);
}

static void take_option(struct invocation *invocation, int option)
{
    struct options *options = &invocation->options;
    if (option == OPTION_CONNECT) {
        invocation->address = address_option(options, "--connect", optarg);
    } else if (option == OPTION_EACH) {
        if (invocation->file)
            usage_error(options, "--each takes one file: join several with cat, and give -");
        invocation->file = optarg;
    } else if (option == OPTION_FOR) {
        take_dimension(invocation, span_of(optarg));
    } else if (option == OPTION_PIVOT) {
        if (invocation->cases.pivot)
            usage_error(options, "--pivot takes one name: the others keep their rows");
        invocation->cases.pivot = optarg;
    } else if (option == OPTION_LOG) {
        invocation->cases.sheet.is_log = true;
    } else if (option >= OPTION_PLOT) {
        const struct style *style = STYLES[option - OPTION_PLOT];
        if (invocation->display.style != &plain_style && invocation->display.style != style)
            usage_error(
                options,
                "choose one of --plot, --svg, --csv, --json, --latex, --markdown and --raw");
        invocation->display.style = style;
    } else {
        invocation->sets_limits |= option >= OPTION_TIME_LIMIT;
        take_common_option(options, option, optarg);
    }
}

/* A word with one dash and a digit, a d or a $ is a part of the request, as -1, -dF and -$x are. */
static bool is_option(const char *word)
{
    return word[0] == '-' && (word[1] == '-' || (word[1] && !strpbrk(word, "0123456789dD$")));
}

/* Options may stand before, among or after the words of the request. */
static void read_arguments(struct invocation *invocation, int argc, char **argv)
{
    while (optind < argc) {
        const char *word = argv[optind];
        if (strcmp(word, "--") == 0) {
            optind++;
        } else if (is_option(word)) {
            int option = getopt_long(argc, argv, "+h", OPTIONS, NULL);
            if (option == '?')
                hint_at_option(word);
            take_option(invocation, option);
        } else if (strchr(word, '\n')) {
            usage_error(&invocation->options,
                        "a request is one line: give several on standard input");
        } else {
            text_printf(&invocation->typed, "%s ", word);
            if (!append_argument(&invocation->request, argv[optind++], &invocation->mentions))
                exit(EXIT_FAILURE);
        }
    }
    if (invocation->cases.sheet.is_log && invocation->display.style != &svg_style)
        usage_error(&invocation->options, "--log is for a picture: add --svg");
    if (invocation->address && invocation->sets_limits)
        usage_error(&invocation->options,
                    "with --connect the limits are the daemon's: set them there");
    if (invocation->file && invocation->request.length > 0 &&
        memchr(invocation->request.bytes, '#', invocation->request.length))
        usage_error(&invocation->options, "with --each a comment would hide the cells: remove it");
}

bool has_cases(const struct invocation *invocation)
{
    return invocation->file || invocation->grid.count > 0 || invocation->cases.pivot ||
           !invocation->display.style->print;
}

/* Finds what is wrong with the options for cases, as far as that does not depend on the file. */
static void check_cases(struct invocation *invocation)
{
    const struct options *options = &invocation->options;
    const struct style *style = invocation->display.style;
    const struct grid *grid = &invocation->grid;
    const char *pivot = invocation->cases.pivot;
    if (pivot && !style->print_row && style != &svg_style)
        usage_error(options, "use --pivot alone, or with --csv, --latex, --markdown or --svg");
    if (!invocation->file && line_is_blank(invocation->template.text))
        usage_error(options,
                    "give the request as arguments, as in new21 --svg --for n=1..3 dist '${n}d6'");
    const struct dimension *across = pivot ? dimension_named(grid, span_of(pivot)) : NULL;
    if ((style->is_picture ? grid_size(grid) : across ? across->size : 0) > MOST_HELD)
        usage_error(options,
                    "a picture, or a row of --pivot, takes up to %d cases: give --for a longer "
                    "step, as in 0..1e9:1e6",
                    MOST_HELD);
    struct error error;
    if (!invocation->file && !cases_set_columns(&invocation->cases, span_of(""), 0, &error))
        usage_error(options, "%s", error.message);
    for (size_t i = 0; i < grid->count; i++) {
        struct span name = grid->at[i].name;
        if (!placeholder_named(&invocation->template, name))
            usage_error(options,
                        "the request has no $%.*s: write that where the values belong, in single "
                        "quotes, which keep the shell from replacing it",
                        (int)name.length, name.bytes);
    }
}

static struct span without_last_space(const struct text *words)
{
    return (struct span){words->bytes, excess(words->length, 1)};
}

static void prepare_sheet(struct invocation *invocation)
{
    struct sheet *sheet = &invocation->cases.sheet;
    sheet->style = invocation->display.style;
    sheet->title = without_last_space(&invocation->typed);
    if (invocation->cases.pivot && !sheet->style->is_picture)
        invocation->display.style = &pivot_style;
}

/* Whether the request is HELP on an option, as in new21 help plot. */
static bool asks_about_option(struct span request)
{
    if (!span_take(&request, "help ") || help_knows(request))
        return false;
    const struct option *option = OPTIONS;
    while (option->name && !(span_is(request, option->name) && request.length > 1))
        option++;
    return option->name;
}

void invocation_read(struct invocation *invocation, int argc, char **argv)
{
    *invocation = (struct invocation){
        .options = default_options("new21", HELP),
        .display = {&plain_style, .template = &invocation->template},
        .batch = {.display = &invocation->display, .input = STDIN_FILENO, .name = "standard input"},
        .cases = {&invocation->batch, &invocation->template, .grid = &invocation->grid}};
    text_reserve(&invocation->request, 1);
    text_reserve(&invocation->typed, 1);
    read_arguments(invocation, argc, argv);
    struct span request = without_last_space(&invocation->request);
    invocation->template = (struct template){request, .mentions = &invocation->mentions};
    if (asks_about_option(request))
        take_common_option(&invocation->options, OPTION_HELP, NULL);
    if (has_cases(invocation)) {
        template_find_placeholders(&invocation->template);
        check_cases(invocation);
        prepare_sheet(invocation);
    }
}

void invocation_clear(struct invocation *invocation)
{
    text_clear(&invocation->request);
    text_clear(&invocation->typed);
    notes_clear(&invocation->display.notes);
    mentions_clear(&invocation->mentions);
    template_clear(&invocation->template);
    grid_clear(&invocation->grid);
    cases_clear(&invocation->cases);
}
