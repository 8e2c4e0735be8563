/* Writes a die that the checker cannot throw, or only slowly, as the weights that new21 found for
 * it. If the die depends on names, it has a case for each list of values that came up in play. */
#include "proof/written/scribe.h"

#include "game/written/packing.h"
#include "number/big.h"
#include "number/format.h"

/* The checker throws a pool anew each time, and lists the ways in which it can fall. */
static bool is_quick(const struct node *node)
{
    enum { MOST_WAYS = 400 };
    if (node->kind == NODE_POOL && !is_one(node->child)) {
        const struct node *die = node->last_child;
        double faces = die->kind == NODE_FACES ? die->child_count / 2.0 : die->magnitude;
        if (pow(faces, node->child->magnitude) > MOST_WAYS)
            return false;
    }
    for (const struct node *child = node->child; child; child = child->next)
        if (!is_quick(child))
            return false;
    return true;
}

static bool throws(const struct instruction *instruction, const struct node *node)
{
    return (instruction->opcode == OP_DIE || instruction->opcode == OP_DEAL) &&
           instruction->node == node;
}

const struct instruction *die_to_work_out(const struct scribe *scribe, const struct node *node)
{
    if (!(node->traits & IS_RANDOM) || (has_words(node) && is_quick(node)))
        return NULL;
    const struct flow_graph *graph = &scribe->machine->graph;
    for (const struct instruction *die = graph->code; die < graph->code + graph->length; die++)
        if (throws(die, node))
            return !has_words(node) || (die->opcode == OP_DIE && die->count == 0) ? die : NULL;
    return NULL;
}

/* Appends what the die depends on, in the order of its keys in the machine. */
static void put_keys(struct scribe *scribe, const struct instruction *die)
{
    const struct flow_graph *graph = &scribe->machine->graph;
    open_list(scribe);
    for (unsigned i = 0; i < die->count; i++) {
        struct code_operand hole = graph->operands[die->first + i];
        if (!hole.routine) {
            open_item(scribe);
            put_value(scribe, hole.hole);
            continue;
        }
        const struct station *start = &graph->stations[graph->code[hole.routine].station];
        for (unsigned j = 0; j < start->live_count; j++) {
            open_item(scribe);
            put_cell(scribe, (unsigned)start->live[j]);
        }
    }
    close_list(scribe);
}

static void put_known(struct scribe *scribe, const unsigned char *in, const unsigned char *end)
{
    open_list(scribe);
    while (in < end) {
        struct fraction value;
        in = unpack(in, &value);
        open_item(scribe);
        put_number(scribe, value);
    }
    close_list(scribe);
}

/* The weights are whole numbers, over their least common denominator. */
static void put_law(struct scribe *scribe, const struct face_table *table, unsigned width)
{
    mpq_t view;
    mpz_t total, weight;
    mpz_init_set_ui(total, 1);
    mpz_init(weight);
    for (size_t i = 0; i < table->count; i++)
        mpz_lcm(total, total, mpq_denref(weight_as_number(view, &table->weights[i])));
    open_list(scribe);
    for (size_t i = 0; i < table->count && goes_on(scribe->claim->inquiry, NO_CAUSE); i++) {
        mpq_srcptr chance = weight_as_number(view, &table->weights[i]);
        mpz_divexact(weight, total, mpq_denref(chance));
        big_mul(weight, weight, mpq_numref(chance), NULL);
        open_item(scribe);
        text_puts(&scribe->out, "(");
        open_list(scribe);
        for (unsigned j = 0; j < width; j++) {
            open_item(scribe);
            put_whole(scribe, table->values[i * width + j]);
        }
        close_list(scribe);
        text_puts(&scribe->out, ", ");
        write_integer(&scribe->out, weight);
        text_puts(&scribe->out, ")");
    }
    close_list(scribe);
    mpz_clears(total, weight, NULL);
}

void put_cases(struct scribe *scribe, const struct instruction *die)
{
    const struct machine *machine = scribe->machine;
    flag(scribe, "any_cases");
    put_keys(scribe, die);
    put_space(scribe);
    open_list(scribe);
    for (uint32_t i = 0; i < machine->die_keys.count && goes_on(scribe->claim->inquiry, NO_CAUSE);
         i++) {
        struct span key = string_at(&machine->die_keys, i);
        const unsigned char *start = (const unsigned char *)key.bytes;
        int64_t station;
        const unsigned char *values = unpack_whole(start, &station);
        if (!throws(machine->graph.stations[station].instruction, die->node))
            continue;
        open_line(scribe, scribe->depth + 2);
        put_word(scribe, "inCase");
        put_known(scribe, values, start + key.length);
        put_space(scribe);
        put_law(scribe, machine->dice[i], die->width);
    }
    close_list(scribe);
}
