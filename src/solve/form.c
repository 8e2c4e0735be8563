#include "solve/form.h"

#include "engine/engine.h"

/* The bits in the digits that are asked for, if any are. */
static uint64_t digit_bits(const struct form *form)
{
    return (uint64_t)ceil((double)form->digits * log2(10));
}

/* Significant digits have no fixed last place. They get that of a value as small as any double. */
static uint64_t last_place(const struct form *form)
{
    enum { DOUBLE_PLACES = 1074 };
    return digit_bits(form) + (form->kind == FORM_DIGITS ? 0 : DOUBLE_PLACES);
}

bool is_sharp(const struct value *value, const struct form *form, uint64_t spare_bits)
{
    uint64_t bits = form->kind == FORM_SIGNIFICANT ? digit_bits(form) : DBL_MANT_DIG;
    return mpz_sgn(value->radius) == 0 ||
           mpz_sizeinbase(value->num, 2) > mpz_sizeinbase(value->radius, 2) + bits + spare_bits;
}

uint64_t first_precision(const struct form *form, const struct task *task)
{
    enum { LUCKY_BITS = 40 }; /* This many bits past the last place decide nearly every row. */
    if (form->kind == FORM_DIGITS)
        return last_place(form) + LUCKY_BITS;
    if (!task->engine->precision_for)
        return final_precision(form);
    return lesser(task->engine->precision_for(task, greater(digit_bits(form), DBL_MANT_DIG)),
                  final_precision(form));
}

/* A square root near 0 has half the places of its square. */
uint64_t final_precision(const struct form *form)
{
    return (last_place(form) + TIE_BITS) * (form->root ? 2 : 1);
}

uint64_t next_precision(uint64_t precision, uint64_t final, bool tied)
{
    return tied ? 2 * precision : lesser(4 * precision, precision < final ? final : UINT64_MAX);
}

static double digits_of(double number)
{
    return floor(log10(fmax(number, 1))) + 1;
}

double reply_bytes(const struct table *table, const struct form *form)
{
    enum { DOUBLE_BYTES = 21, FRACTION_MARKS = 6, EXPONENT_BYTES = 8 };
    const struct outline *outline = &table->outline;
    double whole = digits_of(outline->largest);
    const double long_rows[] = {
        [FORM_DOUBLE] = DOUBLE_BYTES,
        [FORM_FRACTION] = whole + 2 * outline->mean_bits * log10(2) + FRACTION_MARKS,
        [FORM_DIGITS] = (double)form->digits + 2,
        [FORM_SIGNIFICANT] = (double)form->digits + EXPONENT_BYTES,
        [FORM_RESIDUE] = digits_of((double)form->modulus),
    };
    double each_long = long_rows[form->kind];
    double each_short = form->digits > 0 ? each_long : fmin(whole, each_long);
    double label = question_is_table(table->task.question) ? digits_of(outline->last_label) + 1 : 0;
    return outline->rows * (label + each_short + 1) + outline->long_rows * (each_long - each_short);
}

/* The protocol promises to decide a tie exactly if the fraction has up to 10^5 bits in lowest
 * terms. We know only the size of the shortest row before it is reduced, so the limits here are
 * higher, and higher still where more may cancel. */
bool is_small_fraction(const struct table *table)
{
    const struct outline *outline = &table->outline;
    double bits = table->task.question->has_range ? 2 * outline->mean_bits - outline->most_bits
                                                  : outline->most_bits;
    return bits <= (outline->cancels_little ? 1 << 18 : 1 << 20);
}

/* Seconds to bring a long row of this size into its form. */
static double conversion_cost(const struct table *table, const struct form *form, double bits,
                              double places)
{
    enum {
        FRACTION_PASSES = 10,
        WEIGHTED_DIVISIONS = 8,
        SHORT_ROW_DIVISIONS = 4,
        SHIFT_CALLS = 12
    };
    const struct outline *outline = &table->outline;
    if (form->kind == FORM_FRACTION) {
        /* Large powers cancel where weights share a prime with their total, and in the short rows
         * of a table. */
        double divisions = !outline->cancels_little                        ? WEIGHTED_DIVISIONS
                           : outline->mean_bits < outline->most_bits * 0.9 ? SHORT_ROW_DIVISIONS
                                                                           : 0;
        return 2 * cost_decimal(outline->mean_bits) + FRACTION_PASSES * cost_linear(bits) +
               divisions * cost_divide(bits / 2, bits / 2);
    }
    /* Each end of the interval is scaled and divided, and may have its root taken. */
    double scaled = form->root ? 2 * places : places;
    double end = cost_divide(scaled + GMP_NUMB_BITS, bits);
    if (form->kind == FORM_SIGNIFICANT) /* Each end needs a power of ten of its own. */
        end += cost_power(bits + scaled) + cost_power(places) + SHIFT_CALLS * cost_fresh(bits);
    return 2 * (places == 0
                    ? end
                    : end + cost_multiply(bits, scaled) + cost_divide(scaled - places, places));
}

struct price finishing_price(const struct table *table, const struct form *form)
{
    enum { ROW_CALLS = 12 };
    double bits = arith_bits(&table->task.arith, table->outline.most_bits) + SPARE_BITS;
    double places = (double)digit_bits(form);
    double written = form->kind == FORM_FRACTION ? bits : places;
    double each_row = ROW_CALLS * cost_fresh(0) + (places > 0 ? cost_decimal(places) : 0);
    return (struct price){
        table->outline.rows * each_row +
            table->outline.long_rows * conversion_cost(table, form, bits, places),
        2 * reply_bytes(table, form) + 2 * bytes_to_multiply(2 * written + bits),
    };
}
