#include "number/format.h"

#include "number/cost.h"

#include <stdlib.h>

void printer_init(struct printer *printer, struct work *work)
{
    printer->converter = (struct converter){.work = work};
    denominators_init(&printer->denominators);
}

void printer_clear(struct printer *printer)
{
    converter_clear(&printer->converter);
    denominators_clear(&printer->denominators);
}

/* Writes the magnitude alone. */
static void write_by_gmp(struct text *out, const mpz_t number, int base)
{
    mpz_t magnitude;
    mpz_roinit_n(magnitude, mpz_limbs_read(number), (mp_size_t)mpz_size(number));
    char *digits = text_reserve(out, mpz_sizeinbase(number, base) + 1);
    out->length += strlen(mpz_get_str(digits, base, magnitude));
}

static void write_magnitude(struct text *out, const mpz_t number, struct converter *converter)
{
    size_t limbs = mpz_size(number);
    if (limbs <= 1) {
        text_append_number(out, mpz_getlimbn(number, 0));
    } else if (conversion_pays((double)limbs)) {
        struct decimal digits = decimal_of(number, converter);
        decimal_write(out, digits, converter->work);
        free(digits.limbs);
    } else {
        write_by_gmp(out, number, 10);
    }
}

static void write_sign(struct text *out, const mpz_t number)
{
    text_puts(out, mpz_sgn(number) < 0 ? "-" : "");
}

void write_integer(struct text *out, const mpz_t number)
{
    struct converter converter = {.work = NULL};
    write_sign(out, number);
    write_magnitude(out, number, &converter);
    converter_clear(&converter);
}

void write_decimal(struct text *out, const mpz_t scaled, uint64_t places, struct printer *printer)
{
    write_sign(out, scaled);
    size_t start = out->length;
    write_magnitude(out, scaled, &printer->converter);
    if (places == 0)
        return;
    size_t digits = out->length - start;
    size_t zeros = digits > places ? 0 : places + 1 - digits;
    text_reserve(out, zeros + 1);
    char *number = out->bytes + start;
    memmove(number + zeros, number, digits);
    memset(number, '0', zeros);

    char *point = number + zeros + digits - places;
    memmove(point + 1, point, places);
    *point = '.';
    out->length += zeros + 1;
}

void write_hex(struct text *out, const mpz_t number)
{
    write_sign(out, number);
    text_puts(out, "0x");
    write_by_gmp(out, number, 16);
}

void write_hex_fraction(struct text *out, const mpz_t num, const mpz_t den)
{
    write_hex(out, num);
    if (mpz_cmp_ui(den, 1) == 0)
        return;
    text_puts(out, "/");
    write_hex(out, den);
}

/* The two halves of a fraction, which may run side by side: one writes the numerator, and the other
 * builds the denominator's digits. */
struct halves {
    struct text *out;
    mpz_srcptr num, den, base;
    struct printer *printer;
    struct decimal built;
};

static void write_halves(void *context, size_t first, size_t end)
{
    enum { CONVERTED_LIMBS = 32 }; /* up to this length, converting is as fast as building */
    struct halves *halves = context;
    struct printer *printer = halves->printer;
    if (first == 0)
        write_magnitude(halves->out, halves->num, &printer->converter);
    if (end == 2 && halves->base && mpz_size(halves->den) > CONVERTED_LIMBS)
        halves->built = decimal_of_power(halves->den, halves->base, &printer->denominators,
                                         printer->converter.work);
}

void write_fraction(struct text *out, const mpz_t num, const mpz_t den, const mpz_t base,
                    bool latex, struct printer *printer)
{
    write_sign(out, num);
    if (mpz_cmp_ui(den, 1) == 0) {
        write_magnitude(out, num, &printer->converter);
        return;
    }
    text_puts(out, latex ? "\\frac{" : "");
    struct work *work = printer->converter.work;
    struct halves halves = {out, num, den, base, printer, {NULL, 0}};
    work_share(work, cost_decimal((double)mpz_sizeinbase(den, 2)) / 2, 2, write_halves, &halves);
    text_puts(out, latex ? "}{" : "/");
    if (halves.built.limbs)
        decimal_write(out, halves.built, work);
    else
        write_magnitude(out, den, &printer->converter);
    free(halves.built.limbs);
    text_puts(out, latex ? "}" : "");
}
