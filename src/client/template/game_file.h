/* Turns a game that is saved in a file into the one word game{...}. Comments go, and a line break
 * becomes a semicolon unless the statement goes on. */
#ifndef NEW21_CLIENT_TEMPLATE_GAME_FILE_H
#define NEW21_CLIENT_TEMPLATE_GAME_FILE_H

#include "base/error.h"
#include "base/text.h"

/* Zero-initialise it, and release it with game_file_clear(). */
struct game_file {
    struct text word;
    size_t *lines; /* For each character of the word, the line of the file that it comes from. */
    size_t capacity;
};

/* Returns false after it has set the error, whose `number` is then the line. */
bool game_file_read(struct game_file *file, struct span contents, struct error *error);
void game_file_clear(struct game_file *file);

#endif
