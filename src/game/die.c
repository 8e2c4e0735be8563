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

int64_t die_face(const struct die *die, int64_t value)
{
    if (!die_has_special_faces(die) || value >= die->least_number)
        return value;
    return value == die->least_number - 1 ? FACE_LOSE : FACE_RESET;
}
