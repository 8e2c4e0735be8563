#include "query/written/parser.h"

/* Moves past the bracket that comes next and all up to the one that closes it. Returns whether a
 * comma stands directly inside them. */
static bool skip_brackets(struct parser *ahead)
{
    struct span rest = ahead->rest;
    bool has_comma = false;
    size_t i = 1;
    for (size_t depth = 1; i < rest.length && depth > 0; i++) {
        depth += is_one_of(rest.bytes[i], "([{");
        depth -= is_one_of(rest.bytes[i], ")]}");
        has_comma |= depth == 1 && rest.bytes[i] == ',';
    }
    advance_to(ahead, rest.bytes + i);
    return has_comma;
}

/* The statements that start alike are told apart by looking ahead. */
enum opening { A_VALUE, AN_ASSIGNMENT, A_LIST_OF_VALUES };

static bool is_at_lone_equals(const struct parser *parser)
{
    return comes_next(parser, "=") && !comes_next(parser, "==");
}

static enum opening look_ahead(const struct parser *parser)
{
    struct parser ahead;
    ahead.rest = parser->rest;
    struct span word = next_word(parser);
    advance_to(&ahead, word.bytes + word.length);
    bool is_indexed = comes_next(&ahead, "[");
    if (is_indexed)
        skip_brackets(&ahead);
    if (word.length > 0 && (comes_next(&ahead, ",") || comes_next(&ahead, "+=") ||
                            comes_next(&ahead, "-=") || comes_next(&ahead, "*=")))
        return AN_ASSIGNMENT;
    if (word.length == 0 || !is_at_lone_equals(&ahead))
        return A_VALUE;
    take(&ahead, "=");
    if (is_indexed || !comes_next(&ahead, "["))
        return AN_ASSIGNMENT;
    skip_brackets(&ahead);
    return comes_next(&ahead, "[") ? AN_ASSIGNMENT : A_LIST_OF_VALUES;
}

/* Whether if(c,a,b) comes next, and not the statement `if`. */
static bool is_at_either(const struct parser *parser)
{
    struct parser ahead;
    ahead.rest = parser->rest;
    return take_keyword(&ahead, "if") && comes_next(&ahead, "(") && skip_brackets(&ahead);
}

static bool note_set(struct parser *parser, unsigned name, const char *place)
{
    parser->names[name].last_set = place;
    return !parser->names[name].is_counting ||
           SYNTAX_ERROR(parser, place, "%s cannot be set inside the for that counts with it",
                        QUOTE(parser->program->names[name].text));
}

/* Setting an item does not count as setting its list, whose length only c=[...] gives. */
static struct node *read_target(struct parser *parser)
{
    struct node *target = read_variable(parser);
    bool good =
        target && (target->kind == NODE_ITEM || note_set(parser, target->name, target->text.bytes));
    return good ? target : NULL;
}

/* We build c=[a,b] as c[0],c[1]=a,b. */
static struct node *read_fill(struct parser *parser)
{
    const char *start = parser->rest.bytes;
    struct node *targets = new_node(parser, NODE_GROUP, start);
    struct node *values = new_node(parser, NODE_GROUP, start);
    unsigned name;
    if (!read_name(parser, LIST_NAME, &name) || !take(parser, "=") || !take(parser, "[") ||
        !read_items(parser, values, read_value, "]"))
        return NULL;
    struct name *list = &parser->program->names[name];
    if (parser->names[name].last_set && list->length != values->child_count)
        return SYNTAX_ERROR(parser, start, "the list %s has a fixed length, which is %u",
                            QUOTE(list->text), list->length);
    parser->names[name].last_set = start;
    list->length = values->child_count;
    for (unsigned i = 0; i < list->length; i++) {
        adopt(targets, unary_node(parser, NODE_ITEM, start, number_node(parser, i)));
        targets->last_child->name = name;
    }
    return adopt(adopt(new_node(parser, NODE_ASSIGN, start), targets), values);
}

static struct node *read_range(struct parser *parser)
{
    struct node *range = read_run(parser);
    return !range || range->kind == NODE_RANGE ? range : expected(parser, "an operator or ..");
}

/* A player knows only the names, so a choice cannot have a die in it. */
static struct node *read_choice(struct parser *parser, struct node *node, struct node *target)
{
    node->kind = NODE_CHOICE;
    parser->program->has_choice = true;
    node = adopt(node, without_dice(parser, target, "the index of a choice"));
    if (!node || !expect(parser, "(", "a range, as in argmax(0..1)"))
        return NULL;
    node = adopt(node, without_dice(parser, read_range(parser), "an end of a choice's range"));
    return node && expect(parser, ")", "an operator or )") ? node : NULL;
}

static struct node *read_assignment(struct parser *parser)
{
    const char *start = parser->rest.bytes;
    struct node *node = new_node(parser, NODE_ASSIGN, start);
    struct node *targets = read_items(parser, new_node(parser, NODE_GROUP, start), read_target, "");
    if (!targets)
        return NULL;
    bool is_single = targets->child_count == 1;
    node->op = comes_next(parser, "-") ? SUBTRACT : comes_next(parser, "*") ? MULTIPLY : ADD;
    if (is_single && (take(parser, "+=") || take(parser, "-=") || take(parser, "*="))) {
        node->kind = NODE_UPDATE;
        return adopt(adopt(node, targets->child), read_value(parser));
    }
    if (!is_at_lone_equals(parser))
        return expected(parser, "a comma or =");
    take(parser, "=");
    if (is_single && take_keyword(parser, "draw"))
        return adopt(read_list_call(parser, NODE_DRAW, start), targets->child);
    node->op = comes_next(parser, "argmax") ? MAXIMUM : MINIMUM;
    if (is_single && (take_keyword(parser, "argmax") || take_keyword(parser, "argmin")))
        return read_choice(parser, node, targets->child);

    struct node *values = read_items(parser, new_node(parser, NODE_GROUP, start), read_value, "");
    if (!values || values->child_count == targets->child_count)
        return adopt(adopt(node, targets), values);
    if (values->child_count > 1 || values->child->kind != NODE_POOL)
        return SYNTAX_ERROR(
            parser, values->child->text.bytes,
            "expected as many values as names, which is %u, or one pool such as 4d6",
            targets->child_count);
    node->kind = NODE_DEAL;
    return check_dealt(parser, values->child) ? adopt(adopt(node, targets), values->child) : NULL;
}

static struct node *read_block(struct parser *parser)
{
    return expect(parser, "{", "{") ? read_nested(parser, read_statements) : NULL;
}

static struct node *read_loop_body(struct parser *parser)
{
    parser->loops++;
    struct node *body = read_block(parser);
    parser->loops--;
    return body;
}

/* A semicolon may stand before `else`, as one does for the end of a line in a file. */
static bool take_else(struct parser *parser)
{
    struct span rest = parser->rest;
    while (take(parser, ";"))
        continue;
    if (take_keyword(parser, "else"))
        return true;
    parser->rest = rest;
    return false;
}

/* A last `else` is built as `else if 1`. */
static struct node *read_if(struct parser *parser, struct node *node)
{
    for (bool has_condition = true;; has_condition = take_keyword(parser, "if")) {
        if (!adopt(node, has_condition ? read_value(parser) : number_node(parser, 1)) ||
            !adopt(node, read_block(parser)))
            return NULL;
        const char *end = parser->token_end;
        if (!has_condition || !take_else(parser)) {
            parser->token_end = end;
            return node;
        }
    }
}

static struct node *read_for(struct parser *parser, struct node *node)
{
    const char *place = parser->rest.bytes;
    if (!read_name(parser, PLAIN_NAME, &node->name) || !note_set(parser, node->name, place) ||
        !(take_keyword(parser, "in") || expected(parser, "in")) || !adopt(node, read_range(parser)))
        return NULL;
    parser->names[node->name].is_counting = true;
    struct node *body = read_loop_body(parser);
    parser->names[node->name].is_counting = false;
    const struct node *end = node->child->last_child;
    const char *last_set = parser->names[end->name].last_set;
    node->stores_end =
        end->kind == NODE_NAME ? last_set && last_set >= place : end->kind != NODE_NUMBER;
    parser->program->names[node->name].has_end_cell |= node->stores_end;
    return adopt(node, body);
}

/* A value that stands alone is the outcome, if nothing follows it in the game. */
static struct node *read_last_value(struct parser *parser)
{
    struct node *node = new_node(parser, NODE_RETURN, parser->rest.bytes);
    if (!adopt(node, read_value(parser)))
        return NULL;
    if (!comes_next(parser, ";") && !comes_next(parser, "}"))
        return expected(parser, "an operator, ; or }");
    while (take(parser, ";"))
        continue;
    if (parser->depth > parser->game_depth ||
        !(comes_next(parser, "}") || parser->rest.length == 0))
        return SYNTAX_ERROR(parser, node->text.bytes,
                            "only the game's last statement can be a bare value: write return "
                            "before it, or see that each { has its }");
    return node;
}

static struct node *read_statement(struct parser *parser)
{
    const char *start = parser->rest.bytes;
    enum opening opening = look_ahead(parser);
    if (opening == A_LIST_OF_VALUES && name_comes_next(parser))
        return read_fill(parser);
    if (opening == AN_ASSIGNMENT)
        return read_assignment(parser);
    if (!is_at_either(parser) && take_keyword(parser, "if"))
        return read_if(parser, new_node(parser, NODE_IF, start));
    bool is_while = take_keyword(parser, "while");
    if (is_while || take_keyword(parser, "loop")) {
        struct node *condition = is_while ? read_value(parser) : number_node(parser, 1);
        struct node *node = adopt(new_node(parser, NODE_WHILE, start), condition);
        return node ? adopt(node, read_loop_body(parser)) : NULL;
    }
    if (take_keyword(parser, "for"))
        return read_for(parser, new_node(parser, NODE_FOR, start));
    if (take_keyword(parser, "break"))
        return parser->loops > 0 ? new_node(parser, NODE_BREAK, start)
                                 : SYNTAX_ERROR(parser, start, "break stands in no loop");
    if (take_keyword(parser, "return"))
        return adopt(new_node(parser, NODE_RETURN, start), read_value(parser));
    if (take_keyword(parser, "given")) {
        parser->given = start;
        return adopt(new_node(parser, NODE_GIVEN, start), read_value(parser));
    }
    return read_last_value(parser);
}

struct node *read_statements(struct parser *parser)
{
    struct node *block = new_node(parser, NODE_GROUP, parser->rest.bytes);
    for (;;) {
        while (take(parser, ";"))
            continue;
        if (take(parser, "}"))
            return block;
        if (parser->rest.length == 0)
            return expected(parser, "a statement or }");
        struct node *statement = read_statement(parser);
        if (!adopt(block, statement))
            return NULL;
        statement->text.length = (size_t)(parser->token_end - statement->text.bytes);
        if (!is_one_of(parser->token_end[-1], ";}") && !comes_next(parser, ";") &&
            !comes_next(parser, "}"))
            return expected(parser, statement->kind == NODE_CHOICE
                                        ? "; or }, as a choice stands alone"
                                        : "an operator, ; or }");
    }
}
