#include "number/hex.h"

enum { DIGIT_BITS = 4, LIMB_DIGITS = GMP_NUMB_BITS / DIGIT_BITS };

void write_hex(struct text *out, const mpz_t number)
{
    text_puts(out, mpz_sgn(number) < 0 ? "-0x" : "0x");
    size_t count = mpz_sizeinbase(number, 16);
    char *digits = text_reserve(out, count);
    for (size_t i = 0; i < count; i++) {
        mp_limb_t limb = mpz_getlimbn(number, (mp_size_t)(i / LIMB_DIGITS));
        digits[count - 1 - i] = "0123456789abcdef"[(limb >> i % LIMB_DIGITS * DIGIT_BITS) % 16];
    }
    out->length += count;
}

void write_hex_fraction(struct text *out, const mpz_t num, const mpz_t den)
{
    write_hex(out, num);
    if (mpz_cmp_ui(den, 1) == 0)
        return;
    text_puts(out, "/");
    write_hex(out, den);
}
