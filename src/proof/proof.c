#include "proof/proof.h"

#include "base/integer.h"
#include "proof/dialect.h"
#include "query/format.h"
#include "solve/admit.h"

#include <inttypes.h>

enum { FIXED_TEXT_BYTES = 16 * 1024 };

void claim_weight(mpz_t weight, const struct claim *claim, size_t plateau)
{
    mpz_divexact(weight, claim->die->moving, claim->die->total);
    mpz_mul(weight, weight, claim->die->plateaus[plateau].weight);
}

static void write_question(struct text *out, const struct request *request,
                           const struct claim *claim)
{
    text_printf(out, "%s with ", request->verb->name);
    if (claim->question->verb == VERB_HIT)
        text_printf(out, "x = %" PRIu64, claim->k);
    else
        text_printf(out, "n = %" PRIu64 " and k = %" PRIu64, claim->n, claim->k);
    text_printf(out, ", from the total %" PRIu64, claim->start);
}

static bool fill_common(struct text *out, struct span hole, const struct request *request,
                        const struct claim *claim)
{
    if (span_is(hole, "request"))
        write_question(out, request, claim);
    else if (span_is(hole, "k"))
        text_append_number(out, claim->k);
    else if (span_is(hole, "start"))
        text_append_number(out, claim->start);
    else if (span_is(hole, "draws"))
        text_append_number(out, divide_up(claim->steps, claim->die->shortest));
    else if (span_is(hole, "num"))
        write_integer(out, claim->num);
    else if (span_is(hole, "den"))
        write_integer(out, claim->den);
    else
        return false;
    return true;
}

static void keep_fraction(void *context, const struct result *result)
{
    struct claim *claim = context;
    mpz_set(claim->num, result->num);
    mpz_set(claim->den, result->den);
}

/* The checker's limit keeps the game small, so only the die can make the text long. */
static enum outcome admit_claim(const struct claim *claim, const struct dialect *dialect,
                                struct inquiry *inquiry)
{
    double load = dialect->load(claim);
    if (load > dialect->limit) {
        fault_set(inquiry->fault, FAULT_LIMIT,
                  "this proof would take about %.3g %s, and the limit is %g: ask for a smaller "
                  "game or die, or for EXACT without a proof",
                  load, dialect->unit, dialect->limit);
        return REFUSED;
    }
    double weight_bits = log2_of(claim->die->all);
    double weights = 8 * (double)claim->die->plateau_count;
    double bytes = FIXED_TEXT_BYTES + weights * (weight_bits / 3 + 4) +
                   distribution_exact_bits(claim->die, claim->steps);
    return admit(inquiry,
                 price_sum(distribution_price(&claim->question->die),
                           (struct price){weights * cost_decimal(weight_bits), 2 * bytes}),
                 0);
}

static enum outcome write_claim(struct text *out, const struct request *request,
                                struct claim *claim, struct inquiry *inquiry)
{
    static const struct dialect *const dialects[LANGUAGES] = {
        [AS_LATEX] = &latex_dialect, [AS_LEAN] = &lean_dialect, [AS_COQ] = &coq_dialect};
    const struct dialect *dialect = dialects[request->language];
    inquiry->deliver = keep_fraction;
    inquiry->context = claim;
    enum outcome outcome = admit_claim(claim, dialect, inquiry);
    if (outcome == SOLVED)
        outcome = solve(inquiry);

    text_printf(out, "BEGIN %s\n", dialect->kind);
    for (struct span rest = span_of(dialect->text); rest.length > 0 && outcome == SOLVED;) {
        struct span fixed = span_split(&rest, '@');
        struct span hole = span_split(&rest, '@');
        text_append(out, fixed.bytes, fixed.length);
        if (hole.length > 0 && !fill_common(out, hole, request, claim))
            outcome = dialect->fill(out, hole, claim, inquiry);
    }
    text_puts(out, "END\n");
    return outcome;
}

enum outcome write_proof(struct text *out, const struct request *request, struct inquiry *inquiry)
{
    const struct question *question = &request->question;
    enum outcome outcome = admit(inquiry, distribution_price(&question->die), 0);
    if (outcome != SOLVED)
        return outcome;

    struct distribution die;
    distribution_init(&die, &question->die, false, inquiry->work);
    const uint64_t *of = question->first.of;
    struct claim claim = {
        .question = question,
        .die = &die,
        .k = of[question->verb == VERB_HIT ? ARG_X : ARG_K],
        .n = of[question->verb == VERB_HIT ? ARG_X : ARG_N],
        .start = of[ARG_START],
    };
    claim.steps = excess(claim.k, claim.start);
    mpz_inits(claim.num, claim.den, NULL);
    outcome = work_stopped(inquiry->work) ? STOPPED : write_claim(out, request, &claim, inquiry);
    mpz_clears(claim.num, claim.den, NULL);
    distribution_clear(&die);
    return outcome;
}
