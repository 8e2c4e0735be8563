/* The inner loop of a written game. Arithmetic on whole numbers takes a short way. */
#include "game/written/machine.h"

#define INSTRUCTION_SECONDS 3e-9
#define FRACTION_SECONDS 4e-8

static enum play_error apply(struct machine *machine, const struct instruction *instruction)
{
    struct fraction *registers = machine->registers;
    machine->unpaid.seconds += FRACTION_SECONDS;
    return fraction_apply(&registers[instruction->to], instruction->op, registers[instruction->a],
                          registers[instruction->b]);
}

/* Stores the result of the short way if that was right, and else takes the long way. */
static inline enum play_error finish(struct machine *machine, const struct instruction *instruction,
                                     bool is_right, int64_t result)
{
    if (!is_right || !is_within_magnitude(result))
        return apply(machine, instruction);
    machine->registers[instruction->to] = whole_number(result);
    return PLAY_OK;
}

static enum play_error add_up(struct machine *machine, const struct instruction *instruction)
{
    const struct fraction *list = &machine->registers[instruction->first];
    struct fraction sum = whole_number(0);
    if (!spend(machine, instruction->count * INSTRUCTION_SECONDS))
        return PLAY_INTERRUPTED;
    for (const struct fraction *item = list; item < list + instruction->count; item++) {
        if ((sum.den | item->den) == 1 && is_within_magnitude(sum.num + item->num)) {
            sum.num += item->num;
            continue;
        }
        machine->unpaid.seconds += FRACTION_SECONDS;
        enum play_error error = fraction_apply(&sum, ADD, sum, *item);
        if (error)
            return error;
    }
    machine->registers[instruction->to] = sum;
    return PLAY_OK;
}

static inline enum play_error add_gain(struct machine *machine, int64_t amount, int64_t factor)
{
    int128 gain = machine->gain + (int128)amount * factor;
    if (gain < -MAX_MAGNITUDE || gain > MAX_MAGNITUDE)
        return PLAY_VALUE_TOO_LARGE;
    machine->gain = (int64_t)gain;
    return PLAY_OK;
}

/* Runs an OP_LOAD, an OP_STORE or an OP_SWITCH. The last leaves `at` just before the jump that it
 * picks. */
static inline enum play_error follow_index(struct fraction *registers,
                                           const struct instruction **at)
{
    const struct instruction *instruction = *at;
    struct fraction index = registers[instruction->a];
    if (index.den != 1 || (uint64_t)index.num >= instruction->count)
        return PLAY_BAD_INDEX;
    if (instruction->opcode == OP_LOAD)
        registers[instruction->to] = registers[instruction->first + index.num];
    else if (instruction->opcode == OP_STORE)
        registers[instruction->first + index.num] = registers[instruction->b];
    else
        *at += index.num;
    return PLAY_OK;
}

/* Whether play pauses at this station. It goes straight on through a throw that has one face. */
static inline bool must_pause(struct machine *machine, const struct instruction *station,
                              struct throw *throw, enum play_error *error)
{
    if (!is_throw(station))
        return true;
    *error = prepare_throw(machine, station, throw);
    if (*error || throw->count > 1 || station->opcode == OP_OPTIONS)
        return !*error;
    set_face(machine, station, throw, 0);
    *error = spend(machine, FRACTION_SECONDS) ? PLAY_OK : PLAY_INTERRUPTED;
    return false;
}

/* The culprit is the register `a`. But the throws after OP_CHANCE have set their own. */
static void note_error(struct machine *machine, const struct instruction *at, enum play_error error)
{
    machine->report.error = error;
    machine->report.node = at->node;
    if (at->opcode <= OP_CHANCE)
        machine->report.culprit = machine->registers[at->a];
}

const struct instruction *machine_run(struct machine *machine, const struct instruction *from,
                                      struct throw *throw)
{
    const struct instruction *code = machine->graph.code;
    struct fraction *registers = machine->registers;
    unsigned count = 0;
    for (const struct instruction *at = from;; at++, count++) {
        const struct fraction *a = &registers[at->a];
        const struct fraction *b = &registers[at->b];
        enum play_error error = PLAY_OK;
        int64_t product;
        switch (at->opcode) {
        case OP_MOVE:
            copy_fraction(&registers[at->to], a);
            continue;
        case OP_ADD:
            error = finish(machine, at, (a->den | b->den) == 1, a->num + b->num);
            break;
        case OP_SUBTRACT:
            error = finish(machine, at, (a->den | b->den) == 1, a->num - b->num);
            break;
        case OP_MULTIPLY: {
            bool fits = !__builtin_mul_overflow(a->num, b->num, &product);
            error = finish(machine, at, fits && (a->den | b->den) == 1, product);
            break;
        }
        case OP_EXTREME:
            registers[at->to] = fraction_extreme(at->op, *a, *b);
            continue;
        case OP_APPLY:
            error = apply(machine, at);
            break;
        case OP_COMPARE:
            registers[at->to] = whole_number((fraction_side(*a, *b) & at->sides) != 0);
            continue;
        case OP_SUM:
            error = add_up(machine, at);
            break;
        case OP_LOAD:
        case OP_STORE:
        case OP_SWITCH:
            error = follow_index(registers, &at);
            break;
        case OP_WHOLE:
            error = a->den == 1 ? PLAY_OK : PLAY_NOT_WHOLE;
            break;
        case OP_GAIN:
            error = add_gain(machine, a->num, b->num);
            break;
        case OP_JUMP:
            at = code + at->jump - 1;
            continue;
        case OP_BRANCH:
            if (fraction_side(*a, *b) & at->sides)
                at = code + at->jump - 1;
            continue;
        case OP_NO_OUTCOME:
            error = PLAY_NO_OUTCOME;
            break;
        default:
            if (must_pause(machine, at, throw, &error)) {
                machine->unpaid.seconds += count * INSTRUCTION_SECONDS;
                return at;
            }
        }
        if (error) {
            note_error(machine, at, error);
            return NULL;
        }
    }
}
