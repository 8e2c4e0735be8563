/* Reads a pool, whose count, ends and weights may have names. The dice notation's own reader takes
 * the plain dice and the modifiers. */
#include "query/written/parser.h"

#include "query/notation/modifiers.h"

enum { QUOTED_LENGTH = sizeof(struct quoted) };

/* Returns the place of the first != from `at` on, or else `end`. There is none in d6!==7. */
static const char *find_not_equal(const char *at, const char *end)
{
    while (at < end && !(end - at > 2 && at[0] == '!' && at[1] == '=' && at[2] != '='))
        at++;
    return at;
}

/* A reader of the dice notation that goes on at `place`, within a die that begins at `start`. It
 * stops short of any !=, so that d6!=1 is no explosion. */
static struct reader reader_at(struct parser *parser, const char *place, const char *start,
                               struct die *doubts)
{
    const char *end = parser->rest.bytes + parser->rest.length;
    if (parser->not_equal < place)
        parser->not_equal = find_not_equal(place, end);
    /* An error quotes the die up to the next separator, and cuts a long one short anyway. */
    const char *last = place;
    while (last < end && last - start < QUOTED_LENGTH && !is_one_of(*last, " ,;)]{}+*"))
        last++;
    return (struct reader){{start, (size_t)(last - start)},
                           {place, (size_t)(parser->not_equal - place)},
                           .error = parser->error,
                           .die = doubts};
}

struct node *without_dice(struct parser *parser, struct node *node, const char *what)
{
    if (!node || !(node->traits & IS_RANDOM))
        return node;
    return SYNTAX_ERROR(parser, node->text.bytes,
                        "%s cannot be thrown: give the throw a name first", what);
}

static struct node *read_weight(struct parser *parser, bool *has_rest)
{
    if (!take(parser, ":"))
        return number_node(parser, 1);
    const char *start = parser->rest.bytes;
    if (!take_keyword(parser, "rest"))
        return without_dice(parser, read_value(parser), "a weight");
    if (*has_rest)
        return SYNTAX_ERROR(parser, start, "a list has only one rest");
    *has_rest = true;
    return complete(parser, new_node(parser, NODE_REST, start));
}

static struct node *read_faces(struct parser *parser, const char *start)
{
    struct node *list = new_node(parser, NODE_FACES, start);
    list->traits = HAS_DIE | IS_RANDOM;
    bool has_rest = false;
    do {
        if (list->child_count == 2 * MAX_ITEMS)
            return RANGE_ERROR(parser, parser->rest.bytes, "a list has more than %d items",
                               MAX_ITEMS);
        struct node *face = read_run(parser);
        if (face && face->kind == NODE_RANGE)
            face = without_dice(parser, face, "an end of a range of faces");
        list = adopt(list, face) ? adopt(list, read_weight(parser, &has_rest)) : NULL;
    } while (list && (take(parser, ",") || take(parser, ";")));
    return list && expect(parser, "}", "an operator, a comma or }") ? complete(parser, list) : NULL;
}

static struct node *read_thrown(struct parser *parser, const char *start)
{
    struct node *die = read_value(parser);
    if (!die || !expect(parser, ")", "an operator or )"))
        return NULL;
    if (!(die->traits & IS_RANDOM))
        return SYNTAX_ERROR(parser, start,
                            "d(...) throws what is in its brackets, and that has no die: for a "
                            "die with n faces, write d{1..n}");
    return die;
}

/* Reads all of a die but its d and its modifiers. */
static struct node *read_one_die(struct parser *parser, const char *start)
{
    const char *d = parser->rest.bytes;
    if (take(parser, "d{"))
        return read_faces(parser, d);
    if (take(parser, "d("))
        return read_thrown(parser, d);
    struct reader reader = reader_at(parser, d + 1, start, NULL);
    if (!starts_with_one_of(&reader, "0123456789f%"))
        return SYNTAX_ERROR(parser, d, "expected a die such as d6 or d{1..n}: d is no name");
    struct expression *plain = read_die(&reader);
    if (!plain)
        return locate_error(parser, start);
    struct faces faces = *plain->runs;
    expression_free(plain);
    advance_to(parser, reader.rest.bytes);
    struct node *first = number_node(parser, faces.first);
    first->text.bytes = d;
    return binary_node(parser, (struct node){.kind = NODE_RANGE}, first,
                       number_node(parser, faces.last));
}

/* Guesses whether a pool has no top or no bottom, from its modifiers and the traits of its die. A
 * count of successes or a bound limits each die, but x adds dice without a limit. */
static unsigned ends_after(const struct modifiers *modifiers, unsigned ends)
{
    bool explodes = modifiers->explosion.operation == &explosion;
    struct scoring scoring = modifiers->scoring;
    if (explodes)
        ends |= HAS_NO_TOP;
    if (scoring.sides || isfinite(scoring.bounds.most))
        ends &= explodes && modifiers->spelling == LETTER_X ? ~0U : ~(unsigned)HAS_NO_TOP;
    if (scoring.sides || isfinite(scoring.bounds.least))
        ends &= ~(unsigned)HAS_NO_BOTTOM;
    return ends & (HAS_NO_TOP | HAS_NO_BOTTOM);
}

/* Here the modifiers are only found and checked. They are applied when the die is made. */
static bool find_modifiers(struct parser *parser, struct node *pool)
{
    struct die doubts = {0};
    const char *first = parser->token_end;
    struct reader reader = reader_at(parser, first, pool->text.bytes, &doubts);
    struct fraction count = pool->child->number;
    struct modifiers modifiers = {.count = count.den == 1 && count.num > 0 ? (uint64_t)count.num
                                                                           : MAX_POOL};
    if (!read_modifiers(&reader, &modifiers, (struct range){1, 1}))
        return locate_error(parser, pool->text.bytes);
    pool->modifiers = (struct span){first, (size_t)(reader.rest.bytes - first)};
    if (pool->modifiers.length > 0)
        advance_to(parser, reader.rest.bytes);
    pool->traits = HAS_DIE | IS_RANDOM | ends_after(&modifiers, pool->last_child->traits) |
                   (pool->child->traits & HAS_NO_TOP);
    return true;
}

struct node *read_dice(struct parser *parser, const char *start, struct node *count)
{
    struct node *pool = adopt(new_node(parser, NODE_POOL, start), count);
    pool = adopt(pool, read_one_die(parser, start));
    return pool && find_modifiers(parser, pool) ? complete(parser, pool) : NULL;
}

bool check_dealt(struct parser *parser, const struct node *pool)
{
    struct reader reader = {pool->text, pool->modifiers, .error = parser->error,
                            .die = &(struct die){0}};
    struct modifiers modifiers = {.count = MAX_POOL};
    read_modifiers(&reader, &modifiers, (struct range){1, 1});
    return (!modifiers.scoring.sides && modifiers.spelling != LETTER_X) ||
           SYNTAX_ERROR(parser, pool->text.bytes, "a pool whose dice go to names takes no cs or x");
}
