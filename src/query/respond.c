#include "query/respond.h"

#include "number/format.h"
#include "number/significant.h"
#include "query/check.h"
#include "query/help.h"
#include "query/inner_games.h"
#include "query/refusal.h"
#include "query/request.h"
#include "query/slots.h"

#include <config.h>
#include <inttypes.h>

struct writer {
    const struct request *request;
    struct text *out;
    size_t start; /* Where the reply begins in `out`. */
    struct printer printer;
};

static size_t write_result(void *context, const struct result *result)
{
    struct writer *writer = context;
    const struct question *question = &writer->request->question;
    const struct form *form = &writer->request->form;
    struct text *out = writer->out;
    if (result->position.length > 0) {
        text_append(out, result->position.bytes, result->position.length);
        text_puts(out, " ");
    } else if (question_is_table(question)) {
        text_puts(out, result->label < 0 ? "-" : "");
        text_append_number(out, (uint64_t)imaxabs(result->label));
        text_puts(out, " ");
    }
    switch (form->kind) {
    case FORM_DOUBLE:
        write_double(out, result->real);
        break;
    case FORM_FRACTION:
        if (writer->request->language == AS_HEX)
            write_hex_fraction(out, result->num, result->den);
        else
            write_fraction(out, result->num, result->den, result->primes,
                           writer->request->language == AS_LATEX, &writer->printer);
        break;
    case FORM_DIGITS:
        write_decimal(out, result->num, form->digits, &writer->printer);
        break;
    case FORM_SIGNIFICANT:
        write_significant(out, result->num, result->exponent, form->digits, &writer->printer);
        break;
    case FORM_RESIDUE:
        text_append_number(out, result->residue);
        break;
    }
    if (result->action != ACTION_NONE)
        text_puts(out, result->action == ACTION_DRAW ? " draw" : " stop");
    text_puts(out, "\n");
    return out->length - writer->start + (question_is_table(question) ? strlen("END\n") : 0);
}

/* Writes the first line of a table. The heading names the columns before the value. If it is empty,
 * there is one such column, which holds the rows' labels. */
static void begin_table(void *context, struct span heading)
{
    const struct writer *writer = context;
    const struct verb_entry *verb = writer->request->verb;
    const struct question *question = &writer->request->question;
    if (heading.length == 0)
        heading = span_of(question->has_range         ? slot_name(question->varying)
                          : question->game->one_throw ? "face"
                                                      : subject_names[question->subject]);
    text_printf(writer->out, "BEGIN %.*s %s%s\n", (int)heading.length, heading.bytes,
                question->goal.sides ? "probability" : verb->column,
                verb->advises && question->varying == ARG_START ? " action" : "");
}

static bool write_answer(struct text *out, const struct request *request, struct inquiry *inquiry)
{
    const struct question *question = &request->question;
    bool is_table = question_is_table(question);
    struct writer writer = {request, out, .start = out->length};
    inquiry->deliver = write_result;
    inquiry->context = &writer;
    inquiry->announce = begin_table;
    /* The columns of a POLICY are known only once its game has been explored. The solver then
     * announces them, even if no row follows. */
    if (!is_table)
        text_puts(out, "OK ");
    else if (question->quantity != POLICY)
        begin_table(&writer, (struct span){0});
    printer_init(&writer.printer, inquiry->work);
    bool solved = solve(inquiry);
    printer_clear(&writer.printer);
    text_puts(out, is_table ? "END\n" : "");
    return solved;
}

static enum response refuse(struct exchange *exchange, const struct error *error)
{
    write_error(exchange->out, error);
    exchange->code = error->code;
    return RESPONSE_ERROR;
}

static enum response answer(struct exchange *exchange, struct request *request, struct span line,
                            struct error *error)
{
    if (!check_request(request, error))
        return refuse(exchange, error);
    error->cause = NO_CAUSE;
    struct text *out = exchange->out;
    size_t start = out->length;
    struct limits limits = *exchange->limits;
    exchange->time_limit = limits.seconds = fmin(limits.seconds, request->timeout);
    exchange->allowance.peak = (struct price){0, 0};
    struct inquiry inquiry = {&request->question,   request->form,  request->by_window, &limits,
                              &exchange->allowance, exchange->work, .error = error};
    struct commission commission = {request->language, line, request->name};
    if (read_inner_games(request, line, &inquiry) &&
        (exchange->take_over                 ? exchange->take_over(exchange, request, &inquiry)
         : request->command == COMMAND_PROOF ? write_proof(out, commission, &inquiry)
                                             : write_answer(out, request, &inquiry)))
        return RESPONSE_ANSWER;

    out->length = start;
    if (error->cause == DEFERRED || error->cause == STOPPED)
        return error->cause == DEFERRED ? RESPONSE_DEFERRED : RESPONSE_STOPPED;
    put_into_words(error);
    return refuse(exchange, error);
}

static enum response obey(struct exchange *exchange, struct request *request, struct span line,
                          struct error *error)
{
    struct text *out = exchange->out;
    switch (request->command) {
    case COMMAND_NONE:
        return RESPONSE_NONE;
    case COMMAND_STATS:
        return RESPONSE_STATS;
    case COMMAND_PING:
        text_puts(out, "OK pong\n");
        return RESPONSE_ANSWER;
    case COMMAND_VERSION:
        text_puts(out, "OK new21 " PACKAGE_VERSION " protocol 1\n");
        return RESPONSE_ANSWER;
    case COMMAND_HELP:
        text_puts(out, "BEGIN help\n");
        write_help(out, request->topic);
        text_puts(out, "END\n");
        return RESPONSE_ANSWER;
    case COMMAND_QUIT:
        text_puts(out, "OK bye\n");
        exchange->last = true;
        return RESPONSE_ANSWER;
    default:
        return answer(exchange, request, line, error);
    }
}

/* The price of parsing and pricing a long die. By callgrind, d6+d6+... takes about 2,000
 * instructions a byte. A line of up to SHORT_LINE bytes is then within AT_ONCE. */
static const double SECONDS_PER_BYTE = 5e-7;
enum { SHORT_LINE = 600 };

/* Defers a question before its arguments are read, if the allowance does not cover that work. */
static bool defer_unparsed(struct exchange *exchange, struct span line)
{
    struct price *allowed = &exchange->allowance.price;
    double seconds = (double)line.length * SECONDS_PER_BYTE;
    struct request request;
    if (seconds <= allowed->seconds || !request_skim(&request, line) ||
        !request_is_question(&request))
        return false;
    *allowed = (struct price){seconds, 0};
    exchange->time_limit = fmin(exchange->limits->seconds, request.timeout);
    exchange->last = false;
    return true;
}

enum response respond(struct exchange *exchange, struct span line)
{
    if (line.length > SHORT_LINE && defer_unparsed(exchange, line))
        return RESPONSE_DEFERRED;
    struct request request;
    struct error error;
    bool parsed = request_parse(&request, line, &error);
    exchange->last = request.from_browser;
    enum response response =
        parsed ? obey(exchange, &request, line, &error) : refuse(exchange, &error);
    request_clear(&request);
    return response;
}

bool line_is_blank(struct span line)
{
    struct request request;
    return request_skim(&request, line) && request.command == COMMAND_NONE;
}

void write_error(struct text *out, const struct error *error)
{
    text_printf(out, "ERR %s %s\n", error_name(error->code), error->message);
}

struct error timeout_error(double time_limit)
{
    struct error error;
    error_set(&error, ERROR_TIMEOUT,
              "the work ran past the time limit of %g s and was stopped: ask for less, or again "
              "when the machine is less busy",
              time_limit);
    return error;
}

struct error busy_error(const char *why)
{
    struct error error;
    error_set(&error, ERROR_BUSY, "%s: try again later", why);
    return error;
}
