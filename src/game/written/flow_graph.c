/* Compiles a whole program, stage by stage. */
#include "game/written/compiler.h"

#include <stdlib.h>

/* Compiling takes at most about this for each character of the text. */
#define COMPILE_SECONDS 1e-7
enum { COMPILE_BYTES = 400 };

/* Whether all play from the head of this loop comes to one later head or choice, with no throw on
 * the way. */
static bool only_leads_on(const struct flow_graph *graph, size_t head)
{
    size_t place = head + 1, farthest = place;
    for (; !is_station(&graph->code[place]); place++) {
        if (!is_jump(&graph->code[place]))
            continue;
        if (graph->code[place].jump <= place)
            return false;
        farthest = greater(farthest, graph->code[place].jump);
    }
    enum opcode opcode = graph->code[place].opcode;
    return farthest <= place && (opcode == OP_LOOP || opcode == OP_CHOICE);
}

/* A head that only leads on needs no states. An example is the first in loop {t=0; loop {...}}. */
static void drop_idle_heads(struct flow_graph *graph)
{
    for (unsigned head = 1; head < graph->length; head++)
        if (graph->code[head].opcode == OP_LOOP && only_leads_on(graph, head))
            graph->code[head] = (struct instruction){OP_JUMP, .a = ZERO_REGISTER,
                                                     .b = ZERO_REGISTER, .jump = head + 1};
}

bool flow_graph_compile(struct flow_graph *graph, const struct program *program,
                        bool gains_on_the_way, struct meter *meter)
{
    struct compiler compiler = {program, .graph = graph};
    double length = (double)program->text.length;
    if (!meter_spend(meter, COMPILE_SECONDS * length, COMPILE_BYTES * length) ||
        !analyse_names(graph->uses, program, gains_on_the_way, meter))
        return false;
    for (unsigned i = 0; i < program->name_count && graph->is_literal; i++)
        graph->uses[i].is_counter &= !graph->uses[i].may_be_fraction;
    whole_constant(&compiler, 0); /* This is ZERO_REGISTER. */
    for (unsigned i = 0; i < program->cell_count; i++)
        add_operand(&compiler, (struct code_operand){.reg = new_register(&compiler)});

    compile_body(&compiler, program->body, NULL);
    emit(&compiler, OP_NO_OUTCOME, NULL, ZERO_REGISTER, ZERO_REGISTER);
    aim_here(&compiler, compiler.ends);
    emit(&compiler, OP_END, NULL, ZERO_REGISTER, ZERO_REGISTER);
    aim_here(&compiler, compiler.rejections);
    emit(&compiler, OP_REJECT, NULL, ZERO_REGISTER, ZERO_REGISTER);
    if (!graph->is_literal)
        drop_idle_heads(graph);
    return find_live_registers(graph, meter);
}

void flow_graph_clear(struct flow_graph *graph)
{
    for (size_t i = 0; i < graph->station_count; i++)
        free(graph->stations[i].live);
    free(graph->stations);
    free(graph->code);
    free(graph->constants);
    free(graph->operands);
}
