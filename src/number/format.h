/* Numbers as the protocol writes them. */
#ifndef NEW21_NUMBER_FORMAT_H
#define NEW21_NUMBER_FORMAT_H

#include "number/denominator.h"

/* What the long numbers of one reply share. */
struct printer {
    struct converter converter;
    struct denominators denominators;
};

void printer_init(struct printer *printer, struct work *work);
void printer_clear(struct printer *printer);

/* The first of %.15g, %.16g and %.17g that reads back as the number, which is finite. */
void write_double(struct text *out, double number);

void write_integer(struct text *out, const mpz_t number);

/* `scaled` over 10^places, with exactly that many places. */
void write_decimal(struct text *out, const mpz_t scaled, uint64_t places, struct printer *printer);

/* 3/5 or \frac{3}{5}; a whole number stands alone. `base` is NULL, or a number of which the
 * denominator may be close to a power. */
void write_fraction(struct text *out, const mpz_t num, const mpz_t den, const mpz_t base,
                    bool latex, struct printer *printer);

#endif
