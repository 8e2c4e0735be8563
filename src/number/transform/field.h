/* The fields in which transforms work, and the path that works in them. */
#ifndef NEW21_NUMBER_TRANSFORM_FIELD_H
#define NEW21_NUMBER_TRANSFORM_FIELD_H

#include "number/transform/path.h"

/* The three largest primes below 2^50 that are 1 modulo 2^32. */
#define PRIME_0 UINT64_C(0x3fff300000001)
#define PRIME_1 UINT64_C(0x3ffed00000001)
#define PRIME_2 UINT64_C(0x3ffeb00000001)

/* The fastest first, and then NULL. */
extern const struct path *const all_paths[];

/* The fastest that this processor runs, unless a test or a benchmark has called use_path(), which
 * it may do while no other thread computes. */
const struct path *current_path(void);
void use_path(const struct path *path);

/* Those of the three primes, ready for a transform of this size. */
const struct field *standard_fields(size_t size);

/* Whether a modulus has the roots of unity for a transform of this size, and so can be a field. */
bool has_roots(uint64_t modulus, size_t size);
void field_init(struct field *field, uint64_t modulus, size_t size);

/* One without roots, for from_digits(). The modulus is odd, and has up to PRIME_BITS. */
void field_for_digits(struct field *field, uint64_t modulus, const uint64_t *places, size_t count);

void field_clear(struct field *field);

#endif
