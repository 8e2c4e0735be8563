/* The key of a path is the state at its end together with its gain. Paths with the same key have
 * the same future, so they are merged, and their weights add up. A path that comes to a throw waits
 * there. Within a step, play meets throws only in the order of the code. We make them in that
 * order, so all paths to a throw have been merged before it is made.
 *
 * A step from a choice has one path for each option. These paths are not merged, and one that comes
 * to a throw ends there. */
#include "game/written/step.h"

#include "base/alloc.h"
#include "game/written/packing.h"

#include <stdlib.h>

/* The seconds for one path, and for each register in its key. */
#define PATH_SECONDS 3e-8
#define REGISTER_SECONDS 3e-9

void step_init(struct step *step, struct machine *machine)
{
    *step = (struct step){machine, .weights.price = &machine->unpaid};
    size_t registers = (size_t)machine->graph.register_count;
    step->saved = allocate(registers, sizeof *step->saved);
    step->key = allocate(registers + 2, MAX_PACKED_BYTES);
}

void step_clear(struct step *step)
{
    face_table_clear(&step->current.own);
    face_table_clear(&step->next.own);
    weight_store_clear(&step->weights);
    string_set_clear(&step->keys);
    free(step->paths);
    free(step->saved);
    free(step->key);
}

void step_load(struct step *step, struct span state)
{
    const unsigned char *in = (const unsigned char *)state.bytes;
    int64_t station = 0;
    if (state.length > 0)
        in = unpack_whole(in, &station);
    step->origin = &step->machine->graph.stations[station];
    step->saved_gain = 0;
    for (unsigned i = 0; i < step->origin->live_count; i++) {
        step->saved[i] = whole_number(0);
        if (state.length > 0)
            in = unpack(in, &step->saved[i]);
    }
}

void step_save(struct step *step, const struct instruction *at)
{
    const struct machine *machine = step->machine;
    step->origin = &machine->graph.stations[at->station];
    step->saved_gain = machine->gain;
    for (unsigned i = 0; i < step->origin->live_count; i++)
        copy_fraction(&step->saved[i], &machine->registers[step->origin->live[i]]);
}

static inline void restore(struct step *step)
{
    const struct station *origin = step->origin;
    struct fraction *registers = step->machine->registers;
    for (unsigned i = 0; i < origin->live_count; i++)
        copy_fraction(&registers[origin->live[i]], &step->saved[i]);
    step->machine->gain = step->saved_gain;
}

const struct instruction *step_begin(struct step *step)
{
    const struct instruction *from = step->origin->instruction;
    restore(step);
    return machine_run(step->machine, from + !is_throw(from), &step->current);
}

static inline const struct instruction *resume(struct step *step)
{
    const struct instruction *from = step->origin->instruction;
    restore(step);
    if (is_throw(from))
        set_face(step->machine, from, &step->current, step->face);
    return machine_run(step->machine, from + 1, &step->next);
}

void step_repeat_error(struct step *step)
{
    resume(step);
}

/* Makes room for some more paths, and counts the memory. */
static void make_room_for_paths(struct step *step)
{
    if (step->path_capacity < step->keys.slot_count) {
        step->path_capacity = step->keys.slot_count;
        step->paths = reallocate(step->paths, step->path_capacity, sizeof *step->paths);
    }
    double bytes = string_set_bytes(&step->keys) +
                   (double)(step->path_capacity * (sizeof(struct path) + sizeof(struct arc)));
    step->machine->unpaid.bytes += fmax(bytes - step->bytes, 0);
    step->bytes = fmax(bytes, step->bytes);
}

/* An option's key has its number in place of its gain, so that no two options are merged. */
static inline void add_path(struct step *step, const struct instruction *at, struct weight weight)
{
    enum { UNCOUNTED_PATHS = 16 };
    struct machine *machine = step->machine;
    const struct station *station = &machine->graph.stations[at->station];
    const struct fraction *registers = machine->registers;
    unsigned char *key = pack_whole(step->key, at->station);
    for (const int *live = station->live, *end = live + station->live_count; live < end; live++)
        key = pack(key, registers[*live]);
    uint32_t state_length = (uint32_t)(key - step->key), count = step->keys.count;
    int64_t gain = at->opcode == OP_REJECT ? 0 : machine->gain;
    key = pack_whole(key, step->is_choice ? (int64_t)step->face : gain);
    machine->unpaid.seconds += (station->live_count + step->origin->live_count) * REGISTER_SECONDS;

    uint32_t number = string_number(
        &step->keys, (struct span){(const char *)step->key, (size_t)(key - step->key)});
    if (number < count) {
        weight_add(&step->weights, &step->paths[number].weight, weight);
        return;
    }
    if (count == step->path_capacity || (count + 1) % UNCOUNTED_PATHS == 0)
        make_room_for_paths(step);
    step->paths[number] = (struct path){weight, gain, at, state_length, 0};
    if (is_throw(at) && !step->is_choice) {
        step->paths[number].next_waiting = machine->waiting[at->station];
        machine->waiting[at->station] = number + 1;
        step->last_waiting = greater(step->last_waiting, at->station);
    }
}

/* Follows each face of the current throw to the next station. */
static bool follow_faces(struct step *step, struct weight weight)
{
    const struct throw *throw = &step->current;
    uint64_t sides = step->is_choice ? 1 : throw->count;
    if (!spend(step->machine, (double) throw->count * PATH_SECONDS))
        return false;
    for (step->face = 0; step->face < throw->count; step->face++) {
        const struct instruction *at = resume(step);
        if (!at)
            return false;
        const struct weight *given = throw->table ? &throw->table->weights[step->face] : NULL;
        struct weight chance = {.num = given ? given->num : 1, .den = given ? given->den : sides};
        add_path(step, at, weight_product(&step->weights, weight, chance));
        if (!spend(step->machine, REGISTER_SECONDS))
            return false;
    }
    return true;
}

/* Makes the throw for each path that waits at this station. After an error it only drops the paths.
 * A throw was prepared without an error when its path came to it, so that cannot fail now. */
static bool make_throws(struct step *step, size_t station, bool good)
{
    struct machine *machine = step->machine;
    uint32_t next = machine->waiting[station];
    machine->waiting[station] = 0;
    machine->unpaid.seconds += REGISTER_SECONDS;
    while (next && good) {
        struct path path = step->paths[next - 1];
        step->paths[next - 1].end = NULL;
        step_load(step, state_after(step, next - 1));
        step->saved_gain = path.gain;
        restore(step);
        prepare_throw(machine, path.end, &step->current);
        good = follow_faces(step, path.weight);
        next = path.next_waiting;
    }
    return good;
}

bool step_make(struct step *step)
{
    string_set_empty(&step->keys);
    step->weights.used = step->last_waiting = 0;
    const struct instruction *at = step_begin(step);
    if (!at)
        return false;
    step->is_choice = at->opcode == OP_OPTIONS;
    if (!is_throw(at)) {
        add_path(step, at, WEIGHT_ONE);
        return true;
    }
    step_save(step, at);
    bool good = follow_faces(step, WEIGHT_ONE);
    for (size_t station = at->station + 1; station <= step->last_waiting; station++)
        good = make_throws(step, station, good);
    return good;
}
