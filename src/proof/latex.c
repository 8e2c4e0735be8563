/* A derivation for a reader. */
#include "base/integer.h"
#include "proof/dialect.h"
#include "query/format.h"

#include <inttypes.h>

enum {
    LINE_DIGITS = 56, /* that fit a line of an article */
    PAGE_ROWS = 20    /* of fractions that fit its page */
};

/* In the running text, where a long number may break between its digits. */
static void write_breakable(struct text *out, const mpz_t number)
{
    struct text digits = {0};
    write_integer(&digits, number);
    for (size_t i = 0; i < digits.length; i += LINE_DIGITS) {
        text_puts(out, i ? "\\allowbreak\n" : "");
        text_append(out, digits.bytes + i, lesser(LINE_DIGITS, digits.length - i));
    }
    text_clear(&digits);
}

static void write_weights(struct text *out, const struct claim *claim)
{
    const struct distribution *die = claim->die;
    mpz_t weight;
    mpz_init(weight);
    mpz_sub(weight, die->all, die->moving);
    text_puts(out, "$a_0 = ");
    write_breakable(out, weight);
    for (size_t i = 0; i < die->plateau_count; i++) {
        uint64_t first = plateau_start(die, i);
        uint64_t last = die->plateaus[i].last;
        text_printf(out, "$,\n$a_{%" PRIu64 "} = ", first);
        if (last > first)
            text_printf(out, "%sa_{%" PRIu64 "} = ", last > first + 1 ? "\\dots = " : "", last);
        claim_weight(weight, claim, i);
        write_breakable(out, weight);
    }
    text_puts(out, "$,");
    mpz_clear(weight);
}

struct table {
    struct text rows;
    struct work *work;
};

/* Rows come from the start upward, and are read from k downward. */
static void prepend_row(void *context, const struct result *result)
{
    struct table *table = context;
    struct text rows = {0};
    text_printf(&rows, "P(%" PRIu64 ") &= ", result->label);
    write_fraction(&rows, result->num, result->den, true, table->work);
    text_puts(&rows, table->rows.length ? " \\\\\n" : "\n");
    text_append(&rows, table->rows.bytes, table->rows.length);
    text_clear(&table->rows);
    table->rows = rows;
}

static enum outcome write_table(struct text *out, const struct claim *claim,
                                struct inquiry *inquiry)
{
    if (claim->steps == 0 || claim->steps > PAGE_ROWS ||
        distribution_exact_bits(claim->die, claim->steps - 1) * log10(2) > LINE_DIGITS)
        return SOLVED;
    struct question starts = *claim->question;
    starts.has_range = true;
    starts.varying = ARG_START;
    starts.rows = claim->steps;

    struct table table = {.work = inquiry->work};
    inquiry->question = &starts;
    inquiry->deliver = prepend_row;
    inquiry->context = &table;
    enum outcome outcome = solve(inquiry);
    inquiry->question = claim->question;

    text_puts(out, "Working backward gives\n\\begin{align*}\n");
    text_append(out, table.rows.bytes, table.rows.length);
    text_puts(out, "\\end{align*}\n");
    text_clear(&table.rows);
    return outcome;
}

static void write_result(struct text *out, const struct claim *claim, struct work *work)
{
    if (mpz_sizeinbase(claim->den, 10) <= LINE_DIGITS) {
        text_printf(out, "\\[ P(%" PRIu64 ") = ", claim->start);
        write_fraction(out, claim->num, claim->den, true, work);
        text_puts(out, ". \\]");
        return;
    }
    text_printf(out, "$P(%" PRIu64 ") = A / B$, where\n\\begin{flushleft}\n$A = ", claim->start);
    write_breakable(out, claim->num);
    text_puts(out, "$,\n\n$B = ");
    write_breakable(out, claim->den);
    text_puts(out, "$.\n\\end{flushleft}");
}

static enum outcome fill(struct text *out, struct span hole, const struct claim *claim,
                         struct inquiry *inquiry)
{
    static const char *const relations[] = {
        [VERB_PROB] = "\\le", [VERB_BUST] = ">", [VERB_HIT] = "="};
    static const char *const endings[] = {
        [VERB_PROB] = "at or below", [VERB_BUST] = "above", [VERB_HIT] = "at exactly"};
    enum verb verb = claim->question->verb;
    if (span_is(hole, "table"))
        return write_table(out, claim, inquiry);
    if (span_is(hole, "weights"))
        write_weights(out, claim);
    else if (span_is(hole, "result"))
        write_result(out, claim, inquiry->work);
    else if (span_is(hole, "longest"))
        text_append_number(out, claim->die->longest);
    else if (span_is(hole, "wins"))
        text_printf(out, "t %s %" PRIu64, relations[verb], claim->n);
    else
        text_printf(out, "%s $%" PRIu64 "$", endings[verb], claim->n);
    return SOLVED;
}

/* TeX holds a paragraph in memory of a fixed size. */
static double digits(const struct claim *claim)
{
    const struct distribution *die = claim->die;
    double weights = (double)die->plateau_count * (log2_of(die->all) * log10(2) + 20);
    return 2 * distribution_exact_bits(die, claim->steps) * log10(2) + weights;
}

const struct dialect latex_dialect = {"latex", game_tex, digits, 100000, "digits", fill};
