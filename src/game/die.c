#include "game/die.h"

#include "dice/expression.h"

void die_clear(struct die *die)
{
    expression_free(die->expression);
    die->expression = NULL;
}

bool die_explodes(const struct die *die)
{
    return die->expression && !range_is_bounded(die->expression->range);
}
