/* Finds the faces of each kind of throw. No face in a table has the weight 0. */
#include "game/written/machine.h"

#include "base/alloc.h"

#include <stdlib.h>

/* The seconds to weigh one item of a list or a deck. */
#define ITEM_SECONDS 3e-8

void face_table_clear(struct face_table *table)
{
    free(table->values);
    free(table->weights);
}

int64_t *add_face(struct machine *machine, struct face_table *table, unsigned width,
                  struct weight weight)
{
    if (table->count == table->capacity) {
        size_t more = table->capacity + 2;
        table->capacity += more;
        table->weights = reallocate(table->weights, table->capacity, sizeof *table->weights);
        table->values = reallocate(table->values, table->capacity * width, sizeof *table->values);
        machine->unpaid.bytes += (double)(more * (sizeof weight + width * sizeof(int64_t)));
    }
    table->weights[table->count] = weight;
    return &table->values[table->count++ * width];
}

static void add_own_face(struct machine *machine, struct throw *throw, int64_t value, uint64_t num,
                         uint64_t den)
{
    if (num > 0)
        *add_face(machine, &throw->own, 1, (struct weight){.num = num, .den = den}) = value;
}

static enum play_error prepare_chance(struct machine *machine, struct fraction chance,
                                      struct throw *throw)
{
    if (chance.num < 0 || chance.num > chance.den)
        return PLAY_BAD_CHANCE;
    add_own_face(machine, throw, 0, (uint64_t)(chance.den - chance.num), (uint64_t)chance.den);
    add_own_face(machine, throw, 1, (uint64_t)chance.num, (uint64_t)chance.den);
    return PLAY_OK;
}

static enum play_error prepare_draw(struct machine *machine, const struct instruction *instruction,
                                    struct throw *throw)
{
    const struct fraction *deck = &machine->registers[instruction->first];
    int64_t total = 0;
    for (unsigned i = 0; i < instruction->count; i++) {
        machine->report.culprit = deck[i];
        if (deck[i].den != 1 || deck[i].num < 0)
            return deck[i].num < 0 ? PLAY_NEGATIVE_WEIGHT : PLAY_NOT_WHOLE;
        total += deck[i].num;
        if (total > MAX_MAGNITUDE)
            return PLAY_WEIGHTS_TOO_LONG;
    }
    for (unsigned i = 0; i < instruction->count; i++)
        add_own_face(machine, throw, i, (uint64_t)deck[i].num, (uint64_t)total);
    return total > 0 ? PLAY_OK : PLAY_EMPTY_DECK;
}

static enum play_error prepare_pick(struct machine *machine, const struct instruction *instruction,
                                    struct throw *throw)
{
    const struct fraction *registers = machine->registers;
    const struct code_operand *operand = &machine->graph.operands[instruction->first];
    struct list_item *items = machine->list_items;
    unsigned count = instruction->count / PICK_OPERANDS;
    for (unsigned i = 0; i < count; i++, operand += PICK_OPERANDS) {
        int64_t first = registers[operand[PICK_FIRST].reg].num;
        int64_t last = registers[operand[PICK_LAST].reg].num;
        items[i] =
            (struct list_item){last - first + 1, .given = registers[operand[PICK_WEIGHT].reg]};
    }
    uint64_t total;
    enum play_error error = weigh_list(instruction->node, items, &total, &machine->report.culprit);
    for (unsigned i = 0; i < count && !error; i++)
        add_own_face(machine, throw, i, items[i].weight * (uint64_t)items[i].size, total);
    return error;
}

enum play_error prepare_throw(struct machine *machine, const struct instruction *instruction,
                              struct throw *throw)
{
    struct fraction a = machine->registers[instruction->a];
    enum play_error error;
    if (instruction->opcode == OP_UNIFORM || instruction->opcode == OP_OPTIONS) {
        int64_t last = machine->registers[instruction->b].num;
        throw->table = NULL;
        throw->least = a.num;
        throw->count = (size_t)(last - a.num + 1);
        if (instruction->opcode == OP_UNIFORM)
            return last < a.num ? PLAY_BACKWARD_RANGE : PLAY_OK;
        machine->report.culprit = whole_number(last - a.num + 1);
        return last < a.num                 ? PLAY_NO_OPTIONS
               : throw->count > MAX_OPTIONS ? PLAY_TOO_MANY_OPTIONS
                                            : PLAY_OK;
    }
    machine->unpaid.seconds += instruction->count * ITEM_SECONDS;
    throw->table = &throw->own;
    throw->own.count = 0;
    if (instruction->opcode == OP_CHANCE)
        error = prepare_chance(machine, a, throw);
    else if (instruction->opcode == OP_DRAW)
        error = prepare_draw(machine, instruction, throw);
    else if (instruction->opcode == OP_PICK)
        error = prepare_pick(machine, instruction, throw);
    else
        error = prepare_die(machine, instruction, throw);
    throw->count = throw->table->count;
    return error;
}
