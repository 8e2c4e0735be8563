#include "proof/claim.h"

#include "base/alloc.h"

static size_t keep_row(void *context, const struct result *result)
{
    struct claim *claim = context;
    claim->rows =
        make_room(claim->rows, claim->row_count, &claim->row_capacity, sizeof *claim->rows);
    struct claimed *row = &claim->rows[claim->row_count++];
    row->label = result->label;
    mpq_init(row->value);
    mpq_set_num(row->value, result->num);
    mpq_set_den(row->value, result->den);
    return 0;
}

bool solve_rows(struct claim *claim, const struct question *question)
{
    struct inquiry *inquiry = claim->inquiry;
    const struct question *asked = inquiry->question;
    inquiry->question = question;
    inquiry->deliver = keep_row;
    inquiry->context = claim;
    bool solved = solve(inquiry);
    inquiry->question = asked;
    inquiry->setback.remedy = NO_REMEDY; /* the solver's are for questions with no proof */
    return solved;
}

bool admit_load(struct claim *claim, double load)
{
    enum { MOST_SECONDS = 60, MOST_DIGITS = 100000 };
    bool in_print = claim->language == AS_LATEX;
    double limit = in_print ? MOST_DIGITS : MOST_SECONDS;
    if (load <= limit)
        return true;
    claim->inquiry->setback =
        (struct setback){in_print ? TOO_MUCH_PRINT : TOO_MUCH_CHECKING, load, .limit = limit};
    return false;
}

/* Each number is held as itself, as facts and in the reply. */
bool admit_numbers(struct claim *claim, double count, double bits, struct price price)
{
    enum { FIXED_BYTES = 64 * 1024, BYTES_AN_ITEM = 2048, COPIES = 6 };
    static const double FIXED_SECONDS = 50e-6, SECONDS_AN_ITEM = 3e-6;
    struct price text = {FIXED_SECONDS + count * (SECONDS_AN_ITEM + cost_decimal(bits)),
                         FIXED_BYTES + count * (BYTES_AN_ITEM + COPIES * bits * log10(2))};
    return admit(claim->inquiry, price_sum(price, text), 0);
}
