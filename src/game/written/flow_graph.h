/* The flow graph of a program, as three-address code. The registers from 0 on are the cells of the
 * names, and temporary values follow them. Register -1 - i holds constant i.
 *
 * Play can pause at a station, which is a throw, a choice or the head of a loop. After any jump
 * backward, play comes to a head or a choice before it comes to a throw. */
#ifndef NEW21_GAME_WRITTEN_FLOW_GRAPH_H
#define NEW21_GAME_WRITTEN_FLOW_GRAPH_H

#include "game/written/names.h"

/* `to`, `a` and `b` are registers. An instruction that needs more has `count` operands, from
 * graph->operands[first] on. */
enum opcode {
    OP_MOVE,     /* to = a */
    OP_ADD,      /* to = a + b. This and the next three are shortcuts for OP_APPLY. */
    OP_SUBTRACT, /* to = a - b */
    OP_MULTIPLY, /* to = a * b */
    OP_EXTREME,  /* to = the lesser or the greater of a and b, as `op` says */
    OP_APPLY,    /* to = a op b */
    OP_COMPARE,  /* to = whether a is on one of the `sides` of b */
    OP_LOAD,     /* to = operand number a */
    OP_SUM,      /* to = the sum of the operands */
    OP_STORE,    /* operand number a = b */
    OP_WHOLE,    /* It is an error if a is a fraction. */
    OP_GAIN,     /* Adds a * b to the outcome. */

    OP_JUMP,
    OP_BRANCH,     /* Jumps if a is on one of the `sides` of b. */
    OP_SWITCH,     /* Takes jump number a of the `count` jumps that follow. */
    OP_NO_OUTCOME, /* Play has run off the end of the text. */

    /* These are stations, and end a step. */
    OP_END,
    OP_REJECT,
    OP_LOOP,
    OP_CHOICE, /* The code that follows works out the range, and comes to an OP_OPTIONS. */

    /* These are stations that throw. */
    OP_CHANCE,  /* to = 1 with the chance a, or else 0 */
    OP_UNIFORM, /* to = one of a..b */
    OP_OPTIONS, /* The same, but a player picks the face. */
    OP_DRAW,    /* to = the index of an operand; the operands are the weights */
    OP_PICK,    /* to = the index of an item of a list of faces */
    OP_DIE,     /* to = a throw of the node; the operands are its holes */
    OP_DEAL     /* The same for a pool, whose highest dice go to `width` registers from `to` on. */
};

/* An OP_PICK has these operands for each item. Both ends are 0 if the item is no range. */
enum { PICK_FIRST, PICK_LAST, PICK_WEIGHT, PICK_OPERANDS };

enum { ZERO_REGISTER = -1 }; /* It stands for any `a` or `b` that an instruction does not read. */

struct instruction {
    enum opcode opcode;
    enum operator op;
    unsigned sides;
    int to, a, b;
    unsigned width; /* how many registers it sets */
    unsigned first, count;
    unsigned jump;
    unsigned station;        /* its index among the stations, if it is one */
    const struct node *node; /* where it comes from */
};

/* A register is live if play may read it before it sets it. */
struct station {
    const struct instruction *instruction;
    int *live; /* the registers that are live when play comes here */
    unsigned live_count;
};

/* Play starts at the first instruction, which is an OP_LOOP that nothing jumps to. A routine starts
 * in the same way, and ends as play does. */
struct flow_graph {
    struct instruction *code;
    size_t length, code_capacity;
    struct fraction *constants;
    size_t constant_count, constant_capacity;
    /* The operands start with the cells in order, so that a list's first operand is its cell. */
    struct code_operand *operands;
    size_t operand_count, operand_capacity;
    struct station *stations;
    size_t station_count;
    int register_count;
    struct name_use uses[MAX_NAMES];
    /* A literal graph takes no shortcuts, so that its states are those of a proof. Play pauses at
     * the head of every loop, a name is live wherever the text reads it, and a name that may hold a
     * fraction is no counter. */
    bool is_literal;
};

static inline bool is_jump(const struct instruction *instruction)
{
    return instruction->opcode == OP_JUMP || instruction->opcode == OP_BRANCH;
}

static inline bool is_station(const struct instruction *instruction)
{
    return instruction->opcode >= OP_END;
}

static inline bool is_throw(const struct instruction *instruction)
{
    return instruction->opcode >= OP_CHANCE;
}

/* Fills a graph that is zeroed but for `is_literal`, and which must be cleared even after an error.
 * The graph borrows the program. Returns false after it has set the meter's error. */
bool flow_graph_compile(struct flow_graph *graph, const struct program *program,
                        bool gains_on_the_way, struct meter *meter);
void flow_graph_clear(struct flow_graph *graph);

/* liveness.c. The last stage of flow_graph_compile(), which makes the stations. */
bool find_live_registers(struct flow_graph *graph, struct meter *meter);

#endif
