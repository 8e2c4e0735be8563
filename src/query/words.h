/* Cuts a line into words. It accepts lines as people type them and as spreadsheets save them. */
#ifndef NEW21_QUERY_WORDS_H
#define NEW21_QUERY_WORDS_H

#include "base/error.h"
#include "base/text.h"

/* No valid request has this many words. Any further words are dropped, as those before them are
 * enough to have the line refused. */
enum { MAX_WORDS = 20 };

/* `name=value`, or a value alone with a name of length 0. */
struct word {
    struct span name, value;
};

struct words {
    struct word at[MAX_WORDS];
    size_t count;
    bool has_names; /* If this is false, no word has a name. */
};

/* The words point into the line, which must outlive them. */
bool words_split(struct words *words, struct span line, struct error *error);

#define NO_BREAK_SPACE "\xc2\xa0"

/* Takes spaces, tabs and no-break spaces from the front. */
void skip_blanks(struct span *text);

/* The text without spaces, tabs and no-break spaces at either end. */
struct span without_blanks(struct span text);

/* The line without any byte order mark. */
struct span without_bom(struct span line);

/* Sets `choice` to the index of the text among the names, of which any may be NULL. If the text is
 * not there, the error names a near miss, or else gives the `advice`. */
bool parse_choice(unsigned *choice, struct span text, const char *const *names, unsigned count,
                  const char *advice, struct error *error);

/* Sets that error, and returns false. */
bool unknown_choice(struct span text, const char *const *names, unsigned count, const char *advice,
                    struct error *error);

/* A client's text, made fit for a message: in quotes, cut short, and all printable ASCII. */
struct quoted {
    char string[64];
};
struct quoted quote_text(struct span text);
#define QUOTE(text) (quote_text(text).string)

#endif
