/* Writes the statements of a game, and declares its names. */
#include "proof/written/positions.h"
#include "proof/written/scribe.h"

static void put_block(struct scribe *scribe, const struct node *block);

static void put_target(struct scribe *scribe, const struct node *target)
{
    if (target->kind == NODE_NAME) {
        put_name(scribe, target->name);
        return;
    }
    text_puts(&scribe->out, "(");
    put_word(scribe, "slot");
    put_name(scribe, target->name);
    put_space(scribe);
    put_value(scribe, target->child);
    text_puts(&scribe->out, ")");
}

/* Appends the station of a loop's body or of a choice, with the names that matter there. */
static void put_pause(struct scribe *scribe, const struct node *node)
{
    const struct station *station = scribe->machine->graph.stations;
    while (station->instruction->node != node)
        station++;
    text_puts(&scribe->out, "(");
    put_word(scribe, "pause");
    text_printf(&scribe->out, "%u ", station->instruction->station);
    open_list(scribe);
    for (unsigned i = 0; i < station->live_count; i++) {
        open_item(scribe);
        put_cell(scribe, (unsigned)station->live[i]);
    }
    close_list(scribe);
    text_puts(&scribe->out, ") ");
}

/* Appends the counters that the outcome has as terms, with their factors. */
static void put_counters(struct scribe *scribe)
{
    open_list(scribe);
    for (unsigned i = 0; i < scribe->machine->program->name_count; i++) {
        struct name_use use = scribe->machine->graph.uses[i];
        if (!use.is_counter || use.factor == 0)
            continue;
        open_item(scribe);
        text_puts(&scribe->out, "(");
        put_name(scribe, i);
        text_puts(&scribe->out, ", ");
        put_whole(scribe, use.factor);
        text_puts(&scribe->out, ")");
    }
    close_list(scribe);
}

static void put_assign(struct scribe *scribe, const struct node *node)
{
    const struct node *targets = node->child, *values = targets->next;
    put_word(scribe, targets->child_count == 1 ? "assign" : "assignAll");
    if (targets->child_count == 1) {
        put_target(scribe, targets->child);
        put_space(scribe);
        put_value(scribe, values->child);
    } else {
        put_list(scribe, targets->child, put_target);
        put_space(scribe);
        put_list(scribe, values->child, put_value);
    }
}

static void put_update(struct scribe *scribe, const struct node *node)
{
    bool counts = scribe->machine->graph.uses[node->child->name].is_counter;
    bool negates = counts && node->op == SUBTRACT;
    put_word(scribe, counts ? "count" : "update");
    put_target(scribe, node->child);
    text_puts(&scribe->out, negates ? " (" : " ");
    if (negates || !counts)
        put_word(scribe, negates ? "negate" : operator_words[node->op]);
    put_value(scribe, node->child->next);
    text_puts(&scribe->out, negates ? ")" : "");
}

static void put_deal(struct scribe *scribe, const struct node *node)
{
    const struct node *pool = node->child->next;
    const struct instruction *die = die_to_work_out(scribe, pool);
    put_word(scribe, die ? "dealWorkedOut" : "deal");
    put_list(scribe, node->child->child, put_target);
    put_space(scribe);
    if (die)
        put_cases(scribe, die);
    else
        put_hand(scribe, pool);
}

static void put_draw(struct scribe *scribe, const struct node *node)
{
    put_word(scribe, "draw");
    put_target(scribe, node->child);
    put_space(scribe);
    put_name(scribe, node->name);
}

static void put_choice(struct scribe *scribe, const struct node *node)
{
    const struct node *range = node->child->next;
    flag(scribe, "any_choice");
    put_word(scribe, node->op == MAXIMUM ? "argmax" : "argmin");
    put_pause(scribe, node);
    put_target(scribe, node->child);
    put_space(scribe);
    put_value(scribe, range->child);
    put_space(scribe);
    put_value(scribe, range->child->next);
}

static void put_branches(struct scribe *scribe, const struct node *condition)
{
    const struct node *otherwise = condition->next->next;
    put_word(scribe, otherwise ? "ifThenElse" : "ifThen");
    put_value(scribe, condition);
    put_space(scribe);
    put_block(scribe, condition->next);
    if (otherwise && is_one(otherwise) && !otherwise->next->next) {
        put_space(scribe);
        put_block(scribe, otherwise->next);
    } else if (otherwise) {
        text_puts(&scribe->out, " [");
        put_branches(scribe, otherwise);
        text_puts(&scribe->out, "]");
    }
}

static void put_if(struct scribe *scribe, const struct node *node)
{
    put_branches(scribe, node->child);
}

static void put_while(struct scribe *scribe, const struct node *node)
{
    const struct node *condition = node->child;
    put_word(scribe, is_one(condition) ? "forever" : "whileDo");
    put_pause(scribe, condition->next);
    if (!is_one(condition)) {
        put_value(scribe, condition);
        put_space(scribe);
    }
    put_block(scribe, condition->next);
}

/* The end is read once. If it could change, it is first given to a name of its own. */
static void put_for(struct scribe *scribe, const struct node *node)
{
    const struct node *range = node->child;
    unsigned end_cell = scribe->machine->program->names[node->name].cell + 1;
    if (node->stores_end) {
        put_word(scribe, "assign");
        put_cell(scribe, end_cell);
        put_space(scribe);
        put_value(scribe, range->child->next);
        open_item(scribe);
    }
    put_word(scribe, "forIn");
    put_pause(scribe, range->next);
    put_name(scribe, node->name);
    put_space(scribe);
    put_value(scribe, range->child);
    put_space(scribe);
    if (node->stores_end)
        put_cell(scribe, end_cell);
    else
        put_value(scribe, range->child->next);
    put_space(scribe);
    put_block(scribe, range->next);
}

static void put_break(struct scribe *scribe, const struct node *node)
{
    (void)node;
    put_word(scribe, "exitLoop");
    trim_space(scribe);
}

static void put_return(struct scribe *scribe, const struct node *node)
{
    put_word(scribe, scribe->has_counters ? "retWith" : "ret");
    if (scribe->has_counters) {
        put_counters(scribe);
        put_space(scribe);
    }
    put_value(scribe, node->child);
}

static void put_given(struct scribe *scribe, const struct node *node)
{
    put_word(scribe, "given");
    put_value(scribe, node->child);
}

static void (*const WRITERS[])(struct scribe *scribe, const struct node *node) = {
    [NODE_ASSIGN] = put_assign, [NODE_UPDATE] = put_update, [NODE_DEAL] = put_deal,
    [NODE_DRAW] = put_draw,     [NODE_CHOICE] = put_choice, [NODE_IF] = put_if,
    [NODE_WHILE] = put_while,   [NODE_FOR] = put_for,       [NODE_BREAK] = put_break,
    [NODE_RETURN] = put_return, [NODE_GIVEN] = put_given,
};

static void put_block(struct scribe *scribe, const struct node *block)
{
    open_list(scribe);
    scribe->depth++;
    for (const struct node *statement = block->child; statement; statement = statement->next) {
        open_line(scribe, scribe->depth);
        WRITERS[statement->kind](scribe, statement);
    }
    scribe->depth--;
    close_list(scribe);
}

/* Makes a value of what has been written, and starts afresh. */
static void state_written(struct scribe *scribe, struct facts *facts, const char *name)
{
    *add_text(facts, name) = scribe->out;
    scribe->out = (struct text){0};
}

static struct facts *declare(struct scribe *scribe, unsigned name, unsigned index)
{
    struct facts *variable = add_item(&scribe->claim->facts, "variable");
    put_name(scribe, name);
    text_puts(&scribe->out, index ? "end" : "");
    state_written(scribe, variable, "word");
    add_number(variable, "cell", scribe->machine->program->names[name].cell + index);
    return variable;
}

bool state_text(struct claim *claim, const struct machine *machine)
{
    const struct program *program = machine->program;
    struct scribe scribe = {claim, machine, .has_counters = has_counter(machine)};
    for (unsigned i = 0; i < program->name_count; i++) {
        struct facts *variable = declare(&scribe, i, 0);
        add_flag(variable, "counter", machine->graph.uses[i].is_counter);
        if (program->names[i].is_list) {
            add_number(add_item(variable, "list"), "length", program->names[i].length);
            flag(&scribe, "any_list");
        }
        if (program->names[i].has_end_cell)
            declare(&scribe, i, 1);
    }
    put_counters(&scribe);
    state_written(&scribe, &claim->facts, "counters");
    put_block(&scribe, program->body);
    state_written(&scribe, &claim->facts, "body");
    string_set_clear(&scribe.words);
    return goes_on(claim->inquiry, NO_CAUSE);
}
