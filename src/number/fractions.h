/* Arrays of GMP's rationals. */
#ifndef NEW21_NUMBER_FRACTIONS_H
#define NEW21_NUMBER_FRACTIONS_H

#include <gmp.h>
#include <stddef.h>

/* Of zeros. */
mpq_t *new_fractions(size_t count);
void free_fractions(mpq_t *fractions, size_t count);

#endif
