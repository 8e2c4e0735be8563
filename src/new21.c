/* The program new21(1). It reads the options, opens a backend, and hands it the requests. */
#include "client/each.h"
#include "client/hints.h"
#include "client/invocation.h"
#include "client/local.h"
#include "client/remote.h"
#include "startup/process.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* This follows the protocol's HELP, which knows no options. */
static const char AFTER_HELP[] =
    "On the command line, an option draws the answer or asks many cases at once:\n"
    "  new21 --plot dist 3d6                     # a bar chart; --svg makes a picture\n"
    "  new21 --for ac=10..18 prob 'd20+5>=$ac'   # once for each value of ac\n"
    "  new21 --each cases.csv prob 'd20+5>=$ac'  # once for each row of a file\n"
    "new21 --help lists the options.\n";

static void ask_file(struct cases *cases, const char *path)
{
    struct batch *batch = cases->batch;
    if (strcmp(path, "-") != 0) {
        batch->name = path;
        batch->input = open(path, O_RDONLY);
    }
    if (batch->input < 0) {
        display_failure(batch->display, 0, "cannot open %s: %s", path, strerror(errno));
        return;
    }
    ask_each(cases);
    close(batch->input);
}

static void ask_all(struct invocation *invocation, struct backend *backend)
{
    invocation->batch.backend = backend;
    if (invocation->file) {
        ask_file(&invocation->cases, invocation->file);
    } else if (has_cases(invocation)) {
        display_open_sheet(&invocation->display, &invocation->cases.sheet);
        cases_ask(&invocation->cases, &(struct record){0}, span_of(""), NULL, 0);
    } else if (invocation->request.length > 0) {
        backend->ask(backend, invocation->template.text, 0);
    } else {
        ask_lines(&invocation->batch);
    }
    backend->catch_up(backend);
    display_close_sheet(&invocation->display);
}

/* After the replies to a request that was given as arguments, adds the help and the hints that
 * concern the command line. */
static void add_advice(struct invocation *invocation)
{
    struct display *display = &invocation->display;
    if (display->style == &plain_style && !display->failed && !has_cases(invocation) &&
        span_is(invocation->template.text, "help"))
        fputs(AFTER_HELP, stdout);
    if (display->style->is_verbatim || !display_flush(display))
        return;
    if (display->failed)
        hint_at_files(text_span(&invocation->typed));
    if (display->failed && !has_cases(invocation))
        hint_at_placeholders(invocation->template);
    hint_at_redirection();
}

int main(int argc, char **argv)
{
    process_prepare();
    struct invocation invocation;
    invocation_read(&invocation, argc, argv);

    struct display *display = &invocation.display;
    struct backend *backend =
        invocation.address
            ? remote_open(invocation.address, display)
            : local_open(&invocation.options.limits, invocation.options.memory_budget, display);
    display->failed = !backend;
    if (backend) {
        ask_all(&invocation, backend);
        backend->close(backend);
        if (invocation.request.length > 0)
            add_advice(&invocation);
    }
    invocation_clear(&invocation);

    if (!display_flush(display)) {
        fprintf(stderr, "new21: cannot write: %s\n", strerror(display->write_error));
        return EXIT_FAILURE;
    }
    return display->failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
