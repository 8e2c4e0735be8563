/* The model of a written game. */
#ifndef NEW21_GAME_WRITTEN_WRITTEN_MODEL_H
#define NEW21_GAME_WRITTEN_WRITTEN_MODEL_H

#include "game/written/step.h"

struct written_model {
    struct model model;
    bool gains_on_the_way;
    struct machine machine; /* It has no registers before the first step. */
    struct step step;
    struct arc *arcs;
    size_t arc_capacity;
    struct chance_index chance_index;

    /* For each cell, the bounds of the values that it has held in states. */
    struct extent {
        int64_t least, most, largest_den;
    } * extents;
    bool *is_column; /* whether each cell is live at some choice; NULL until it is needed */
};

/* Returns a new model whose flow graph is literal, as a proof needs it (see flow_graph.h). */
struct written_model *new_literal_model(const struct model_source *program, bool gains_on_the_way);

/* choices.c */
extern const struct choice_words written_choice_words;

#endif
