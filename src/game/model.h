/* A model gives a game as a Markov chain, with or without choices, by saying where one step leads
 * from any state. It is all that the engine for chains knows of a game. */
#ifndef NEW21_GAME_MODEL_H
#define NEW21_GAME_MODEL_H

#include "base/text.h"
#include "game/meter.h"

#include <gmp.h>

/* One way in which a step can go. The outcome of a play is the sum of the gains on its arcs. */
struct arc {
    enum arc_kind {
        ARC_ONWARD,  /* Play goes on from the state `next`. */
        ARC_END,     /* Play ends. */
        ARC_REJECTED /* This play does not count, and the answer is conditional on the others. */
    } kind;
    uint32_t chance; /* An index into the model's chances. */
    int64_t gain;
    struct span next;
};

/* Who picks the arc that play takes from a state. A player makes the mean outcome largest or least.
 * A state at which a player picks is a choice, and its arcs are the options. */
enum chooser { BY_CHANCE, BY_MAXIMIZER, BY_MINIMIZER };

/* A state is a string of bytes, which only its model can read. Equal states have equal bytes. Play
 * starts in the empty state, and never comes back to it. */
struct model {
    /* Sets `arcs` to those of the state. Their chances are above 0 and add up to 1, and several may
     * lead to one state. They hold until the next call. Returns false after it has set the meter's
     * error. */
    bool (*step)(struct model *model, struct span state, struct meter *meter);
    const struct arc *arcs;
    size_t arc_count;
    /* Each step sets this too. Every option has the chance 1, and of equally good options the
     * player takes the first. A model that has choices has no ARC_REJECTED. */
    enum chooser chooser;
    /* The chances of all arcs so far. They need not be in lowest terms, though a graph's weights
     * are shorter if they are. A step may add to them and move the array, but it changes no
     * index. */
    mpq_t *chances;
    size_t chance_count;
    /* Adds what the model knows to an error that says that there are too many states. */
    void (*explain_growth)(const struct model *model, struct error *error);
    void (*free)(struct model *model);
    const struct choice_words *words; /* A model with no choices needs none. */
};

/* How a model's choices are put into words. Each span is a state that is a choice, and an option is
 * an index into the arcs of that state. */
struct choice_words {
    /* The first appends the names of some columns. The second appends a row of those columns, which
     * says where a choice comes up and which option is taken. Spaces stand between the columns, and
     * none at the ends. */
    void (*write_heading)(struct model *model, struct text *out);
    void (*write_choice)(struct model *model, struct span choice, size_t option, struct text *out);
    /* The order of those rows, as qsort() wants it. It is 0 only for a choice and itself. */
    int (*compare)(struct model *model, struct span a, struct span b);
    /* Sets the error which says that play can be stalled for ever, beginning with this option. */
    void (*explain_stall)(struct model *model, struct span choice, size_t option,
                          struct error *error);
};

/* A game from which models can be made, such as a written one. */
struct model_source {
    /* Returns a new model, which borrows the source. Without `gains_on_the_way`, the model holds
     * its counters in its states, and only an ARC_END has a gain. */
    struct model *(*new_model)(const struct model_source *source, bool gains_on_the_way);
    void (*free)(struct model_source *source);
};

#endif
