#include "proof/proof.h"

#include "base/alloc.h"
#include "dice/expression.h"
#include "proof/claim.h"
#include "proof/preamble.h"
#include "proof/template.h"

#include <stdlib.h>

/* A question goes to the first kind that covers it. */
static const struct proof_kind *const KINDS[] = {
    &written_proofs,
    &throw_proofs,
    &chance_proofs,
    &game_proofs,
};

struct provable provable_of(const struct question *question)
{
    static const struct provable table[QUANTITIES] = {
        [CHANCE] = {"at_most", BELOW | EQUAL, ARG_N},
        [VISIT] = {"meets", EQUAL, ARG_X},
        [LAW] = {.flag = "law"},
        [MEAN] = {.flag = "mean"},
        [VARIANCE] = {.flag = "variance"},
    };
    if (question->quantity == CHANCE && question->subject == OF_DRAWS)
        return (struct provable){.flag = "within"};
    return question->above ? (struct provable){"above", ABOVE, ARG_N} : table[question->quantity];
}

/* Lean and Coq need brackets around a negative number that is the argument of a function. */
static void write_bracketed(struct text *out, struct span digits)
{
    bool is_negative = digits.bytes[0] == '-';
    text_puts(out, is_negative ? "(" : "");
    text_append(out, digits.bytes, digits.length);
    text_puts(out, is_negative ? ")" : "");
}

/* Lets LaTeX break the line between the digits of a long number. */
static void write_breakable(struct text *out, struct span digits)
{
    for (size_t i = 0; i < digits.length; i += LINE_DIGITS) {
        text_puts(out, i ? "\\allowbreak\n" : "");
        text_append(out, digits.bytes + i, lesser(LINE_DIGITS, digits.length - i));
    }
}

static const struct {
    const char *name;
    number_writer *write_number;
} DIALECTS[LANGUAGES] = {
    [AS_LATEX] = {"latex", write_breakable},
    [AS_LEAN] = {"lean", write_bracketed},
    [AS_COQ] = {"coq", write_bracketed},
};

static const struct proof_kind *kind_for(const struct question *question)
{
    if (!provable_of(question).flag || question->endless || question->extreme)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(KINDS); i++)
        if (KINDS[i]->covers(question))
            return KINDS[i];
    return NULL;
}

bool proof_covers(const struct question *question)
{
    return kind_for(question);
}

static void write_claim(struct text *out, const struct claim *claim, const char *const *templates)
{
    text_printf(out, "BEGIN %s\n", DIALECTS[claim->language].name);
    for (; *templates; templates++)
        fill_template(out, *templates, &claim->facts, DIALECTS[claim->language].write_number);
    text_puts(out, "END\n");
}

static void claim_clear(struct claim *claim)
{
    for (size_t i = 0; i < claim->row_count; i++)
        mpq_clear(claim->rows[i].value);
    free(claim->rows);
    facts_clear(&claim->facts);
}

bool write_proof(struct text *out, struct commission commission, struct inquiry *inquiry)
{
    enum language language = commission.language;
    const struct proof_kind *kind = kind_for(inquiry->question);
    struct claim claim = {inquiry, language, .most_size = kind->most_size[language]};
    add_flag(&claim.facts, provable_of(inquiry->question).flag, true);
    size_t start = out->length;
    bool stated = state_preamble(&claim, commission, kind->templates[language]) &&
                  kind->state(&claim) && goes_on(inquiry, NO_CAUSE);
    if (stated)
        write_claim(out, &claim, kind->templates[language]);
    claim_clear(&claim);
    return stated && admit(inquiry, (struct price){0, 0}, (double)(out->length - start));
}
