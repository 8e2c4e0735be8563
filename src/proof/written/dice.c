/* Writes the dice of a game in words: pools with their modifiers, and lists of faces. */
#include "proof/written/scribe.h"

#include "base/alloc.h"

#include <assert.h>

/* A modifier is a word, a relation unless `sides` is 0, and a number: rerollOnce atMost 2. */
struct modifier {
    const char *word;
    unsigned sides;
    int64_t number;
};

/* The modifiers of a pool. Those that change each die are in the order in which they act. */
struct modifiers {
    struct modifier of_die[3]; /* There is at most a reroll, and two bounds or a cs. */
    unsigned count;
    struct modifier keep; /* It has no word if all dice count. */
    bool all_have_words;
};

enum role { REROLL, BOUND, KEEP, COUNT };

static const struct {
    const char *token, *word;
    enum role role;
} SPELLINGS[] = {
    {"ro", "rerollOnce", REROLL}, {"rr", "rerollAlways", REROLL}, {"min", "greater", BOUND},
    {"max", "lesser", BOUND},     {"kh", "highest", KEEP},        {"kl", "lowest", KEEP},
    {"k", "highest", KEEP},       {"dh", "dropHighest", KEEP},    {"dl", "dropLowest", KEEP},
    {"cs", "success", COUNT},
};

/* These two read text that the parser has checked. Returns 0 if there is no relation. */
static unsigned take_sides(struct span *rest)
{
    unsigned sides = 0;
    for (; rest->length > 0 && is_one_of(*rest->bytes, "<=> \t"); *rest = span_after(*rest, 1))
        sides |= *rest->bytes == '<'   ? BELOW
                 : *rest->bytes == '=' ? EQUAL
                 : *rest->bytes == '>' ? ABOVE
                                       : 0;
    return sides;
}

/* A keep with no number keeps or drops one die. */
static int64_t take_number(struct span *rest)
{
    int64_t sign = span_take(rest, "-") ? -1 : 1, size = 0;
    span_take(rest, "+");
    size_t digits = 0;
    for (; digits < rest->length && is_digit(rest->bytes[digits]); digits++)
        size = 10 * size + (rest->bytes[digits] - '0');
    *rest = span_after(*rest, digits);
    return digits > 0 ? sign * size : 1;
}

/* An explosion has no word. Nor has cs after a keep, which ranks the dice by their faces. */
static struct modifiers modifiers_of(const struct node *pool)
{
    struct modifiers modifiers = {0};
    for (struct span rest = pool->modifiers; rest.length > 0;) {
        size_t i = 0;
        while (i < COUNT_OF(SPELLINGS) && !span_take(&rest, SPELLINGS[i].token))
            i++;
        if (i == COUNT_OF(SPELLINGS) || (SPELLINGS[i].role == COUNT && modifiers.keep.word))
            return modifiers;
        unsigned sides = take_sides(&rest);
        if (SPELLINGS[i].role == REROLL && !sides)
            sides = EQUAL;
        struct modifier modifier = {SPELLINGS[i].word, sides, take_number(&rest)};
        if (SPELLINGS[i].role == KEEP)
            modifiers.keep = modifier;
        else
            modifiers.of_die[modifiers.count++] = modifier;
    }
    modifiers.all_have_words = true;
    return modifiers;
}

bool has_words(const struct node *die)
{
    if (die->kind == NODE_GAME || (die->kind == NODE_POOL && !modifiers_of(die).all_have_words))
        return false;
    for (const struct node *child = die->child; child; child = child->next)
        if (!(child->traits & NOT_NOTATION) && !has_words(child))
            return false;
    return true;
}

/* Leaves the bracket open. */
static void open_modifier(struct scribe *scribe, struct modifier modifier)
{
    text_puts(&scribe->out, "(");
    put_word(scribe, modifier.word);
    if (modifier.sides)
        put_word(scribe, relation_words[modifier.sides]);
    put_whole(scribe, modifier.number);
}

/* Appends the pool's die within its first `count` modifiers. */
static void put_modified(struct scribe *scribe, const struct node *pool,
                         const struct modifiers *modifiers, unsigned count)
{
    assert(modifiers->all_have_words);
    if (count == 0) {
        put_value(scribe, pool->last_child);
        return;
    }
    open_modifier(scribe, modifiers->of_die[count - 1]);
    put_space(scribe);
    put_modified(scribe, pool, modifiers, count - 1);
    text_puts(&scribe->out, ")");
}

static void put_count_and_die(struct scribe *scribe, const struct node *pool,
                              const struct modifiers *modifiers)
{
    flag(scribe, "any_pool");
    put_value(scribe, pool->child);
    put_space(scribe);
    put_modified(scribe, pool, modifiers, modifiers->count);
}

void put_hand(struct scribe *scribe, const struct node *pool)
{
    struct modifiers modifiers = modifiers_of(pool);
    flag(scribe, "any_hand");
    if (modifiers.keep.word) {
        open_modifier(scribe, modifiers.keep);
        text_puts(&scribe->out, ") ");
    } else {
        put_word(scribe, "allDice");
    }
    put_count_and_die(scribe, pool, &modifiers);
}

void put_pool(struct scribe *scribe, const struct node *pool)
{
    struct modifiers modifiers = modifiers_of(pool);
    if (!modifiers.keep.word && is_one(pool->child)) {
        put_modified(scribe, pool, &modifiers, modifiers.count);
        return;
    }
    text_puts(&scribe->out, "(");
    put_word(scribe, modifiers.keep.word ? "poolOf" : "pool");
    if (modifiers.keep.word)
        put_hand(scribe, pool);
    else
        put_count_and_die(scribe, pool, &modifiers);
    text_puts(&scribe->out, ")");
}

void put_faces(struct scribe *scribe, const struct node *list)
{
    const struct node *rest = NULL;
    for (const struct node *face = list->child; face; face = face->next->next)
        rest = face->next->kind == NODE_REST ? face : rest;
    flag(scribe, "any_faces");
    put_word(scribe, rest ? "facesAndRest" : "faces");
    open_list(scribe);
    for (const struct node *face = list->child; face; face = face->next->next) {
        if (face == rest)
            continue;
        open_item(scribe);
        put_word(scribe, face->kind == NODE_RANGE ? "faceRange" : "face");
        if (face->kind == NODE_RANGE)
            put_values(scribe, face->child);
        else
            put_value(scribe, face);
        put_space(scribe);
        put_value(scribe, face->next);
    }
    close_list(scribe);
    if (rest) {
        put_space(scribe);
        put_value(scribe, rest);
    }
}
