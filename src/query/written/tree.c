/* Builds the syntax tree. The traits of a node follow from those of its children. */
#include "query/written/parser.h"

#include "base/alloc.h"

/* A law of src/dice has an entry for every value from its least to its largest. So a product or a
 * list whose values may pass this is better thrown part by part. */
#define MAX_DENSE 1e4

/* A constant past this may take a die out of the range of the dice notation. */
#define MAX_FIXED_NUMBER 1e9

enum { ENDLESS_TRAITS = HAS_NO_TOP | HAS_NO_BOTTOM };

struct node *new_node(struct parser *parser, enum node_kind kind, const char *start)
{
    struct node *node = allocate(1, sizeof *node);
    node->kind = kind;
    node->text.bytes = start;
    node->made_before = parser->program->newest_node;
    return parser->program->newest_node = node;
}

struct node *adopt(struct node *node, struct node *child)
{
    if (!node || !child)
        return NULL;
    *(node->child ? &node->last_child->next : &node->child) = child;
    node->last_child = child;
    node->child_count++;
    return node;
}

static unsigned mirrored(unsigned traits)
{
    return (traits & HAS_NO_TOP ? HAS_NO_BOTTOM : 0) | (traits & HAS_NO_BOTTOM ? HAS_NO_TOP : 0);
}

/* Guesses whether the node's values have no top or no bottom. `any` has the traits of some child,
 * and `all` those of every child. The guess only decides how much of an expression is thrown as one
 * die, and that die's range is checked when it is made. */
static unsigned endless_ends(const struct node *node, unsigned any, unsigned all)
{
    any &= ENDLESS_TRAITS;
    if (node->kind == NODE_COMPARISON)
        return 0;
    if (node->kind == NODE_POOL)
        return node->traits & ENDLESS_TRAITS;
    if (node->kind == NODE_NEGATION)
        return mirrored(any);
    if (node->kind != NODE_OPERATION || node->op == ADD)
        return any;
    if (node->op == MINIMUM || node->op == MAXIMUM)
        return any & (all | (node->op == MINIMUM ? HAS_NO_BOTTOM : HAS_NO_TOP));
    bool is_negative = node->child->number.num < 0 || node->last_child->number.num < 0;
    return is_negative ? mirrored(any) : any;
}

/* Whether a list inside a pool is left to a routine. src/dice works out every face, even one whose
 * weight is 0, as in d{1//x:x,6:1}. A routine skips such a face, and so cannot fail on it. But a
 * routine cannot throw an exploding die, so a list that has one stays with src/dice. */
static bool needs_routine(const struct node *list)
{
    unsigned traits = 0;
    for (const struct node *face = list->child; face; face = face->next->next)
        traits |= face->kind == NODE_RANGE ? 0 : face->traits;
    return traits & NOT_FIXED && !(traits & ENDLESS_TRAITS);
}

/* Whether src/dice can build the node from its children. */
static bool has_notation(const struct node *node)
{
    switch (node->kind) {
    case NODE_OPERATION:
        return node->op != DIVIDE && node->op != MODULO;
    case NODE_FACES:
        return !needs_routine(node);
    case NODE_NEGATION:
    case NODE_COMPARISON:
    case NODE_POOL:
    case NODE_RANGE:
    case NODE_REST:
    case NODE_NUMBER:
        return true;
    default:
        return false;
    }
}

static double magnitude_of(const struct node *node)
{
    bool multiplies =
        node->kind == NODE_POOL || (node->kind == NODE_OPERATION && node->op == MULTIPLY);
    double magnitude = multiplies;
    bool is_weight = false;
    for (const struct node *child = node->child; child; child = child->next) {
        if (node->kind != NODE_FACES)
            magnitude = multiplies ? magnitude * child->magnitude : magnitude + child->magnitude;
        else if (!is_weight)
            magnitude = fmax(magnitude, child->magnitude);
        magnitude = fmin(magnitude, MAX_VALUE);
        is_weight = !is_weight;
    }
    return node->kind == NODE_COMPARISON ? 1 : magnitude;
}

static void find_traits(struct node *node)
{
    unsigned any = 0;
    unsigned all = ~0U;
    unsigned index = 0;
    for (const struct node *child = node->child; child; child = child->next, index++) {
        bool is_weight = node->kind == NODE_FACES && index % 2 == 1;
        if (!is_weight || child->kind != NODE_NUMBER)
            any |= child->traits;
        all &= child->traits;
        if (passes_fraction(node, index))
            node->traits |= child->traits & LOOKS_FRACTIONAL;
        node->height = (unsigned)greater(node->height, child->height + 1);
    }
    node->magnitude = magnitude_of(node);
    unsigned traits = node->traits | (any & (HAS_DIE | IS_RANDOM | NOT_FIXED));
    traits |= endless_ends(node, any, all) | (node->op == DIVIDE ? LOOKS_FRACTIONAL : 0);
    if (!has_notation(node))
        traits |= NOT_FIXED | (traits & IS_RANDOM ? NOT_NOTATION : 0);
    bool spreads =
        node->kind == NODE_FACES || (node->kind == NODE_OPERATION && node->op == MULTIPLY);
    if ((spreads && node->magnitude > MAX_DENSE) ||
        (node->kind == NODE_POOL && node->child->traits & IS_RANDOM))
        traits |= NOT_FIXED;
    node->traits = traits;
}

/* Works out arithmetic on numbers. Any error is left for play, which may never come to it. */
static void fold(struct node *node)
{
    const struct node *child = node->child;
    if ((node->kind != NODE_NEGATION && node->kind != NODE_OPERATION) || child->kind != NODE_NUMBER)
        return;
    struct fraction value = child->number;
    if (node->kind == NODE_NEGATION)
        value.num = -value.num;
    for (child = child->next; child; child = child->next)
        if (child->kind != NODE_NUMBER || fraction_apply(&value, node->op, value, child->number))
            return;
    *node = (struct node){NODE_NUMBER, node->text, .number = value, .traits = node->traits,
                          .made_before = node->made_before};
}

struct node *complete(struct parser *parser, struct node *node)
{
    if (!node)
        return NULL;
    node->text.length = (size_t)higher(parser->token_end - node->text.bytes, 0);
    if (node->kind != NODE_NUMBER)
        find_traits(node);
    fold(node);
    if (node->kind == NODE_NUMBER) {
        node->magnitude = fabs((double)node->number.num);
        bool is_fixed = node->number.den == 1 && node->magnitude <= MAX_FIXED_NUMBER;
        node->traits = (node->traits & LOOKS_FRACTIONAL) | (is_fixed ? 0 : NOT_FIXED);
    }
    if (node->height > MAX_NESTING)
        return RANGE_ERROR(parser, node->text.bytes, "the game is nested more than %d deep",
                           MAX_NESTING);
    return node;
}

struct node *number_node(struct parser *parser, int64_t number)
{
    struct node *node = new_node(parser, NODE_NUMBER, parser->token_end);
    node->number = whole_number(number);
    return complete(parser, node);
}

struct node *unary_node(struct parser *parser, enum node_kind kind, const char *start,
                        struct node *child)
{
    return complete(parser, adopt(new_node(parser, kind, start), child));
}

struct node *binary_node(struct parser *parser, struct node model, struct node *a, struct node *b)
{
    if (!a)
        return NULL;
    struct node *node = new_node(parser, model.kind, a->text.bytes);
    node->op = model.op;
    node->sides = model.sides;
    return complete(parser, adopt(adopt(node, a), b));
}
