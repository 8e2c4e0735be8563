/* Dice for the oracles. */
#include "base/integer.h"
#include "support/check.h"
#include "support/expressions.h"

#include <inttypes.h>
#include <stdio.h>

void list_normalise(struct list faces)
{
    mpq_t total;
    mpq_init(total);
    for (size_t i = 0; i < faces.length; i++)
        mpq_add(total, total, faces.at[i]);
    for (size_t i = 0; i < faces.length; i++)
        mpq_div(faces.at[i], faces.at[i], total);
    mpq_clear(total);
}

struct naive_die plain_die(unsigned faces)
{
    struct naive_die die = {.faces = list_new(faces + 1)};
    for (unsigned face = 1; face <= faces; face++)
        mpq_set_ui(die.faces.at[face], 1, faces);
    snprintf(die.text, sizeof die.text, "d%u", faces);
    return die;
}

struct naive_die die_of_weights(unsigned code, unsigned base)
{
    size_t length = 0;
    for (unsigned rest = code; rest > 0; rest /= base)
        length++;
    struct naive_die die = {.faces = list_new(length)};
    size_t written = 0;
    for (size_t face = 0; face < length; face++, code /= base) {
        mpq_set_ui(die.faces.at[face], code % base, 1);
        written +=
            (size_t)snprintf(die.text + written, sizeof die.text - written, "%s%zu:%u%s",
                             face ? "," : "d{", face, code % base, face + 1 < length ? "" : "}");
    }
    list_normalise(die.faces);
    return die;
}

static struct naive_die listed_die(void)
{
    uint64_t factor = random_between(0, 3) ? 1 : random_between(2, 3);
    uint64_t heaviest = random_between(0, 5) ? 3 : UINT64_C(1000000000000000000);
    uint64_t most = random_between(1, 9);
    struct naive_die die = {.faces = list_new(most * factor + 1)};
    struct text text = {0};
    for (uint64_t items = random_between(1, 4), last = most; items > 0;
         items--, last = random_between(0, most)) {
        uint64_t first = factor == 1 && random_between(0, 1) ? random_between(0, last) : last;
        uint64_t weight = random_up_to(heaviest);
        text_printf(&text, ",%" PRIu64 "..%" PRIu64 ":%" PRIu64, first * factor, last * factor,
                    weight);
        for (uint64_t face = first; face <= last; face++)
            mpz_add_ui(mpq_numref(die.faces.at[face * factor]),
                       mpq_numref(die.faces.at[face * factor]), weight);
    }
    list_normalise(die.faces);
    snprintf(die.text, sizeof die.text, "d{%.*s}", (int)text.length - 1, text.bytes + 1);
    text_clear(&text);
    return die;
}

static struct list convolved(struct list a, struct list b)
{
    struct list sum = list_new(a.length + b.length - 1);
    mpq_t product;
    mpq_init(product);
    for (size_t i = 0; i < a.length; i++) {
        for (size_t j = 0; j < b.length; j++) {
            mpq_mul(product, a.at[i], b.at[j]);
            mpq_add(sum.at[i + j], sum.at[i + j], product);
        }
    }
    mpq_clear(product);
    list_free(a);
    return sum;
}

static struct naive_die summed_die(void)
{
    size_t constant = random_between(0, 2);
    struct naive_die die = {.faces = list_new(constant + 1)};
    mpq_set_ui(die.faces.at[constant], 1, 1);
    struct text text = {0};
    for (uint64_t terms = random_between(1, 2); terms > 0; terms--) {
        struct naive_die term =
            random_between(0, 2) ? plain_die((unsigned)random_between(1, 4)) : listed_die();
        uint64_t count = term.faces.length > 5 ? 1 : random_between(1, 3);
        text_printf(&text, "%" PRIu64 "%s+", count, term.text);
        for (; count > 0; count--)
            die.faces = convolved(die.faces, term.faces);
        list_free(term.faces);
    }
    text_printf(&text, "%zu", constant);

    if (die.faces.length > 2 && mpq_sgn(die.faces.at[0]) == 0 && random_between(0, 2) == 0) {
        struct list lower = list_new(die.faces.length - 1);
        for (size_t i = 0; i < lower.length; i++)
            mpq_set(lower.at[i], die.faces.at[i + 1]);
        list_free(die.faces);
        die.faces = lower;
        text_puts(&text, "-1");
    }
    snprintf(die.text, sizeof die.text, "%.*s", (int)text.length, text.bytes);
    text_clear(&text);
    return die;
}

static struct naive_die expression_die(void)
{
    struct naive_die die;
    for (bool found = false; !found;) {
        struct naive_throw throw = random_throw(false);
        found = die_of_throw(&die, &throw, 20);
        naive_throw_free(&throw);
    }
    return die;
}

struct naive_die random_die(void)
{
    uint64_t kind = random_between(0, 6);
    if (kind == 6)
        return expression_die();
    if (kind == 5)
        return die_of_weights((unsigned)random_between(4, 4095), 4);
    if (kind == 0)
        return plain_die((unsigned)random_between(1, 14));
    return kind == 1 ? summed_die() : listed_die();
}
