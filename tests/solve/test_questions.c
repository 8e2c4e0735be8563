/* Every question in every form, against the oracles, as whole replies. */
#include "base/integer.h"
#include "query/slots.h"
#include "support/check.h"
#include "support/forms.h"
#include "support/questions.h"

#include <inttypes.h>

struct trial {
    struct naive_die die;
    struct test_question question; /* but for its die */
    bool latex;
};

/* Whether the modulus is coprime to the weight of all faces, and to that of those that move. */
static bool modulus_suits(const struct naive_die *die, uint64_t modulus)
{
    mpz_t all, moving;
    mpz_init_set_ui(all, 1);
    mpz_init(moving);
    for (size_t face = 0; face < die->faces.length; face++)
        mpz_lcm(all, all, mpq_denref(die->faces.at[face]));
    mpz_divexact(moving, all, mpq_denref(die->faces.at[0]));
    mpz_mul(moving, moving, mpq_numref(die->faces.at[0]));
    mpz_sub(moving, all, moving);
    bool suits = mpz_gcd_ui(NULL, all, modulus) == 1 && mpz_gcd_ui(NULL, moving, modulus) == 1;
    mpz_clears(all, moving, NULL);
    return suits;
}

static void expect_law(struct text *out, const struct trial *trial)
{
    const struct test_question *question = &trial->question;
    unsigned k = (unsigned)question->first.of[ARG_K];
    unsigned start = (unsigned)question->first.of[ARG_START];
    struct list law = question->subject == OF_DRAWS && question->has_upto
                          ? naive_draws(&trial->die, k, start, (size_t)question->upto)
                          : naive_law(&trial->die, k, start, question->subject);
    text_printf(out, "BEGIN %s probability\n", subject_names[question->subject]);
    for (size_t i = 0; i < law.length; i++) {
        if (mpq_sgn(law.at[i]) == 0 || (question->has_upto && (int64_t)i > question->upto))
            continue;
        text_printf(out, "%zu ", i);
        expected_value(out, law.at[i], question, trial->latex);
        text_puts(out, "\n");
    }
    text_puts(out, "END\n");
    list_free(law);
}

static void expect_rows(struct text *out, const struct trial *trial)
{
    const struct test_question *question = &trial->question;
    bool advises =
        verb_of(question) == VERB_BEAT && question->has_range && question->varying == ARG_START;
    if (question->has_range)
        text_printf(out, "BEGIN %s %s%s\n", slot_name(question->varying),
                    verb_table[verb_of(question)].column, advises ? " action" : "");
    mpq_t value;
    mpq_init(value);
    for (uint64_t row = 0; row < question->rows; row++) {
        struct point point = row_of(question, row);
        enum action action =
            naive_value(value, &trial->die, verb_of(question), point, question->subject);
        if (question->has_range)
            text_printf(out, "%" PRIu64 " ", point.of[question->varying]);
        else
            text_puts(out, "OK ");
        expected_value(out, value, question, trial->latex);
        text_puts(out, !advises ? "\n" : action == ACTION_DRAW ? " draw\n" : " stop\n");
    }
    text_puts(out, question->has_range ? "END\n" : "");
    mpq_clear(value);
}

static const char *ask_trial(const struct trial *trial)
{
    return ask("%s%s", request_for(&trial->question, &trial->die), trial->latex ? " as=latex" : "");
}

static void check_trial(const struct trial *trial)
{
    const struct test_question *question = &trial->question;
    const char *reply = ask_trial(trial);
    if (has_no_last_draw(question)) {
        expect_error(reply, "range", "no last draw");
    } else if (question->form == FORM_RESIDUE && !modulus_suits(&trial->die, question->modulus)) {
        expect_error(reply, "range", "shares the factor");
    } else if (verb_of(question) == VERB_DIST && question->subject == OF_DRAWS &&
               mpq_sgn(trial->die.faces.at[0]) && !question->has_upto &&
               question->first.of[ARG_START] < question->first.of[ARG_K]) {
        expect_error(reply, "range", "WITHIN");
    } else {
        struct text expected = {0};
        (verb_of(question) == VERB_DIST ? expect_law : expect_rows)(&expected, trial);
        text_append(&expected, "", 1);
        expect_reply(reply, expected.bytes);
        text_clear(&expected);
    }
}

static void agrees_with_the_oracle(void **state)
{
    enum verb verb = verb_called(*state);
    for (unsigned round = rounds(500); round > 0; round--) {
        struct trial trial = {.die = random_die()};
        bool slow = verb == VERB_WITHIN || verb == VERB_DIST || round % 8 != 0;
        trial.question = random_question(verb, &trial.die, slow ? 40 : 300);
        trial.question.has_upto = verb == VERB_DIST && random_between(0, 1);
        trial.question.upto = (int64_t)random_between(0, trial.question.first.of[ARG_K] + 6);
        trial.latex = trial.question.form == FORM_FRACTION && random_between(0, 3) == 0;
        check_trial(&trial);
        list_free(trial.die.faces);
    }
}

/* Every start of every small duel, since ties are where advice goes wrong. */
static void advice_agrees_with_the_oracle(void **state)
{
    (void)state;
    for (unsigned round = rounds(150); round > 0; round--) {
        uint64_t n = random_between(0, 36);
        struct trial trial = {
            .die = random_die(),
            .question = {.verb = VERB_BEAT, .rows = n + 2, .has_range = true, .varying = ARG_START},
        };
        trial.question.first = (struct point){{[ARG_N] = n, [ARG_K] = random_between(0, n + 1)}};
        check_trial(&trial);
        list_free(trial.die.faces);
    }
}

static void check_small_game(const struct naive_die *die, unsigned k)
{
    unsigned faces = (unsigned)die->faces.length - 1;
    struct list law = final_by_enumeration(die, k);
    mpq_t enumerated, other;
    mpq_inits(enumerated, other, NULL);
    for (unsigned n = 0; n <= k + faces + 1; n++) {
        if (n < law.length)
            mpq_add(enumerated, enumerated, law.at[n]);
        naive_backward(other, die, n, k, 0);
        assert_true(mpq_equal(other, enumerated));
        naive_value(other, die, VERB_PROB, (struct point){{[ARG_N] = n, [ARG_K] = k}}, OF_TOTAL);
        assert_true(mpq_equal(other, enumerated));
        read_fraction(other, ask("EXACT %u %u %u", n, k, faces));
        assert_true(mpq_equal(other, enumerated));
        read_fraction(other, ask("EXACT %u %u %u method=window", n, k, faces));
        assert_true(mpq_equal(other, enumerated));

        struct trial trial = {
            *die, {.verb = VERB_PROB, .rows = 1, .first.of = {[ARG_N] = n, [ARG_K] = k}}, false};
        check_trial(&trial);
        trial.question.verb = VERB_BUST;
        check_trial(&trial);
    }
    mpq_clears(enumerated, other, NULL);
    list_free(law);
}

static void all_small_games_agree_with_enumeration(void **state)
{
    (void)state;
    for (unsigned faces = 1; faces <= 7; faces++) {
        struct naive_die die = plain_die(faces);
        for (unsigned k = 0; k <= 11; k++)
            check_small_game(&die, k);
        list_free(die.faces);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_small_games_agree_with_enumeration),
        TEST_OF_VERB(agrees_with_the_oracle, "PROB"),
        TEST_OF_VERB(agrees_with_the_oracle, "BUST"),
        TEST_OF_VERB(agrees_with_the_oracle, "HIT"),
        TEST_OF_VERB(agrees_with_the_oracle, "WITHIN"),
        TEST_OF_VERB(agrees_with_the_oracle, "DIST"),
        TEST_OF_VERB(agrees_with_the_oracle, "MEAN"),
        TEST_OF_VERB(agrees_with_the_oracle, "VAR"),
        TEST_OF_VERB(agrees_with_the_oracle, "SD"),
        TEST_OF_VERB(agrees_with_the_oracle, "BEAT"),
        cmocka_unit_test(advice_agrees_with_the_oracle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
