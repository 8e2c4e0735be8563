/* What the parts of the compiler share. It makes a flow graph in one walk over the tree. */
#ifndef NEW21_GAME_WRITTEN_COMPILER_H
#define NEW21_GAME_WRITTEN_COMPILER_H

#include "game/written/flow_graph.h"

/* Jumps whose target is not known yet. They are linked through their `jump` fields, and the link 0
 * ends the list, as the first instruction is no jump. */
struct jumps {
    unsigned last;
};

struct compiler {
    const struct program *program;
    struct flow_graph *graph;
    int free_register; /* The temporary registers are a stack, and this is its top. */
    struct jumps *breaks;
    struct jumps ends, rejections;
};

/* compiler.c. Appends an instruction. It may be changed through the pointer until the next call. */
struct instruction *emit(struct compiler *compiler, enum opcode opcode, const struct node *node,
                         int a, int b);

/* The same for an instruction that sets the register `to`. */
struct instruction *emit_to(struct compiler *compiler, enum opcode opcode, const struct node *node,
                            int to, int a, int b);
void emit_operation(struct compiler *compiler, enum operator op, const struct node *node, int to,
                    int a, int b);
void emit_move(struct compiler *compiler, int to, int from);

/* These emit a jump and add it to `jumps`. A branch is taken if a is on one of the sides of b. */
enum { ALL_SIDES = BELOW | EQUAL | ABOVE };
void emit_jump(struct compiler *compiler, struct jumps *jumps);
void emit_branch(struct compiler *compiler, struct jumps *jumps, int a, unsigned sides, int b);

/* Aims the jumps at an instruction, or at the one that is emitted next. */
void aim_at(struct compiler *compiler, struct jumps jumps, size_t target);
void aim_here(struct compiler *compiler, struct jumps jumps);

/* Gives an instruction the cells of a list as its operands. */
void use_list(const struct compiler *compiler, struct instruction *instruction, unsigned name);
void add_operand(struct compiler *compiler, struct code_operand operand);

int new_register(struct compiler *compiler);
int constant(struct compiler *compiler, struct fraction value);

static inline int whole_constant(struct compiler *compiler, int64_t number)
{
    return constant(compiler, whole_number(number));
}

/* compile_statements.c. Emits the head of a loop and its body, and returns the place of the head.
 * Each `break` becomes one of the `exits`. */
size_t compile_body(struct compiler *compiler, const struct node *body, struct jumps *exits);

/* Adds the value to the outcome, and ends play. */
void compile_return(struct compiler *compiler, const struct node *outcome);

/* compile_values.c. Returns the register that holds the node's value. It may be the cell of a name
 * or a constant. A new register stays taken until the caller lowers `free_register`. */
int compile_operand(struct compiler *compiler, const struct node *node);

/* The same for a value that must be whole. */
int compile_whole(struct compiler *compiler, const struct node *node);

/* Leaves the value in `to`, which is set only after all that the node reads has been read. */
void compile_into(struct compiler *compiler, const struct node *node, int to);

/* Jumps if the truth of the node is `truth`, and else goes on. */
void compile_branch(struct compiler *compiler, const struct node *node, bool truth,
                    struct jumps *jumps);

/* Works out the item of a table or of a list of faces whose index is in the register `index`, and
 * no other item. An error in the index quotes the node `blamed`. */
void compile_switch(struct compiler *compiler, const struct node *list, const struct node *blamed,
                    int index, int to);

/* The cell of a name, or of an item whose index is a constant within its list; else NO_CELL. */
enum { NO_CELL = -1 };
int fixed_cell(const struct compiler *compiler, const struct node *node);

/* compile_dice.c. Whether the node is thrown as one die, and not computed from the throws of its
 * children. compile_throw() takes such a node. */
bool is_one_throw(const struct node *node);
void compile_throw(struct compiler *compiler, const struct node *node, int to);

/* Throws one face of a list, which may be a range. Its value must be whole. */
void compile_face(struct compiler *compiler, const struct node *face, int to);

/* Throws a pool, and leaves its highest dice in `width` registers from `to` on. */
void compile_deal(struct compiler *compiler, const struct node *pool, int to, unsigned width);

#endif
