/* The proof of a question about a written game. The file has the game's text, and the checker tests
 * a certificate against the meaning of that text. */
#include "proof/written/print.h"
#include "proof/written/scribe.h"
#include "proof/written/tables.h"

extern const char written_opening_lean[], written_language_lean[], written_game_lean[],
    game_general_lean[], written_asked_lean[], game_table_lean[], game_equations_lean[],
    written_answer_lean[];
extern const char written_opening_v[], written_language_v[], written_game_v[], game_general_v[],
    written_asked_v[], game_table_v[], game_equations_v[], game_conjunction_v[], written_answer_v[];
extern const char written_written_tex[];

static bool covers(const struct question *question)
{
    return question->game->source;
}

static bool has_given(const struct node *node)
{
    bool found = node->kind == NODE_GIVEN;
    for (const struct node *child = node->child; child && !found; child = child->next)
        found = has_given(child);
    return found;
}

static void state_rows(struct claim *claim)
{
    const struct question *question = claim->inquiry->question;
    for (size_t i = 0; i < claim->row_count; i++) {
        struct facts *row = state_row(claim, i);
        struct goal event = question->quantity == LAW ? event_of_row(claim, i) : question->goal;
        add_number(row, "index", (int64_t)i);
        add_number(row, "n", event.number);
        if (event.sides)
            add_words(row, "relation", relation_in(claim->language, event.sides));
    }
}

static bool solve_claim(struct claim *claim)
{
    const struct question *question = claim->inquiry->question;
    if (!(claim->language == AS_LATEX ? solve_rows_for_print(claim) : solve_rows(claim, question)))
        return false;
    if (question->quantity == LAW)
        close_law(claim);
    state_rows(claim);
    return true;
}

/* The rows come from the solver, as those of EXACT do, and the tables are found apart from them. So
 * the checker tests one against the other.
 *
 * A game that is too large for a proof is refused before it is solved. Only a law must be solved
 * first, as its last outcome caps the counters. */
static bool state_for_checker(struct claim *claim)
{
    bool is_law = claim->inquiry->question->quantity == LAW;
    struct positions positions = {0};
    bool stated = (!is_law || solve_claim(claim)) && positions_find(&positions, claim) &&
                  (is_law || (admit_positions(&positions, 1, 0) && solve_claim(claim))) &&
                  state_text(claim, positions.machine) && state_tables(&positions);
    if (positions.is_capped) {
        struct facts *capped = add_item(&claim->facts, "capped");
        add_number(capped, "cap", positions.cap.gained);
        add_number(capped, "top", positions.cap.outcome);
    }
    positions_clear(&positions);
    return stated;
}

static bool state(struct claim *claim)
{
    const struct question *question = claim->inquiry->question;
    const struct program *program = (const struct program *)question->game->source;
    if (program->has_choice && (question->quantity == LAW || question->quantity == VARIANCE))
        return fail_by(claim->inquiry->error, NO_PROOF_OF_PLAY, 0);
    add_flag(&claim->facts, "written", true);
    add_flag(&claim->facts, "moment", moments_wanted(question));
    if (claim->language != AS_LATEX)
        return state_for_checker(claim);
    state_text_for_print(&claim->facts, program);
    add_flag(&claim->facts, "any_choice", program->has_choice);
    add_flag(&claim->facts, "given", has_given(program->body));
    return solve_claim(claim) && state_moves(claim);
}

const struct proof_kind written_proofs = {
    covers,
    state,
    {
        [AS_LATEX] = TEMPLATES(written_written_tex),
        [AS_LEAN] = TEMPLATES(written_opening_lean, game_general_lean, written_language_lean,
                              written_game_lean, written_asked_lean, game_table_lean,
                              game_equations_lean, written_answer_lean),
        [AS_COQ] = TEMPLATES(written_opening_v, game_general_v, written_language_v, written_game_v,
                             written_asked_v, game_table_v, game_equations_v, game_conjunction_v,
                             written_answer_v),
    },
    {[AS_LATEX] = MOST_IN_LATEX, [AS_LEAN] = 2e9, [AS_COQ] = 1.5e8},
};
