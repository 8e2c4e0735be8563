/* Every question in every form on small boards with any rules, against dense elimination. */
#include "support/board_trials.h"
#include "support/check.h"

static void agrees_with_the_oracle(void **state)
{
    const char *verb = *state;
    bool races = strcmp(verb, "RACE") == 0; /* the oracle has a state for each pair of totals */
    for (unsigned round = rounds(races ? 500 : 1200); round > 0; round--) {
        int64_t k = random_total(0, races ? 6 : one_in(2) ? 9 : 26);
        struct board_trial trial = random_board_trial(verb, k, true);
        vary_trial(&trial);
        check_board_trial(&trial);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_OF_VERB(agrees_with_the_oracle, "PROB"),
        TEST_OF_VERB(agrees_with_the_oracle, "BUST"),
        TEST_OF_VERB(agrees_with_the_oracle, "HIT"),
        TEST_OF_VERB(agrees_with_the_oracle, "WITHIN"),
        TEST_OF_VERB(agrees_with_the_oracle, "DIST"),
        TEST_OF_VERB(agrees_with_the_oracle, "MEAN"),
        TEST_OF_VERB(agrees_with_the_oracle, "VAR"),
        TEST_OF_VERB(agrees_with_the_oracle, "SD"),
        TEST_OF_VERB(agrees_with_the_oracle, "QUANTILE"),
        TEST_OF_VERB(agrees_with_the_oracle, "MEDIAN"),
        TEST_OF_VERB(agrees_with_the_oracle, "RACE"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
