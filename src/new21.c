/* new21(1): the command line's options. */
#include "client/batch.h"
#include "client/local.h"
#include "client/remote.h"
#include "startup/options.h"
#include "startup/process.h"

#include <stdio.h>
#include <stdlib.h>

static const char HELP[] =
    "Usage: new21 [OPTION]... REQUEST...\n"
    "       new21 [OPTION]... < FILE\n"
    "Answers questions about drawing from a die until the total reaches k.\n"
    "\n"
    "  new21 prob 21 17 10     the chance to end at 21 or less, drawing 1 to 10 until 17\n"
    "  new21 exact 21 17 10    the same as a fraction\n"
    "  new21 help              the other questions\n"
    "\n"
    "  --connect ADDRESS       ask new21d at HOST:PORT, [V6]:PORT or a path with a slash\n"
    "  --plot                  draw a table as a bar chart\n"
    "  --csv                   write comma-separated values\n"
    "  --json                  write one JSON object for each reply\n"
    "  --latex                 write a table as a LaTeX tabular\n"
    "  --raw                   write the replies as the daemon sends them\n";

enum {
    OPTION_CONNECT = OPTION_OWN,
    OPTION_PLOT,
    OPTION_CSV,
    OPTION_JSON,
    OPTION_LATEX,
    OPTION_RAW
};

/* In the order of their options. */
static const struct style *const STYLES[] = {&plot_style, &csv_style, &json_style, &latex_style,
                                             &raw_style};

static const struct option OPTIONS[] = {
    {"connect", required_argument, NULL, OPTION_CONNECT},
    {"plot", no_argument, NULL, OPTION_PLOT},
    {"csv", no_argument, NULL, OPTION_CSV},
    {"json", no_argument, NULL, OPTION_JSON},
    {"latex", no_argument, NULL, OPTION_LATEX},
    {"raw", no_argument, NULL, OPTION_RAW},
    COMMON_OPTIONS,
    {0},
};

struct invocation {
    struct options options;
    struct display display;
    const char *address;
    bool sets_limits;
    struct text request; /* each word and a space */
};

static void take_option(struct invocation *invocation, int option)
{
    struct options *options = &invocation->options;
    if (option == OPTION_CONNECT) {
        invocation->address = address_option(options, "--connect", optarg);
    } else if (option >= OPTION_PLOT) {
        const struct style *style = STYLES[option - OPTION_PLOT];
        if (invocation->display.style != &plain_style && invocation->display.style != style)
            usage_error(options, "choose one of --plot, --csv, --json, --latex and --raw");
        invocation->display.style = style;
    } else {
        invocation->sets_limits |= option >= OPTION_TIME_LIMIT;
        take_common_option(options, option, optarg);
    }
}

/* Options may stand anywhere, but -1 is a number for the request to refuse. */
static void read_arguments(struct invocation *invocation, int argc, char **argv)
{
    while (optind < argc) {
        const char *word = argv[optind];
        if (strcmp(word, "--") == 0) {
            optind++;
        } else if (word[0] == '-' && word[1] && !strchr("0123456789", word[1])) {
            take_option(invocation, getopt_long(argc, argv, "+h", OPTIONS, NULL));
        } else if (strchr(word, '\n')) {
            usage_error(&invocation->options,
                        "a request is one line: give several on standard input");
        } else {
            text_printf(&invocation->request, "%s ", argv[optind++]);
        }
    }
    if (invocation->address && invocation->sets_limits)
        usage_error(&invocation->options,
                    "with --connect the limits are the daemon's: set them there");
}

int main(int argc, char **argv)
{
    process_prepare();
    struct invocation invocation = {.options = default_options("new21", HELP),
                                    .display.style = &plain_style};
    read_arguments(&invocation, argc, argv);

    struct display *display = &invocation.display;
    struct oracle *oracle =
        invocation.address
            ? remote_open(invocation.address, display)
            : local_open(&invocation.options.limits, invocation.options.memory_budget, display);
    bool whole = oracle != NULL;
    if (oracle) {
        if (invocation.request.length > 0)
            oracle->ask(oracle,
                        (struct span){invocation.request.bytes, invocation.request.length - 1}, 0);
        else
            whole = ask_standard_input(oracle, display);
        oracle->catch_up(oracle);
        oracle->close(oracle);
    }
    text_clear(&invocation.request);

    if (!display_flush(display)) {
        fprintf(stderr, "new21: cannot write: %s\n", strerror(display->write_error));
        whole = false;
    }
    return whole && !display->failed ? EXIT_SUCCESS : EXIT_FAILURE;
}
