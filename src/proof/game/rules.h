/* The facts from which a template writes the die and the function `move`. */
#ifndef NEW21_PROOF_GAME_RULES_H
#define NEW21_PROOF_GAME_RULES_H

#include "engine/board/chain.h"
#include "proof/facts.h"

/* A plain die needs no moves. */
void state_die(struct facts *facts, const struct die *die, const struct moves *moves);

/* How many runs of faces with one weight that lists. */
size_t count_runs(const struct die *die, const struct moves *moves);

void state_rules(struct facts *facts, const struct question *question);

#endif
