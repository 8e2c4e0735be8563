/* Numbers as the protocol writes them. */
#ifndef NEW21_NUMBER_FORMAT_H
#define NEW21_NUMBER_FORMAT_H

#include "base/text.h"
#include "base/work.h"
#include "number/big.h"

/* The first of %.15g, %.16g and %.17g that reads back as the number, which is finite. */
void write_double(struct text *out, double number);

void write_integer(struct text *out, const mpz_t number);

/* `scaled` over 10^places, with exactly that many places. */
void write_decimal(struct text *out, const mpz_t scaled, uint64_t places);

/* 3/5 or \frac{3}{5}; a whole number stands alone. */
void write_fraction(struct text *out, const mpz_t num, const mpz_t den, bool latex,
                    struct work *work);

#endif
