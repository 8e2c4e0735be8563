#include "proof/game/certificate.h"

#include "base/alloc.h"
#include "dice/expression.h"
#include "engine/chain/ranks.h"
#include "engine/chain/values.h"
#include "number/fractions.h"

#include <stdlib.h>

struct entry {
    int64_t total;
    uint64_t rank;
    mpz_srcptr number;
};

static void state_entry(struct facts *node, size_t index, const void *entries)
{
    const struct entry *entry = (const struct entry *)entries + index;
    add_number(node, "total", entry->total);
    add_number(node, "rank", (int64_t)entry->rank);
    add_hex(node, "number", entry->number);
}

static int by_total(const void *a, const void *b)
{
    int64_t first = ((const struct entry *)a)->total, second = ((const struct entry *)b)->total;
    return (first > second) - (first < second);
}

static void state_table(struct facts *check, const char *name, const mpz_t scale,
                        struct entry *entries, size_t count)
{
    qsort(entries, count, sizeof *entries, by_total);
    struct facts *table = add_item(check, "table");
    add_words(table, "name", name);
    add_tree(table, count, state_entry, entries);
    add_hex(table, "scale", scale);
}

/* Means */

struct means {
    const struct totals *totals;
    struct gain gain;
    uint32_t *ranks;
    /* The latest table: the value at each total is its number over the scale. */
    struct poly numbers;
    mpz_t scale;
};

static int64_t final_gain(struct gain gain, int64_t outcome)
{
    if (gain.kind == AN_EVENT)
        return (gain.sides & side_of(outcome, gain.bound)) != 0;
    return gain.kind == THE_OUTCOME ? outcome : 0;
}

/* Sets the constant of a total's equation, times the scale so far. For the square of the sum, the
 * gain 1 of a draw becomes 2 v - 1, where v is the mean of the sum from that total. */
static void set_constant(mpq_t constant, const struct means *means, uint32_t state, bool of_square)
{
    const struct totals *totals = means->totals;
    const struct moves *moves = totals->player.chain.moves;
    mpz_ptr num = mpq_numref(constant);
    if (means->gain.kind == A_DRAW) {
        mpz_mul_2exp(num, of_square ? means->numbers.at[state] : means->scale, 1);
        mpz_sub(num, num, means->scale);
        return;
    }
    mpz_t part;
    mpz_init(part);
    for (size_t face = 0; face < totals->faces; face++) {
        if (state_after(totals, state, face) != TO_END)
            continue;
        int64_t gain = final_gain(means->gain, outcome_after(totals, state, face));
        mpz_mul_si(part, moves->weights.at[face], gain);
        mpz_mul_si(part, part, of_square ? gain : 1);
        mpz_add(num, num, part);
    }
    mpz_clear(part);
    big_mul(num, num, means->scale, totals->meter->work);
    mpq_set_den(constant, moves->total);
    mpq_canonicalize(constant);
}

static void state_means(struct facts *check, const char *name, const struct means *means)
{
    const struct totals *totals = means->totals;
    struct entry *entries = allocate(totals->count, sizeof *entries);
    for (uint32_t state = 1; state <= totals->count; state++)
        entries[state - 1] =
            (struct entry){total_of(totals, state), means->ranks[state], means->numbers.at[state]};
    state_table(check, name, means->scale, entries, totals->count);
    free(entries);
}

static bool certify(struct facts *check, struct means *means, bool of_square)
{
    const struct totals *totals = means->totals;
    mpq_t *constants = new_fractions(totals->graph.count);
    for (uint32_t state = 1; state <= totals->count && !work_stopped(totals->meter->work); state++)
        set_constant(constants[state], means, state, of_square);
    bool certified =
        graph_values(means->numbers, means->scale, constants, &totals->graph, totals->meter);
    free_fractions(constants, totals->graph.count);
    if (certified)
        state_means(check, of_square ? "squares" : "table", means);
    return certified;
}

void certify_means(struct facts *check, const struct totals *totals, struct gain gain, bool squares)
{
    struct means means = {totals, gain, find_ranks(&totals->graph, totals->meter),
                          .numbers = poly_new(totals->graph.count)};
    mpz_init_set_ui(means.scale, 1);
    if (means.ranks && certify(check, &means, false) && squares)
        certify(check, &means, true);
    mpz_clear(means.scale);
    poly_free(means.numbers);
    free(means.ranks);
}

/* Layers */

void layer_init(struct layer *layer, const struct totals *totals)
{
    *layer = (struct layer){.numbers = poly_new(totals->count + 1)};
    mpz_init_set_ui(layer->certain, 1);
}

void layer_clear(struct layer *layer)
{
    poly_free(layer->numbers);
    mpz_clear(layer->certain);
}

/* A move to a total that was not found leaves no draws to spare, so it adds nothing. */
void certify_next_layer(struct facts *check, struct layer *layer, const struct totals *totals,
                        uint64_t most)
{
    const struct moves *moves = totals->player.chain.moves;
    struct work *work = totals->meter->work;
    struct poly numbers = poly_new(layer->numbers.length);
    struct entry *entries = allocate(totals->count, sizeof *entries);
    size_t count = 0;
    layer->draws++;
    for (uint32_t state = 1; state <= totals->count; state++) {
        if (totals->depths[state] + layer->draws > most)
            break;
        for (size_t face = 0; face < totals->faces; face++) {
            uint32_t next = state_after(totals, state, face);
            if (next == TO_END || next <= totals->count)
                big_addmul(numbers.at[state], moves->weights.at[face],
                           next == TO_END ? layer->certain : layer->numbers.at[next], work);
        }
        entries[count++] = (struct entry){total_of(totals, state), 0, numbers.at[state]};
    }
    big_mul(layer->certain, layer->certain, moves->total, work);
    state_table(check, "table", layer->certain, entries, count);
    free(entries);
    poly_free(layer->numbers);
    layer->numbers = numbers;
}
