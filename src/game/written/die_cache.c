/* Has src/dice work out a die, once for each value of the registers that it depends on. */
#include "base/alloc.h"
#include "dice/work_out.h"
#include "game/written/packing.h"
#include "game/written/step.h"

/* The seconds to copy one face, to make a die for each of its characters, and to look one up. */
#define FACE_SECONDS 3e-8
#define CHARACTER_SECONDS 2e-7
#define KEY_BYTE_SECONDS 5e-9

static bool copy_law(struct machine *machine, struct face_table *table, struct law law)
{
    mpz_t total;
    mpz_init(total);
    law_total(total, law);
    bool good = true;
    for (int64_t value = law.least; value <= law_most(law) && good; value++) {
        if (law_has(law, value))
            *add_face(machine, table, 1,
                      stored_weight(&machine->die_weights, law_at(law, value), total)) = value;
        good = spend(machine, FACE_SECONDS);
    }
    mpz_clear(total);
    return good;
}

static enum play_error work_out_die(struct machine *machine, const struct instruction *instruction,
                                    const struct die_call *call, struct face_table *table)
{
    if (!range_is_bounded(call->expression->range))
        return PLAY_ENDLESS_DIE;
    struct meter *meter = machine->meter;
    struct price price = law_plan_of(call->expression, WHOLE_LAW).price;
    if (!meter_spend(meter, price.seconds, price.bytes))
        return PLAY_INTERRUPTED;
    struct law law;
    enum cause cause = law_work_out(&law, call->expression, WHOLE_LAW, meter->work);
    if (cause) {
        fail_by(meter->error, cause, 0);
        return cause == STOPPED ? PLAY_INTERRUPTED : PLAY_BAD_DIE;
    }
    bool good = call->is_dealt ? deal_pool(machine, table, instruction->width, call, &law)
                               : copy_law(machine, table, law);
    law_free(law);
    machine->unpaid.bytes -= price.bytes;
    return good ? PLAY_OK : PLAY_INTERRUPTED;
}

/* A routine has no loop, so one step from its start has a path for each of its values. */
enum play_error find_routine_law(struct die_call *call, unsigned routine, struct expression **law)
{
    struct machine *machine = call->machine;
    int64_t gain = machine->gain;
    struct step step;
    step_init(&step, machine);
    machine->gain = 0;
    step_save(&step, &machine->graph.code[routine]);
    enum play_error error = step_make(&step) ? PLAY_OK : machine->report.error;
    machine->gain = gain;
    call->culprit = machine->report.culprit;
    *law = outcomes_expression();
    double law_bytes = 0;
    for (uint32_t i = 0; i < step.keys.count && !error; i++) {
        if (!step.paths[i].end)
            continue;
        mpq_t view;
        mpq_srcptr chance = weight_as_number(view, &step.paths[i].weight);
        double bytes =
            outcomes_add(*law, step.paths[i].gain, mpq_numref(chance), mpq_denref(chance));
        machine->unpaid.bytes += bytes - law_bytes;
        law_bytes = bytes;
        if (!spend(machine, cost_gcd((double)mpz_sizeinbase(mpq_denref(chance), 2))))
            error = PLAY_INTERRUPTED;
    }
    /* From here on, the law is part of the price of the die that it goes into. */
    machine->unpaid.bytes -= step.bytes + law_bytes;
    step_clear(&step);
    return error;
}

static enum play_error fill_table(struct machine *machine, const struct instruction *instruction,
                                  struct face_table *table)
{
    if (instruction->node->kind == NODE_GAME)
        return work_out_die(machine, instruction,
                            &(struct die_call){.expression = instruction->node->law}, table);
    if (!spend(machine, CHARACTER_SECONDS * (double)instruction->node->text.length))
        return PLAY_INTERRUPTED;
    struct die_call call = {instruction->node, .hole_count = instruction->count,
                            .registers = machine->registers, .machine = machine,
                            .is_dealt = instruction->opcode == OP_DEAL};
    if (instruction->count > 0)
        call.holes = &machine->graph.operands[instruction->first];
    enum play_error error = machine->program->make_die(&call, machine->meter->error);
    machine->report.culprit = call.culprit;
    if (!error)
        error = work_out_die(machine, instruction, &call, table);
    expression_free(call.expression);
    return error;
}

static void add_to_key(struct text *key, struct fraction value)
{
    unsigned char *start = (unsigned char *)text_reserve(key, MAX_PACKED_BYTES);
    key->length += (size_t)(pack(start, value) - start);
}

/* machine.h says what a key holds. */
static struct span key_of(struct machine *machine, const struct instruction *instruction)
{
    const struct flow_graph *graph = &machine->graph;
    struct text *key = &machine->die_key;
    key->length = 0;
    add_to_key(key, whole_number(instruction->station));
    for (unsigned i = 0; i < instruction->count; i++) {
        struct code_operand hole = graph->operands[instruction->first + i];
        if (!hole.routine) {
            add_to_key(key, machine->registers[hole.reg]);
            continue;
        }
        const struct station *start = &graph->stations[graph->code[hole.routine].station];
        for (unsigned j = 0; j < start->live_count; j++)
            add_to_key(key, machine->registers[start->live[j]]);
    }
    machine->unpaid.seconds += KEY_BYTE_SECONDS * (double)key->length;
    return text_span(key);
}

enum play_error prepare_die(struct machine *machine, const struct instruction *instruction,
                            struct throw *throw)
{
    enum { ENTRY_BYTES = 200 }; /* for a table and its place in the cache */
    size_t count = machine->die_keys.count;
    size_t number = string_number(&machine->die_keys, key_of(machine, instruction));
    if (number == count) {
        machine->dice =
            make_room(machine->dice, count, &machine->die_capacity, sizeof(struct face_table *));
        machine->dice[number] = allocate(1, sizeof(struct face_table));
        machine->unpaid.bytes += (double)(ENTRY_BYTES + machine->die_key.length);
    }
    struct face_table *table = machine->dice[number];
    throw->table = table;
    enum play_error error = table->count > 0 ? PLAY_OK : fill_table(machine, instruction, table);
    if (error)
        table->count = 0;
    return error;
}
