/* Writes the dice of a game. */
#include "proof/written/scribe.h"

#include "number/big.h"
#include "number/format.h"

#include <inttypes.h>

struct keep {
    const char *token, *word; /* The word is NULL if the pool has any other modifier. */
    uint64_t count;
};

static struct keep keep_of(const struct node *pool)
{
    static const struct keep ways[] = {{"kh", "highest", 0},    {"kl", "lowest", 0},
                                       {"k", "highest", 0},     {"dh", "dropHighest", 0},
                                       {"dl", "dropLowest", 0}, {"", "allDice", 0}};
    struct span rest = pool->modifiers;
    const struct keep *way = ways;
    while (!span_take(&rest, way->token))
        way++;
    struct keep keep = {way->token, way->word, rest.length == 0};
    for (; rest.length > 0 && is_digit(rest.bytes[0]); rest = span_after(rest, 1))
        keep.count = 10 * keep.count + (uint64_t)(rest.bytes[0] - '0');
    keep.word = rest.length == 0 ? keep.word : NULL;
    return keep;
}

static void refuse_die(struct scribe *scribe, const struct node *die)
{
    struct error *error = scribe->claim->inquiry->error;
    if (!error->cause)
        fail_by(error, NO_PROOF_OF_DIE, die->text.bytes - scribe->machine->program->text.bytes + 1);
}

void put_hand(struct scribe *scribe, const struct node *pool)
{
    struct keep keep = keep_of(pool);
    if (!keep.word) {
        refuse_die(scribe, pool);
        return;
    }
    flag(scribe, "any_pool");
    flag(scribe, "any_hand");
    flag(scribe, keep.word);
    if (*keep.token)
        text_printf(&scribe->out, "(%s %" PRIu64 ") ", keep.word, keep.count);
    else
        put_word(scribe, keep.word);
    put_values(scribe, pool->child);
}

void put_pool(struct scribe *scribe, const struct node *pool)
{
    flag(scribe, "any_pool");
    put_word(scribe, pool->modifiers.length > 0 ? "poolOf" : "pool");
    if (pool->modifiers.length > 0)
        put_hand(scribe, pool);
    else
        put_values(scribe, pool->child);
}

void put_faces(struct scribe *scribe, const struct node *list)
{
    const struct node *rest = NULL;
    for (const struct node *face = list->child; face; face = face->next->next)
        rest = face->next->kind == NODE_REST ? face : rest;
    flag(scribe, "any_faces");
    put_word(scribe, rest ? "facesAndRest" : "faces");
    text_puts(&scribe->out, "[");
    const char *comma = "";
    for (const struct node *face = list->child; face; face = face->next->next) {
        if (face == rest)
            continue;
        text_puts(&scribe->out, comma);
        comma = scribe->comma;
        put_word(scribe, face->kind == NODE_RANGE ? "faceRange" : "face");
        if (face->kind == NODE_RANGE)
            put_values(scribe, face->child);
        else
            put_value(scribe, face);
        text_puts(&scribe->out, " ");
        put_value(scribe, face->next);
    }
    text_puts(&scribe->out, rest ? "] " : "]");
    if (rest)
        put_value(scribe, rest);
}

/* Whether the checker can work out all the dice in this node, and quickly. It does so again at
 * every throw, and by listing the ways in which a pool can fall. */
bool is_simple(const struct node *node)
{
    enum { MOST_WAYS = 400 };
    if (node->kind == NODE_GAME || (node->kind == NODE_POOL && !keep_of(node).word))
        return false;
    if (node->kind == NODE_POOL && !pool_is_single(node)) {
        const struct node *die = node->last_child;
        double faces = die->kind == NODE_FACES ? die->child_count / 2.0 : die->magnitude;
        if (pow(faces, node->child->magnitude) > MOST_WAYS)
            return false;
    }
    for (const struct node *child = node->child; child; child = child->next)
        if (!is_simple(child))
            return false;
    return true;
}

/* The instruction that throws this node as one die, if that die depends on no name. */
const struct instruction *fixed_die(const struct flow_graph *graph, const struct node *node)
{
    const struct instruction *die = graph->code, *end = die + graph->length;
    while (die < end && (die->opcode != OP_DIE || die->node != node))
        die++;
    for (unsigned i = 0; die < end && i < die->count; i++)
        if (graph->operands[die->first + i].reg >= 0 || graph->operands[die->first + i].routine)
            return NULL;
    return die < end ? die : NULL;
}

void put_worked_out(struct scribe *scribe, const struct instruction *die)
{
    struct throw throw = {0};
    if (prepare_die(scribe->machine, die, &throw)) {
        refuse_die(scribe, die->node);
        return;
    }
    mpq_t view;
    mpz_t total, weight;
    mpz_init_set_ui(total, 1);
    mpz_init(weight);
    const struct face_table *table = throw.table;
    for (size_t i = 0; i < table->count; i++)
        mpz_lcm(total, total, mpq_denref(weight_as_number(view, &table->weights[i])));
    flag(scribe, "any_faces");
    flag(scribe, "worked_out");
    put_word(scribe, "faces");
    text_puts(&scribe->out,
              scribe->claim->language == AS_LEAN ? "/- worked out -/ [" : "(* worked out *) [");
    for (size_t i = 0; i < table->count && goes_on(scribe->claim->inquiry, NO_CAUSE); i++) {
        mpq_srcptr chance = weight_as_number(view, &table->weights[i]);
        mpz_divexact(weight, total, mpq_denref(chance));
        big_mul(weight, weight, mpq_numref(chance), NULL);
        text_puts(&scribe->out, i ? scribe->comma : "");
        put_word(scribe, "face");
        put_whole(scribe, table->values[i]);
        text_puts(&scribe->out, " ");
        write_integer(&scribe->out, weight);
    }
    text_puts(&scribe->out, "]");
    mpz_clears(total, weight, NULL);
}
