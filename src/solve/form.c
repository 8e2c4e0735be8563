#include "solve/form.h"

enum { DOUBLE_PLACES = 1074 }; /* the last place of the smallest double */

static uint64_t last_place(const struct question *question)
{
    return question->form == FORM_DIGITS ? (uint64_t)ceil((double)question->digits * log2(10))
                                         : DOUBLE_PLACES;
}

/* A root near 0 has half the places of its square. */
uint64_t final_precision(const struct question *question)
{
    return (last_place(question) + TIE_BITS) * (question->verb == VERB_SD ? 2 : 1);
}

/* Enough for all but about one in a million values that are no smaller than 1 / S^2. The draws'
 * far tails are smaller than any double. */
uint64_t first_precision(const struct task *task)
{
    const struct question *question = task->question;
    if (question->form == FORM_DIGITS)
        return last_place(question) + 40;
    if (question->verb == VERB_DIST ? question->subject == OF_DRAWS
                                    : question->verb == VERB_WITHIN && question->has_range)
        return final_precision(question);
    return lesser(80 + 2 * (uint64_t)task->die->total_bits, final_precision(question));
}

double reply_bytes(const struct question *question, const struct quote *quote)
{
    double label = question->has_range || question->verb == VERB_DIST ? 8 : 0;
    if (label > 0 && question->first.of[question->has_range ? question->varying : ARG_K] > 1000000)
        label = 20;
    if (question->form == FORM_FRACTION)
        return quote->rows * (label + 8) +
               quote->long_rows * (2 * quote->mean_bits * log10(2) + 32);
    return quote->rows *
           (label + (question->form == FORM_DIGITS ? (double)question->digits + 4 : 22));
}

struct price finishing_price(const struct task *task, const struct quote *quote)
{
    const struct question *question = task->question;
    double bits = arith_bits(&task->arith, quote->most_bits) + 128;
    double written = 0;
    double each = 0;
    if (question->form == FORM_FRACTION) {
        /* Large powers cancel in the short rows of a table, and where weights share S's primes. */
        double cancelling = !distribution_is_plain(task->die)           ? 8
                            : quote->mean_bits < quote->most_bits * 0.9 ? 4
                                                                        : 0;
        written = bits;
        each = 2 * cost_decimal(quote->mean_bits) + 10 * cost_linear(bits) +
               cancelling * cost_divide(bits / 2, bits / 2);
    } else if (question->form == FORM_DIGITS) {
        written = (double)last_place(question);
        double scaled = question->verb == VERB_SD ? 2 * written : written;
        each = 2 * (cost_multiply(bits, scaled) + cost_divide(scaled + 64, bits) +
                    cost_divide(scaled - written, written));
    } else {
        each = 2 * cost_divide(64, bits);
    }
    double each_row =
        12 * cost_fresh(0) + (question->form == FORM_DIGITS ? cost_decimal(written) : 0);
    return (struct price){
        quote->rows * each_row + quote->long_rows * each,
        2 * reply_bytes(question, quote) + 2 * bytes_to_multiply(2 * written + bits),
    };
}
