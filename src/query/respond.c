#include "query/respond.h"

#include "proof/proof.h"
#include "query/format.h"
#include "query/lines.h"
#include "query/request.h"
#include "query/words.h"
#include "solve/admit.h"

#include <config.h>

struct writer {
    const struct request *request;
    struct text *out;
    struct work *work;
};

static void write_result(void *context, const struct result *result)
{
    const struct writer *writer = context;
    const struct question *question = &writer->request->question;
    struct text *out = writer->out;
    if (request_is_table(writer->request)) {
        text_append_number(out, result->label);
        text_puts(out, " ");
    }
    switch (question->form) {
    case FORM_DOUBLE:
        write_double(out, result->real);
        break;
    case FORM_FRACTION:
        write_fraction(out, result->num, result->den, writer->request->language == AS_LATEX,
                       writer->work);
        break;
    case FORM_DIGITS:
        write_decimal(out, result->num, question->digits);
        break;
    case FORM_RESIDUE:
        text_append_number(out, result->residue);
        break;
    }
    if (result->action != ACTION_NONE)
        text_puts(out, result->action == ACTION_DRAW ? " draw" : " stop");
    text_puts(out, "\n");
}

static enum outcome write_answer(struct text *out, const struct request *request,
                                 struct inquiry *inquiry)
{
    const struct question *question = &request->question;
    struct writer writer = {request, out, inquiry->work};
    inquiry->deliver = write_result;
    inquiry->context = &writer;
    if (!request_is_table(request)) {
        text_puts(out, "OK ");
        return solve(inquiry);
    }
    text_printf(out, "BEGIN %s %s%s\n",
                question->has_range ? argument_names[question->varying]
                                    : subject_names[question->subject],
                request->verb->column,
                question->verb == VERB_BEAT && question->varying == ARG_START ? " action" : "");
    enum outcome outcome = solve(inquiry);
    text_puts(out, "END\n");
    return outcome;
}

static enum response refuse(struct exchange *exchange, const struct fault *fault)
{
    write_fault(exchange->out, fault);
    exchange->code = fault->code;
    return RESPONSE_FAULT;
}

static enum response answer(struct exchange *exchange, const struct request *request)
{
    struct text *out = exchange->out;
    size_t start = out->length;
    struct fault fault;
    struct limits limits = *exchange->limits;
    exchange->time_limit = limits.seconds = fmin(limits.seconds, request->timeout);
    struct inquiry inquiry = {
        .question = &request->question,
        .limits = &limits,
        .allowance = &exchange->allowance,
        .work = exchange->work,
        .fault = &fault,
    };
    enum outcome outcome = request->command == COMMAND_PROOF ? write_proof(out, request, &inquiry)
                                                             : write_answer(out, request, &inquiry);
    /* The reply's size was an estimate until now. */
    if (outcome == SOLVED)
        outcome = admit(&inquiry, (struct price){0, 0}, (double)(out->length - start));
    if (outcome == SOLVED)
        return RESPONSE_ANSWER;

    out->length = start;
    if (outcome == REFUSED)
        return refuse(exchange, &fault);
    return outcome == DEFERRED ? RESPONSE_DEFERRED : RESPONSE_STOPPED;
}

static enum response obey(struct exchange *exchange, const struct request *request)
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
        write_help(out, request->verb);
        text_puts(out, "END\n");
        return RESPONSE_ANSWER;
    case COMMAND_QUIT:
        text_puts(out, "OK bye\n");
        exchange->last = true;
        return RESPONSE_ANSWER;
    default:
        return answer(exchange, request);
    }
}

enum response respond(struct exchange *exchange, struct span line)
{
    struct request request;
    struct fault fault;
    bool parsed = request_parse(&request, line, &fault);
    exchange->last = request.from_browser;
    enum response response = parsed ? obey(exchange, &request) : refuse(exchange, &fault);
    request_clear(&request);
    return response;
}

bool line_is_blank(struct span line)
{
    struct words words;
    struct fault fault;
    return line.length <= MAX_LINE && words_split(&words, line, &fault) && words.count == 0;
}

void write_fault(struct text *out, const struct fault *fault)
{
    text_printf(out, "ERR %s %s\n", fault_name(fault->code), fault->message);
}

struct fault timeout_fault(double time_limit)
{
    struct fault fault;
    fault_set(&fault, FAULT_TIMEOUT,
              "the work ran past the time limit of %g s and was stopped: ask for less, or again "
              "when the machine is less busy",
              time_limit);
    return fault;
}

struct fault busy_fault(const char *why)
{
    struct fault fault;
    fault_set(&fault, FAULT_BUSY, "%s: try again later", why);
    return fault;
}
