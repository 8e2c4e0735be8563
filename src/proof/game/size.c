/* The size of a proof about a game, and the price of making its tables. */
#include "proof/game/game.h"
#include "proof/game/rules.h"
#include "proof/game/totals.h"

/* A check, or a row of the theorem, counts as this many of the checker's steps. */
enum { STEPS_A_THEOREM = 100 };

/* The checks that are made on one set of totals. */
struct checks {
    double count;
    double rows;    /* that are read from them */
    double entries; /* of all their tables */
    double bits;    /* of an entry, on average */
    struct price price;
};

/* The most draws that this row of the question looks at, or ANY_DRAWS. */
static uint64_t most_draws_of(const struct question *question, uint64_t row)
{
    if (is_by_draws(question) && question->quantity == CHANCE)
        return question_row(question, row).of[ARG_M];
    if (!is_by_draws(question) || !question->has_upto)
        return ANY_DRAWS;
    return question->upto < 0 ? 0 : (uint64_t)question->upto;
}

static struct checks count_layers(const struct question *question, const struct totals *totals,
                                  uint64_t draws)
{
    struct checks checks = {.rows = shares_checks(question) ? (double)question->rows : 1};
    if (question->quantity == LAW) {
        draws = lesser(draws, longest_play(totals));
        draws = draws == ANY_DRAWS ? 0 : draws; /* the solver will say why there is no table */
        checks.rows = (double)draws + 2;
    }
    checks.count = (double)draws + 1;
    checks.bits = (double)draws * log2_of(totals->player.chain.moves->total) * 3 / 4;
    for (uint32_t state = 1; state <= totals->count; state++)
        checks.entries += (double)excess(draws, totals->depths[state]);
    checks.price = (struct price){checks.entries * (double)totals->faces * cost_fresh(checks.bits),
                                  bytes_of_numbers(3 * (double)totals->count, checks.bits)};
    return checks;
}

/* A table's common denominator divides the determinant of the equations. If play has no cycle,
 * it divides the die's total weight to the power of the longest play. */
static struct checks count_means(const struct question *question, const struct totals *totals)
{
    struct checks checks = {1, .rows = shares_checks(question) ? (double)question->rows : 1};
    if (question->quantity == LAW) {
        size_t outcomes = count_outcomes(totals, question->has_upto ? question->upto : INT64_MAX);
        checks.rows = checks.count = (double)outcomes + 1;
    }
    double order = question->quantity == VARIANCE ? 2 : 1;
    double factors = (double)lesser(longest_play(totals), totals->count);
    checks.entries = checks.count * order * (double)totals->count;
    checks.bits = order * factors * log2_of(totals->player.chain.moves->total);
    return checks;
}

/* Sums over the checks that have been counted so far. */
struct tally {
    double size;
    double numbers, bits; /* that are written, and the most bits of one */
    struct meter meter;   /* of the searches for totals */
    struct price price;   /* of the layers */
};

static void count_checks(struct tally *tally, const struct claim *claim,
                         const struct totals *totals, uint64_t draws)
{
    const struct question *question = claim->inquiry->question;
    struct checks checks = is_by_draws(question) ? count_layers(question, totals, draws)
                                                 : count_means(question, totals);
    double steps = checks.entries * (double)(totals->faces + MOVES_A_TOTAL) +
                   STEPS_A_THEOREM * (checks.count + checks.rows);
    tally->size += size_of(claim, steps, checks.bits);
    tally->numbers += checks.entries + 3 * (checks.count + checks.rows);
    tally->bits = fmax(tally->bits, checks.bits);
    tally->price = price_sum(tally->price, checks.price);
}

/* If the rows alone are too many, no totals are searched for. The rows of a range are searched only
 * until the size passes the limit. */
static bool admit_checks(struct tally *tally, struct claim *claim, const struct moves *moves)
{
    const struct question *question = claim->inquiry->question;
    if (!admit_size(claim, size_of(claim, STEPS_A_THEOREM * (double)question->rows, 0)))
        return admit_size(claim, INFINITY);
    uint64_t row = shares_checks(question) ? question->rows - 1 : 0;
    do {
        uint64_t draws = most_draws_of(question, row);
        struct totals totals;
        if (totals_find(&totals, question, row++, moves, draws, &tally->meter))
            count_checks(tally, claim, &totals, draws);
        else
            tally->size = INFINITY;
        totals_clear(&totals);
    } while (row < question->rows && tally->size <= claim->most_size);
    return goes_on(claim->inquiry, NO_CAUSE) &&
           admit_size(claim, row < question->rows ? INFINITY : tally->size);
}

bool admit_game(struct claim *claim, const struct moves *moves)
{
    const struct question *question = claim->inquiry->question;
    double spans = (double)(count_runs(&question->game->die, moves) +
                            question->game->rules.jumps.count + question->game->rules.stops.count);
    double bits = moves ? log2_of(moves->total) : log2((double)question->game->die.plain);
    struct tally tally = {size_of(claim, spans, bits), spans, bits,
                          .meter = meter_for(claim->inquiry, claim->inquiry->allowance->peak)};
    bool fits = claim->language == AS_LATEX ? admit_size(claim, tally.size)
                                            : admit_checks(&tally, claim, moves);
    return fits && admit_numbers(claim, tally.numbers, tally.bits,
                                 price_sum(tally.meter.used, tally.price));
}
