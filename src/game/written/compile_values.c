/* Compiles expressions. The logical operators become branches, so that they stop early. */
#include "game/written/compiler.h"

int fixed_cell(const struct compiler *compiler, const struct node *node)
{
    const struct name *name = &compiler->program->names[node->name];
    if (node->kind == NODE_NAME)
        return (int)name->cell;
    const struct node *index = node->child;
    bool is_fixed = node->kind == NODE_ITEM && index->kind == NODE_NUMBER &&
                    index->number.den == 1 && (uint64_t)index->number.num < name->length;
    return is_fixed ? (int)(name->cell + index->number.num) : NO_CELL;
}

/* A counter is read only in an outcome, to which its whole part has been added already. So it reads
 * as its fractional part, or as 0. */
int compile_operand(struct compiler *compiler, const struct node *node)
{
    if (node->kind == NODE_NUMBER)
        return constant(compiler, node->number);
    struct name_use use = compiler->graph->uses[node->name];
    if (node->kind == NODE_NAME && use.is_counter && !use.may_be_fraction)
        return ZERO_REGISTER;
    int place = fixed_cell(compiler, node);
    if (place == NO_CELL) {
        place = new_register(compiler);
        compile_into(compiler, node, place);
    }
    return place;
}

int compile_whole(struct compiler *compiler, const struct node *node)
{
    int value = compile_operand(compiler, node);
    if (may_be_fraction(node, compiler->graph->uses))
        emit(compiler, OP_WHOLE, node, value, ZERO_REGISTER);
    return value;
}

/* Jumps to `inside` if the value is in the range, and else goes on. A range holds only whole
 * numbers, so a value that `may_be_between` two of them is first tested for that. */
static void compile_range_test(struct compiler *compiler, const struct node *range, int value,
                               bool may_be_between, struct jumps *inside)
{
    int first = compile_whole(compiler, range->child);
    int last = compile_whole(compiler, range->child->next);
    struct jumps outside = {0};
    if (may_be_between) {
        int rest = new_register(compiler);
        emit_operation(compiler, MODULO, range, rest, value, whole_constant(compiler, 1));
        emit_branch(compiler, &outside, rest, ABOVE, ZERO_REGISTER);
    }
    emit_branch(compiler, &outside, value, BELOW, first);
    emit_branch(compiler, inside, value, BELOW | EQUAL, last);
    aim_here(compiler, outside);
}

static void compile_member(struct compiler *compiler, const struct node *node, bool truth,
                           struct jumps *jumps)
{
    int value = compile_operand(compiler, node->child);
    bool may_be_between = may_be_fraction(node->child, compiler->graph->uses);
    int top = compiler->free_register;
    struct jumps onward = {0};
    struct jumps *inside = truth ? jumps : &onward;
    for (const struct node *member = node->child->next; member; member = member->next) {
        if (member->kind == NODE_RANGE)
            compile_range_test(compiler, member, value, may_be_between, inside);
        else
            emit_branch(compiler, inside, value, EQUAL, compile_operand(compiler, member));
        compiler->free_register = top;
    }
    if (!truth)
        emit_jump(compiler, jumps);
    aim_here(compiler, onward);
}

/* One true condition decides an `or`, and one false condition decides an `and`. */
static void compile_logic(struct compiler *compiler, const struct node *node, bool truth,
                          struct jumps *jumps)
{
    bool decisive = node->kind == NODE_OR;
    struct jumps onward = {0};
    const struct node *child = node->child;
    for (; child->next; child = child->next)
        compile_branch(compiler, child, decisive, truth == decisive ? jumps : &onward);
    compile_branch(compiler, child, truth, jumps);
    aim_here(compiler, onward);
}

void compile_branch(struct compiler *compiler, const struct node *node, bool truth,
                    struct jumps *jumps)
{
    int top = compiler->free_register;
    if (node->kind == NODE_NUMBER) {
        if ((node->number.num != 0) == truth)
            emit_jump(compiler, jumps);
    } else if (node->kind == NODE_AND || node->kind == NODE_OR) {
        compile_logic(compiler, node, truth, jumps);
    } else if (node->kind == NODE_MEMBER) {
        compile_member(compiler, node, truth, jumps);
    } else {
        bool compares = node->kind == NODE_COMPARISON && !is_one_throw(node);
        unsigned sides = compares ? node->sides : BELOW | ABOVE;
        int a = compile_operand(compiler, compares ? node->child : node);
        int b = compares ? compile_operand(compiler, node->child->next) : ZERO_REGISTER;
        emit_branch(compiler, jumps, a, truth ? sides : ALL_SIDES & ~sides, b);
    }
    compiler->free_register = top;
}

void compile_switch(struct compiler *compiler, const struct node *list, const struct node *blamed,
                    int index, int to)
{
    bool has_weights = list->kind == NODE_FACES;
    unsigned count = list->child_count / (1 + has_weights);
    emit(compiler, OP_SWITCH, blamed, index, ZERO_REGISTER)->count = count;
    unsigned jump = (unsigned)compiler->graph->length;
    for (unsigned i = 0; i < count; i++)
        emit_jump(compiler, &(struct jumps){0});
    struct jumps done = {0};
    for (const struct node *item = list->child; item;
         item = has_weights ? item->next->next : item->next) {
        aim_here(compiler, (struct jumps){jump++});
        (has_weights ? compile_face : compile_into)(compiler, item, to);
        emit_jump(compiler, &done);
    }
    aim_here(compiler, done);
}

static void compile_either(struct compiler *compiler, const struct node *condition,
                           const struct node *if_true, const struct node *if_false, int to)
{
    struct jumps otherwise = {0};
    struct jumps done = {0};
    compile_branch(compiler, condition, false, &otherwise);
    compile_into(compiler, if_true, to);
    emit_jump(compiler, &done);
    aim_here(compiler, otherwise);
    compile_into(compiler, if_false, to);
    aim_here(compiler, done);
}

static void compile_operation(struct compiler *compiler, const struct node *node, int to)
{
    int partial = new_register(compiler);
    int left = compile_operand(compiler, node->child);
    int top = compiler->free_register;
    for (const struct node *child = node->child->next; child; child = child->next) {
        bool subtracts = node->op == ADD && child->kind == NODE_NEGATION;
        int right = compile_operand(compiler, subtracts ? child->child : child);
        emit_operation(compiler, subtracts ? SUBTRACT : node->op, node, child->next ? partial : to,
                       left, right);
        left = partial;
        compiler->free_register = top;
    }
}

static void compile_computation(struct compiler *compiler, const struct node *node, int to)
{
    static const struct node zero = {NODE_NUMBER, .number = {0, 1}};
    static const struct node one = {NODE_NUMBER, .number = {1, 1}};
    const struct node *child = node->child;
    int a;
    switch (node->kind) {
    case NODE_ITEM:
        a = compile_operand(compiler, child);
        use_list(compiler, emit_to(compiler, OP_LOAD, child, to, a, ZERO_REGISTER), node->name);
        break;
    case NODE_LIST_SUM:
        use_list(compiler, emit_to(compiler, OP_SUM, node, to, ZERO_REGISTER, ZERO_REGISTER),
                 node->name);
        break;
    case NODE_TABLE:
        compile_switch(compiler, child, child->next, compile_operand(compiler, child->next), to);
        break;
    case NODE_NEGATION:
        a = compile_operand(compiler, child);
        emit_operation(compiler, SUBTRACT, node, to, ZERO_REGISTER, a);
        break;
    case NODE_ABS: {
        a = compile_operand(compiler, child);
        int negative = new_register(compiler);
        emit_operation(compiler, SUBTRACT, node, negative, ZERO_REGISTER, a);
        emit_operation(compiler, MAXIMUM, node, to, a, negative);
        break;
    }
    case NODE_OPERATION:
        compile_operation(compiler, node, to);
        break;
    case NODE_COMPARISON:
        a = compile_operand(compiler, child);
        emit_to(compiler, OP_COMPARE, node, to, a, compile_operand(compiler, child->next))->sides =
            node->sides;
        break;
    case NODE_EITHER:
        compile_either(compiler, child, child->next, child->next->next, to);
        break;
    case NODE_CHANCE:
        emit_to(compiler, OP_CHANCE, node, to, compile_operand(compiler, child), ZERO_REGISTER);
        break;
    default: /* NODE_AND, NODE_OR and NODE_MEMBER are 1 or 0. */
        compile_either(compiler, node, &one, &zero, to);
    }
}

void compile_into(struct compiler *compiler, const struct node *node, int to)
{
    int top = compiler->free_register;
    if (node->kind == NODE_NUMBER || fixed_cell(compiler, node) != NO_CELL)
        emit_move(compiler, to, compile_operand(compiler, node));
    else if (is_one_throw(node))
        compile_throw(compiler, node, to);
    else
        compile_computation(compiler, node, to);
    compiler->free_register = top;
}
