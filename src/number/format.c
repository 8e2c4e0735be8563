#include "number/format.h"

#include "number/cost.h"

void write_integer(struct text *out, const mpz_t number)
{
    out->length += strlen(big_decimal(text_reserve(out, mpz_sizeinbase(number, 10) + 2), number));
}

void write_decimal(struct text *out, const mpz_t scaled, uint64_t places)
{
    size_t start = out->length + (mpz_sgn(scaled) < 0);
    write_integer(out, scaled);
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

struct halves {
    mpz_srcptr numbers[2];
    char *places[2];
    struct work *work;
};

static void write_halves(void *context, size_t first, size_t end)
{
    const struct halves *halves = context;
    for (size_t i = first; i < end; i++) {
        halves->places[i][0] = '\0';
        if (!work_stopped(halves->work))
            big_decimal(halves->places[i], halves->numbers[i]);
    }
}

void write_fraction(struct text *out, const mpz_t num, const mpz_t den, bool latex,
                    struct work *work)
{
    enum { GAP = 4 }; /* for a NUL, and then for what stands between the two */
    if (mpz_cmp_ui(den, 1) == 0) {
        write_integer(out, num);
        return;
    }
    text_puts(out, mpz_sgn(num) < 0 ? "-" : "");
    text_puts(out, latex ? "\\frac{" : "");
    mpz_t magnitude;
    num = mpz_roinit_n(magnitude, mpz_limbs_read(num), (mp_size_t)mpz_size(num));
    size_t num_room = mpz_sizeinbase(num, 10) + GAP;
    char *room = text_reserve(out, num_room + mpz_sizeinbase(den, 10) + GAP);
    struct halves halves = {{num, den}, {room, room + num_room}, work};
    work_share(work, 2 * cost_decimal((double)mpz_sizeinbase(den, 2)), 2, write_halves, &halves);

    out->length += strlen(room);
    text_puts(out, latex ? "}{" : "/");
    size_t digits = strlen(halves.places[1]);
    memmove(out->bytes + out->length, halves.places[1], digits);
    out->length += digits;
    text_puts(out, latex ? "}" : "");
}
