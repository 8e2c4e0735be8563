/* A derivation for a reader. */
#include "base/integer.h"
#include "number/format.h"
#include "proof/dialect.h"

#include <inttypes.h>

enum { LINE_DIGITS = 56 }; /* that fit a line of an article */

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
    distribution_own_weight(weight, die, 0);
    text_puts(out, "$a_0 = ");
    write_breakable(out, weight);
    for (size_t i = 0; i < die->plateau_count; i++) {
        uint64_t first = plateau_start(die, i);
        uint64_t last = die->plateaus[i].last;
        text_printf(out, "$,\n$a_{%" PRIu64 "} = ", first);
        if (last > first)
            text_printf(out, "%sa_{%" PRIu64 "} = ", last > first + 1 ? "\\dots = " : "", last);
        distribution_own_weight(weight, die, die->plateaus[i].last);
        write_breakable(out, weight);
    }
    text_puts(out, "$,");
    mpz_clear(weight);
}

/* As many short fractions as fit a page. */
static bool lists_values(const struct claim *claim)
{
    return claim->steps > 0 && claim->steps <= MOST_VALUES &&
           distribution_exact_bits(claim->die, claim->steps - 1) * log10(2) <= LINE_DIGITS;
}

static void write_value(struct text *out, const struct claim *claim, size_t i, const char *equals)
{
    text_printf(out, "P(%" PRIu64 ") %s ", claim->start + i, equals);
    struct printer printer;
    printer_init(&printer, claim->work);
    write_fraction(out, mpq_numref(claim->values[i]), mpq_denref(claim->values[i]), NULL, true,
                   &printer);
    printer_clear(&printer);
}

static void write_table(struct text *out, const struct claim *claim)
{
    text_puts(out, "Working backward gives\n\\begin{align*}\n");
    for (size_t i = claim->steps; i-- > 0; text_puts(out, i ? " \\\\\n" : "\n"))
        write_value(out, claim, i, "&=");
    text_puts(out, "\\end{align*}\n");
}

static void write_result(struct text *out, const struct claim *claim)
{
    if (mpz_sizeinbase(mpq_denref(claim->values[0]), 10) <= LINE_DIGITS) {
        text_puts(out, "\\[ ");
        write_value(out, claim, 0, "=");
        text_puts(out, ". \\]");
        return;
    }
    text_printf(out, "$P(%" PRIu64 ") = A / B$, where\n\\begin{flushleft}\n$A = ", claim->start);
    write_breakable(out, mpq_numref(claim->values[0]));
    text_puts(out, "$,\n\n$B = ");
    write_breakable(out, mpq_denref(claim->values[0]));
    text_puts(out, "$.\n\\end{flushleft}");
}

static void fill(struct text *out, struct span hole, const struct claim *claim)
{
    if (span_is(hole, "table") && lists_values(claim))
        write_table(out, claim);
    else if (span_is(hole, "weights"))
        write_weights(out, claim);
    else if (span_is(hole, "result"))
        write_result(out, claim);
    else if (span_is(hole, "longest"))
        text_append_number(out, claim->die->longest);
    else if (span_is(hole, "wins"))
        text_printf(out, "t %s %" PRIu64, claim->event->in_latex, claim->n);
    else if (span_is(hole, "ending"))
        text_printf(out, "%s $%" PRIu64 "$", claim->event->in_words, claim->n);
}

/* TeX holds a paragraph in memory of a fixed size. */
static double digits(const struct claim *claim)
{
    const struct distribution *die = claim->die;
    double weights = (double)die->plateau_count * (log2_of(die->all) * log10(2) + 20);
    return 2 * distribution_exact_bits(die, claim->steps) * log10(2) + weights;
}

const struct dialect latex_dialect = {"latex",  chance_chance_tex, digits, 100000,
                                      "digits", lists_values,      fill};
