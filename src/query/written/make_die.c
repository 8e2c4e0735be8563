/* Turns a die of a written game into an expression of src/dice, once its holes have values. The
 * dice notation's own functions build it, so its meaning and its limits are the notation's. */
#include "query/written/parser.h"

#include "base/alloc.h"
#include "game/written/face_list.h"
#include "query/notation/modifiers.h"

#include <stdlib.h>

struct maker {
    struct die_call *call;
    struct reader reader;
    size_t next_hole;
    enum play_error error; /* It is PLAY_BAD_DIE unless another is set. */
};

/* Whether the node is a number, or the next hole and has its value in a register. */
static bool is_known(const struct maker *maker, const struct node *node)
{
    const struct die_call *call = maker->call;
    return node->kind == NODE_NUMBER ||
           (maker->next_hole < call->hole_count && call->holes[maker->next_hole].hole == node &&
            !call->holes[maker->next_hole].routine);
}

/* The value of a number or of the next hole. */
static struct fraction take_known(struct maker *maker, const struct node *node)
{
    const struct die_call *call = maker->call;
    return node->kind == NODE_NUMBER ? node->number
                                     : call->registers[call->holes[maker->next_hole++].reg];
}

static bool take_whole(struct maker *maker, const struct node *node, int64_t *number)
{
    struct fraction value = maker->call->culprit = take_known(maker, node);
    *number = value.num;
    if (value.den != 1)
        maker->error = PLAY_NOT_WHOLE;
    return value.den == 1;
}

static bool take_run(struct maker *maker, const struct node *node, struct faces *run)
{
    if (node->kind == NODE_RANGE)
        return take_whole(maker, node->child, &run->first) &&
               take_whole(maker, node->last_child, &run->last);
    bool good = take_whole(maker, node, &run->first);
    run->last = run->first;
    return good;
}

static struct expression *make(struct maker *maker, const struct node *node);

/* A face of a list is an expression, or else a run. */
struct face {
    struct expression *expression;
    struct faces run;
};

static bool take_items(struct maker *maker, const struct node *list, struct face *face,
                       struct list_item *item)
{
    for (const struct node *node = list->child; node; node = node->next->next, face++, item++) {
        bool is_run = node->kind == NODE_RANGE || is_known(maker, node);
        if (!is_run)
            face->expression = make(maker, node);
        if (is_run ? !take_run(maker, node, &face->run) : !face->expression)
            return false;
        item->size = face->run.last - face->run.first + 1;
        item->given =
            node->next->kind == NODE_REST ? whole_number(0) : take_known(maker, node->next);
    }
    return true;
}

static struct expression *make_list(struct maker *maker, const struct node *node)
{
    size_t count = node->child_count / 2;
    struct face *faces = allocate(count, sizeof *faces);
    struct list_item *items = allocate(count, sizeof *items);
    bool good = take_items(maker, node, faces, items);
    uint64_t total;
    enum play_error wrong = good ? weigh_list(node, items, &total, &maker->call->culprit) : PLAY_OK;
    if (wrong) {
        maker->error = wrong;
        good = false;
    }
    struct expression *list = list_expression();
    for (size_t i = 0; i < count; i++) {
        faces[i].run.weight = items[i].weight;
        if (!good || items[i].weight == 0)
            expression_free(faces[i].expression);
        else if (faces[i].expression)
            list_add_operand(list, faces[i].expression, items[i].weight);
        else
            list_add_run(list, faces[i].run);
    }
    free(faces);
    free(items);
    return good ? within_limits(&maker->reader, list) : free_unless(false, list);
}

/* Sets the reader to go on with the pool's modifiers, as if it had just read this die. */
static struct reader *at_modifiers(struct maker *maker, const struct node *pool,
                                   struct expression *die)
{
    maker->reader.whole = pool->text;
    maker->reader.rest = pool->modifiers;
    maker->reader.given_die = die;
    return &maker->reader;
}

/* A pool of no dice is 0, whatever its faces and modifiers are, so we skip their holes. */
static struct expression *make_pool(struct maker *maker, const struct node *pool)
{
    struct expression *count = make(maker, pool->child);
    if (count && expression_is_constant(count) && count->range.least == 0) {
        const struct die_call *call = maker->call;
        const char *end = pool->text.bytes + pool->text.length;
        while (maker->next_hole < call->hole_count &&
               call->holes[maker->next_hole].hole->text.bytes < end)
            maker->next_hole++;
        return count;
    }
    struct expression *die = count ? make(maker, pool->last_child) : NULL;
    if (!die)
        return free_unless(false, count);
    struct expression *sum = read_thrown_pool(at_modifiers(maker, pool, die), count);
    expression_free(maker->reader.given_die);
    maker->reader.given_die = NULL;
    return sum;
}

/* Combines the next `count` operands in a balanced tree. We build min(a,b) as -max(-a,-b). */
static struct expression *combine(struct maker *maker, const struct node *node,
                                  const struct node **operand, unsigned count)
{
    struct reader *reader = &maker->reader;
    bool is_least = node->kind == NODE_OPERATION && node->op == MINIMUM;
    if (count == 1) {
        struct expression *only = make(maker, *operand);
        *operand = (*operand)->next;
        return is_least ? negated(reader, only) : only;
    }
    struct expression *a = combine(maker, node, operand, count / 2);
    struct expression *b = a ? combine(maker, node, operand, count - count / 2) : NULL;
    reader->whole = node->text;
    if (node->kind == NODE_COMPARISON)
        return apply_binary(reader, (struct expression){&comparison, .sides = node->sides}, a, b);
    if (node->op == MULTIPLY || node->op == FLOOR_DIVIDE)
        return product_of(reader, a, b, node->op == MULTIPLY);
    return apply_binary(
        reader, (struct expression){.operation = node->op == ADD ? &addition : &maximum}, a, b);
}

static struct expression *make_from_routine(struct maker *maker)
{
    struct die_call *call = maker->call;
    struct expression *law;
    enum play_error error = find_routine_law(call, call->holes[maker->next_hole++].routine, &law);
    maker->error = error ? error : maker->error;
    return error ? free_unless(false, law) : within_limits(&maker->reader, law);
}

static struct expression *make(struct maker *maker, const struct node *node)
{
    struct reader *reader = &maker->reader;
    if (node->kind == NODE_RANGE || is_known(maker, node)) {
        struct faces run;
        return take_run(maker, node, &run)
                   ? within_limits(reader, expression_of_faces(run.first, run.last))
                   : NULL;
    }
    if (node->traits & NOT_NOTATION)
        return make_from_routine(maker);
    if (node->kind == NODE_POOL)
        return make_pool(maker, node);
    if (node->kind == NODE_FACES)
        return make_list(maker, node);
    if (node->kind == NODE_NEGATION)
        return negated(reader, make(maker, node->child));
    const struct node *operand = node->child;
    struct expression *all = combine(maker, node, &operand, node->child_count);
    return node->kind == NODE_OPERATION && node->op == MINIMUM ? negated(reader, all) : all;
}

/* Returns one die of a pool that is dealt. */
static struct expression *make_dealt(struct maker *maker, const struct node *pool)
{
    struct die_call *call = maker->call;
    int64_t count;
    if (!take_whole(maker, pool->child, &count) ||
        ((count < 0 || count > MAX_DEALT) &&
         !out_of_range(&maker->reader,
                       "gives its dice to names, so it must have 0 to 100 of them")))
        return NULL;
    call->count = (uint64_t)count;
    if (count == 0)
        return expression_of_faces(0, 0);
    struct expression *die = make(maker, pool->last_child);
    struct modifiers modifiers = {.count = call->count};
    die = die ? read_modified_die(at_modifiers(maker, pool, die), &modifiers) : NULL;
    call->kept = modifiers.kept;
    call->keeps_lowest = modifiers.keeps_lowest;
    return die;
}

enum play_error make_die(struct die_call *call, struct error *error)
{
    struct die doubts = {0};
    struct maker maker = {
        call, {call->node->text, .error = error, .die = &doubts}, .error = PLAY_BAD_DIE};
    call->expression = call->is_dealt ? make_dealt(&maker, call->node) : make(&maker, call->node);
    return call->expression ? PLAY_OK : maker.error;
}
