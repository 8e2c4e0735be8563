#include "solve/admit.h"

#include "base/integer.h"

#include <inttypes.h>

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

static enum outcome refuse(struct inquiry *inquiry, const char *what, double estimate, double limit,
                           const char *unit)
{
    fault_set(inquiry->fault, FAULT_LIMIT, "%s about %.3g %s, and the limit is %.4g %s: %s", what,
              estimate, unit, limit, unit, what_would_work(inquiry->question));
    return REFUSED;
}

enum outcome admit(struct inquiry *inquiry, struct price price, double reply_bytes)
{
    const struct limits *limits = inquiry->limits;
    if (reply_bytes > limits->reply_bytes)
        return refuse(inquiry, "the reply would be", reply_bytes / MEBIBYTE,
                      limits->reply_bytes / MEBIBYTE, "MiB");
    if (!(price.seconds <= limits->seconds))
        return refuse(inquiry, "the time would be", price.seconds, limits->seconds, "s");
    if (!(price.bytes <= limits->memory_bytes))
        return refuse(inquiry, "the memory would be", price.bytes / MEBIBYTE,
                      limits->memory_bytes / MEBIBYTE, "MiB");
    /* An inquiry that is placed again repeats its earlier stages, so its price covers those. */
    price = inquiry->peak = (struct price){fmax(price.seconds, inquiry->peak.seconds),
                                           fmax(price.bytes, inquiry->peak.bytes)};
    struct allowance *allowance = inquiry->allowance;
    if (price.seconds <= allowance->price.seconds && price.bytes <= allowance->price.bytes)
        return SOLVED;
    /* The margin is for a few rows that may turn out to need solving apart. */
    allowance->price =
        (struct price){price.seconds, fmin(1.1 * price.bytes + 65536, limits->memory_bytes)};
    return allowance->confirm && allowance->confirm(allowance) ? SOLVED : DEFERRED;
}

bool check_against_die(const struct question *question, const struct distribution *die,
                       struct fault *fault)
{
    if (question->endless && die->stride > 1 && question->subject != OF_LAST)
        return FAIL(fault, FAULT_RANGE,
                    "there is no limit, because the faces have the common factor %" PRIu64
                    ": give a number in place of inf; only of=last has a limit here",
                    die->stride);
    if (question->verb == VERB_DIST && question->subject == OF_DRAWS && distribution_can_stay(die))
        return FAIL(fault, FAULT_RANGE,
                    "with a face 0 the draws have no largest number, so no table: use WITHIN with "
                    "a range, as in WITHIN 1..20 10 d{0,1}");
    if (question->form != FORM_RESIDUE)
        return true;
    uint64_t shared = greater(mpz_gcd_ui(NULL, die->all, question->modulus),
                              mpz_gcd_ui(NULL, die->moving, question->modulus));
    if (shared > 1)
        return FAIL(fault, FAULT_RANGE,
                    "the modulus shares the factor %" PRIu64 " with a total of the die's weights, "
                    "which then has no inverse: use another, such as mod=998244353",
                    shared);
    return true;
}
