/* Compiles statements. */
#include "game/written/compiler.h"

#include "base/alloc.h"

#include <stdlib.h>

static void compile_block(struct compiler *compiler, const struct node *block);

/* A place to store a value: a cell, or else an item whose index is in a register. */
struct place {
    const struct node *target;
    int cell, index;
};

static struct place compile_place(struct compiler *compiler, const struct node *target)
{
    struct place place = {target, fixed_cell(compiler, target), ZERO_REGISTER};
    if (place.cell == NO_CELL) {
        place.index = new_register(compiler);
        compile_into(compiler, target->child, place.index);
    }
    return place;
}

static void store(struct compiler *compiler, struct place place, int value)
{
    if (place.cell != NO_CELL)
        emit_move(compiler, place.cell, value);
    else
        use_list(compiler, emit(compiler, OP_STORE, place.target->child, place.index, value),
                 place.target->name);
}

/* Stores the registers from `first` on. All indices are worked out before any target changes. */
static void store_all(struct compiler *compiler, const struct node *targets, int first)
{
    struct place *places = allocate(targets->child_count, sizeof *places), *place = places;
    for (const struct node *target = targets->child; target; target = target->next)
        *place++ = compile_place(compiler, target);
    for (unsigned i = 0; i < targets->child_count; i++)
        store(compiler, places[i], first + (int)i);
    free(places);
}

static void compile_assign(struct compiler *compiler, const struct node *targets)
{
    int cell = fixed_cell(compiler, targets->child);
    if (targets->child_count == 1 && cell != NO_CELL) {
        compile_into(compiler, targets->next->child, cell);
        return;
    }
    int first = compiler->free_register;
    for (const struct node *value = targets->next->child; value; value = value->next)
        compile_into(compiler, value, new_register(compiler));
    store_all(compiler, targets, first);
}

/* Does place = place op value. If the place is an item, `name` is its list. */
static void update(struct compiler *compiler, const struct node *node, unsigned name,
                   struct place place, enum operator op, int value)
{
    int cell = place.cell;
    if (cell == NO_CELL) {
        cell = new_register(compiler);
        use_list(compiler, emit_to(compiler, OP_LOAD, node, cell, place.index, ZERO_REGISTER),
                 name);
    }
    emit_operation(compiler, op, node, cell, cell, value);
    if (place.cell == NO_CELL)
        use_list(compiler, emit(compiler, OP_STORE, node, place.index, cell), name);
}

/* The change goes to the outcome as a gain. If the counter may hold a fraction, the change goes to
 * its cell first, and the whole part of the cell is the gain. */
static void update_counter(struct compiler *compiler, const struct node *node, int value)
{
    struct name_use use = compiler->graph->uses[node->child->name];
    if (use.factor == 0 && !compiler->graph->is_literal)
        return;
    int64_t factor = use.factor;
    if (use.may_be_fraction) {
        int cell = fixed_cell(compiler, node->child);
        emit_operation(compiler, node->op, node, cell, cell, value);
        value = new_register(compiler);
        emit_operation(compiler, FLOOR_DIVIDE, node, value, cell, whole_constant(compiler, 1));
        emit_operation(compiler, SUBTRACT, node, cell, cell, value);
    } else if (node->op == SUBTRACT) {
        factor = -factor;
    }
    emit(compiler, OP_GAIN, node, value, whole_constant(compiler, factor));
}

static void compile_update(struct compiler *compiler, const struct node *node)
{
    const struct node *target = node->child;
    int value = compile_operand(compiler, target->next);
    if (compiler->graph->uses[target->name].is_counter)
        update_counter(compiler, node, value);
    else
        update(compiler, node, target->name, compile_place(compiler, target), node->op, value);
}

static void compile_dealing(struct compiler *compiler, const struct node *targets)
{
    int first = compiler->free_register;
    for (unsigned i = 0; i < targets->child_count; i++)
        new_register(compiler);
    compile_deal(compiler, targets->next, first, targets->child_count);
    store_all(compiler, targets, first);
}

static void compile_draw(struct compiler *compiler, const struct node *node)
{
    int card = new_register(compiler);
    use_list(compiler, emit_to(compiler, OP_DRAW, node, card, ZERO_REGISTER, ZERO_REGISTER),
             node->name);
    struct place place = compile_place(compiler, node->child);
    update(compiler, node, node->name, (struct place){NULL, NO_CELL, card}, SUBTRACT,
           whole_constant(compiler, 1));
    store(compiler, place, card);
}

/* The station comes first, so that its state holds names and not what is worked out from them. */
static void compile_choice(struct compiler *compiler, const struct node *node)
{
    const struct node *range = node->child->next;
    emit(compiler, OP_CHOICE, node, ZERO_REGISTER, ZERO_REGISTER);
    struct place place = compile_place(compiler, node->child);
    int option = place.cell != NO_CELL ? place.cell : new_register(compiler);
    int first = compile_whole(compiler, range->child);
    emit_to(compiler, OP_OPTIONS, node, option, first, compile_whole(compiler, range->child->next));
    store(compiler, place, option);
}

static void compile_if(struct compiler *compiler, const struct node *node)
{
    struct jumps done = {0};
    for (const struct node *condition = node->child; condition; condition = condition->next->next) {
        struct jumps otherwise = {0};
        compile_branch(compiler, condition, false, &otherwise);
        compile_block(compiler, condition->next);
        if (condition->next->next)
            emit_jump(compiler, &done);
        aim_here(compiler, otherwise);
    }
    aim_here(compiler, done);
}

/* A loop's test stands before the head and again after the body, so no state is made where the loop
 * is over. */
size_t compile_body(struct compiler *compiler, const struct node *body, struct jumps *exits)
{
    size_t head = compiler->graph->length;
    struct jumps *outer = compiler->breaks;
    emit(compiler, OP_LOOP, body, ZERO_REGISTER, ZERO_REGISTER);
    compiler->breaks = exits;
    compile_block(compiler, body);
    compiler->breaks = outer;
    return head;
}

static void compile_while(struct compiler *compiler, const struct node *condition)
{
    struct jumps exits = {0};
    struct jumps again = {0};
    compile_branch(compiler, condition, false, &exits);
    size_t head = compile_body(compiler, condition->next, &exits);
    compile_branch(compiler, condition, true, &again);
    aim_at(compiler, again, head);
    aim_here(compiler, exits);
}

/* After the loop, the name holds the last value that it took. An empty range does not set it. */
static void compile_for(struct compiler *compiler, const struct node *node)
{
    const struct node *range = node->child;
    int cell = (int)compiler->program->names[node->name].cell;
    int first = compile_whole(compiler, range->child);
    int last = compile_whole(compiler, range->child->next);
    if (node->stores_end) {
        emit_move(compiler, cell + 1, last);
        last = cell + 1;
    }
    struct jumps exits = {0};
    struct jumps again = {0};
    emit_branch(compiler, &exits, first, ABOVE, last);
    emit_move(compiler, cell, first);
    size_t head = compile_body(compiler, range->next, &exits);
    emit_branch(compiler, &exits, cell, EQUAL, last);
    emit_operation(compiler, ADD, node, cell, cell, whole_constant(compiler, 1));
    emit_jump(compiler, &again);
    aim_at(compiler, again, head);
    aim_here(compiler, exits);
}

void compile_return(struct compiler *compiler, const struct node *outcome)
{
    int value = compile_whole(compiler, outcome);
    emit(compiler, OP_GAIN, outcome, value, whole_constant(compiler, 1));
    emit_jump(compiler, &compiler->ends);
}

static void compile_statement(struct compiler *compiler, const struct node *node)
{
    switch (node->kind) {
    case NODE_ASSIGN:
        compile_assign(compiler, node->child);
        break;
    case NODE_UPDATE:
        compile_update(compiler, node);
        break;
    case NODE_DEAL:
        compile_dealing(compiler, node->child);
        break;
    case NODE_DRAW:
        compile_draw(compiler, node);
        break;
    case NODE_CHOICE:
        compile_choice(compiler, node);
        break;
    case NODE_IF:
        compile_if(compiler, node);
        break;
    case NODE_WHILE:
        compile_while(compiler, node->child);
        break;
    case NODE_FOR:
        compile_for(compiler, node);
        break;
    case NODE_BREAK:
        emit_jump(compiler, compiler->breaks);
        break;
    case NODE_RETURN:
        compile_return(compiler, node->child);
        break;
    default: /* NODE_GIVEN */
        compile_branch(compiler, node->child, false, &compiler->rejections);
    }
}

static void compile_block(struct compiler *compiler, const struct node *block)
{
    int top = compiler->free_register;
    for (const struct node *statement = block->child; statement; statement = statement->next) {
        compile_statement(compiler, statement);
        compiler->free_register = top;
    }
}
