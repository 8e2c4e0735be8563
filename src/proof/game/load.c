/* What a proof about a game asks of its checker, and of the work that writes it. */
#include "proof/game/load.h"

#include "proof/game/elimination.h"
#include "proof/game/game.h"
#include "proof/game/rules.h"

/* Some checks of one graph, and the rows that are read from them. */
struct bulk {
    double checks, rows;
    double entries; /* of all their tables */
    double bits;    /* of an entry, on average */
    double alike;   /* entries of a table that may have the same lowest bits */
    double faces, weight_bits;
    double jumps, stops;
};

/* The seconds are fitted to the measurements in docs/proofs.md. */

/* The kernel keeps all that it works out for a check, so a move is overpriced to hold it to about
 * 3 GiB. It files numbers by their lowest bits, which even weights make alike. */
static double lean_seconds(struct bulk bulk)
{
    double moves = bulk.entries * bulk.faces;
    return 0.03 * bulk.checks + (0.03 + 1.5e-5 * bulk.rows) * bulk.rows +
           (3e-3 + 3e-11 * bulk.bits * bulk.bits) * bulk.entries +
           (2e-3 + 1e-8 * bulk.bits) * moves +
           (2.5e-4 * bulk.jumps + 2e-3 * bulk.stops) * (bulk.entries + bulk.checks * bulk.faces) +
           1.5e-5 * bulk.entries * bulk.alike * (bulk.faces + 2);
}

/* A number is a term with a node for each bit, and a row's is read from decimal. */
static double coq_seconds(struct bulk bulk)
{
    double moves = bulk.entries * bulk.faces;
    return 0.015 * bulk.checks +
           (0.015 + 4e-6 * bulk.rows + 4.5e-7 * bulk.bits * bulk.bits) * bulk.rows +
           (6e-4 + 1.3e-5 * bulk.bits) * (bulk.entries + 2 * bulk.checks) +
           (1e-5 + 1e-8 * bulk.bits * (bulk.weight_bits + 6) + 5e-7 * (bulk.jumps + bulk.stops)) *
               moves;
}

/* Those for the top of the file, which lists spans of faces, of jumps and of stops. */

static double lean_opening(struct bulk bulk, double spans)
{
    return 4 + 1e-3 * bulk.faces + 8e-3 * spans;
}

/* Faces are overpriced, as many more than 20,000 overflow the stack. */
static double coq_opening(struct bulk bulk, double spans)
{
    return 2 + 1.5e-7 * bulk.faces * bulk.faces +
           (1e-3 + 2.3e-7 * bulk.weight_bits * bulk.weight_bits) * spans;
}

static double latex_opening(struct bulk bulk, double spans)
{
    return spans * (bulk.weight_bits * log10(2) + 20);
}

static const struct {
    double (*opening)(struct bulk bulk, double spans);
    double (*checks)(struct bulk bulk);
} LOADS[LANGUAGES] = {
    [AS_LATEX] = {latex_opening, NULL},
    [AS_LEAN] = {lean_opening, lean_seconds},
    [AS_COQ] = {coq_opening, coq_seconds},
};

/* The most draws that the question looks at. */
static uint64_t horizon_of(const struct question *question, uint64_t row)
{
    if (question->quantity == OVER_WITHIN)
        return question_row(question, row).of[ARG_M];
    if (!is_by_draws(question) || !question->has_upto)
        return ANY_DRAWS;
    return question->upto < 0 ? 0 : (uint64_t)question->upto;
}

/* These two fill in the bulk, and return the price of its tables. */

static struct price count_layers(struct bulk *bulk, const struct question *question,
                                 const struct graph *graph, uint64_t draws)
{
    if (question->quantity == LAW) {
        draws = lesser(draws, graph_longest_play(graph));
        draws = draws == ANY_DRAWS ? 0 : draws; /* the solver says why there is no table */
        bulk->rows = (double)draws + 2;
    }
    bulk->checks = (double)draws + 1;
    bulk->bits = (double)draws * bulk->weight_bits * 3 / 4;
    for (size_t i = 0; i < graph->totals.count; i++)
        bulk->entries += (double)excess(draws, graph->depths[i]);
    return (struct price){bulk->entries * bulk->faces * cost_fresh(bulk->bits),
                          bytes_of_numbers(3 * (double)graph->totals.count, bulk->bits)};
}

/* A common denominator divides a determinant, or with no cycle a power of the total weight. */
static struct price count_means(struct bulk *bulk, const struct question *question,
                                const struct graph *graph)
{
    if (question->quantity == LAW) {
        size_t outcomes = graph_outcomes(graph, question->has_upto ? question->upto : INT64_MAX);
        bulk->rows = bulk->checks = (double)outcomes + 1;
    }
    double order = question->quantity == VARIANCE ? 2 : 1;
    double factors = (double)lesser(graph_longest_play(graph), graph->totals.count);
    bulk->entries = bulk->checks * order * (double)graph->totals.count;
    bulk->bits = order * factors * bulk->weight_bits;
    bulk->alike = (double)graph->totals.count;
    struct price price = elimination_price(graph, bulk->bits);
    price.seconds *= bulk->checks * order;
    return price;
}

/* Of all that has been counted so far. */
struct tally {
    double load, numbers, bits;
    struct price price;
};

static void count_checks(struct tally *tally, struct bulk bulk, const struct claim *claim,
                         const struct moves *moves, uint64_t row)
{
    const struct question *question = claim->inquiry->question;
    uint64_t draws = horizon_of(question, row);
    struct graph graph;
    graph_init(&graph, question, row, moves, draws);
    struct price price = is_by_draws(question) ? count_layers(&bulk, question, &graph, draws)
                                               : count_means(&bulk, question, &graph);
    tally->load += graph.is_too_large ? INFINITY : LOADS[claim->language].checks(bulk);
    tally->numbers += bulk.entries + 2 * (bulk.checks + bulk.rows);
    tally->bits = fmax(tally->bits, bulk.bits);
    tally->price = price_sum(tally->price, price);
    graph_clear(&graph);
}

static struct bulk bulk_of_rules(const struct question *question, const struct moves *moves)
{
    double faces = moves ? (double)moves->weights.length : (double)question->die.plain;
    return (struct bulk){
        .checks = 1,
        .rows = shares_checks(question) ? (double)question->rows : 1,
        .faces = faces,
        .weight_bits = moves ? log2_of(moves->total) : log2(faces),
        .jumps = (double)question->rules.jumps.count,
        .stops = (double)question->rules.stops.count,
    };
}

/* The rows alone may be too many, and then no graph is searched. A range is counted no further
 * than to the limit. */
static bool admit_checks(struct tally *tally, struct bulk bulk, struct claim *claim,
                         const struct moves *moves)
{
    const struct question *question = claim->inquiry->question;
    struct bulk rows = {.rows = (double)question->rows};
    if (!admit_load(claim, tally->load + LOADS[claim->language].checks(rows)))
        return admit_load(claim, INFINITY);
    tally->price = price_sum(tally->price, graphs_price(question, moves));
    if (!admit(claim->inquiry, tally->price, 0))
        return false;
    uint64_t row = shares_checks(question) ? question->rows - 1 : 0;
    do
        count_checks(tally, bulk, claim, moves, row++);
    while (row < question->rows && admit_load(claim, tally->load));
    return admit_load(claim, row < question->rows ? INFINITY : tally->load);
}

bool admit_game(struct claim *claim, const struct moves *moves)
{
    const struct question *question = claim->inquiry->question;
    struct bulk bulk = bulk_of_rules(question, moves);
    double spans = (double)count_runs(&question->die, moves) + bulk.jumps + bulk.stops;
    struct tally tally = {LOADS[claim->language].opening(bulk, spans), spans, bulk.weight_bits,
                          claim->inquiry->peak};
    bool fits = LOADS[claim->language].checks ? admit_checks(&tally, bulk, claim, moves)
                                              : admit_load(claim, tally.load);
    return fits && admit_numbers(claim, tally.numbers, tally.bits, tally.price);
}
