#include "proof/written/print.h"

#include "engine/chain/graph.h"
#include "game/written/packing.h"
#include "game/written/written_model.h"

/* In typewriter type, TeX's special characters are set by their codes. A line may break after any
 * character that is no part of a name or a number. */
static void set_in_type(struct text *out, struct span text)
{
    for (size_t i = 0; i < text.length; i++) {
        char byte = text.bytes[i];
        if (byte <= ' ' || byte > '~')
            text_puts(out, " ");
        else if (is_one_of(byte, "\\{}$&#^_%~"))
            text_printf(out, "\\symbol{%d}", byte);
        else
            text_append(out, &byte, 1);
        if (is_one_of(byte, ";,{}()+*="))
            text_puts(out, byte == ';' ? "\\allowbreak%\n{}" : "\\allowbreak{}");
    }
}

void state_text_for_print(struct facts *facts, const struct program *program)
{
    set_in_type(add_text(facts, "text"), text_span(&program->text));
}

static void state_values(struct facts *facts, const struct machine *machine,
                         const struct station *station, const unsigned char *in)
{
    for (unsigned i = 0; i < station->live_count; i++) {
        struct fraction value;
        in = unpack(in, &value);
        unsigned cell = (unsigned)station->live[i];
        if (cell >= machine->program->cell_count)
            continue;
        const struct name *name = &machine->program->names[name_of_cell(machine->program, cell)];
        struct text *words = add_text(add_item(facts, "value"), "equation");
        text_puts(words, cell == name->cell + name->length ? "the last " : "");
        set_in_type(words, name->text);
        if (name->is_list)
            text_printf(words, "[%u]", cell - name->cell);
        text_puts(words, "=");
        fraction_write(words, value);
    }
}

static void state_edges(struct facts *position, struct edges edges)
{
    mpq_t chance;
    mpq_init(chance);
    for (uint32_t edge = 0; edge < edges.count; edge++) {
        struct facts *move = add_item(position, "move");
        get_chance_of_edge(chance, edges, edge);
        add_fraction(move, chance);
        add_number(move, "gain", edges.terms[edge].gain);
        add_flag(move, "gains", edges.terms[edge].gain != 0);
        add_flag(move, "ends", edges.to[edge] == TO_END);
        if (is_state(edges.to[edge]))
            add_number(add_item(move, "onward"), "next", edges.to[edge]);
    }
    mpq_clear(chance);
}

static void state_graph(struct facts *facts, const struct graph *graph,
                        const struct machine *machine)
{
    for (uint32_t state = 0; state < graph->count; state++) {
        struct facts *position = add_item(facts, "position");
        add_number(position, "number", state);
        add_flag(position, "maximum", chooser_of(graph, state) == BY_MAXIMIZER);
        add_flag(position, "minimum", chooser_of(graph, state) == BY_MINIMIZER);
        add_flag(position, "chosen", chooser_of(graph, state) != BY_CHANCE);
        state_edges(position, edges_of(graph, state));
        if (state == 0)
            continue;
        int64_t index;
        const unsigned char *in =
            unpack_whole((const unsigned char *)string_at(&graph->states, state).bytes, &index);
        const struct station *station = &machine->graph.stations[index];
        add_number(add_item(position, "paused"), "character",
                   station->instruction->node->text.bytes - machine->program->text.bytes + 1);
        state_values(position, machine, station, in);
    }
}

bool state_moves(struct claim *claim)
{
    enum { MOST_LISTED_STATES = 20, MOST_LISTED_EDGES = 100 };
    const struct model_source *source = claim->inquiry->question->game->source;
    struct written_model *model = (struct written_model *)source->new_model(source, true);
    struct meter meter = meter_for(claim->inquiry, (struct price){0, 0});
    struct graph graph;
    bool is_short = graph_explore_up_to(&graph, &model->model, MOST_LISTED_EDGES, &meter) &&
                    graph.count <= MOST_LISTED_STATES;
    add_flag(&claim->facts, "listed", is_short);
    if (is_short)
        state_graph(&claim->facts, &graph, &model->machine);
    graph_free(&graph);
    model->model.free(&model->model);
    return goes_on(claim->inquiry, NO_CAUSE);
}
