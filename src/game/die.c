#include "game/die.h"

#include "base/alloc.h"
#include "base/integer.h"

#include <stdlib.h>

void die_clear(struct die *die)
{
    for (size_t i = 0; i < die->length; i++)
        free(die->terms[i].faces);
    free(die->terms);
    *die = (struct die){0};
}

struct dice *die_add_term(struct die *die, uint64_t count)
{
    die->terms = make_room(die->terms, die->length, &die->capacity, sizeof *die->terms);
    die->terms[die->length] = (struct dice){.count = count, .least = UINT64_MAX};
    return &die->terms[die->length++];
}

void dice_add_faces(struct dice *dice, struct faces faces)
{
    dice->faces = make_room(dice->faces, dice->length, &dice->capacity, sizeof *dice->faces);
    dice->faces[dice->length++] = faces;
    dice->least = lesser(dice->least, faces.first);
    dice->most = greater(dice->most, faces.last);
}

int64_t die_least(const struct die *die)
{
    int64_t least = die->plain ? 1 : die->constant;
    for (size_t i = 0; i < die->length; i++)
        least += (int64_t)(die->terms[i].count * die->terms[i].least);
    return least;
}

int64_t die_most(const struct die *die)
{
    int64_t most = die->plain ? (int64_t)die->plain : die->constant;
    for (size_t i = 0; i < die->length; i++)
        most += (int64_t)(die->terms[i].count * die->terms[i].most);
    return most;
}
