/* A request that is given as arguments may mention a game in a file, as in @craps.game<=30. */
#ifndef NEW21_CLIENT_TEMPLATE_MENTIONS_H
#define NEW21_CLIENT_TEMPLATE_MENTIONS_H

#include "client/template/game_file.h"

/* The place of a mention that is a value of --for, and so is not in the request. */
#define IN_A_VALUE SIZE_MAX

/* Zero-initialise it, and release it with mentions_clear(). */
struct mentions {
    struct mention {
        char *path;
        struct game_file file;
        size_t place; /* where its game starts in the request, or IN_A_VALUE */
    } * at;
    size_t count, capacity;
};

/* Appends an argument to the request, with each mention replaced by the game in that file. Returns
 * false after it has printed what is wrong. */
bool append_argument(struct text *request, const char *argument, struct mentions *mentions);

/* Reads the file, if this value of --for is a mention. Returns false after it has printed what is
 * wrong. */
bool read_mentioned_value(struct mentions *mentions, struct span value);

/* Returns the game if the value is a mention that has been read, and otherwise the value. */
struct span mentioned_game(const struct mentions *mentions, struct span value);

void mentions_clear(struct mentions *mentions);

#endif
