/* HELP, which knows every word of the language. */
#ifndef NEW21_QUERY_HELP_H
#define NEW21_QUERY_HELP_H

#include "base/text.h"

/* Whether there is help on this word, in any letter case. An argument's name is without its =. */
bool help_knows(struct span word);

/* Returns a word with help of which `typed` is a near miss, or an empty span if there is none. */
struct span help_word_near(struct span typed);

/* Writes the help on a word that help_knows(), or the overview if the word is empty. */
void write_help(struct text *out, struct span word);

#endif
