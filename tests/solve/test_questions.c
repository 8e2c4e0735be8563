/* Every question in every form, against the oracles, as whole replies. */
#include "base/integer.h"
#include "query/verbs.h"
#include "support/check.h"
#include "support/forms.h"
#include "support/naive.h"

#include <inttypes.h>

struct trial {
    struct naive_die die;
    struct question question; /* but for its die */
    bool latex;
};

/* Whether the modulus suits the die: the denominators of its chances, and of moving, are coprime.
 */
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

static void write_expected(struct text *out, const struct trial *trial, const mpq_t value)
{
    const struct question *question = &trial->question;
    bool root = question->verb == VERB_SD;
    if (question->form == FORM_DOUBLE)
        expected_double(out, nearest_double(value, root));
    else if (question->form == FORM_FRACTION)
        expected_fraction(out, value, trial->latex);
    else if (question->form == FORM_DIGITS)
        expected_digits(out, value, (unsigned)question->digits, root);
    else
        text_append_number(out, expected_residue(value, question->modulus));
}

static void expect_law(struct text *out, const struct trial *trial)
{
    const struct question *question = &trial->question;
    struct list law = naive_law(&trial->die, (unsigned)question->first.of[ARG_K],
                                (unsigned)question->first.of[ARG_START], question->subject);
    text_printf(out, "BEGIN %s probability\n", subject_names[question->subject]);
    for (size_t i = 0; i < law.length; i++) {
        if (mpq_sgn(law.at[i]) == 0)
            continue;
        text_printf(out, "%zu ", i);
        write_expected(out, trial, law.at[i]);
        text_puts(out, "\n");
    }
    text_puts(out, "END\n");
    list_free(law);
}

static void expect_rows(struct text *out, const struct trial *trial)
{
    const struct question *question = &trial->question;
    bool advises =
        question->verb == VERB_BEAT && question->has_range && question->varying == ARG_START;
    if (question->has_range)
        text_printf(out, "BEGIN %s %s%s\n", argument_names[question->varying],
                    verb_table[question->verb].column, advises ? " action" : "");
    mpq_t value;
    mpq_init(value);
    for (uint64_t row = 0; row < question->rows; row++) {
        struct point point = question_row(question, row);
        enum action action =
            naive_value(value, &trial->die, question->verb, point, question->subject);
        if (question->has_range)
            text_printf(out, "%" PRIu64 " ", point.of[question->varying]);
        else
            text_puts(out, "OK ");
        write_expected(out, trial, value);
        text_puts(out, !advises ? "\n" : action == ACTION_DRAW ? " draw\n" : " stop\n");
    }
    text_puts(out, question->has_range ? "END\n" : "");
    mpq_clear(value);
}

static const char *ask_trial(const struct trial *trial)
{
    const struct question *question = &trial->question;
    const struct verb_entry *verb = &verb_table[question->verb];
    struct text line = {0};
    text_printf(&line, "%s%s %s", question->form == FORM_FRACTION ? "EXACT " : "", verb->name,
                trial->die.text);
    for (unsigned i = 0; i <= verb->argument_count; i++) {
        enum argument argument = i < verb->argument_count ? verb->arguments[i] : ARG_START;
        text_printf(&line, " %s=%" PRIu64, argument_names[argument], question->first.of[argument]);
        if (question->has_range && question->varying == argument)
            text_printf(&line, "..%" PRIu64, question->first.of[argument] + question->rows - 1);
    }
    if (verb->has_subject)
        text_printf(&line, " of=%s", subject_names[question->subject]);
    if (question->form == FORM_DIGITS)
        text_printf(&line, " digits=%" PRIu64, question->digits);
    if (question->form == FORM_RESIDUE)
        text_printf(&line, " mod=%" PRIu64, question->modulus);
    text_puts(&line, trial->latex ? " as=latex" : "");
    const char *reply = ask("%.*s", (int)line.length, line.bytes);
    text_clear(&line);
    return reply;
}

static struct question random_question(enum verb verb, const struct naive_die *die, uint64_t most)
{
    static const uint64_t moduli[] = {2, 7, 11, 49, 1001, 998244353, 1000000007, INT64_MAX};
    const struct verb_entry *entry = &verb_table[verb];
    struct question question = {.verb = verb, .rows = 1};
    uint64_t *of = question.first.of;
    uint64_t k = random_between(0, random_up_to(most));
    uint64_t n = random_between(0, 3) ? excess(k + random_between(0, die->faces.length + 1), 1)
                                      : random_between(0, 2 * k + 30);
    const uint64_t values[] = {
        [ARG_N] = n, [ARG_K] = k, [ARG_X] = k, [ARG_M] = random_between(0, k / 2 + 2)};
    for (unsigned i = 0; i < entry->argument_count; i++)
        of[entry->arguments[i]] = values[entry->arguments[i]];
    of[ARG_START] = random_between(0, 2) ? 0 : random_between(0, k + 3);
    question.subject =
        entry->has_subject ? (enum subject)random_between(0, SUBJECTS - 1) : OF_TOTAL;

    if (verb != VERB_DIST && random_between(0, 2) == 0) {
        uint64_t which = random_between(0, entry->argument_count);
        question.has_range = true;
        question.varying = which < entry->argument_count ? entry->arguments[which] : ARG_START;
        question.rows = random_between(1, 14);
    }
    do
        question.form = (enum form)random_between(FORM_DOUBLE, FORM_RESIDUE);
    while ((verb == VERB_SD && question.form == FORM_FRACTION) ||
           (verb >= VERB_SD && question.form == FORM_RESIDUE));
    question.digits = random_between(0, random_up_to(80));
    question.modulus = moduli[random_between(0, COUNT_OF(moduli) - 1)];
    return question;
}

static bool has_no_last_draw(const struct question *question)
{
    for (uint64_t row = 0; row < question->rows; row++)
        if (question_row(question, row).of[ARG_START] >= question_row(question, row).of[ARG_K])
            return question->subject == OF_LAST;
    return false;
}

static void check_trial(const struct trial *trial)
{
    const struct question *question = &trial->question;
    const char *reply = ask_trial(trial);
    if (has_no_last_draw(question)) {
        expect_fault(reply, "range", "no last draw");
    } else if (question->verb == VERB_DIST && question->subject == OF_DRAWS &&
               mpq_sgn(trial->die.faces.at[0])) {
        expect_fault(reply, "range", "WITHIN");
    } else if (question->form == FORM_RESIDUE && !modulus_suits(&trial->die, question->modulus)) {
        expect_fault(reply, "range", "shares the factor");
    } else {
        struct text expected = {0};
        (question->verb == VERB_DIST ? expect_law : expect_rows)(&expected, trial);
        text_append(&expected, "", 1);
        expect_reply(reply, expected.bytes);
        text_clear(&expected);
    }
}

static void agrees_with_the_oracle(void **state)
{
    enum verb verb = ((const struct verb_entry *)*state)->verb;
    for (unsigned round = rounds(500); round > 0; round--) {
        struct trial trial = {.die = random_die()};
        bool slow = verb == VERB_WITHIN || verb == VERB_DIST || round % 8 != 0;
        trial.question = random_question(verb, &trial.die, slow ? 40 : 300);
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

#define VERB_TEST(verb)                                                                            \
    {                                                                                              \
#verb " agrees with the oracle", agrees_with_the_oracle, NULL, NULL,                       \
            (void *)&verb_table[VERB_##verb]                                                       \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_small_games_agree_with_enumeration),
        VERB_TEST(PROB),
        VERB_TEST(BUST),
        VERB_TEST(HIT),
        VERB_TEST(WITHIN),
        VERB_TEST(DIST),
        VERB_TEST(MEAN),
        VERB_TEST(VAR),
        VERB_TEST(SD),
        VERB_TEST(BEAT),
        cmocka_unit_test(advice_agrees_with_the_oracle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
