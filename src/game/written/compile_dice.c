/* Compiles dice. The machine throws a single range or list of faces itself. It leaves three things
 * to src/dice: a pool, an exploding die together with what bounds it, and arithmetic or a
 * comparison on dice that have no names in them. */
#include "game/written/compiler.h"

#include "base/alloc.h"

#include <stdlib.h>

bool is_one_throw(const struct node *node)
{
    if (node->kind == NODE_POOL || node->kind == NODE_FACES || node->kind == NODE_GAME)
        return true;
    if (!(node->traits & HAS_DIE) || node->traits & NOT_NOTATION)
        return false;
    for (const struct node *child = node->child; child; child = child->next)
        if (child->traits & (HAS_NO_TOP | HAS_NO_BOTTOM))
            return true;
    return !(node->traits & NOT_FIXED);
}

struct holes {
    struct code_operand *at;
    size_t count, capacity;
};

static void add_hole(struct holes *holes, struct code_operand hole)
{
    holes->at = make_room(holes->at, holes->count, &holes->capacity, sizeof hole);
    holes->at[holes->count++] = hole;
}

static void add_value_hole(struct compiler *compiler, struct holes *holes, const struct node *node)
{
    add_hole(holes, (struct code_operand){compile_operand(compiler, node), .hole = node});
}

/* The holes become operands only now, because the code for a hole may have operands of its own. */
static void attach_holes(struct compiler *compiler, struct instruction *instruction,
                         struct holes holes)
{
    instruction->first = (unsigned)compiler->graph->operand_count;
    instruction->count = (unsigned)holes.count;
    for (size_t i = 0; i < holes.count; i++)
        add_operand(compiler, holes.at[i]);
    free(holes.at);
}

/* The `routine` of a hole until that routine has been compiled. */
#define ROUTINE_TO_COME UINT_MAX

/* Goes down the tree as far as src/dice can build it. A random part that src/dice cannot build
 * becomes a hole with a routine. A part that is not random, unless it is a plain number, becomes a
 * hole with a register. */
static void compile_holes(struct compiler *compiler, const struct node *node, struct holes *holes)
{
    if (node->traits & NOT_NOTATION) {
        add_hole(holes, (struct code_operand){ZERO_REGISTER, ROUTINE_TO_COME, node});
    } else if (node->traits & IS_RANDOM || node->kind == NODE_RANGE) {
        for (const struct node *child = node->child; child; child = child->next)
            compile_holes(compiler, child, holes);
    } else if (node->kind != NODE_NUMBER && node->kind != NODE_REST) {
        add_value_hole(compiler, holes, node);
    }
}

/* The routines are compiled last, so that they overwrite no register that holds another hole. */
static void compile_routines(struct compiler *compiler, struct holes holes)
{
    for (size_t i = 0; i < holes.count; i++) {
        if (!holes.at[i].routine)
            continue;
        struct jumps past = {0};
        emit_jump(compiler, &past);
        holes.at[i].routine = (unsigned)compiler->graph->length;
        emit(compiler, OP_LOOP, NULL, ZERO_REGISTER, ZERO_REGISTER);
        compile_return(compiler, holes.at[i].hole);
        aim_here(compiler, past);
    }
}

/* If the node is a pool, its count is thrown first. So even a random count has a register. */
static struct instruction *compile_die(struct compiler *compiler, enum opcode opcode,
                                       const struct node *node, int to)
{
    struct holes holes = {0};
    if (node->kind == NODE_POOL && node->child->traits & IS_RANDOM) {
        add_value_hole(compiler, &holes, node->child);
        compile_holes(compiler, node->child->next, &holes);
    } else {
        compile_holes(compiler, node, &holes);
    }
    compile_routines(compiler, holes);
    struct instruction *die = emit_to(compiler, opcode, node, to, ZERO_REGISTER, ZERO_REGISTER);
    attach_holes(compiler, die, holes);
    return die;
}

void compile_deal(struct compiler *compiler, const struct node *pool, int to, unsigned width)
{
    compile_die(compiler, OP_DEAL, pool, to)->width = width;
}

void compile_face(struct compiler *compiler, const struct node *face, int to)
{
    int top = compiler->free_register;
    if (face->kind == NODE_RANGE) {
        int first = compile_whole(compiler, face->child);
        emit_to(compiler, OP_UNIFORM, face, to, first, compile_whole(compiler, face->child->next));
    } else if (may_be_fraction(face, compiler->graph->uses)) {
        emit_move(compiler, to, compile_whole(compiler, face));
    } else {
        compile_into(compiler, face, to);
    }
    compiler->free_register = top;
}

/* One throw picks an item of the list, and only that item's face is worked out. */
static void compile_list(struct compiler *compiler, const struct node *list, int to)
{
    int index = new_register(compiler);
    struct holes holes = {0};
    for (const struct node *face = list->child; face; face = face->next->next) {
        int parts[PICK_OPERANDS] = {ZERO_REGISTER, ZERO_REGISTER, ZERO_REGISTER};
        if (face->kind == NODE_RANGE) {
            parts[PICK_FIRST] = compile_whole(compiler, face->child);
            parts[PICK_LAST] = compile_whole(compiler, face->child->next);
        }
        if (face->next->kind != NODE_REST)
            parts[PICK_WEIGHT] = compile_operand(compiler, face->next);
        for (size_t i = 0; i < PICK_OPERANDS; i++)
            add_hole(&holes, (struct code_operand){.reg = parts[i]});
    }
    attach_holes(compiler, emit_to(compiler, OP_PICK, list, index, ZERO_REGISTER, ZERO_REGISTER),
                 holes);
    compile_switch(compiler, list, list, index, to);
}

/* Whether the list is like d{1..n}, and so has nothing to pick. */
static bool has_one_item(const struct node *list)
{
    const struct node *weight = list->child->next;
    return list->child_count == 2 && weight->kind == NODE_NUMBER &&
           !(weight->traits & LOOKS_FRACTIONAL) && weight->number.num == 1;
}

void compile_throw(struct compiler *compiler, const struct node *node, int to)
{
    if (node->kind == NODE_GAME)
        emit_to(compiler, OP_DIE, node, to, ZERO_REGISTER, ZERO_REGISTER);
    else if (node->kind == NODE_POOL && pool_is_single(node))
        compile_face(compiler, node->child->next, to);
    else if (node->kind != NODE_FACES || !(node->traits & NOT_FIXED))
        compile_die(compiler, OP_DIE, node, to);
    else if (has_one_item(node))
        compile_face(compiler, node->child, to);
    else
        compile_list(compiler, node, to);
}
