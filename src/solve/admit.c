/* Holds a price against the limits, and words the refusal. */
#include "solve/solve.h"

static const double MEBIBYTE = 1024 * 1024;

static const char *what_would_work(const struct question *question)
{
    if (question->reference)
        return "leave out method=window";
    if (question->has_range)
        return "ask for a shorter range";
    if (question->form == FORM_FRACTION)
        return "ask for a double or digits= in place of the fraction, or for a smaller game";
    if (question->form == FORM_DIGITS)
        return "ask for fewer digits or a smaller game";
    if (question->verb == VERB_DIST)
        return "ask for MEAN or SD, or for a range of PROB or WITHIN";
    if (question->verb == VERB_WITHIN)
        return "ask about fewer draws, or for MEAN and SD with of=draws";
    return "ask for a smaller game or die";
}

static enum outcome refuse(struct order *order, const char *what, double estimate, double limit,
                           const char *unit)
{
    fault_set(order->fault, FAULT_LIMIT, "%s about %.3g %s, and the limit is %.4g %s: %s", what,
              estimate, unit, limit, unit, what_would_work(order->question));
    return REFUSED;
}

enum outcome admit(struct order *order, struct price price, double reply_bytes)
{
    const struct limits *limits = order->limits;
    if (reply_bytes > limits->reply_bytes)
        return refuse(order, "the reply would be", reply_bytes / MEBIBYTE,
                      limits->reply_bytes / MEBIBYTE, "MiB");
    if (!(price.seconds <= limits->seconds))
        return refuse(order, "the time would be", price.seconds, limits->seconds, "s");
    if (!(price.bytes <= limits->memory_bytes))
        return refuse(order, "the memory would be", price.bytes / MEBIBYTE,
                      limits->memory_bytes / MEBIBYTE, "MiB");
    if (price.seconds <= order->allowance.seconds && price.bytes <= order->allowance.bytes)
        return SOLVED;
    order->allowance = price;
    return DEFERRED;
}
