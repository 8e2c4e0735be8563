/* What the options are when none is given. */
#include "startup/options.h"
#include "support/check.h"

static void the_default_budget_fits_the_machine(void **state)
{
    (void)state;
    static const double mebibytes[][3] = {
        /* physical, ceiling, budget */
        {16384, INFINITY, 1024}, {2048, 1280, 1024}, {2048, 1088, 1024}, {2048, 1087, 1023},
        {512, 1280, 320},        {2048, 128, 64},    {2048, 64, 16},
    };
    for (size_t i = 0; i < COUNT_OF(mebibytes); i++)
        assert_int_equal(default_budget(ldexp(mebibytes[i][0], 20), ldexp(mebibytes[i][1], 20)),
                         ldexp(mebibytes[i][2], 20));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_default_budget_fits_the_machine)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
