/* A million rows through --each, beside the same cases as a plain batch. */
#include "bench.h"
#include "load.h"

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROWS = 1000000, TURNS = 5 };

struct run {
    double seconds, mebibytes;
    uint64_t hash; /* of the output */
};

static uint64_t hash_of(FILE *file)
{
    uint64_t hash = 0;
    rewind(file);
    for (int c; (c = getc_unlocked(file)) != EOF;)
        hash = hash * 257 + (uint64_t)c;
    return hash;
}

/* The input comes through a pipe, so that new21 is still there to be measured when it has had all.
 */
static struct run run_new21(const char *arguments, const struct text *input)
{
    FILE *output = tmpfile();
    int ends[2] = {-1, -1};
    require(output && pipe(ends) == 0, "a file and a pipe");
    double start = seconds_now();
    struct target child = {.pid = fork()};
    if (child.pid == 0) {
        dup2(ends[0], STDIN_FILENO);
        dup2(fileno(output), STDOUT_FILENO);
        close(ends[1]);
        execl("/bin/sh", "sh", "-c", "exec \"$NEW21\" $0", arguments, (char *)NULL);
        _exit(127);
    }
    close(ends[0]);
    require(write(ends[1], input->bytes, input->length) == (ssize_t)input->length, "sending");
    struct run run = {.mebibytes = target_memory(child, "VmHWM")};
    close(ends[1]);
    int status;
    require(waitpid(child.pid, &status, 0) == child.pid && status == 0, arguments);
    run.seconds = seconds_now() - start;
    run.hash = hash_of(output);
    fclose(output);
    return run;
}

/* A row is `lead`, a number that counts up from `first` and starts over, and the die. */
struct family {
    const char *request, *header, *lead;
    unsigned first, count;
};

static struct text rows_of(const struct family *family, unsigned rows, bool is_plain)
{
    struct text text = {0};
    text_printf(&text, "%s", is_plain ? "" : family->header);
    for (unsigned i = 0; i < rows; i++)
        text_printf(&text, "%s%s%u,10\n", is_plain ? family->request : "", family->lead,
                    family->first + i % family->count);
    return text;
}

/* Runs are taken in turn, so that both meet the same noise. */
static void compare(const struct family *family, const char *style)
{
    char arguments[100];
    snprintf(arguments, sizeof arguments, "%s --each - %s", style, family->request);
    struct text lines = rows_of(family, ROWS, true);
    struct text rows = rows_of(family, ROWS, false);
    struct text few = rows_of(family, ROWS / 10, false);
    double plain_seconds = INFINITY;
    double each_seconds = INFINITY;
    double peak = 0;
    for (unsigned turn = 0; turn < TURNS; turn++) {
        struct run plain = run_new21(style, &lines);
        struct run each = run_new21(arguments, &rows);
        require(*style || each.hash == plain.hash, "the same answers");
        plain_seconds = fmin(plain_seconds, plain.seconds);
        each_seconds = fmin(each_seconds, each.seconds);
        peak = fmax(peak, each.mebibytes);
    }
    printf("new21 %s: %.3g s and %.3g MiB; the plain batch takes %.3g s\n", arguments, each_seconds,
           peak, plain_seconds);
    at_most("--each over the plain batch", each_seconds / plain_seconds, 1.5);
    at_most("MiB more than for a tenth of the rows", peak - run_new21(arguments, &few).mebibytes,
            1);
    text_clear(&lines);
    text_clear(&rows);
    text_clear(&few);
}

void bench_each(void)
{
    static const struct family cheapest = {"", "n,k,maxPts\n", "21,", 12, 10};
    static const struct family contest = {"HIT mod=998244353 ", "x,w\n", "", 1, 100};
    setting("NEW21");
    compare(&cheapest, "");
    compare(&cheapest, "--csv");
    compare(&cheapest, "--json");
    compare(&contest, "--csv");
}
