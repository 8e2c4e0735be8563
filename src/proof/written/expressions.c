/* Writes the expressions of a game. */
#include "proof/written/scribe.h"

#include "number/big.h"
#include "number/format.h"

#include <inttypes.h>

const char *const operator_words[] = {
    [ADD] = "plus",       [SUBTRACT] = "minus",           [MULTIPLY] = "times",
    [DIVIDE] = "divide",  [FLOOR_DIVIDE] = "floorDivide", [MODULO] = "modulo",
    [MINIMUM] = "lesser", [MAXIMUM] = "greater",
};

static const char *const RELATION_WORDS[] = {
    [BELOW] = "below",           [BELOW | EQUAL] = "atMost",  [EQUAL] = "equal",
    [BELOW | ABOVE] = "unequal", [ABOVE | EQUAL] = "atLeast", [ABOVE] = "above",
};

/* The other nodes whose word is followed by just their children. */
static const char *const WORDS[NODE_GROUP] = {
    [NODE_NEGATION] = "negate", [NODE_ABS] = "absolute",  [NODE_EITHER] = "ifElse",
    [NODE_CHANCE] = "chance",   [NODE_RANGE] = "uniform",
};

void flag(struct scribe *scribe, const char *name)
{
    add_flag(&scribe->claim->facts, name, true);
}

void put_word(struct scribe *scribe, const char *word)
{
    flag(scribe, word);
    text_printf(&scribe->out, "%s ", word);
}

/* With its prime, a name is no keyword and none of our own. */
void put_name(struct scribe *scribe, unsigned name)
{
    struct span text = scribe->machine->program->names[name].text;
    text_printf(&scribe->out, "%.*s'", (int)text.length, text.bytes);
}

void put_whole(struct scribe *scribe, int64_t number)
{
    text_printf(&scribe->out, number < 0 ? "(%" PRId64 ")" : "%" PRId64, number);
}

void put_list(struct scribe *scribe, const struct node *first,
              void (*put)(struct scribe *, const struct node *))
{
    text_puts(&scribe->out, "[");
    for (const struct node *node = first; node; node = node->next) {
        put(scribe, node);
        text_printf(&scribe->out, "%s", node->next ? scribe->comma : "");
    }
    text_puts(&scribe->out, "]");
}

/* Appends the values from this one on, with spaces between them. */
static void put_values(struct scribe *scribe, const struct node *first)
{
    for (const struct node *node = first; node; node = node->next) {
        put_value(scribe, node);
        text_puts(&scribe->out, node->next ? " " : "");
    }
}

/* Dice */

struct keep {
    const char *token, *word; /* The word is NULL if the pool has any other modifier. */
    uint64_t count;
};

static struct keep keep_of(const struct node *pool)
{
    static const struct keep ways[] = {{"kh", "highest", 0},    {"kl", "lowest", 0},
                                       {"k", "highest", 0},     {"dh", "dropHighest", 0},
                                       {"dl", "dropLowest", 0}, {"", "allDice", 0}};
    struct span rest = pool->modifiers;
    const struct keep *way = ways;
    while (!span_take(&rest, way->token))
        way++;
    struct keep keep = {way->token, way->word, rest.length == 0};
    for (; rest.length > 0 && is_digit(rest.bytes[0]); rest = span_after(rest, 1))
        keep.count = 10 * keep.count + (uint64_t)(rest.bytes[0] - '0');
    keep.word = rest.length == 0 ? keep.word : NULL;
    return keep;
}

static void refuse_die(struct scribe *scribe, const struct node *die)
{
    struct error *error = scribe->claim->inquiry->error;
    if (!error->cause)
        fail_by(error, NO_PROOF_OF_DIE, die->text.bytes - scribe->machine->program->text.bytes + 1);
}

void put_hand(struct scribe *scribe, const struct node *pool)
{
    struct keep keep = keep_of(pool);
    if (!keep.word) {
        refuse_die(scribe, pool);
        return;
    }
    flag(scribe, "any_pool");
    flag(scribe, "any_hand");
    flag(scribe, keep.word);
    if (*keep.token)
        text_printf(&scribe->out, "(%s %" PRIu64 ") ", keep.word, keep.count);
    else
        put_word(scribe, keep.word);
    put_values(scribe, pool->child);
}

static void put_pool(struct scribe *scribe, const struct node *pool)
{
    flag(scribe, "any_pool");
    put_word(scribe, pool->modifiers.length > 0 ? "poolOf" : "pool");
    if (pool->modifiers.length > 0)
        put_hand(scribe, pool);
    else
        put_values(scribe, pool->child);
}

static void put_faces(struct scribe *scribe, const struct node *list)
{
    const struct node *rest = NULL;
    for (const struct node *face = list->child; face; face = face->next->next)
        rest = face->next->kind == NODE_REST ? face : rest;
    flag(scribe, "any_faces");
    put_word(scribe, rest ? "facesAndRest" : "faces");
    text_puts(&scribe->out, "[");
    const char *comma = "";
    for (const struct node *face = list->child; face; face = face->next->next) {
        if (face == rest)
            continue;
        text_puts(&scribe->out, comma);
        comma = scribe->comma;
        put_word(scribe, face->kind == NODE_RANGE ? "faceRange" : "face");
        if (face->kind == NODE_RANGE)
            put_values(scribe, face->child);
        else
            put_value(scribe, face);
        text_puts(&scribe->out, " ");
        put_value(scribe, face->next);
    }
    text_puts(&scribe->out, rest ? "] " : "]");
    if (rest)
        put_value(scribe, rest);
}

/* Whether the checker can work out all the dice in this node, and quickly. It does so again at
 * every throw, and by listing the ways in which a pool can fall. */
static bool is_simple(const struct node *node)
{
    enum { MOST_WAYS = 400 };
    if (node->kind == NODE_GAME || (node->kind == NODE_POOL && !keep_of(node).word))
        return false;
    if (node->kind == NODE_POOL && !pool_is_single(node)) {
        const struct node *die = node->last_child;
        double faces = die->kind == NODE_FACES ? die->child_count / 2.0 : die->magnitude;
        if (pow(faces, node->child->magnitude) > MOST_WAYS)
            return false;
    }
    for (const struct node *child = node->child; child; child = child->next)
        if (!is_simple(child))
            return false;
    return true;
}

/* The instruction that throws this node as one die, if that die depends on no name. */
static const struct instruction *fixed_die(const struct flow_graph *graph, const struct node *node)
{
    const struct instruction *die = graph->code, *end = die + graph->length;
    while (die < end && (die->opcode != OP_DIE || die->node != node))
        die++;
    for (unsigned i = 0; die < end && i < die->count; i++)
        if (graph->operands[die->first + i].reg >= 0 || graph->operands[die->first + i].routine)
            return NULL;
    return die < end ? die : NULL;
}

static void put_worked_out(struct scribe *scribe, const struct instruction *die)
{
    struct throw throw = {0};
    if (prepare_die(scribe->machine, die, &throw)) {
        refuse_die(scribe, die->node);
        return;
    }
    mpq_t view;
    mpz_t total, weight;
    mpz_init_set_ui(total, 1);
    mpz_init(weight);
    const struct face_table *table = throw.table;
    for (size_t i = 0; i < table->count; i++)
        mpz_lcm(total, total, mpq_denref(weight_as_number(view, &table->weights[i])));
    flag(scribe, "any_faces");
    flag(scribe, "worked_out");
    put_word(scribe, "faces");
    text_puts(&scribe->out,
              scribe->claim->language == AS_LEAN ? "/- worked out -/ [" : "(* worked out *) [");
    for (size_t i = 0; i < table->count && goes_on(scribe->claim->inquiry, NO_CAUSE); i++) {
        mpq_srcptr chance = weight_as_number(view, &table->weights[i]);
        mpz_divexact(weight, total, mpq_denref(chance));
        big_mul(weight, weight, mpq_numref(chance), NULL);
        text_puts(&scribe->out, i ? scribe->comma : "");
        put_word(scribe, "face");
        put_whole(scribe, table->values[i]);
        text_puts(&scribe->out, " ");
        write_integer(&scribe->out, weight);
    }
    text_puts(&scribe->out, "]");
    mpz_clears(total, weight, NULL);
}

/* Other values */

/* A counter is read only in an outcome. That has it as a term, which `retWith` lists apart. */
static bool is_counted(const struct scribe *scribe, const struct node *node)
{
    if (node->kind == NODE_NAME)
        return scribe->machine->graph.uses[node->name].is_counter;
    bool is_product = node->kind == NODE_OPERATION && node->op == MULTIPLY;
    if (!is_product && node->kind != NODE_NEGATION &&
        (node->kind != NODE_OPERATION || node->op != ADD))
        return false;
    for (const struct node *child = node->child; child; child = child->next)
        if (is_counted(scribe, child) == is_product)
            return is_product;
    return !is_product;
}

static const struct node *next_term(const struct scribe *scribe, const struct node *node)
{
    while (node && is_counted(scribe, node))
        node = node->next;
    return node;
}

static bool is_subtracted(const struct node *whole, const struct node *term)
{
    return whole->kind == NODE_OPERATION && whole->op == ADD && term->kind == NODE_NEGATION;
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
    text_puts(&scribe->out, " ");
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
    case NODE_NUMBER:
        flag(scribe, "fractions");
        put_word(scribe, "fraction");
        put_whole(scribe, node->number.num);
        text_printf(&scribe->out, " %" PRId64, node->number.den);
        break;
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
        text_puts(&scribe->out, " ");
        put_value(scribe, node->child->next);
        break;
    case NODE_MEMBER:
        put_word(scribe, "member");
        put_value(scribe, node->child);
        text_puts(&scribe->out, " ");
        put_list(scribe, node->child->next, put_part_of_set);
        break;
    case NODE_POOL:
        put_pool(scribe, node);
        break;
    case NODE_FACES:
        put_faces(scribe, node);
        break;
    default:
        put_word(scribe,
                 node->kind == NODE_COMPARISON ? RELATION_WORDS[node->sides] : WORDS[node->kind]);
        put_values(scribe, node->child);
    }
}

void put_value(struct scribe *scribe, const struct node *node)
{
    const struct instruction *die = node->traits & IS_RANDOM && !is_simple(node)
                                        ? fixed_die(&scribe->machine->graph, node)
                                        : NULL;
    if (node->kind == NODE_OPERATION && node->op == DIVIDE)
        flag(scribe, "fractions");
    if (is_counted(scribe, node)) {
        put_whole(scribe, 0);
    } else if (node->kind == NODE_NUMBER && node->number.den == 1) {
        put_whole(scribe, node->number.num);
    } else if (node->kind == NODE_NAME) {
        put_name(scribe, node->name);
    } else if (!die && node->kind == NODE_POOL && pool_is_single(node)) {
        put_value(scribe, node->last_child);
    } else if (!die &&
               (node->kind == NODE_OPERATION || node->kind == NODE_AND || node->kind == NODE_OR)) {
        put_fold(scribe, node, next_term(scribe, node->child), NULL);
    } else {
        text_puts(&scribe->out, "(");
        if (die)
            put_worked_out(scribe, die);
        else
            put_call(scribe, node);
        text_puts(&scribe->out, ")");
    }
}
