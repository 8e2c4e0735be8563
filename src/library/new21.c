/* The public calls. Every other name in the library is hidden. */
#pragma GCC visibility push(default)
#include "library/new21.h"
#pragma GCC visibility pop

#include "base/machine.h"
#include "library/mpq.h"
#include "library/settings.h"
#include "library/timed.h"
#include "startup/budget.h"

#include <math.h>
#include <stdlib.h>

struct new21_solver {
    struct limits limits;
    double threads;
    struct work work;
    atomic_bool cancelled;
    struct text reply, message; /* Between calls, each is empty or ends in NUL. */
};

new21_solver *new21_new(void)
{
    new21_solver *solver = calloc(1, sizeof *solver);
    if (!solver)
        return NULL;
    struct settings callers;
    use_own_settings(&callers);
    unsigned processors = machine_processors();
    solver->threads = processors;
    solver->limits = USUAL_LIMITS;
    solver->limits.memory_bytes = share_of_a_request(machine_budget(processors));
    restore_settings(&callers);
    return solver;
}

void new21_free(new21_solver *solver)
{
    if (!solver)
        return;
    text_clear(&solver->reply);
    text_clear(&solver->message);
    free(solver);
}

/* A quiet comparison raises none of the caller's floating-point exceptions, even for a NaN. */
static enum new21_code set_between(double *limit, double value, double least, double most)
{
    if (!isgreaterequal(value, least))
        return NEW21_RANGE;
    *limit = isless(value, most) ? value : most;
    return NEW21_OK;
}

enum new21_code new21_set_limit(new21_solver *solver, enum new21_limit limit, double value)
{
    switch (limit) {
    case NEW21_MAX_SECONDS:
        return set_between(&solver->limits.seconds, value, 0.001, 1e9);
    case NEW21_MAX_REPLY_BYTES:
        return set_between(&solver->limits.reply_bytes, value, 1, LARGEST_SIZE);
    case NEW21_MAX_MEMORY_BYTES:
        return set_between(&solver->limits.memory_bytes, value, 1, LARGEST_SIZE);
    case NEW21_MAX_THREADS:
        return set_between(&solver->threads, value, 1, 1024);
    }
    return NEW21_RANGE;
}

static enum response refuse(struct exchange *exchange, struct error error)
{
    exchange->out->length = 0;
    write_error(exchange->out, &error);
    exchange->code = error.code;
    return RESPONSE_ERROR;
}

static enum response refuse_syntax(struct exchange *exchange, const char *message)
{
    struct error error;
    error_set(&error, ERROR_SYNTAX, "%s", message);
    return refuse(exchange, error);
}

/* Returns RESPONSE_ANSWER, RESPONSE_ERROR or RESPONSE_STOPPED. */
static enum response answer(new21_solver *solver, struct exchange *exchange, struct span line)
{
    /* new21_cancel() sets `cancelled` and then `stop`. We clear `stop` and then read `cancelled`,
     * so a cancel at any moment is seen in one of the two. */
    solver->work.stop = false;
    if (solver->cancelled)
        return RESPONSE_STOPPED;
    span_take_last(&line, "\n");
    if (memchr(line.bytes, '\n', line.length))
        return refuse_syntax(exchange, "a request is one line: put spaces for its line feeds");

    enum response response = respond_in_time(exchange, line, (int)solver->threads);
    if (response == RESPONSE_NONE)
        return refuse_syntax(exchange, "the request is blank: try PROB 21 17 10");
    if (response == RESPONSE_STATS)
        return refuse_syntax(exchange, "STATS is for the programs: the library counts nothing");
    if (response == RESPONSE_DEFERRED)
        return refuse(exchange, busy_error("no thread could be started"));
    if (response == RESPONSE_STOPPED && !solver->cancelled)
        return refuse(exchange, timeout_error(exchange->time_limit));
    /* A command such as PING never comes to solve_as_mpq(), and leaves a reply. */
    if (response == RESPONSE_ANSWER && exchange->take_over && exchange->out->length > 0)
        return refuse_syntax(exchange, ONLY_ONE_VALUE);
    return response;
}

/* The reply is "ERR code message\n". */
static void copy_message(struct text *message, struct span reply)
{
    span_split(&reply, ' ');
    span_split(&reply, ' ');
    text_append(message, reply.bytes, reply.length - 1);
    text_append(message, "", 1);
}

static enum new21_code ask(new21_solver *solver, struct exchange *exchange, const char *request)
{
    static const enum new21_code codes[ERROR_CODES] = {
        [ERROR_SYNTAX] = NEW21_SYNTAX, [ERROR_RANGE] = NEW21_RANGE,     [ERROR_LIMIT] = NEW21_LIMIT,
        [ERROR_BUSY] = NEW21_BUSY,     [ERROR_TIMEOUT] = NEW21_TIMEOUT,
    };
    _Static_assert(ERROR_CODES == 5, "each code of the protocol needs its own in new21.h");
    text_clear(&solver->reply);
    text_clear(&solver->message);
    exchange->limits = &solver->limits;
    exchange->work = &solver->work;
    exchange->out = &solver->reply;

    struct settings callers;
    use_own_settings(&callers);
    enum response response = answer(solver, exchange, span_of(request));
    restore_settings(&callers);

    if (response == RESPONSE_STOPPED)
        text_puts(&solver->reply, "ERR cancelled the solver was cancelled\n");
    if (response != RESPONSE_ANSWER)
        copy_message(&solver->message, text_span(&solver->reply));
    text_append(&solver->reply, "", 1);
    return response == RESPONSE_ANSWER    ? NEW21_OK
           : response == RESPONSE_STOPPED ? NEW21_CANCELLED
                                          : codes[exchange->code];
}

enum new21_code new21_ask(new21_solver *solver, const char *request)
{
    return ask(solver, &(struct exchange){0}, request);
}

enum new21_code new21_ask_fraction(new21_solver *solver, mpq_t fraction, const char *request)
{
    struct mpq_exchange asked = {.exchange.take_over = solve_as_mpq};
    mpq_init(asked.fraction);
    enum new21_code code = ask(solver, &asked.exchange, request);
    if (code == NEW21_OK)
        mpq_swap(fraction, asked.fraction);
    mpq_clear(asked.fraction);
    return code;
}

const char *new21_reply(const new21_solver *solver)
{
    return solver->reply.length ? solver->reply.bytes : "";
}

const char *new21_message(const new21_solver *solver)
{
    return solver->message.length ? solver->message.bytes : "";
}

void new21_cancel(new21_solver *solver)
{
    solver->cancelled = true;
    solver->work.stop = true;
}
