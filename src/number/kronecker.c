#include "number/kronecker.h"

#include "base/integer.h"

#include <string.h>

double kronecker_slot(struct shape a, struct shape b)
{
    return ceil((a.bits + b.bits + log2(fmin(a.length, b.length) + 1) + 3) / GMP_NUMB_BITS);
}

/* A negative entry is written in two's complement, and borrows 1 from the next slot. */
void kronecker_pack(mpz_t packed, struct poly poly, size_t stride, size_t slot)
{
    size_t count = divide_up(poly.length, stride) * slot;
    mp_limb_t *limbs = big_zero_limbs(packed, count);
    mp_limb_t borrow = 0;
    for (size_t i = 0; i < poly.length; i += stride) {
        mp_limb_t *entry = limbs + i / stride * slot;
        memcpy(entry, mpz_limbs_read(poly.at[i]), mpz_size(poly.at[i]) * sizeof *entry);
        if (mpz_sgn(poly.at[i]) < 0)
            mpn_neg(entry, entry, (mp_size_t)slot);
        mpn_sub_1(entry, entry, (mp_size_t)slot, borrow);
        borrow = entry[slot - 1] >> (GMP_NUMB_BITS - 1);
    }
    big_finish_limbs(packed, limbs, count, borrow);
}

static bool slot_is_negative(const mpz_t packed, size_t index, size_t slot)
{
    return mpz_getlimbn(packed, (mp_size_t)((index + 1) * slot - 1)) >> (GMP_NUMB_BITS - 1);
}

void kronecker_unpack(mpz_t entry, const mpz_t packed, size_t index, size_t slot)
{
    size_t first = lesser(index * slot, mpz_size(packed));
    mp_size_t size = (mp_size_t)lesser(slot, mpz_size(packed) - first);
    mp_limb_t *limbs = mpz_limbs_write(entry, (mp_size_t)slot);
    if (slot_is_negative(packed, index, slot)) {
        mpn_neg(limbs, mpz_limbs_read(packed) + first, size);
        size = -size;
    } else {
        memcpy(limbs, mpz_limbs_read(packed) + first, (size_t)size * sizeof *limbs);
    }
    mpz_limbs_finish(entry, size);
    if (index > 0 && slot_is_negative(packed, index - 1, slot))
        mpz_add_ui(entry, entry, 1);
    if (mpz_sgn(packed) < 0)
        mpz_neg(entry, entry);
}
