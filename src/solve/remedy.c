/* A refusal advises only a change that has been planned, and found to fit the limits. */
#include "solve/solver.h"

/* Makes the change to the solver and its question. Returns false if there is none to make. */
static bool apply_remedy(struct solver *solver, struct question *question, enum remedy remedy)
{
    const struct question before = *question;
    const struct form form = solver->form;
    switch (remedy) {
    case ANY_METHOD:
        solver->task.engine = engine_for(question, false);
        return solver->inquiry->by_window;
    case FEWER_ROWS: /* The cheapest row has the last start, or the first of any other range. */
        question->first = question_row(&before, before.varying == ARG_START ? before.rows - 1 : 0);
        question->rows = 1;
        return before.rows > 1;
    case FEWER_DIGITS:
        solver->form.digits = form.kind == FORM_SIGNIFICANT;
        return form.digits > solver->form.digits;
    case AS_DOUBLE:
        solver->form = (struct form){FORM_DOUBLE, .root = form.root};
        return form.kind != FORM_DOUBLE;
    default: /* THE_MEAN */
        if (solver->task.die && solver->task.die->longest == 0)
            return false; /* A die that never moves has no mean. */
        question->quantity = MEAN;
        question->has_upto = false;
        return before.quantity == LAW ||
               (before.quantity == CHANCE && before.subject == OF_DRAWS && !before.has_range);
    }
}

static bool would_admit(const struct solver *solver)
{
    struct task task = first_task(solver);
    struct table tables[2];
    struct table *table = plan_answer(tables, &task, &solver->form, false);
    bool fits = price_within(table->price, task.room) &&
                reply_bytes(table, &solver->form) <= solver->inquiry->limits->reply_bytes;
    table_clear(table);
    return fits;
}

enum remedy find_remedy(const struct solver *solver)
{
    /* If the first attempt fits, the price rose later, for a value so small that its significant
     * digits needed a far higher precision. */
    if (solver->form.kind == FORM_SIGNIFICANT && would_admit(solver))
        return AS_DOUBLE;
    for (enum remedy remedy = ANY_METHOD; remedy <= THE_MEAN; remedy++) {
        struct solver changed = *solver;
        struct question question = *solver->task.question;
        changed.task.question = &question;
        if (apply_remedy(&changed, &question, remedy) && would_admit(&changed))
            return remedy;
    }
    return NO_REMEDY;
}
