/* Most games that come from here have few states and an answer. Values that could be at fault are
 * brought into range, except in the games that are `reckless`. */
#include "written/tree.h"

#include "support/boards.h"
#include "support/check.h"

typedef const struct node *tree;

/* What the whole game is like, and where in it the generator is. */
struct setting {
    bool is_reckless, has_deck, has_fraction, has_given, may_fall;
    bool has_choices, has_rival;
    int counters;
    int loops, for_loops, depth;
    bool no_dice;
};

static void append(struct node *node, tree part)
{
    assert_true(node->count < MOST_PARTS);
    node->at[node->count++] = part;
}

static struct node *node_of(enum kind kind, long number, const tree *parts)
{
    struct node *node = scratch(1, sizeof *node);
    *node = (struct node){kind, .number = number};
    while (parts && *parts)
        append(node, *parts++);
    return node;
}

#define NODE(kind, ...) node_of(kind, 0, (tree[]){__VA_ARGS__, NULL})
#define LEAF(kind, number) node_of(kind, number, NULL)

static tree number(long value)
{
    return value < 0 ? NODE(E_NEGATE, number(-value)) : LEAF(E_NUMBER, 100 * value);
}

static tree some(long least, long most)
{
    return number(random_total(least, most));
}

static tree name(long which)
{
    return LEAF(E_NAME, which);
}

static enum kind kind_from(enum kind first, enum kind last)
{
    return (enum kind)random_total(first, last);
}

static tree plain_pool(long count, long faces)
{
    return NODE(E_POOL, number(count), LEAF(D_PLAIN, faces));
}

static struct setting inside(struct setting setting)
{
    setting.depth--;
    return setting;
}

static struct setting without_dice(struct setting setting)
{
    setting.no_dice = true;
    return setting;
}

static tree expression(struct setting setting);

/* An expression from 0 to count - 1, unless the game is reckless. */
static tree below(struct setting setting, long count)
{
    tree value = expression(inside(setting));
    if (setting.is_reckless && one_in(3))
        return value;
    return one_in(2) ? NODE(E_MOD, value, number(count))
                     : NODE(E_MIN, NODE(E_ABS, value), number(count - 1));
}

static tree written_fraction(long most_hundredths)
{
    static const struct {
        long hundredths;
        const char *text;
    } choices[] = {{5, "5%"}, {10, "0.1"}, {20, "20.0%"}, {25, "0.25"}, {50, "50%"}, {75, "0.75"}};
    for (;;) {
        size_t i = random_between(0, COUNT_OF(choices) - 1);
        struct node *node = LEAF(E_NUMBER, choices[i].hundredths);
        node->text = choices[i].text;
        if (node->number <= most_hundredths)
            return node;
    }
}

static tree probability(struct setting setting, bool may_read_p)
{
    setting = without_dice(setting);
    switch (random_total(0, 4)) {
    case 0:
        return NODE(E_OVER, below(setting, 3), some(2, 7));
    case 1:
        return NODE(E_OVER, number(1), NODE(E_PLUS, below(setting, 3), number(1)));
    case 2:
        return NODE(E_TABLE, below(setting, 2), written_fraction(100), some(0, 1));
    default:
        return may_read_p && setting.has_fraction ? name(P) : written_fraction(100);
    }
}

static tree list_of_chances(struct setting setting)
{
    tree first = expression(inside(setting)), second = some(-2, 3);
    tree chance = probability(inside(setting), true);
    switch (random_total(0, 2)) {
    case 0:
        return NODE(D_LIST, NODE(D_WEIGHTED, first, chance),
                    NODE(D_WEIGHTED, second,
                         setting.is_reckless ? name(X) : NODE(E_MINUS, number(1), chance)));
    case 1:
        return NODE(D_LIST, NODE(D_REST, first),
                    NODE(D_WEIGHTED, NODE(E_RUN, number(1), some(1, 3)), written_fraction(25)));
    default:
        return NODE(D_LIST, NODE(D_WEIGHTED, first, chance), NODE(D_REST, second));
    }
}

static tree die(struct setting setting)
{
    struct setting fixed = without_dice(setting);
    switch (setting.depth > 0 ? random_total(0, 8) : 8) {
    case 0:
        return NODE(D_LIST, NODE(E_RUN, some(-1, 0), below(fixed, 3)));
    case 1:
        return NODE(D_LIST, NODE(D_WEIGHTED, expression(inside(setting)), below(fixed, 3)),
                    setting.is_reckless ? NODE(D_WEIGHTED, some(0, 2), name(Y)) : some(-1, 2));
    case 2:
        return NODE(D_LIST, some(-2, 2),
                    NODE(D_WEIGHTED, NODE(E_RUN, number(0), number(1)), some(1, 3)));
    case 3:
    case 4:
        return list_of_chances(setting);
    case 5:
        return LEAF(kind_from(D_REROLL_ONCE, D_FUDGE), 3);
    default:
        return LEAF(D_PLAIN, random_total(2, 4));
    }
}

static tree pool(struct setting setting)
{
    if (one_in(3))
        return NODE(E_POOL, number(1), die(setting));
    if (one_in(2))
        return NODE(E_POOL, one_in(2) ? below(setting, 3) : number(2), die(setting));
    enum kind kind = kind_from(E_HIGHEST, E_RAISED);
    setting.is_reckless = false; /* The parser would find a count that is too small. */
    tree count = one_in(3) ? NODE(E_PLUS, below(without_dice(setting), 2), number(2)) : some(2, 3);
    return node_of(kind, random_total(1, 2), (tree[]){count, LEAF(D_PLAIN, 3), NULL});
}

static tree condition(struct setting setting)
{
    struct setting part = inside(setting);
    switch (random_total(0, setting.depth > 0 ? 8 : 4)) {
    case 0:
        return setting.no_dice ? name(Z) : NODE(E_CHANCE, probability(part, true));
    case 1:
        return NODE(E_IN, expression(part), some(-1, 2),
                    NODE(E_RUN, some(0, 2), one_in(2) ? name(Y) : some(2, 4)));
    case 5:
        return NODE(E_NOT, condition(part));
    case 6:
    case 7:
        return NODE(kind_from(E_AND, E_OR), one_in(4) ? expression(part) : condition(part),
                    one_in(4) ? expression(part) : condition(part));
    default:
        return NODE(kind_from(E_LESS, E_UNEQUAL), expression(part),
                    one_in(2) ? some(0, 3) : expression(part));
    }
}

static tree simple_expression(struct setting setting)
{
    if (!setting.no_dice && one_in(3))
        return plain_pool(1, random_total(2, 3));
    if (setting.for_loops > 0 && one_in(4))
        return name(I + random_total(0, setting.for_loops - 1));
    if (setting.has_deck && one_in(4))
        return one_in(3) ? LEAF(E_SUM, 0) : NODE(E_ELEMENT, some(0, DECK_LENGTH - 1));
    return one_in(3) ? some(-1, 3) : name(random_total(X, one_in(2) ? Z : Y));
}

static tree divisor(struct setting setting)
{
    if (setting.is_reckless && one_in(2))
        return expression(inside(setting));
    return one_in(2) ? NODE(E_PLUS, below(setting, 2), number(1)) : number(one_in(3) ? -2 : 3);
}

static tree expression(struct setting setting)
{
    struct setting part = inside(setting);
    switch (setting.depth > 0 ? random_total(0, 19) : -1) {
    case 0:
    case 1:
    case 2:
        return NODE(kind_from(E_PLUS, E_TIMES), expression(part), expression(part));
    case 3:
        return NODE(one_in(2) ? E_MOD : E_FLOOR_OVER, expression(part), divisor(setting));
    case 4:
        return NODE(kind_from(E_MIN, E_MAX), expression(part), expression(part),
                    one_in(4) ? expression(part) : NULL);
    case 5:
        return NODE(one_in(2) ? E_NEGATE : E_ABS, expression(part));
    case 6:
        return condition(setting);
    case 7:
        return NODE(E_IF, condition(part), expression(part), expression(part));
    case 8:
        return NODE(E_TABLE, below(setting, 3), expression(part), some(0, 4), expression(part));
    case 9:
        return setting.has_deck ? NODE(E_ELEMENT, below(setting, DECK_LENGTH)) : name(X);
    case 10:
        if (setting.is_reckless && !setting.has_choices && one_in(2))
            return NODE(E_OVER, expression(without_dice(part)), divisor(without_dice(setting)));
        return NODE(E_FLOOR_OVER, NODE(E_TIMES, probability(part, true), some(-4, 6)),
                    one_in(2) ? number(1) : written_fraction(100));
    case 11:
        return setting.no_dice ? name(Y) : NODE(E_EXPLODING, some(2, 3), some(3, 5));
    case 12:
    case 13:
    case 14:
    case 15:
        return setting.no_dice ? simple_expression(setting) : pool(setting);
    default:
        return simple_expression(setting);
    }
}

/* The outcome has every counter as a term. */
static tree outcome(struct setting setting)
{
    tree sum = one_in(3) ? condition(setting) : expression(setting);
    for (int i = 0; i < setting.counters; i++)
        sum = i == 0 && one_in(3) ? name(ROLLS)
              : one_in(2)         ? NODE(E_PLUS, sum, name(ROLLS + i))
                                  : NODE(E_PLUS, name(ROLLS + i), sum);
    return sum;
}

static tree gain(struct setting setting)
{
    tree counter = name(ROLLS + random_total(0, setting.counters - 1));
    if (setting.may_fall && one_in(2))
        return NODE(kind_from(S_ADD, S_SUBTRACT), counter, expression(inside(setting)));
    if (!setting.has_choices && one_in(10)) /* This looks as if it might be a fraction. */
        return NODE(S_ADD, counter, NODE(E_OVER, below(without_dice(setting), 3), number(1)));
    return NODE(S_ADD, counter,
                one_in(2)   ? some(1, 2)
                : one_in(2) ? below(setting, 3)
                            : plain_pool(1, 2));
}

static tree deck_statement(struct setting setting)
{
    tree card = NODE(E_ELEMENT, below(setting, DECK_LENGTH));
    tree draw = NODE(S_DRAW, name(random_total(X, Z)));
    switch (random_total(0, 5)) {
    case 0:
        return NODE(S_SET_LIST, below(setting, 2), NODE(E_ELEMENT, number(0)), some(1, 2));
    case 1:
        return NODE(setting.loops && !setting.is_reckless ? S_SET : kind_from(S_SET, S_ADD), card,
                    below(setting, 2));
    case 2:
        card = NODE(E_ELEMENT, some(0, DECK_LENGTH - 1));
        return NODE(S_SUBTRACT, card, NODE(E_MORE, card, some(0, 1)));
    default:
        return setting.is_reckless ? draw : NODE(S_IF, LEAF(E_SUM, 0), NODE(S_BLOCK, draw));
    }
}

static tree assignment(struct setting setting)
{
    long first = random_total(X, Z), second = (first + random_total(1, 2)) % 3;
    if (setting.counters && one_in(3))
        return gain(setting);
    if (setting.has_deck && one_in(2))
        return deck_statement(setting);
    if (setting.has_fraction && one_in(4))
        return NODE(S_SET, name(P), probability(setting, false));
    if (setting.is_reckless && one_in(20)) {
        struct node *power = LEAF(E_POWER, 0);
        power->text = "1000000000";
        return NODE(
            S_SET, name(first),
            NODE(E_MORE, NODE(E_TIMES, NODE(E_TIMES, name(first), power), power), number(0)));
    }
    switch (random_total(0, 6)) {
    case 0:
        return NODE(S_SET_BOTH, name(first), name(second), name(second), below(setting, 3));
    case 1:
        return NODE(S_DEAL, NODE(E_POOL, one_in(2) ? below(setting, 4) : some(1, 3), die(setting)),
                    name(first), name(second), one_in(4) ? name(3 - first - second) : NULL);
    default:
        if (setting.loops > 0)
            return NODE(S_SET, name(first), below(setting, random_total(2, 4)));
        return NODE(kind_from(S_SET, S_MULTIPLY), name(first), expression(setting));
    }
}

static struct node *block(struct setting setting, int nesting);

static tree way_out(struct setting setting)
{
    return setting.loops + setting.for_loops > 0 && !one_in(3) ? LEAF(S_BREAK, 0)
                                                               : NODE(S_RETURN, outcome(setting));
}

static tree branch(struct setting setting, int nesting)
{
    struct node *then = block(setting, nesting - 1);
    if (one_in(4))
        append(then, way_out(setting));
    if (one_in(2))
        return NODE(S_IF, condition(setting), then);
    return NODE(S_IF_ELSE, condition(setting), then,
                one_in(3) ? branch(setting, nesting - 1) : block(setting, nesting - 1));
}

/* Most loops have a step or a test by which they can end. */
static tree loop(struct setting setting, int nesting)
{
    setting.loops++;
    struct node *body = block(setting, nesting - 1);
    tree walker = name(random_total(X, Z));
    if (setting.counters && !one_in(3))
        append(body, gain(setting));
    switch (random_total(0, 4)) {
    case 0:
        return NODE(S_WHILE, condition(setting), body);
    case 1:
        append(body, NODE(S_ADD, walker, NODE(E_POOL, number(1), LEAF(D_FUDGE, 0))));
        return NODE(S_WHILE, NODE(E_IN, walker, NODE(E_RUN, some(-2, 0), some(1, 3))), body);
    case 2:
        append(body, NODE(S_ADD, walker, plain_pool(1, 3)));
        return NODE(S_WHILE, NODE(E_LESS, walker, some(2, 5)), body);
    default:
        append(body,
               NODE(S_IF, one_in(2) ? condition(setting) : NODE(E_MORE, plain_pool(1, 5), walker),
                    NODE(S_BLOCK, way_out(setting))));
        return NODE(S_LOOP, body);
    }
}

static tree choice(struct setting setting, tree target)
{
    setting = without_dice(setting);
    tree first = one_in(6) ? NODE(E_NEGATE, below(setting, 2)) : number(0);
    tree last = one_in(5) ? below(setting, 3) : number(one_in(4) ? 2 : 1);
    return NODE(setting.has_rival && one_in(2) ? S_ARGMIN : S_ARGMAX, target, first, last);
}

/* Most choices are followed by something that depends on them. */
static tree decision(struct setting setting, int nesting)
{
    if (setting.has_deck && one_in(3))
        return choice(setting, NODE(E_ELEMENT, below(without_dice(setting), DECK_LENGTH)));
    tree target = name(random_total(X, Z));
    if (nesting == 0 || one_in(3))
        return choice(setting, target);
    struct node *then = block(setting, nesting - 1);
    if (one_in(2))
        append(then, way_out(setting));
    return NODE(S_IF, number(1), NODE(S_BLOCK, choice(setting, target), NODE(S_IF, target, then)));
}

static tree table_of(tree index, tree (*entry)(void))
{
    return NODE(E_TABLE, NODE(E_MOD, index, number(4)), entry(), entry(), entry(), entry());
}

static tree small_number(void)
{
    return some(0, 3);
}

static tree chance_to_end(void)
{
    return one_in(5) ? number(0) : written_fraction(75);
}

/* In each round X is the position, and the option Y decides how play may end or go on. */
static tree contest(struct setting setting)
{
    setting.loops++;
    tree move = NODE(E_PLUS, NODE(E_TIMES, name(X), some(1, 2)), name(Y));
    struct node *round = NODE(S_BLOCK, NODE(S_IF_ELSE, NODE(E_LESS, name(X), some(1, 2)),
                                            NODE(S_BLOCK, choice(setting, name(Y))),
                                            NODE(S_BLOCK, choice(setting, name(Y)))));
    if (setting.counters)
        append(round,
               one_in(3) ? gain(setting) : NODE(S_ADD, name(ROLLS), table_of(move, small_number)));
    append(round, NODE(S_IF, NODE(E_CHANCE, table_of(move, chance_to_end)),
                       NODE(S_BLOCK, NODE(S_SET, name(Z), table_of(move, small_number)),
                            LEAF(S_BREAK, 0))));
    tree next = NODE(E_PLUS, table_of(move, small_number), one_in(3) ? name(X) : plain_pool(1, 2));
    append(round, NODE(S_SET_BOTH, name(X), name(Y), NODE(E_MOD, next, some(2, 4)), number(0)));
    return NODE(S_LOOP, round);
}

static tree statement(struct setting setting, int nesting)
{
    setting.depth = one_in(5) ? 3 : one_in(2) ? 2 : 1;
    if (setting.has_given && one_in(5))
        return NODE(S_GIVEN, NODE(E_OR, condition(setting),
                                  NODE(E_CHANCE, probability(inside(setting), true))));
    if (setting.has_choices && one_in(3))
        return decision(setting, nesting);
    int64_t sort = nesting > 0 ? random_total(0, 7) : 7;
    if (sort == 0)
        return branch(setting, nesting);
    if (sort <= 2)
        return loop(setting, nesting);
    if (sort > 3 || setting.for_loops == 2)
        return assignment(setting);
    tree first = one_in(2) ? some(0, 1) : below(setting, 2);
    tree last = one_in(2) ? some(1, 3) : below(setting, 3);
    tree index = name(I + setting.for_loops++);
    return NODE(S_FOR, index, first, last, block(setting, nesting - 1));
}

static struct node *block(struct setting setting, int nesting)
{
    struct node *statements = LEAF(S_BLOCK, 0);
    for (int64_t count = random_total(1, 2); count > 0; count--)
        append(statements, statement(setting, nesting));
    return statements;
}

/* Returns a block that sets the deck, the fraction and the counters that the game has. */
static struct node *opening(struct setting setting)
{
    struct node *game = LEAF(S_BLOCK, 0);
    if (setting.has_deck)
        append(game, NODE(S_SET_LIST, some(0, 2), some(0, 1), some(1, 2)));
    if (setting.has_fraction)
        append(game, NODE(S_SET, name(P), written_fraction(100)));
    for (int i = 0; i < setting.counters; i++)
        append(game, NODE(S_ADD, name(ROLLS + i), some(0, 1)));
    return game;
}

tree random_game(void)
{
    struct setting setting = {.is_reckless = one_in(5),
                              .has_deck = one_in(4),
                              .has_fraction = one_in(4),
                              .has_given = one_in(4),
                              .may_fall = one_in(3),
                              .depth = 1};
    setting.counters = one_in(2) ? 0 : one_in(3) ? 2 : 1;
    struct node *game = opening(setting);
    /* With = these names are never counters, which could make the true ones fall. */
    for (long i = X; i <= Z; i++)
        if (!one_in(12))
            append(game, !setting.counters && one_in(2) ? NODE(S_ADD, name(i), some(0, 1))
                                                        : NODE(S_SET, name(i), some(0, 2)));
    for (int64_t count = random_total(1, 3); count > 0; count--)
        append(game, one_in(3) ? loop(setting, 2) : statement(setting, 2));
    setting.depth = 2;
    if (!setting.is_reckless || !one_in(8))
        append(game, NODE(one_in(3) ? S_RETURN : S_OUTCOME, outcome(setting)));
    return game;
}

tree random_game_with_choices(void)
{
    struct setting setting = {.is_reckless = one_in(10),
                              .has_deck = one_in(6),
                              .has_fraction = one_in(6),
                              .may_fall = one_in(4),
                              .has_choices = true,
                              .has_rival = one_in(2),
                              .depth = 1};
    setting.counters = one_in(2) ? 0 : one_in(4) ? 2 : 1;
    struct node *game = opening(setting);
    for (long i = X; i <= Z; i++)
        append(game, NODE(S_SET, name(i), one_in(4) ? plain_pool(1, 2) : some(0, 1)));
    bool is_contest = one_in(2);
    append(game, is_contest ? contest(setting) : statement(setting, 2));
    if (!is_contest)
        append(game, decision(setting, 1));
    tree sum = outcome(setting);
    append(game, NODE(S_OUTCOME, !setting.counters && one_in(3)
                                     ? NODE(E_MORE, NODE(E_PLUS, sum, name(Z)), some(0, 2))
                                     : NODE(E_PLUS, sum, name(Z))));
    return game;
}
