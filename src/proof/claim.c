#include "proof/claim.h"

#include "base/alloc.h"
#include "dice/expression.h"

const char *relation_in(enum language language, unsigned sides)
{
    static const char *const relations[][LANGUAGES] = {
        [BELOW] = {[AS_LATEX] = "<", [AS_LEAN] = "<", [AS_COQ] = "<?"},
        [BELOW | EQUAL] = {[AS_LATEX] = "\\le", [AS_LEAN] = "<=", [AS_COQ] = "<=?"},
        [EQUAL] = {[AS_LATEX] = "=", [AS_LEAN] = "=", [AS_COQ] = "=?"},
        [BELOW | ABOVE] = {[AS_LATEX] = "\\ne", [AS_LEAN] = "!=", [AS_COQ] = "<>?"},
        [ABOVE | EQUAL] = {[AS_LATEX] = "\\ge", [AS_LEAN] = ">=", [AS_COQ] = ">=?"},
        [ABOVE] = {[AS_LATEX] = ">", [AS_LEAN] = ">", [AS_COQ] = ">?"},
    };
    return relations[sides][language];
}

struct claimed *add_row(struct claim *claim, int64_t label)
{
    claim->rows =
        make_room(claim->rows, claim->row_count, &claim->row_capacity, sizeof *claim->rows);
    struct claimed *row = &claim->rows[claim->row_count++];
    row->label = label;
    mpq_init(row->value);
    return row;
}

void close_law(struct claim *claim)
{
    struct claimed *closing = add_row(claim, claim->inquiry->question->upto);
    for (const struct claimed *row = claim->rows; row < closing; row++)
        mpq_add(closing->value, closing->value, row->value);
    if (mpq_cmp_ui(closing->value, 1, 1) == 0)
        closing->label = closing[-1].label;
}

struct goal event_of_row(const struct claim *claim, size_t index)
{
    return (struct goal){index + 1 < claim->row_count ? EQUAL : BELOW | EQUAL,
                         claim->rows[index].label};
}

struct facts *state_row(struct claim *claim, size_t index)
{
    add_flag(&claim->facts, "conjunction", index > 0);
    if (index + 2 < claim->row_count)
        add_item(&claim->facts, "early");
    struct facts *row = add_item(&claim->facts, "row");
    add_fraction(row, claim->rows[index].value);
    add_flag(row, "more", index + 1 < claim->row_count);
    return row;
}

static size_t store_row(void *context, const struct result *result)
{
    struct claim *claim = context;
    struct claimed *row = add_row(claim, result->label);
    mpq_set_num(row->value, result->num);
    mpq_set_den(row->value, result->den);
    return claim->digits += mpz_sizeinbase(result->num, 10) + mpz_sizeinbase(result->den, 10);
}

static bool solve_within(struct claim *claim, const struct question *question,
                         const struct limits *limits)
{
    struct inquiry inquiry = *claim->inquiry;
    inquiry.question = question;
    inquiry.limits = limits;
    inquiry.deliver = store_row;
    inquiry.context = claim;
    bool solved = solve(&inquiry);
    inquiry.error->remedy = NO_REMEDY; /* The solver's remedies do not suit a proof. */
    return solved;
}

bool solve_rows(struct claim *claim, const struct question *question)
{
    return solve_within(claim, question, claim->inquiry->limits);
}

bool solve_rows_for_print(struct claim *claim)
{
    const struct inquiry *inquiry = claim->inquiry;
    struct limits in_print = *inquiry->limits;
    in_print.reply_bytes = fmin(in_print.reply_bytes, claim->most_size);
    bool solved = solve_within(claim, inquiry->question, &in_print);
    if (!solved && inquiry->error->cause == TOO_MUCH_REPLY)
        admit_size(claim, inquiry->error->amount);
    double numbers = 2 * (double)claim->row_count;
    return solved && admit_size(claim, (double)claim->digits) &&
           admit_numbers(claim, numbers, (double)claim->digits * log2(10) / (numbers + 1),
                         (struct price){0, 0});
}

/* Lean's kernel takes about as long over any step as over the arithmetic on 3,000 digits. */
double size_of(const struct claim *claim, double count, double bits)
{
    double overhead = claim->language == AS_LEAN ? 3000 : 20;
    return count * (overhead + bits * log10(2));
}

bool admit_size(struct claim *claim, double size)
{
    if (size <= claim->most_size)
        return true;
    *claim->inquiry->error =
        (struct error){TOO_MUCH_PROOF, .amount = size, .limit = claim->most_size};
    return false;
}

/* Memory holds several copies of each number: in binary, in the facts and in the reply. */
bool admit_numbers(struct claim *claim, double count, double bits, struct price price)
{
    enum { FIXED_BYTES = 64 * 1024, BYTES_AN_ITEM = 2048, COPIES = 6 };
    static const double FIXED_SECONDS = 50e-6, SECONDS_AN_ITEM = 3e-6;
    struct price text = {FIXED_SECONDS + count * (SECONDS_AN_ITEM + cost_decimal(bits)),
                         FIXED_BYTES + count * (BYTES_AN_ITEM + COPIES * bits * log10(2))};
    return admit(claim->inquiry, price_sum(price, text), 0);
}
