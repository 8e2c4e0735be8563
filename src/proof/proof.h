/* PROOF: a text that defines the game, and proves that its answer is the fraction. */
#ifndef NEW21_PROOF_PROOF_H
#define NEW21_PROOF_PROOF_H

#include "query/request.h"
#include "solve/solve.h"

/* Adds the whole reply. The inquiry is for the request's question, and has no receiver yet. */
enum outcome write_proof(struct text *out, const struct request *request, struct inquiry *inquiry);

#endif
