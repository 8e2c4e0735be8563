/* Puts the choices of a written game into words. Only the cells of names are live at a choice, so
 * each value in its state has a column in the table of POLICY. */
#include "game/written/written_model.h"

#include "base/alloc.h"
#include "game/written/packing.h"

#include <strings.h>

/* Whether each cell is live at some choice. */
static const bool *columns_of(struct written_model *self)
{
    const struct flow_graph *graph = &self->machine.graph;
    if (self->is_column)
        return self->is_column;
    self->is_column = allocate(self->machine.program->cell_count, sizeof(bool));
    for (const struct station *at = graph->stations; at < graph->stations + graph->station_count;
         at++)
        for (unsigned i = 0; at->instruction->opcode == OP_CHOICE && i < at->live_count; i++)
            self->is_column[at->live[i]] = true;
    return self->is_column;
}

static void write_cell(struct text *out, const struct name *name, unsigned index)
{
    text_append(out, name->text.bytes, name->text.length);
    if (name->is_list)
        text_printf(out, "[%u]", index);
}

/* Whether a table has a column of its own by this name. */
static bool is_taken(const struct name *name)
{
    static const char *const words[] = {"choose", "best", "mean", "gained", "probability"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (!name->is_list && span_is(name->text, words[i]))
            return true;
    return false;
}

/* A name cannot start with _ or have a bracket, so _best, frac(n) and last(i) clash with none. The
 * index past a name's length is that of its end cell. */
static void write_column(struct text *out, const struct name *name, unsigned index, bool is_counter)
{
    if (is_counter || index == name->length) {
        text_printf(out, "%s(%.*s)", is_counter ? "frac" : "last", (int)name->text.length,
                    name->text.bytes);
    } else {
        text_puts(out, is_taken(name) ? "_" : "");
        write_cell(out, name, index);
    }
    text_puts(out, " ");
}

static void write_heading(struct model *model, struct text *out)
{
    struct written_model *self = (struct written_model *)model;
    const struct program *program = self->machine.program;
    const bool *is_column = columns_of(self);
    for (unsigned i = 0; i < program->name_count; i++) {
        const struct name *name = &program->names[i];
        for (unsigned index = 0; index < cells_of(name); index++)
            if (is_column[name->cell + index])
                write_column(out, name, index, self->machine.graph.uses[i].is_counter);
    }
    text_puts(out, "choose best");
}

/* What a choice sets, and to which value the first option sets it. */
struct setting {
    const struct node *choice;
    const struct name *name;
    unsigned index;
    int64_t least;
};

/* Leaves the values of the state in the registers, and marks all other cells as unknown. The step
 * from the state has been made before, so it cannot fail, and we do not count its price again. */
static struct setting visit(struct written_model *self, struct span state)
{
    struct machine *machine = &self->machine;
    struct meter *meter = machine->meter, unlimited = {.reserved = PRICE_UNLIMITED};
    forget_cells(machine);
    step_load(&self->step, state);
    machine->meter = &unlimited;
    const struct instruction *at = step_begin(&self->step);
    machine->meter = meter;
    const struct name *name = &machine->program->names[at->node->child->name];
    bool sets_cell = at->to < (int)machine->program->cell_count; /* Else an OP_STORE follows. */
    int64_t index = sets_cell ? at->to - (int)name->cell : machine->registers[at[1].a].num;
    return (struct setting){at->node, name, (unsigned)index, self->step.current.least};
}

static void write_choice(struct model *model, struct span choice, size_t option, struct text *out)
{
    struct written_model *self = (struct written_model *)model;
    const bool *is_column = columns_of(self);
    struct setting setting = visit(self, choice);
    for (unsigned cell = 0; cell < self->machine.program->cell_count; cell++) {
        if (!is_column[cell])
            continue;
        if (self->machine.registers[cell].den == 0)
            text_puts(out, "-");
        else
            fraction_write(out, self->machine.registers[cell]);
        text_puts(out, " ");
    }
    write_cell(out, setting.name, setting.index);
    text_puts(out, " ");
    fraction_write(out, whole_number(setting.least + (int64_t)option));
}

static int order_of(int64_t a, int64_t b)
{
    return (a > b) - (a < b);
}

/* By the alphabet, and then by the place in the text. */
static int compare_settings(struct setting a, struct setting b)
{
    struct span x = a.name->text, y = b.name->text;
    int order = strncasecmp(x.bytes, y.bytes, lesser(x.length, y.length));
    order = order ? order : order_of((int64_t)x.length, (int64_t)y.length);
    order = order ? order : order_of(a.index, b.index);
    return order ? order : order_of(a.choice->text.bytes - b.choice->text.bytes, 0);
}

/* Rows rise by their columns, and a cell that does not matter comes before any value. */
static int compare(struct model *model, struct span a, struct span b)
{
    struct written_model *self = (struct written_model *)model;
    int64_t a_station, b_station;
    const unsigned char *a_in = unpack_whole((const unsigned char *)a.bytes, &a_station);
    const unsigned char *b_in = unpack_whole((const unsigned char *)b.bytes, &b_station);
    const struct station *x = &self->machine.graph.stations[a_station];
    const struct station *y = &self->machine.graph.stations[b_station];
    for (unsigned i = 0; i < x->live_count && i < y->live_count; i++) {
        if (x->live[i] != y->live[i])
            return order_of(y->live[i], x->live[i]);
        struct fraction a_value, b_value;
        a_in = unpack(a_in, &a_value);
        b_in = unpack(b_in, &b_value);
        enum side side = fraction_side(a_value, b_value);
        if (side != EQUAL)
            return side == BELOW ? -1 : 1;
    }
    if (x->live_count != y->live_count)
        return order_of(x->live_count, y->live_count);
    struct setting first = visit(self, a);
    return compare_settings(first, visit(self, b));
}

static void explain_stall(struct model *model, struct span choice, size_t option,
                          struct error *error)
{
    struct written_model *self = (struct written_model *)model;
    struct setting setting = visit(self, choice);
    self->machine.report = (struct play_report){
        PLAY_STALLED, setting.choice, .culprit = whole_number(setting.least + (int64_t)option)};
    machine_report(&self->machine, error);
}

const struct choice_words written_choice_words = {write_heading, write_choice, compare,
                                                  explain_stall};
