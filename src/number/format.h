/* Numbers as the protocol writes them. */
#ifndef NEW21_NUMBER_FORMAT_H
#define NEW21_NUMBER_FORMAT_H

#include "number/denominator.h"

/* The powers, in decimal, that the long numbers of one reply share. */
struct printer {
    struct converter converter;
    struct denominators denominators;
};

void printer_init(struct printer *printer, struct work *work);
void printer_clear(struct printer *printer);

/* Writes a finite double in the first of the formats %.15g, %.16g and %.17g that reads back as the
 * same double. */
void write_double(struct text *out, double number);

void write_integer(struct text *out, const mpz_t number);

/* Writes scaled / 10^places, with exactly that many digits after the point. */
void write_decimal(struct text *out, const mpz_t scaled, uint64_t places, struct printer *printer);

/* Writes 3/5, or \frac{3}{5} with `latex`. A whole number has no denominator. If the denominator
 * may be close to a power of some number, passing that as `base` saves time. Otherwise `base` is
 * NULL. */
void write_fraction(struct text *out, const mpz_t num, const mpz_t den, const mpz_t base,
                    bool latex, struct printer *printer);

/* These write 0x3, and 0x3/0x5 or -0x3/0x5. Base 16 takes no arithmetic to write or to read. A
 * whole number has no denominator. */
void write_hex(struct text *out, const mpz_t number);
void write_hex_fraction(struct text *out, const mpz_t num, const mpz_t den);

#endif
