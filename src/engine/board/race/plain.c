/* A race with no rules, from the rising engine's tables of A(t) = P(T1 <= t) and B(t) = P(T2 <= t).
 * For any draws l <= h, the first player's chance is
 *
 *     A(l) (1 - B(l)) + the sum over l < t <= h of (A(t) - A(t - 1)) (1 - B(t - 1)),
 *
 * and at most A(l) B(l) + (1 - A(h)) (1 - B(h)) more. That rest is added to the radius, so the
 * interval is right however l and h are guessed. */
#include "base/alloc.h"
#include "engine/board/race/race.h"

extern const struct engine rising_engine;

/* Planning this way works out the dice. So it is tried only if each costs less than this. */
static const struct price LIGHT_DIE = {5e-3, 1 << 20};

enum { SAMPLED_ROWS = 3 };

/* One row of the race. It must not move. */
struct laws {
    struct solo solos[2];
    struct table tables[2];
    size_t opened;
    bool is_certain, first_wins; /* If the winner is certain, there are no tables. */
    uint64_t rows;               /* The draws from l to h. */
};

/* The draws outside of which play all but never ends. By Hoeffding's inequality, the sum of t draws
 * strays by sqrt(c t) from its mean with a chance below 2^-precision. An exploding die has no such
 * bound. */
static struct outcomes likely_draws(const struct solo *solo, struct outcomes possible)
{
    const struct distribution *die = solo->task.die;
    if (solo->task.arith.kind != ARITH_FIXED || die_explodes(&solo->game.die))
        return possible;
    const struct point *point = &solo->question.first;
    double way = ceil((double)(point->of[ARG_K] - point->of[ARG_START]) / (double)die->stride);
    double c = (double)solo->task.arith.precision * pow((double)die->longest, 2) * log(2) / 2;
    double middle = way + c / (2 * die->mean),
           half = sqrt(c * way / die->mean + pow(c / (2 * die->mean), 2));
    double least = (middle - half) / die->mean * (1 - 0x1p-40) - 1;
    double most = (middle + half) / die->mean * (1 + 0x1p-40) + 2;
    return (struct outcomes){
        higher(possible.least, (int64_t)fmin(fmax(least, 0), (double)MAX_TOTAL)),
        lower(possible.most, (int64_t)fmin(most, (double)MAX_TOTAL))};
}

static void plan_tables(struct laws *laws, const struct outcomes possible[2])
{
    struct outcomes first = likely_draws(&laws->solos[0], possible[0]);
    struct outcomes second = likely_draws(&laws->solos[1], possible[1]);
    int64_t low = higher(first.least, second.least) - 1;
    laws->rows = (uint64_t)(higher(lower(first.most, second.most), low) - low) + 1;
    for (size_t i = 0; i < 2; i++) {
        struct solo *solo = &laws->solos[i];
        solo->question.first.of[ARG_M] = (uint64_t)low;
        solo->question.rows = lesser(laws->rows, MAX_TOTAL);
        solo->question.has_range = true;
        solo->task.arith = arith_sharper(&solo->task.arith, bit_length(laws->rows) + 3);
        table_plan(&laws->tables[i], &solo->task);
    }
}

/* Returns false after an error, or if a die is dearer than `dearest`. Clear the laws even then. */
static bool laws_init(struct laws *laws, const struct task *task, uint64_t row,
                      struct price dearest)
{
    *laws = (struct laws){.is_certain = true};
    struct outcomes possible[2];
    for (enum side_of_race side = FIRST_PLAYER; side <= SECOND_PLAYER; side++) {
        struct solo *solo = &laws->solos[side];
        solo_init(solo, task, row, side, CHANCE);
        solo->question.needs_end = true;
        solo->task.engine = &rising_engine;
        if (!rising_engine.formula(&solo->question) ||
            !price_within(rising_engine.opening_price(&solo->task), dearest))
            return false;
        laws->opened++;
        if (!rising_engine.open(&solo->task))
            return false;
        possible[side] = rising_engine.outcomes(&solo->task);
    }
    laws->first_wins = possible[0].most <= possible[1].least;
    laws->is_certain = laws->first_wins || possible[0].least > possible[1].most;
    if (!laws->is_certain)
        plan_tables(laws, possible);
    return true;
}

static void laws_clear(struct laws *laws)
{
    for (size_t i = 0; i < laws->opened; i++) {
        if (!laws->is_certain)
            table_clear(&laws->tables[i]);
        rising_engine.close(&laws->solos[i].task);
    }
}

/* The size of the exact sum's denominator. */
static double laws_bits(const struct laws *laws)
{
    return laws->tables[0].outline.most_bits + laws->tables[1].outline.most_bits;
}

static struct price laws_price(const struct laws *laws)
{
    enum { ROW_CALLS = 40, ROW_PRODUCTS = 4 };
    static const double PLAN_SECONDS = 20e-6;
    struct price price = {PLAN_SECONDS, 0};
    for (size_t i = 0; i < 2; i++)
        price = price_sum(price, rising_engine.opening_price(&laws->solos[i].task));
    if (laws->is_certain)
        return price;
    double bits = arith_bits(&laws->solos[0].task.arith, laws_bits(laws));
    price.seconds +=
        (double)laws->rows * (ROW_CALLS * cost_fresh(0) + ROW_PRODUCTS * cost_multiply(bits, bits));
    price.bytes += bytes_to_multiply(2 * bits) + bytes_of_numbers(ROW_CALLS, bits);
    if (laws->solos[0].task.arith.kind == ARITH_EXACT)
        price.seconds += cost_gcd(bits);
    return price_sum(price, price_sum(laws->tables[0].price, laws->tables[1].price));
}

/* The sum */

/* A method may give an exact value where an interval was asked for. This cuts such a value to the
 * precision, so that its products are short. */
static void shorten(struct value *value, const struct arithmetic *arith)
{
    if (arith->kind != ARITH_FIXED || mpz_sizeinbase(value->den, 2) <= arith->precision)
        return;
    mpz_mul_2exp(value->num, value->num, arith->precision);
    mpz_fdiv_q(value->num, value->num, value->den);
    mpz_mul_2exp(value->radius, value->radius, arith->precision);
    mpz_cdiv_q(value->radius, value->radius, value->den);
    mpz_add_ui(value->radius, value->radius, 1);
    arith_set_one(arith, value->den);
}

/* Widens the sum by the product of two chances. Fractions and residues leave out no draws. */
static void allow_for(struct value *sum, const struct value *a, const struct value *b,
                      const struct arithmetic *arith)
{
    if (arith->kind != ARITH_FIXED)
        return;
    struct value product;
    value_init(&product);
    value_set(&product, a);
    value_multiply(&product, b);
    mpz_abs(product.num, product.num);
    mpz_add(product.radius, product.radius, product.num);
    mpz_set_ui(product.num, 0);
    value_subtract(sum, &product);
    value_clear(&product);
}

/* Each turn subtracts (A(t - 1) - A(t)) (1 - B(t - 1)). The first one takes 0 for A(l - 1), and
 * B(l) for B(l - 1). */
static void sum_laws(struct value *sum, struct laws *laws)
{
    const struct arithmetic *arith = &laws->solos[0].task.arith;
    struct row first, second;
    struct value term, waiting;
    row_init(&first), row_init(&second), value_init(&term), value_init(&waiting);
    value_set_whole(&term, 0);
    for (uint64_t i = 0; i < laws->rows && table_get(&laws->tables[0], i, &first) &&
                         table_get(&laws->tables[1], i, &second);
         i++) {
        shorten(&first.value, arith);
        shorten(&second.value, arith);
        if (i == 0)
            allow_for(sum, &first.value, &second.value, arith);
        value_affine(&second.value, -1, 1);
        value_subtract(&term, &first.value);
        value_multiply(&term, i == 0 ? &second.value : &waiting);
        value_subtract(sum, &term);
        value_set(&term, &first.value);
        value_set(&waiting, &second.value);
        if (i + 1 == laws->rows) {
            value_affine(&first.value, -1, 1);
            allow_for(sum, &first.value, &second.value, arith);
        }
    }
    row_clear(&first), row_clear(&second), value_clear(&term), value_clear(&waiting);
}

/* The plan has seen only some rows, so each row is admitted by its own price too. */
static bool get(struct table *table, uint64_t index, struct row *row)
{
    struct laws laws;
    bool good = laws_init(&laws, &table->task, index, PRICE_UNLIMITED) &&
                spend_unforeseen(&table->task, laws_price(&laws));
    value_set_whole(&row->value, laws.first_wins);
    row->value.primes = NULL;
    if (good && !laws.is_certain)
        sum_laws(&row->value, &laws);
    laws_clear(&laws);
    return good;
}

/* The plan */

static bool has_no_rules(const struct question *question)
{
    const struct game *game = question->game;
    return !game_has_general_rule(game) && !game->rules.has_ace && !game->rules.has_soft;
}

static bool refuse_more(struct meter *meter)
{
    return fail_by(meter->error, TOO_MUCH_TIME, 0);
}

/* Raises `bits` to those of this row. An error in a die is left for the board to report. */
static struct price price_of_row(const struct table *table, uint64_t row, double *bits)
{
    struct error error = {0};
    struct task task = table->task;
    task.error = &error;
    task.meter = (struct meter){{0, 0}, LIGHT_DIE, refuse_more, task.arith.work, .error = &error};
    struct laws laws;
    struct price price =
        laws_init(&laws, &task, row, LIGHT_DIE) ? laws_price(&laws) : PRICE_INAPPLICABLE;
    *bits = fmax(*bits, laws_bits(&laws));
    laws_clear(&laws);
    return price;
}

void plan_plain_race(struct table *table)
{
    static const struct formula plain_race = {.get = get};
    static const double WORTH_A_PLAN = 100e-6; /* in seconds */
    uint64_t rows = table->task.question->rows, samples = lesser(rows, SAMPLED_ROWS);
    if (!has_no_rules(table->task.question) || table->price.seconds < WORTH_A_PLAN)
        return;
    struct price price = {0, 0};
    double bits = 0;
    for (uint64_t i = 0; i < samples; i++) {
        struct price row = price_of_row(table, (rows - 1) * i / greater(samples - 1, 1), &bits);
        price = (struct price){price.seconds + row.seconds * (double)rows / (double)samples,
                               fmax(price.bytes, row.bytes)};
    }
    if (price_is_better(price, table->price, table->task.room)) {
        table->formula = &plain_race;
        table->price = price;
        if (table->task.arith.kind == ARITH_EXACT)
            table->outline.mean_bits = table->outline.most_bits = bits;
    }
}

double plain_race_planning_seconds(const struct question *question)
{
    double seconds = 0;
    for (enum side_of_race side = FIRST_PLAYER; side <= SECOND_PLAYER && has_no_rules(question);
         side++)
        seconds += fmin(moves_price(question, side).seconds, LIGHT_DIE.seconds);
    return seconds * (double)lesser(question->rows, SAMPLED_ROWS);
}
