/* The proofs of random written games state the fractions of EXACT, and their tables give those
 * fractions at the start. These tests need no checker. With a count as its argument, the program
 * instead lists that many requests for the checkers. */
#include "written/tree.h"

#include "support/boards.h"
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each of these is in the Lean proofs of one sort. */
static const char *const SORTS[] = {
    "(capped ",      "  argmax ",      "def Rejects", "def Variance", "  draw ", "  argmin ",
    "outcome != (-", "theorem check2", "  deal ",     "(workedOut ",  "(reroll",
};

/* The request holds until the next call. */
static const char *random_request(void)
{
    static const char *const signs[] = {"<", "<=", "==", ">=", ">", "!="};
    static char request[4000];
    const char *game;
    do {
        scratch_clear();
        game = game_text(one_in(3) ? random_game_with_choices() : random_game());
    } while (strlen(game) > sizeof request / 2);
    int bound = (int)random_between(0, 8) - 2;
    if (one_in(2))
        snprintf(request, sizeof request, "%s %s", one_in(2) ? "MEAN" : "VAR", game);
    else if (one_in(3))
        snprintf(request, sizeof request, "DIST %s upto=%d", game, bound);
    else
        snprintf(request, sizeof request, "PROB %s%s%d", game,
                 signs[random_between(0, COUNT_OF(signs) - 1)], bound);
    return request;
}

/* Returns NULL if there is no proof, or only a long one. The proof holds until the next request. */
static const char *short_proof(const char *request)
{
    struct limits limits = USUAL_LIMITS;
    limits.memory_bytes = 8 << 20;
    char line[4096];
    snprintf(line, sizeof line, "PROOF %s", request);
    const char *reply = ask_within(limits, line);
    return strncmp(reply, "ERR ", 4) == 0 ? NULL : reply;
}

static const char *after(const char *text, const char *words)
{
    const char *found = strstr(text, words);
    assert_non_null(found);
    return found + strlen(words);
}

/* Reads a whole number, which has brackets if it is negative. */
static fraction number_at(const char *text)
{
    mpq_ptr number = (mpq_ptr)whole(0);
    assert_int_equal(gmp_sscanf(text + strspn(text, " ("), "%Zi", mpq_numref(number)), 1);
    return number;
}

/* The value of a row's table at the start, or 0 if there is no such table. */
static fraction at_start(const char *proof, const char *name, unsigned row)
{
    char heading[64];
    snprintf(heading, sizeof heading, "def %s%u ", name, row);
    if (!strstr(proof, heading))
        return whole(0);
    const char *rank = after(after(after(proof, heading), "(.playing 0 ["), "]) ");
    snprintf(heading, sizeof heading, "def scale%u : Nat :=", row);
    return over(number_at(after(rank, " ")), number_at(after(proof, heading)));
}

static fraction from_tables(const char *proof, unsigned row)
{
    fraction share = minus(whole(1), at_start(proof, "rejects", row));
    fraction mean = over(at_start(proof, "table", row), share);
    if (!strstr(proof, "def Variance"))
        return mean;
    return minus(over(at_start(proof, "squares", row), share), times(mean, mean));
}

/* The fraction that ends a line of the theorem, as in ((-1) / 3). */
static fraction stated_in(const char *line)
{
    const char *bar = strstr(line, " / "), *numerator = bar;
    assert_non_null(bar);
    while (numerator[-1] != ' ')
        numerator--;
    return over(number_at(numerator), number_at(bar + 2));
}

/* The fraction that ends a line of a reply. */
static fraction given_in(const char *line)
{
    mpq_ptr value = (mpq_ptr)whole(0);
    assert_int_equal(gmp_sscanf(line, "%*s %Qd", value), 1);
    return value;
}

/* The last row of a DIST's proof is the sum of the others. */
static void expect_fractions(const char *request, const char *proof)
{
    const char *reply = ask("EXACT %s", request), *line = after(proof, "\ntheorem answer :");
    bool is_law = strncmp(request, "DIST", 4) == 0;
    fraction sum = whole(0);
    for (unsigned row = 0; (line = strstr(line, "\n    ")); row++, line++) {
        reply = is_law ? after(reply, "\n") : reply;
        fraction expected = strncmp(reply, "END", 3) == 0 ? sum : given_in(reply);
        sum = plus(sum, expected);
        if (!mpq_equal(stated_in(line), expected) || !mpq_equal(from_tables(proof, row), expected))
            fail_msg("row %u of the proof is not that of %s", row, last_asked());
    }
}

static void proofs_have_the_fractions_of_exact(void **state)
{
    (void)state;
    unsigned seen[COUNT_OF(SORTS)] = {0};
    for (unsigned i = 0; i < rounds(600); i++) {
        const char *request = random_request(), *reply = short_proof(request);
        if (!reply)
            continue;
        char *proof = strdup(reply);
        expect_fractions(request, proof);
        for (size_t sort = 0; sort < COUNT_OF(SORTS); sort++)
            seen[sort] += strstr(proof, SORTS[sort]) != NULL;
        free(proof);
    }
    scratch_clear();
    for (size_t sort = 0; sort < COUNT_OF(SORTS); sort++)
        if (!seen[sort])
            fail_msg("no proof had '%s'", SORTS[sort]);
}

static size_t rows_in_tables(const char *proof)
{
    size_t count = 0;
    for (; (proof = strstr(proof, ".node (.playing")); proof++)
        count++;
    return count;
}

/* The sorts take turns. Each proof has a loop or a choice, and is quick to check. */
static void list_requests(size_t count)
{
    enum { LEAST_ROWS = 4, MOST_ROWS = 40, LONGEST_REQUEST = 400 };
    for (size_t listed = 0; listed < count;) {
        const char *request = random_request();
        const char *proof = strlen(request) <= LONGEST_REQUEST ? short_proof(request) : NULL;
        if (proof && strstr(proof, SORTS[listed % COUNT_OF(SORTS)]) &&
            rows_in_tables(proof) >= LEAST_ROWS && rows_in_tables(proof) <= MOST_ROWS) {
            puts(request);
            listed++;
        }
    }
    scratch_clear();
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        list_requests(strtoul(argv[1], NULL, 10));
        return 0;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(proofs_have_the_fractions_of_exact)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
