#include "query/slots.h"

#include "query/advice.h"
#include "query/notation/notation.h"
#include "query/number.h"
#include "query/written/written.h"

const struct keyword keyword_table[] = {
    {"n", .slot = ARG_N, .is_required = true},
    {"k", .slot = ARG_K, .is_required = true},
    {"x", .slot = ARG_X, .is_required = true},
    {"m", .slot = ARG_M, .is_required = true},
    {"start", .slot = ARG_START},
    {"k2", .slot = ARG_K2},
    {"start2", .slot = ARG_START2},
    {"w", .slot = SLOT_W, .is_required = true},
    {"of", .slot = SLOT_OF},
    {"digits", .slot = SLOT_DIGITS},
    {"sig", .slot = SLOT_SIG},
    {"mod", .slot = SLOT_MOD},
    {"as", .slot = SLOT_AS},
    {"method", .slot = SLOT_METHOD},
    {"upto", .slot = SLOT_UPTO},
    {"q", .slot = SLOT_Q, .is_required = true},
    {"w2", .slot = SLOT_W2},
    {"finish", .slot = SLOT_FINISH},
    {"jump", .slot = SLOT_JUMP, .is_list = true},
    {"stop", .slot = SLOT_STOP, .is_list = true},
    {"floor", .slot = SLOT_FLOOR},
    {"ruin", .slot = SLOT_RUIN},
    {"ace", .slot = SLOT_ACE},
    {"soft", .slot = SLOT_SOFT},
    {"die", .slot = SLOT_W, .is_required = true},
    {"maxPts", .slot = SLOT_W, .is_required = true},
    {"over", .slot = ARG_K, .is_required = true, .needs_name = true},
    {"timeout", .slot = SLOT_TIMEOUT},
    {0},
};

const struct keyword *keyword_named(struct span name)
{
    for (const struct keyword *keyword = keyword_table; keyword->name; keyword++)
        if (span_is(name, keyword->name))
            return keyword;
    return NULL;
}

const char *slot_name(unsigned slot)
{
    const struct keyword *keyword = keyword_table;
    while (keyword->slot != slot)
        keyword++;
    return keyword->name;
}

static bool verb_takes(const struct verb_entry *verb, unsigned slot)
{
    switch (slot) {
    case ARG_N:
    case ARG_X:
    case ARG_M:
        return verb->arguments[0] == slot ||
               (verb->argument_count == 2 && verb->arguments[1] == slot);
    case ARG_K2:
    case ARG_START2:
    case SLOT_W2:
        return verb->has_second_player;
    case SLOT_OF:
        return verb->has_subject;
    case SLOT_UPTO:
        return verb->takes_upto;
    case SLOT_Q:
        return verb->takes_level;
    default:
        return true;
    }
}

/* The advice gives the verb's usage, and lists its optional arguments other than the rules. */
static bool unknown_argument(const struct verb_entry *verb, struct span name, struct error *error)
{
    struct text listed = {0}, meant = {0};
    text_printf(&listed, "it takes %s, and ", verb->usage);
    for (const struct keyword *keyword = keyword_table; keyword->name; keyword++) {
        if (!verb_takes(verb, keyword->slot))
            continue;
        if (!meant.length && is_near_miss(name, span_of(keyword->name)))
            text_printf(&meant, "%s=", keyword->name);
        if (!keyword->is_required && keyword->slot < SLOT_FINISH && keyword->slot != SLOT_METHOD)
            text_printf(&listed, "%s=, ", keyword->name);
    }
    text_printf(&listed, "or the rules of HELP RULES%c", 0);
    error_set(error, ERROR_SYNTAX, "%s has no argument %s: %s", verb->name, QUOTE(name),
              keyword_named(name) ? listed.bytes
                                  : advice_on(name, text_span(&meant), listed.bytes).string);
    text_clear(&listed);
    text_clear(&meant);
    return false;
}

static bool place_named(struct slots *slots, const struct verb_entry *verb, const struct word *word,
                        struct error *error)
{
    const struct keyword *keyword = keyword_named(word->name);
    if (!keyword || !verb_takes(verb, keyword->slot))
        return unknown_argument(verb, word->name, error);
    if (slots->at[keyword->slot])
        return FAIL(error, ERROR_SYNTAX, "%s is given twice: leave one out%s",
                    slot_name(keyword->slot),
                    keyword->is_list ? ", or if a shell expanded its braces, quote them" : "");
    slots->at[keyword->slot] = word;
    return true;
}

static bool too_many(const struct verb_entry *verb, const struct words *words, size_t extra,
                     struct error *error)
{
    struct span word = words->at[extra].value;
    if (extra > 0 && looks_like_dice(word) && looks_like_dice(words->at[extra - 1].value))
        return FAIL(error, ERROR_SYNTAX,
                    "a second die, %s: if a shell expanded braces, quote them, as in 'd{1,2}'; a "
                    "sum is written d4+d8",
                    QUOTE(word));
    return FAIL(error, ERROR_SYNTAX,
                "one word too many, %s, or an argument given twice: use %s %s, as in %s",
                QUOTE(word), verb->name, verb->usage, verb->example);
}

/* Returns the index of the next word that has no name, or the count of the words if there is
 * none. */
static size_t next_unnamed(const struct words *words, size_t from)
{
    while (from < words->count && words->at[from].name.length)
        from++;
    return from;
}

static bool missing(const struct verb_entry *verb, unsigned slot, struct error *error)
{
    const char *one_throw = verb->alone == A_COMPARISON ? "'2d6>=7'"
                            : verb->takes_level         ? "90% 3d6"
                                                        : "3d6";
    if (verb->alone == GAME_ONLY || verb->quantity == POLICY)
        return FAIL(error, ERROR_SYNTAX, "missing %s: use %s %s, as in %s", slot_name(slot),
                    verb->name, verb->usage, verb->example);
    return FAIL(error, ERROR_SYNTAX, "missing %s: use %s %s, as in %s, or for one throw %s %s",
                slot_name(slot), verb->name, verb->usage, verb->example, verb->name, one_throw);
}

/* If a die stands in the place of a number, it is that number which is missing. */
static unsigned first_missing(const struct slots *slots, const struct verb_entry *verb,
                              unsigned empty)
{
    for (unsigned i = 0; i < verb->argument_count; i++) {
        const struct word *word = slots->at[verb->arguments[i]];
        if (word && !word->name.length && looks_like_dice(word->value))
            return verb->arguments[i];
    }
    return empty;
}

/* Gives an empty slot the first word from `*next` on that has no name. Returns false if the slot
 * stays empty. */
static bool fill(struct slots *slots, unsigned slot, const struct words *words, size_t *next)
{
    if (slots->at[slot])
        return true;
    *next = next_unnamed(words, *next);
    if (*next == words->count)
        return false;
    slots->at[slot] = &words->at[(*next)++];
    return true;
}

static bool place_in_order(struct slots *slots, const struct verb_entry *verb,
                           const struct words *words, size_t next, struct error *error)
{
    for (unsigned i = 0; i <= verb->argument_count; i++) {
        unsigned slot = i < verb->argument_count ? verb->arguments[i] : SLOT_W;
        if (!fill(slots, slot, words, &next))
            return missing(verb, first_missing(slots, verb, slot), error);
    }
    if (verb_takes(verb, SLOT_W2))
        fill(slots, SLOT_W2, words, &next);
    next = next_unnamed(words, next);
    return next == words->count || too_many(verb, words, next, error);
}

/* Whether a die stands alone where the verb's arguments should be. If so, this puts it in its
 * slot. */
static bool place_lone_die(struct slots *slots, const struct verb_entry *verb,
                           const struct word *unnamed)
{
    const struct word *die = slots->at[SLOT_W] ? slots->at[SLOT_W] : unnamed;
    if (verb->alone == GAME_ONLY || slots->at[ARG_K] || slots->at[ARG_N] ||
        !(looks_like_dice(die->value) || written_game_at(die->value).length))
        return false;
    slots->at[SLOT_W] = die;
    return true;
}

/* No number can be a written game. So if one comes first, the user means it to stand alone. */
static bool check_first_word(const struct slots *slots, const struct verb_entry *verb,
                             const struct words *words, size_t first, struct error *error)
{
    size_t second = next_unnamed(words, first + 1);
    if (second >= words->count || verb->alone == GAME_ONLY || slots->at[ARG_K])
        return true;
    size_t length = written_game_at(words->at[first].value).length;
    return length == 0 ||
           FAIL(error, ERROR_SYNTAX,
                "at character %zu, the game ends, but %s follows: see that each } has its {, and "
                "put a space on both sides of a comparison or on neither",
                length, QUOTE(words->at[second].value));
}

/* Whether a die stands where q should. The d that ends 2nd or 3rd does not count. */
static bool is_die_for_level(struct span word)
{
    return word.length > 0 && looks_like_dice((struct span){word.bytes, word.length - 1});
}

bool place_words(struct slots *slots, const struct verb_entry *verb, const struct words *words,
                 size_t first, struct error *error)
{
    size_t unnamed = 0;
    for (size_t i = first; i < words->count; i++) {
        const struct word *word = &words->at[i];
        if (word->name.length ? !place_named(slots, verb, word, error)
                              : !check_leading_zero(word->value, error))
            return false;
        unnamed += !word->name.length;
    }
    if (verb->takes_level) {
        unnamed -= !slots->at[SLOT_Q] && unnamed > 0;
        if (!fill(slots, SLOT_Q, words, &first) || is_die_for_level(slots->at[SLOT_Q]->value))
            return missing(verb, SLOT_Q, error);
    }
    bool has_only_die = unnamed == (slots->at[SLOT_W] ? 0 : 1);
    slots->one_throw =
        has_only_die && place_lone_die(slots, verb, &words->at[next_unnamed(words, first)]);
    return slots->one_throw ||
           (check_first_word(slots, verb, words, next_unnamed(words, first), error) &&
            place_in_order(slots, verb, words, first, error));
}
