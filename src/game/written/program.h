/* A program is a written game that has been parsed and checked: a syntax tree and its names. */
#ifndef NEW21_GAME_WRITTEN_PROGRAM_H
#define NEW21_GAME_WRITTEN_PROGRAM_H

#include "game/model.h"
#include "game/written/fraction.h"

enum {
    MAX_NAMES = 100,
    MAX_ITEMS = 1000,     /* of one list, and of all names and their lists together */
    MAX_DEALT = 100,      /* dice in a pool whose dice are given to names */
    MAX_OPTIONS = 1000000 /* of one choice */
};

/* Each comment lists the children of such a node. */
enum node_kind {
    NODE_NUMBER,
    NODE_NAME,
    NODE_ITEM,       /* the index into the list `name` */
    NODE_LIST_SUM,   /* none; it adds up the list `name` */
    NODE_TABLE,      /* a NODE_GROUP of values, and the index of the one to work out */
    NODE_NEGATION,   /* a value */
    NODE_ABS,        /* a value */
    NODE_OPERATION,  /* two or more values, which `op` combines from the left */
    NODE_COMPARISON, /* two values */
    NODE_MEMBER,     /* a value, and the values and NODE_RANGEs of a set */
    NODE_AND,        /* two or more conditions */
    NODE_OR,         /* two or more conditions */
    NODE_EITHER,     /* the three arguments of if() */
    NODE_CHANCE,     /* the chance */
    NODE_GAME,       /* none */
    NODE_POOL,       /* the count, and one die: a NODE_RANGE, a NODE_FACES or any value */
    NODE_RANGE,      /* its two ends */
    NODE_FACES,      /* in turn a face, which may be a NODE_RANGE, and its weight or a NODE_REST */
    NODE_REST,
    NODE_GROUP, /* values, targets or statements */

    /* The statements. A target is a NODE_NAME or a NODE_ITEM. */
    NODE_ASSIGN, /* a group of targets, and a group of as many values */
    NODE_UPDATE, /* a target, and the value that `op` combines with it */
    NODE_DEAL,   /* a group of targets, and a NODE_POOL */
    NODE_DRAW,   /* a target; the deck is the list `name` */
    NODE_CHOICE, /* a target and a NODE_RANGE; `op` is MAXIMUM or MINIMUM */
    NODE_IF,     /* in turn a condition and its group of statements */
    NODE_WHILE,  /* a condition and a group of statements */
    NODE_FOR,    /* a NODE_RANGE for `name`, and a group of statements */
    NODE_BREAK,
    NODE_RETURN, /* the outcome */
    NODE_GIVEN   /* a condition */
};

/* What the parser has found out about an expression. */
enum trait {
    HAS_DIE = 1 << 0,
    IS_RANDOM = 1 << 1,    /* It has a die or a chance(). */
    NOT_NOTATION = 1 << 2, /* It is random, and the dice notation lacks its operation. */
    NOT_FIXED = 1 << 3,    /* It has a name or a fraction, or its values may lie far apart. */
    HAS_NO_TOP = 1 << 4,   /* A die explodes, and nothing is seen to bound it. */
    HAS_NO_BOTTOM = 1 << 5,
    LOOKS_FRACTIONAL = 1 << 6 /* Its value comes from a /, a % or a decimal point. */
};

struct node {
    enum node_kind kind;
    struct span text;
    struct node *child, *next; /* the first child, and the next sibling */
    unsigned child_count;

    struct fraction number;
    unsigned name; /* an index into the program's names */
    enum operator op;
    unsigned sides;        /* of a comparison */
    struct span modifiers; /* of a pool, such as kh3 */
    /* A `for` stores its end in a cell, unless the end is a number or a name that the loop does not
     * set. */
    bool stores_end;
    /* A NODE_GAME owns these two. The law is NULL until the game has been solved. */
    struct program *game;
    struct expression *law;

    /* The rest are the parser's. */
    unsigned traits, height;
    double magnitude; /* a rough bound on its values */
    struct node *last_child, *made_before;
};

/* The values of all names lie in one array of cells. */
struct name {
    struct span text;
    bool is_list;
    unsigned cell, length; /* The length of a plain name is 1. */
    bool has_end_cell; /* A `for` that counts with it stores its end in the cell after its own. */
};

/* An operand of an instruction. Each operand of a die fills a hole, which is a part of the die that
 * src/dice cannot work out. The value of a hole such as the n in (n)d6 is in a register. A random
 * hole, such as the abs(d3) in 2d(abs(d3)), has a routine instead, which is the code that throws
 * it. */
struct code_operand {
    int reg;
    unsigned routine; /* the place of its first instruction, or 0 if there is no routine */
    const struct node *hole;
};

/* A die to be made for the present values of its holes, which are in the order of the text. */
struct die_call {
    const struct node *node;
    const struct code_operand *holes;
    size_t hole_count;
    const struct fraction *registers;
    struct machine *machine; /* It runs the routines. */
    bool is_dealt; /* The node is a pool, and the expression is to be that of one of its dice. */

    /* These are the results. The caller frees the expression. */
    struct expression *expression;
    uint64_t count, kept; /* of a pool that is dealt */
    bool keeps_lowest;
    struct fraction culprit;
};

/* Finds the law of one of the call's routines. The caller frees the law, even after an error. */
enum play_error find_routine_law(struct die_call *call, unsigned routine, struct expression **law);

/* All that is known of an error in play. A cell whose value is unknown has the denominator 0. */
struct play_report {
    enum play_error error;
    const struct node *node;
    struct fraction culprit;
    const struct fraction *cells;
};

struct program {
    struct model_source source;
    struct text text;
    size_t offset;     /* of the text in that of the outermost game */
    struct node *body; /* a group of statements */
    struct node *newest_node;
    struct name names[MAX_NAMES];
    unsigned name_count, cell_count;
    bool has_choice;

    /* The parser provides these, as only src/query knows the dice notation and writes messages. */
    enum play_error (*make_die)(struct die_call *call, struct error *error);
    void (*report)(const struct program *program, const struct play_report *report,
                   struct error *error);
    void (*blame_growth)(const struct name *name, struct error *error);
};

/* How many cells a name has, its end cell included. */
static inline unsigned cells_of(const struct name *name)
{
    return name->length + name->has_end_cell;
}

/* Returns the index of the name that has this cell. */
static inline unsigned name_of_cell(const struct program *program, unsigned cell)
{
    unsigned name = 0;
    while (cell >= program->names[name].cell + cells_of(&program->names[name]))
        name++;
    return name;
}

/* Whether a fraction in the child at this index can make the node's own value a fraction. */
static inline bool passes_fraction(const struct node *node, unsigned index)
{
    switch (node->kind) {
    case NODE_OPERATION:
        return node->op != FLOOR_DIVIDE;
    case NODE_TABLE:
        return index == 0;
    case NODE_EITHER:
        return index > 0;
    default:
        return node->kind == NODE_NEGATION || node->kind == NODE_ABS || node->kind == NODE_GROUP;
    }
}

/* Whether the pool is one die with no modifier. */
static inline bool pool_is_single(const struct node *pool)
{
    return pool->child->kind == NODE_NUMBER && pool->child->number.num == 1 &&
           pool->child->number.den == 1 && pool->modifiers.length == 0;
}

/* The `new_model` of a program's source. */
struct model *program_new_model(const struct model_source *source, bool gains_on_the_way);

#endif
