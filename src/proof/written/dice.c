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
    struct modifier of_die[3], keep; /* The keep has no word if all dice count. */
    unsigned count;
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

/* The parser has checked the text, so a relation and a number are all that can follow a token. */
static struct modifier take_setting(struct span *rest, const char *word, enum role role)
{
    struct modifier modifier = {word, 0, 0};
    bool has_digits = false, is_negative = false;
    for (; rest->length > 0 && is_one_of(*rest->bytes, "<=> \t+-0123456789");
         *rest = span_after(*rest, 1)) {
        char byte = *rest->bytes;
        modifier.sides |= byte == '<' ? BELOW : byte == '=' ? EQUAL : byte == '>' ? ABOVE : 0;
        is_negative |= byte == '-';
        has_digits |= is_digit(byte);
        modifier.number = is_digit(byte) ? 10 * modifier.number + (byte - '0') : modifier.number;
    }
    modifier.number = !has_digits ? 1 : is_negative ? -modifier.number : modifier.number;
    modifier.sides = role == REROLL && !modifier.sides ? EQUAL : modifier.sides;
    return modifier;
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
        *(SPELLINGS[i].role == KEEP ? &modifiers.keep : &modifiers.of_die[modifiers.count++]) =
            take_setting(&rest, SPELLINGS[i].word, SPELLINGS[i].role);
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
