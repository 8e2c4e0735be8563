#include "solve/solver.h"

struct solver solver_for(const struct inquiry *inquiry, const struct question *question)
{
    return (struct solver){
        inquiry, inquiry->form,
        .task = {question, .arith = {.modulus = inquiry->form.modulus, .work = inquiry->work},
                 .error = inquiry->error, engine_for(question, inquiry->by_window)}};
}

bool open_engine(struct solver *solver)
{
    const struct engine *engine = solver->task.engine;
    struct price price = engine->open ? engine->opening_price(&solver->task) : (struct price){0, 0};
    const struct formula *formula = solver->is_open ? NULL : engine->formula(solver->task.question);
    if (formula && formula->planning_seconds)
        price.seconds += formula->planning_seconds(solver->task.question);
    solver->is_open = true;
    price.bytes = fmax(price.bytes - solver->opened_bytes, 0);
    solver->opened_bytes += price.bytes;
    solver->spent = price_sum(solver->spent, price);
    solver->task.meter = meter_for(solver->inquiry, solver->spent);
    if (admit(solver->inquiry, solver->spent, 0) && engine->open) {
        engine->open(&solver->task);
        solver->spent = solver->task.meter.used;
    }
    return goes_on(solver->inquiry, NO_CAUSE);
}

void close_engine(struct solver *solver)
{
    if (solver->task.engine->close)
        solver->task.engine->close(&solver->task);
}

struct task first_task(const struct solver *solver)
{
    const struct limits *limits = solver->inquiry->limits;
    const struct form *form = &solver->form;
    struct task task = solver->task;
    task.room = (struct price){limits->seconds - solver->spent.seconds,
                               limits->memory_bytes - solver->spent.bytes};
    task.wants_tiny_values = form->kind == FORM_SIGNIFICANT;
    task.arith.kind = form->kind == FORM_FRACTION  ? ARITH_EXACT
                      : form->kind == FORM_RESIDUE ? ARITH_RESIDUE
                                                   : ARITH_FIXED;
    if (task.arith.kind == ARITH_FIXED)
        task.arith.precision = first_precision(form, &task);
    return task;
}

static void plan_in_form(struct table *table, const struct task *task, const struct form *form)
{
    struct task own = *task;
    if (task->question->quantity == LAW && task->question->cumulation != EXACTLY)
        own.engine = &cumulative_engine;
    table_plan(table, &own);
    table->price = price_sum(table->price, finishing_price(table, form));
}

struct table *plan_answer(struct table tables[2], const struct task *task, const struct form *form,
                          bool tied)
{
    enum {
        SHORT_FRACTION = 8, /* A short fraction has at most this times the precision's bits. */
        IN_VAIN = 4 /* A true tie would waste the attempt, so its price counts this often. */
    };
    plan_in_form(&tables[0], task, form);
    if (task->arith.kind != ARITH_FIXED ||
        (!tied && tables[0].outline.most_bits > SHORT_FRACTION * (double)task->arith.precision))
        return &tables[0];
    struct task exact = *task;
    exact.arith.kind = ARITH_EXACT;
    plan_in_form(&tables[1], &exact, form);
    struct price fixed = tables[0].price;
    fixed.seconds *= tied ? IN_VAIN : 1;
    bool stays_fixed = price_is_better(fixed, tables[1].price, task->room);
    table_clear(&tables[stays_fixed]);
    return &tables[!stays_fixed];
}

bool find_last_outcome(struct solver *solver, int64_t *last)
{
    struct question question = *solver->task.question;
    question.quantity = LAST_OUTCOME;
    question.has_range = false;
    struct task task = first_task(solver);
    task.question = &question;
    struct table table;
    table_plan(&table, &task);
    solver->spent.seconds += table.price.seconds;
    struct row row;
    row_init(&row);
    if (admit(solver->inquiry,
              (struct price){solver->spent.seconds, solver->spent.bytes + table.price.bytes}, 0))
        table_get(&table, 0, &row);
    *last = row.label;
    row_clear(&row);
    table_clear(&table);
    return goes_on(solver->inquiry, NO_CAUSE);
}
