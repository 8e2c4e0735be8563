#include "number/fractions.h"

#include "base/alloc.h"

#include <stdlib.h>

mpq_t *new_fractions(size_t count)
{
    mpq_t *fractions = allocate(count, sizeof *fractions);
    for (size_t i = 0; i < count; i++)
        mpq_init(fractions[i]);
    return fractions;
}

void free_fractions(mpq_t *fractions, size_t count)
{
    for (size_t i = 0; i < count; i++)
        mpq_clear(fractions[i]);
    free(fractions);
}
