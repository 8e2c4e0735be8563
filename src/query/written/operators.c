/* Reads the operators of an expression. The tightest come first in this file. */
#include "query/written/parser.h"

#include "base/alloc.h"

static struct node *read_factor(struct parser *parser)
{
    const char *start = parser->rest.bytes;
    take(parser, "+");
    if (take(parser, "-"))
        return unary_node(parser, NODE_NEGATION, start, read_nested(parser, read_factor));
    return read_atom(parser);
}

static struct node *read_product(struct parser *parser)
{
    struct node *product = read_factor(parser);
    while (product) {
        const char *place = parser->rest.bytes;
        enum operator op = take(parser, "*") ? MULTIPLY
        : take(parser, "//")                 ? FLOOR_DIVIDE
        : take(parser, "/")                  ? DIVIDE
                                             : ADD;
        if (op == ADD)
            break;
        product = binary_node(parser, (struct node){NODE_OPERATION, .op = op}, product,
                              read_factor(parser));
        if (product && op == DIVIDE && product->traits & HAS_DIE)
            return SYNTAX_ERROR(parser, place,
                                "/ has a die beside it: write // to round down, or give the throw "
                                "a name first for an exact fraction");
    }
    return product;
}

/* A sum is one node however long it is, and a term that is taken away is negated. */
static struct node *read_sum(struct parser *parser)
{
    const char *start = parser->rest.bytes;
    struct node *first = read_product(parser);
    if (!first || !(comes_next(parser, "+") || comes_next(parser, "-")))
        return first;
    struct node *sum = adopt(new_node(parser, NODE_OPERATION, start), first);
    while (sum) {
        const char *place = parser->rest.bytes;
        if (take(parser, "+"))
            sum = adopt(sum, read_product(parser));
        else if (take(parser, "-"))
            sum = adopt(sum, unary_node(parser, NODE_NEGATION, place, read_product(parser)));
        else
            break;
    }
    return complete(parser, sum);
}

struct node *read_run(struct parser *parser)
{
    struct node *first = read_value(parser);
    if (!first || !take(parser, ".."))
        return first;
    return binary_node(parser, (struct node){.kind = NODE_RANGE}, first, read_value(parser));
}

struct node *read_items(struct parser *parser, struct node *node,
                        struct node *(*read)(struct parser *parser), const char *close)
{
    do {
        if (node->child_count == MAX_ITEMS)
            return RANGE_ERROR(parser, parser->rest.bytes, "a list has more than %d items",
                               MAX_ITEMS);
        node = adopt(node, read(parser));
    } while (node && take(parser, ","));
    char wanted[] = "an operator, a comma or ?";
    wanted[strlen(wanted) - 1] = close[0];
    return node && (!close[0] || expect(parser, close, wanted)) ? complete(parser, node) : NULL;
}

static unsigned take_sides(struct parser *parser)
{
    static const struct {
        const char *symbol;
        unsigned sides;
    } relations[] = {
        {"<=", BELOW | EQUAL}, {">=", ABOVE | EQUAL}, {"==", EQUAL},
        {"!=", BELOW | ABOVE}, {"<", BELOW},          {">", ABOVE},
    };
    for (size_t i = 0; i < COUNT_OF(relations); i++)
        if (take(parser, relations[i].symbol))
            return relations[i].sides;
    return 0;
}

static struct node *read_comparison(struct parser *parser)
{
    struct node *node = read_sum(parser);
    unsigned sides = node ? take_sides(parser) : 0;
    if (sides) {
        node = binary_node(parser, (struct node){NODE_COMPARISON, .sides = sides}, node,
                           read_sum(parser));
    } else if (node && take_keyword(parser, "in")) {
        if (!expect(parser, "{", "a set such as {7,11,20..25}"))
            return NULL;
        node = read_items(parser, adopt(new_node(parser, NODE_MEMBER, node->text.bytes), node),
                          read_run, "}");
    }
    const char *place = parser->rest.bytes;
    if (node && take_sides(parser))
        return SYNTAX_ERROR(parser, place, "two comparisons stand in a row: join them with and");
    return node;
}

/* We build `not c` as c==0. */
static struct node *read_not(struct parser *parser)
{
    const char *start = parser->rest.bytes;
    if (!take_keyword(parser, "not"))
        return read_comparison(parser);
    struct node *node = new_node(parser, NODE_COMPARISON, start);
    node->sides = EQUAL;
    node = adopt(node, read_nested(parser, read_not));
    return complete(parser, adopt(node, number_node(parser, 0)));
}

static struct node *read_joined(struct parser *parser, enum node_kind kind, const char *word,
                                struct node *(*read)(struct parser *parser))
{
    struct node *first = read(parser);
    if (!first || !take_keyword(parser, word))
        return first;
    struct node *node = adopt(new_node(parser, kind, first->text.bytes), first);
    do
        node = adopt(node, read(parser));
    while (node && take_keyword(parser, word));
    return complete(parser, node);
}

static struct node *read_and(struct parser *parser)
{
    return read_joined(parser, NODE_AND, "and", read_not);
}

static struct node *read_or(struct parser *parser)
{
    return read_joined(parser, NODE_OR, "or", read_and);
}

struct node *read_value(struct parser *parser)
{
    return read_nested(parser, read_or);
}
