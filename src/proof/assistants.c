/* Lean and Coq, whose files differ in little but their spelling. */
#include "number/format.h"
#include "proof/dialect.h"

#include <inttypes.h>

struct spelling {
    const char *comma;
    void (*repeat)(struct text *out, const mpz_t weight, uint64_t count);
    const char *to_bool; /* what follows a relation that is to be computed */
};

/* Writes [0, 1, 2] ++ repeat 1 10 ++ [4], in lines that fit a screen. */
struct lister {
    struct text *out;
    const struct spelling *spelling;
    size_t line; /* where the present one began */
    bool in_brackets;
};

static void separate(struct lister *lister, const char *separator)
{
    enum { WIDTH = 80 };
    bool wraps = lister->out->length - lister->line > WIDTH;
    text_printf(lister->out, "%s%s", separator, wraps ? "\n  " : " ");
    if (wraps)
        lister->line = lister->out->length;
}

static void list_run(struct lister *lister, const mpz_t weight, uint64_t count)
{
    enum { LISTED = 6 };
    if (count > LISTED) {
        separate(lister, lister->in_brackets ? "] ++" : " ++");
        lister->spelling->repeat(lister->out, weight, count);
        lister->in_brackets = false;
        return;
    }
    for (; count > 0; count--) {
        separate(lister, lister->in_brackets ? lister->spelling->comma : " ++");
        text_puts(lister->out, lister->in_brackets ? "" : "[");
        write_integer(lister->out, weight);
        lister->in_brackets = true;
    }
}

static void write_weights(struct text *out, const struct claim *claim,
                          const struct spelling *spelling)
{
    const struct distribution *die = claim->die;
    struct lister lister = {out, spelling, out->length, true};
    mpz_t weight;
    mpz_init(weight);
    distribution_own_weight(weight, die, 0);
    text_puts(out, "[");
    write_integer(out, weight);
    for (size_t i = 0; i < die->plateau_count; i++) {
        distribution_own_weight(weight, die, die->plateaus[i].last);
        list_run(&lister, weight, die->plateaus[i].last - plateau_start(die, i) + 1);
    }
    text_puts(out, lister.in_brackets ? "]" : "");
    mpz_clear(weight);
}

static void fill(struct text *out, struct span hole, const struct claim *claim,
                 const struct spelling *spelling)
{
    const char *relation = claim->event->relation;
    if (span_is(hole, "weights"))
        write_weights(out, claim, spelling);
    else if (relation[0] == '>') /* which Coq's N cannot compute */
        text_printf(out, "%" PRIu64 " <%s%s final", claim->n, relation + 1, spelling->to_bool);
    else
        text_printf(out, "final %s%s %" PRIu64, relation, spelling->to_bool, claim->n);
}

static void repeat_in_lean(struct text *out, const mpz_t weight, uint64_t count)
{
    text_printf(out, "List.replicate %" PRIu64 " ", count);
    write_integer(out, weight);
}

static void repeat_in_coq(struct text *out, const mpz_t weight, uint64_t count)
{
    text_puts(out, "repeat ");
    write_integer(out, weight);
    text_printf(out, " %" PRIu64, count);
}

static void fill_lean(struct text *out, struct span hole, const struct claim *claim)
{
    fill(out, hole, claim, &(struct spelling){",", repeat_in_lean, ""});
}

static void fill_coq(struct text *out, struct span hole, const struct claim *claim)
{
    fill(out, hole, claim, &(struct spelling){";", repeat_in_coq, "?"});
}

static double scale_bits(const struct claim *claim)
{
    return ((double)claim->steps / (double)claim->die->shortest + 1) * log2_of(claim->die->moving);
}

/* These two are fitted to the measurements in docs/proofs.md. */

/* Lean's kernel keeps every product, so they are overpriced to hold it to about 3 GiB. It files
 * numbers by their lowest bits, which are all alike when the scale is a power of an even number. */
static double lean_seconds(const struct claim *claim)
{
    double steps = (double)claim->steps;
    double faces = (double)claim->die->longest;
    double products = (steps + 3) * (faces + 4);
    double collisions =
        mpz_even_p(claim->die->moving) ? 1e-6 * steps * steps * fmin(faces + 2, 8) : 0;
    return 2 + 3e-4 * products + collisions + 1e-8 * products * scale_bits(claim) +
           1e-4 * (double)claim->die->plateau_count * (double)claim->die->plateau_count;
}

/* Coq works a bit at a time. */
static double coq_seconds(const struct claim *claim)
{
    double steps = (double)claim->steps;
    double faces = (double)claim->die->longest;
    double weight_bits =
        distribution_is_plain(claim->die) ? 1 : 1 + log2_of(claim->die->moving) / 3;
    double bits = scale_bits(claim);
    return 1 + 3e-8 * steps * faces * bits * weight_bits + 4.5e-7 * bits * bits +
           3e-6 * faces * faces + 1e-4 * steps;
}

const struct dialect lean_dialect = {"lean", chance_chance_lean, lean_seconds, 60, "s to check",
                                     NULL,   fill_lean};
const struct dialect coq_dialect = {"coq", chance_chance_v, coq_seconds, 60, "s to check",
                                    NULL,  fill_coq};
