/* What the command line of new21 asks for. */
#ifndef NEW21_CLIENT_INVOCATION_H
#define NEW21_CLIENT_INVOCATION_H

#include "client/cases.h"
#include "startup/options.h"

/* Its parts point to one another, so it must not move. */
struct invocation {
    struct options options;
    const char *address; /* of --connect */
    const char *file;    /* of --each */
    bool sets_limits;
    struct text request; /* the words, with a space after each */
    struct text typed;   /* the same, but with each @path as it was typed */
    struct mentions mentions;
    struct template template;
    struct grid grid;

    struct display display;
    struct batch batch;
    struct cases cases;
};

/* Reads the arguments and the files that they mention. If they are wrong, it ends the program. The
 * batch has no backend yet. */
void invocation_read(struct invocation *invocation, int argc, char **argv);
void invocation_clear(struct invocation *invocation);

/* Whether the replies are shown in a sheet. */
bool has_cases(const struct invocation *invocation);

#endif
