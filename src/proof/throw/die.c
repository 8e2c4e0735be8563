/* States the die as a tree of facts. Each part has the flags of its kind, an item for each
 * `operand`, and an `index` that is higher than those of its operands. */
#include "dice/work_out.h"
#include "proof/throw/part.h"
#include "proof/throw/throw.h"

struct writer {
    struct claim *claim;
    int64_t parts; /* so far */
};

static bool state_part(struct writer *writer, struct facts *facts,
                       const struct expression *expression);

static void state_run(struct facts *facts, int64_t first, int64_t last, const mpz_t weight)
{
    struct facts *run = add_item(facts, "run");
    add_ends(run, first, last);
    add_integer(run, "weight", weight);
}

static bool state_uniform(struct writer *writer, struct facts *facts, const struct expression *list)
{
    (void)writer;
    add_ends(facts, list->runs->first, list->runs->last);
    add_number(facts, "count", list->runs->last - list->runs->first + 1);
    return true;
}

static bool state_faces(struct writer *writer, struct facts *facts, const struct expression *list)
{
    (void)writer;
    mpz_t weight;
    mpz_init(weight);
    for (size_t i = 0; i < list->run_count; i++) {
        const struct faces *run = &list->runs[i];
        mpz_set_ui(weight, run->weight);
        state_run(facts, run->first, run->last, weight);
    }
    mpz_clear(weight);
    return true;
}

static void state_law(struct facts *facts, struct law law)
{
    int64_t first = law.least;
    for (int64_t last = first; last <= law_most(law); last++) {
        if (last < law_most(law) && mpz_cmp(law_at(law, last), law_at(law, last + 1)) == 0)
            continue;
        if (law_has(law, last))
            state_run(facts, first, last, law_at(law, last));
        first = last + 1;
    }
}

static bool state_worked_out(struct writer *writer, struct facts *facts,
                             const struct expression *expression)
{
    struct inquiry *inquiry = writer->claim->inquiry;
    struct law law;
    enum cause cause = law_work_out(&law, expression, WHOLE_LAW, inquiry->work);
    if (!cause)
        state_law(facts, law);
    law_free(law);
    return goes_on(inquiry, cause);
}

/* The faces of a mixture that are plain numbers make one operand, with the weight of them all. */
static bool state_numbers(struct writer *writer, struct facts *operand,
                          const struct expression *mixture)
{
    mpz_t weight, share;
    mpz_inits(weight, share, NULL);
    for (size_t i = 0; i < mixture->run_count; i++) {
        const struct faces *run = &mixture->runs[i];
        mpz_set_ui(weight, run->weight);
        mpz_addmul_ui(share, weight, (uint64_t)(run->last - run->first) + 1);
    }
    add_integer(operand, "share", share);
    mpz_clears(weight, share, NULL);
    struct expression numbers = numbers_of(mixture);
    return state_part(writer, operand, &numbers);
}

static bool state_mixture(struct writer *writer, struct facts *facts, const struct expression *list)
{
    bool stated = list->run_count == 0 || state_numbers(writer, add_item(facts, "operand"), list);
    for (size_t i = 0; i < list->operand_count && stated; i++) {
        struct facts *operand = add_item(facts, "operand");
        add_number(operand, "share", (int64_t)list->operands[i]->weight);
        stated = state_part(writer, operand, list->operands[i]);
    }
    return stated;
}

/* States every setting, and the template picks those that the combinator needs. `a` and `b` are the
 * operands' indices. */
static bool state_applied(struct writer *writer, struct facts *facts,
                          const struct expression *expression)
{
    add_flag(facts, "applied", true);
    add_number(facts, "count", (int64_t)expression->count);
    add_number(facts, "kept", (int64_t)expression->kept);
    add_number(facts, "pivot", expression->pivot);
    if (expression->sides)
        add_words(facts, "relation", relation_in(writer->claim->language, expression->sides));
    for (size_t i = 0; i < expression->operand_count; i++) {
        if (!state_part(writer, add_item(facts, "operand"), expression->operands[i]))
            return false;
        add_number(facts, i == 0 ? "a" : "b", writer->parts);
    }
    return true;
}

enum { MOST_FLAGS = 2 };

static const struct {
    bool (*state)(struct writer *writer, struct facts *facts, const struct expression *expression);
    const char *flags[MOST_FLAGS], *uses[MOST_FLAGS];
} KINDS[PARTS] = {
    [CONSTANT] = {state_uniform, {"constant"}, {"uses_constant"}},
    [UNIFORM] = {state_uniform, {"uniform"}, {"uses_uniform"}},
    [FACES] = {state_faces, {"faces"}, {NULL}},
    [WORKED_OUT] = {state_worked_out, {"faces", "worked_out"}, {"uses_worked_out"}},
    [MIXTURE] = {state_mixture, {"mixture"}, {"uses_mixture"}},
    [NEGATION] = {state_applied, {"negation"}, {"uses_negation"}},
    [ADDITION] = {state_applied, {"addition", "pair"}, {"uses_pair"}},
    [MULTIPLICATION] = {state_applied, {"multiplication", "pair"}, {"uses_pair"}},
    [DIVISION] = {state_applied, {"division", "pair"}, {"uses_pair", "uses_division"}},
    [MAXIMUM] = {state_applied, {"maximum", "pair"}, {"uses_pair"}},
    [COMPARISON] = {state_applied, {"comparison", "pair"}, {"uses_pair"}},
    [REPETITION] = {state_applied, {"repetition"}, {"uses_repetition", "uses_pair"}},
    [KEEP] = {state_applied, {"keep"}, {"uses_keep"}},
    [REROLL_ONCE] = {state_applied, {"reroll_once", "reroll"}, {"uses_reroll_once"}},
    [REROLL_ALWAYS] = {state_applied, {"reroll_always", "reroll"}, {"uses_reroll_always"}},
};

static void raise_flags(struct facts *facts, const char *const names[MOST_FLAGS])
{
    for (size_t i = 0; i < MOST_FLAGS && names[i]; i++)
        add_flag(facts, names[i], true);
}

static bool state_part(struct writer *writer, struct facts *facts,
                       const struct expression *expression)
{
    enum part part = part_of(expression);
    raise_flags(facts, KINDS[part].flags);
    raise_flags(&writer->claim->facts, KINDS[part].uses);
    bool stated = KINDS[part].state(writer, facts, expression);
    add_number(facts, "index", ++writer->parts);
    return stated;
}

bool state_parts(struct claim *claim)
{
    struct writer writer = {claim, 0};
    bool stated = state_part(&writer, add_item(&claim->facts, "die"),
                             claim->inquiry->question->game->die.expression);
    add_number(&claim->facts, "parts", writer.parts);
    return stated;
}
