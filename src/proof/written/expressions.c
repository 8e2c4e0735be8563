/* Writes the expressions of a game. */
#include "proof/written/scribe.h"

const char *const operator_words[] = {
    [ADD] = "plus",       [SUBTRACT] = "minus",           [MULTIPLY] = "times",
    [DIVIDE] = "divide",  [FLOOR_DIVIDE] = "floorDivide", [MODULO] = "modulo",
    [MINIMUM] = "lesser", [MAXIMUM] = "greater",
};

const char *const relation_words[] = {
    [BELOW] = "below",           [BELOW | EQUAL] = "atMost",  [EQUAL] = "equal",
    [BELOW | ABOVE] = "unequal", [ABOVE | EQUAL] = "atLeast", [ABOVE] = "above",
};

/* The other nodes whose word is followed by just their children. */
static const char *const WORDS[NODE_GROUP] = {
    [NODE_NEGATION] = "negate", [NODE_ABS] = "absolute",  [NODE_EITHER] = "ifElse",
    [NODE_CHANCE] = "chance",   [NODE_RANGE] = "uniform",
};

void put_values(struct scribe *scribe, const struct node *first)
{
    for (const struct node *node = first; node; node = node->next) {
        put_value(scribe, node);
        text_puts(&scribe->out, node->next ? " " : "");
    }
}

static bool is_operation(const struct node *node, enum operator op)
{
    return node->kind == NODE_OPERATION && node->op == op;
}

/* Whether the node is made of counters: a counter, a multiple of one, or a sum of such terms. Only
 * an outcome has these. They are left out of its value, as `retWith` lists them apart. */
static bool is_counted(const struct scribe *scribe, const struct node *node)
{
    if (node->kind == NODE_NAME)
        return scribe->machine->graph.uses[node->name].is_counter;
    bool is_product = is_operation(node, MULTIPLY);
    if (!is_product && !is_operation(node, ADD) && node->kind != NODE_NEGATION)
        return false;
    unsigned counted = 0;
    for (const struct node *child = node->child; child; child = child->next)
        counted += is_counted(scribe, child);
    return is_product ? counted > 0 : counted == node->child_count;
}

/* The first operand from this one on that is not made of counters. */
static const struct node *next_term(const struct scribe *scribe, const struct node *node)
{
    while (node && is_counted(scribe, node))
        node = node->next;
    return node;
}

static bool is_subtracted(const struct node *whole, const struct node *term)
{
    return is_operation(whole, ADD) && term->kind == NODE_NEGATION;
}

/* Appends the operands from `first` to before `end`, combined from the left. */
static void put_fold(struct scribe *scribe, const struct node *whole, const struct node *first,
                     const struct node *end)
{
    const struct node *last = first;
    for (const struct node *term = first; term != end; term = next_term(scribe, term->next))
        last = term;
    if (last == first) {
        put_value(scribe, first);
        return;
    }
    text_puts(&scribe->out, "(");
    put_word(scribe, whole->kind == NODE_AND ? "both"
                     : whole->kind == NODE_OR
                         ? "either"
                         : operator_words[is_subtracted(whole, last) ? SUBTRACT : whole->op]);
    put_fold(scribe, whole, first, last);
    put_space(scribe);
    put_value(scribe, is_subtracted(whole, last) ? last->child : last);
    text_puts(&scribe->out, ")");
}

static void put_part_of_set(struct scribe *scribe, const struct node *part)
{
    put_word(scribe, part->kind == NODE_RANGE ? "between" : "only");
    if (part->kind == NODE_RANGE)
        put_values(scribe, part->child);
    else
        put_value(scribe, part);
}

/* Appends a word and its arguments. */
static void put_call(struct scribe *scribe, const struct node *node)
{
    switch (node->kind) {
    case NODE_ITEM:
    case NODE_LIST_SUM:
        put_word(scribe, node->child ? "item" : "sumOf");
        put_name(scribe, node->name);
        text_puts(&scribe->out, node->child ? " " : "");
        put_values(scribe, node->child);
        break;
    case NODE_TABLE:
        put_word(scribe, "lookUp");
        put_list(scribe, node->child->child, put_value);
        put_space(scribe);
        put_value(scribe, node->child->next);
        break;
    case NODE_MEMBER:
        put_word(scribe, "member");
        put_value(scribe, node->child);
        put_space(scribe);
        put_list(scribe, node->child->next, put_part_of_set);
        break;
    case NODE_FACES:
        put_faces(scribe, node);
        break;
    default:
        put_word(scribe,
                 node->kind == NODE_COMPARISON ? relation_words[node->sides] : WORDS[node->kind]);
        put_values(scribe, node->child);
    }
}

void put_value(struct scribe *scribe, const struct node *node)
{
    const struct instruction *die = die_to_work_out(scribe, node);
    if (is_operation(node, DIVIDE))
        flag(scribe, "fractions");
    if (is_counted(scribe, node)) {
        put_whole(scribe, 0);
    } else if (die) {
        text_puts(&scribe->out, "(");
        put_word(scribe, "workedOut");
        put_cases(scribe, die);
        text_puts(&scribe->out, ")");
    } else if (node->kind == NODE_NUMBER) {
        put_number(scribe, node->number);
    } else if (node->kind == NODE_NAME) {
        put_name(scribe, node->name);
    } else if (node->kind == NODE_POOL) {
        put_pool(scribe, node);
    } else if (node->kind == NODE_OPERATION || node->kind == NODE_AND || node->kind == NODE_OR) {
        put_fold(scribe, node, next_term(scribe, node->child), NULL);
    } else {
        text_puts(&scribe->out, "(");
        put_call(scribe, node);
        text_puts(&scribe->out, ")");
    }
}
