/* What to type instead, for the words that people try. Only a line that has failed comes here. */
#ifndef NEW21_QUERY_ADVICE_H
#define NEW21_QUERY_ADVICE_H

#include "query/words.h"

/* Whether `typed` may be meant as this word. They then differ by one slip of the hand, or one is
 * the start of the other. */
bool is_near_miss(struct span typed, struct span word);

struct advice {
    char string[256];
};

/* What follows the colon in the error of an unknown word. That is the word's hint if it has one.
 * Otherwise it asks whether the user `meant` another word, or if `meant` is empty, it is the text
 * `otherwise`. */
struct advice advice_on(struct span typed, struct span meant, const char *otherwise);

/* A stray word or operator shifts the arguments, and so the syntax error of a question may be far
 * from its cause. This replaces the error if it finds such a cause in the words from `first` on. */
void blame_stray_word(const struct words *words, size_t first, struct error *error);

#endif
