#include "game/written/names.h"

/* The seconds of one walk over the tree, for each character of the text. */
#define WALK_SECONDS 1e-8

bool may_be_fraction(const struct node *node, const struct name_use *uses)
{
    if (node->kind == NODE_NAME || node->kind == NODE_ITEM || node->kind == NODE_LIST_SUM)
        return uses[node->name].may_be_fraction;
    bool may = node->kind == NODE_NUMBER ? node->number.den != 1 : node->op == DIVIDE;
    unsigned index = 0;
    for (const struct node *child = node->child; child && !may; child = child->next)
        may = passes_fraction(node, index++) && may_be_fraction(child, uses);
    return may;
}

/* Notes that the target is set to this value. Returns whether that shows for the first time that
 * the target may hold a fraction. */
static bool note_value(struct name_use *uses, const struct node *target, const struct node *value)
{
    bool is_news = !uses[target->name].may_be_fraction && may_be_fraction(value, uses);
    uses[target->name].may_be_fraction |= is_news;
    return is_news;
}

/* Returns whether one more name was found to hold fractions. */
static bool spread_fractions(struct name_use *uses, const struct node *node)
{
    const struct node *child = node->child;
    if (node->kind == NODE_UPDATE)
        return note_value(uses, child, child->next);
    bool found = false;
    if (node->kind != NODE_ASSIGN) {
        for (; child; child = child->next)
            found |= spread_fractions(uses, child);
        return found;
    }
    const struct node *target = child->child, *value = child->next->child;
    for (; target; target = target->next, value = value->next)
        found |= note_value(uses, target, value);
    return found;
}

struct search {
    const struct program *program;
    struct name_use *uses;
    bool has_seen_outcome;
    struct fraction factors[MAX_NAMES]; /* of each name in the outcome at hand */
};

static void rule_out_counters(struct search *search, const struct node *node);

/* The node is a term of an outcome, in which it has this factor. */
static void add_term(struct search *search, const struct node *node, struct fraction factor)
{
    const struct node *child = node->child;
    if (node->kind == NODE_NAME) {
        struct fraction *sum = &search->factors[node->name];
        if (fraction_apply(sum, ADD, *sum, factor) == PLAY_OK)
            return;
    } else if (node->kind == NODE_NEGATION) {
        add_term(search, child, whole_number(-factor.num));
        return;
    } else if (node->kind == NODE_OPERATION && node->op == ADD) {
        for (; child; child = child->next)
            add_term(search, child, factor);
        return;
    } else if (node->kind == NODE_OPERATION && node->op == MULTIPLY) {
        const struct node *scale = child->kind == NODE_NUMBER ? child : child->next;
        if (scale->kind == NODE_NUMBER && scale->number.den == 1 &&
            fraction_apply(&factor, MULTIPLY, factor, scale->number) == PLAY_OK) {
            add_term(search, scale == child ? child->next : child, factor);
            return;
        }
    }
    rule_out_counters(search, node);
}

/* A name is no counter if its factor in this outcome differs from its factor in the last one. */
static void compare_outcome(struct search *search, const struct node *outcome)
{
    for (unsigned i = 0; i < search->program->name_count; i++)
        search->factors[i] = whole_number(0);
    add_term(search, outcome, whole_number(1));
    for (unsigned i = 0; i < search->program->name_count; i++) {
        struct name_use *use = &search->uses[i];
        if (search->has_seen_outcome && use->factor != search->factors[i].num)
            use->is_counter = false;
        use->factor = search->factors[i].num;
    }
    search->has_seen_outcome = true;
}

/* A name is no counter if the node sets it other than by += or -=, or reads it other than as a term
 * of an outcome. */
static void rule_out_counters(struct search *search, const struct node *node)
{
    const struct node *child = node->child;
    if (node->kind == NODE_RETURN) {
        compare_outcome(search, child);
        return;
    }
    if (node->kind == NODE_NAME || node->kind == NODE_FOR)
        search->uses[node->name].is_counter = false;
    if (node->kind == NODE_UPDATE && node->op != MULTIPLY && child->kind == NODE_NAME)
        child = child->next;
    for (; child; child = child->next)
        rule_out_counters(search, child);
}

bool analyse_names(struct name_use *uses, const struct program *program, bool gains_on_the_way,
                   struct meter *meter)
{
    do {
        if (!meter_spend(meter, WALK_SECONDS * (double)program->text.length, 0))
            return false;
    } while (spread_fractions(uses, program->body));

    for (unsigned i = 0; i < program->name_count; i++)
        uses[i].is_counter = !program->names[i].is_list;
    rule_out_counters(&(struct search){program, .uses = uses}, program->body);
    for (unsigned i = 0; i < program->name_count; i++)
        if (uses[i].factor != 0 && !gains_on_the_way)
            uses[i].is_counter = false;
    return true;
}
