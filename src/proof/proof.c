#include "proof/proof.h"

#include "base/integer.h"
#include "number/format.h"
#include "proof/dialect.h"

#include <inttypes.h>

enum { FIXED_TEXT_BYTES = 16 * 1024 };

static void write_question(struct text *out, const char *verb, const struct claim *claim)
{
    text_printf(out, "%s with ", verb);
    if (claim->event->bound == claim->event->threshold)
        text_printf(out, "x = %" PRIu64, claim->k);
    else
        text_printf(out, "n = %" PRIu64 " and k = %" PRIu64, claim->n, claim->k);
    text_printf(out, ", from the total %" PRIu64, claim->start);
}

static void write_claim(struct text *out, const char *verb, const struct claim *claim,
                        const struct dialect *dialect)
{
    text_printf(out, "BEGIN %s\n", dialect->kind);
    for (struct span rest = span_of(dialect->text); rest.length > 0;) {
        struct span fixed = span_split(&rest, '@');
        struct span hole = span_split(&rest, '@');
        text_append(out, fixed.bytes, fixed.length);
        if (span_is(hole, "request"))
            write_question(out, verb, claim);
        else if (span_is(hole, "k"))
            text_append_number(out, claim->k);
        else if (span_is(hole, "start"))
            text_append_number(out, claim->start);
        else if (span_is(hole, "draws"))
            text_append_number(out, divide_up(claim->steps, claim->die->shortest));
        else if (span_is(hole, "num"))
            write_integer(out, mpq_numref(claim->values[0]));
        else if (span_is(hole, "den"))
            write_integer(out, mpq_denref(claim->values[0]));
        else if (hole.length > 0)
            dialect->fill(out, hole, claim);
    }
    text_puts(out, "END\n");
}

static size_t keep_value(void *context, const struct result *result)
{
    struct claim *claim = context;
    mpq_ptr value = claim->values[(uint64_t)result->label - claim->start];
    mpq_set_num(value, result->num);
    mpq_set_den(value, result->den);
    return 0;
}

/* The checker's limit keeps the game small, so only the die can make the text long. */
static struct price text_price(const struct claim *claim)
{
    enum { COPIES = 8 }; /* of a plateau's weight, at most */
    double weight_bits = log2_of(claim->die->all);
    double weights = COPIES * (double)claim->die->plateau_count;
    double bytes = FIXED_TEXT_BYTES + weights * (weight_bits * log10(2) + sizeof " ++") +
                   distribution_exact_bits(claim->die, claim->steps);
    return (struct price){weights * cost_decimal(weight_bits), 2 * bytes};
}

static bool solve_claim(struct claim *claim, const struct dialect *dialect, struct inquiry *inquiry)
{
    const struct question *question = inquiry->question;
    struct question starts = *question;
    starts.has_range = true;
    starts.varying = ARG_START;
    starts.rows = dialect->lists_values && dialect->lists_values(claim) ? claim->steps : 1;
    inquiry->question = &starts;
    inquiry->deliver = keep_value;
    inquiry->context = claim;
    bool solved = admit(inquiry, price_sum(distribution_price(question), text_price(claim)), 0) &&
                  solve_with_die(inquiry, claim->die);
    inquiry->question = question;
    inquiry->setback.remedy = NO_REMEDY; /* the solver's are for other questions than this */
    return solved;
}

bool write_proof(struct text *out, struct proof *proof, struct inquiry *inquiry)
{
    static const struct dialect *const dialects[LANGUAGES] = {
        [AS_LATEX] = &latex_dialect, [AS_LEAN] = &lean_dialect, [AS_COQ] = &coq_dialect};
    const struct dialect *dialect = dialects[proof->language];
    struct distribution die;
    if (!work_out_die(inquiry, &die, false))
        return false;
    const uint64_t *of = inquiry->question->first.of;
    uint64_t k = of[proof->event->threshold];
    struct claim claim = {proof->event,
                          &die,
                          k,
                          of[proof->event->bound],
                          of[ARG_START],
                          excess(k, of[ARG_START]),
                          .work = inquiry->work};
    for (size_t i = 0; i < MOST_VALUES; i++)
        mpq_init(claim.values[i]);

    proof->load = dialect->load(&claim);
    proof->limit = dialect->limit;
    proof->unit = proof->load > proof->limit ? dialect->unit : NULL;
    size_t start = out->length;
    bool solved = !proof->unit && solve_claim(&claim, dialect, inquiry);
    if (solved)
        write_claim(out, proof->verb, &claim, dialect);
    for (size_t i = 0; i < MOST_VALUES; i++)
        mpq_clear(claim.values[i]);
    distribution_clear(&die);
    if (solved && work_stopped(inquiry->work)) {
        inquiry->setback.cause = STOPPED;
        return false;
    }
    return solved && admit(inquiry, (struct price){0, 0}, (double)(out->length - start));
}
