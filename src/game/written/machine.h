/* The machine that runs a flow graph from one station to the next. */
#ifndef NEW21_GAME_WRITTEN_MACHINE_H
#define NEW21_GAME_WRITTEN_MACHINE_H

#include "game/written/face_list.h"
#include "game/written/flow_graph.h"
#include "game/written/weight.h"

/* The ways in which a throw can fall. Face i sets the instruction's `width` registers to the values
 * from values[i * width] on. */
struct face_table {
    size_t count;
    int64_t *values;
    struct weight *weights;
    size_t capacity;
};

/* A throw whose operands are known. If it has no table, it has `count` equally likely faces from
 * `least` on. The table is either in the machine's cache of dice, or else it is `own`. */
struct throw
{
    const struct face_table *table;
    size_t count;
    int64_t least;
    struct face_table own;
};

struct machine {
    const struct program *program;
    struct flow_graph graph;
    struct fraction *registers; /* The constants lie before register 0. */
    int64_t gain;               /* what the step has added to the outcome so far */
    struct play_report report;  /* of the last error */

    struct meter *meter;
    struct price unpaid; /* what has been spent since the meter was last told */

    /* Each die is worked out once for each value of its holes, and dice[i] belongs to key number
     * i. A key is a row of packed numbers. The die's station comes first. Then each hole has its
     * value, or else the values of the cells that are live at the start of its routine. */
    struct string_set die_keys;
    struct text die_key; /* room for the next one */
    struct face_table **dice;
    size_t die_capacity;
    struct weight_store die_weights;

    struct list_item *list_items; /* It has room for the operands of any instruction. */
    /* For each station, the number of the first path that waits there plus 1, or 0 if none does. */
    uint32_t *waiting;
};

/* machine.c. Compiles the machine's program. Only `program`, `meter` and `graph.is_literal` may be
 * set before. Returns false after it has set the meter's error. */
bool machine_build(struct machine *machine, bool gains_on_the_way);
void machine_clear(struct machine *machine);

/* Puts the machine's report into words, with what its cells hold. */
void machine_report(struct machine *machine, struct error *error);

/* Marks the value of every name as unknown. */
static inline void forget_cells(struct machine *machine)
{
    memset(machine->registers, 0, machine->program->cell_count * sizeof *machine->registers);
}

/* Tells the meter what has been spent. If it refuses, the report says that play was interrupted. */
static inline bool pay(struct machine *machine)
{
    struct price price = machine->unpaid;
    machine->unpaid = (struct price){0, 0};
    if (meter_spend(machine->meter, price.seconds, price.bytes))
        return true;
    machine->report.error = PLAY_INTERRUPTED;
    return false;
}

/* Adds to what has been spent, and tells the meter once that is worth the trouble. */
static inline bool spend(struct machine *machine, double seconds)
{
    enum { BYTES_ON_CREDIT = 1 << 14 };
    const double seconds_on_credit = 1e-5;
    machine->unpaid.seconds += seconds;
    return price_within(machine->unpaid, (struct price){seconds_on_credit, BYTES_ON_CREDIT}) ||
           pay(machine);
}

/* interpreter.c. Runs from an instruction until it comes to a station that ends the step or has
 * several faces, and returns that station. If it is a throw, `throw` has its faces. Returns NULL
 * after it has filled the report. */
const struct instruction *machine_run(struct machine *machine, const struct instruction *from,
                                      struct throw *throw);

/* throws.c. Finds the faces of a throw from the registers. */
enum play_error prepare_throw(struct machine *machine, const struct instruction *instruction,
                              struct throw *throw);

/* Appends a face, and returns where its `width` values go. */
int64_t *add_face(struct machine *machine, struct face_table *table, unsigned width,
                  struct weight weight);
void face_table_clear(struct face_table *table);

static inline void set_face(struct machine *machine, const struct instruction *instruction,
                            const struct throw *throw, size_t face)
{
    struct fraction *to = &machine->registers[instruction->to];
    if (!throw->table)
        *to = whole_number(throw->least + (int64_t)face);
    else
        for (unsigned i = 0; i < instruction->width; i++)
            to[i] = whole_number(throw->table->values[face * instruction->width + i]);
}

/* die_cache.c. The part of prepare_throw() for OP_DIE and OP_DEAL, which sets only the table. */
enum play_error prepare_die(struct machine *machine, const struct instruction *instruction,
                            struct throw *throw);

/* order_statistics.c. Fills an empty table with the `width` highest of the dice that a pool keeps.
 * The law is that of one die. Returns false after it has set the meter's error. */
struct law;
bool deal_pool(struct machine *machine, struct face_table *table, unsigned width,
               const struct die_call *pool, const struct law *law);

#endif
