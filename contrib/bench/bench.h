/* The benchmark's parts. Each prints its tables, and ends the program if answers disagree. */
#ifndef NEW21_BENCH_BENCH_H
#define NEW21_BENCH_BENCH_H

#include "measure.h"

void bench_floor(void);
void bench_peers(void);
void bench_residues(void);
void bench_doubles(void);
void bench_questions(void);
void bench_dice(void);
void bench_each(void);
void bench_server(void);

/* One line of the verdicts: a figure, its target, and whether that is met. */
void at_most(const char *what, double figure, double target);
void at_least(const char *what, double figure, double target);

/* Seconds that mpq_get_str takes on the fraction in this reply. */
double floor_of(const struct asking *answered);

/* A setting from the environment, which `make bench` makes. */
const char *path_from(const char *variable);

#endif
