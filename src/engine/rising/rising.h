/* The engine for games whose total only rises. Each formula is in a file of its own, and is stated
 * in terms of three primitives: renewal/, draws/ and duel/. */
#ifndef NEW21_ENGINE_RISING_RISING_H
#define NEW21_ENGINE_RISING_RISING_H

#include "engine/engine.h"

extern const struct formula bust_formula, hit_formula, within_formula, finals_formula,
    draws_formula, moment_formula, beat_formula, last_formula;

#endif
