/* The oracles: the game's definition, with nothing shared with the solver. */
#ifndef NEW21_TESTS_NAIVE_H
#define NEW21_TESTS_NAIVE_H

#include "query/verbs.h"

#include <gmp.h>

/* In the order of verb_table. */
enum verb {
    VERB_PROB,
    VERB_BUST,
    VERB_HIT,
    VERB_WITHIN,
    VERB_DIST,
    VERB_MEAN,
    VERB_VAR,
    VERB_SD,
    VERB_BEAT,
    VERB_QUANTILE,
    VERB_MEDIAN,
    VERB_RACE
};

/* All that a request says but its dice and rules. The tests write it as a line for the solver, and
 * give it as it is to an oracle. */
struct test_question {
    enum verb verb; /* SD is VERB_VAR with `root`, and MEDIAN is VERB_QUANTILE with its `level`. */
    bool root;
    struct ratio level;
    enum subject subject;
    enum extreme extreme;
    struct point first;
    uint64_t rows;
    enum argument varying;
    bool has_range, has_k, has_k2, has_second_die, has_upto;
    int64_t upto;
    enum form_kind form;
    uint64_t digits, modulus;
};

static inline enum verb base_verb(const struct verb_entry *entry)
{
    enum verb verb = (enum verb)(entry - verb_table);
    return verb == VERB_SD ? VERB_VAR : verb == VERB_MEDIAN ? VERB_QUANTILE : verb;
}

static inline bool is_table(const struct test_question *question)
{
    return question->has_range || question->verb == VERB_DIST;
}

static inline bool is_moment(const struct test_question *question)
{
    return question->verb == VERB_MEAN || question->verb == VERB_VAR;
}

static inline struct point row_of(const struct test_question *question, uint64_t row)
{
    struct point point = question->first;
    point.of[question->varying] += row;
    return point;
}

/* Fractions by index, 0 past the end. */
struct list {
    mpq_t *at;
    size_t length;
};

struct list list_new(size_t length);
void list_free(struct list list);

/* Turns weights into chances. */
void list_normalise(struct list faces);

/* The chance of each face, the last of which is possible, and how to write the die. */
struct naive_die {
    struct list faces;
    char text[400];
};

struct naive_die plain_die(unsigned faces);

/* The digits of `code` in this base, from the lowest, are the weights of the faces 0, 1, 2... */
struct naive_die die_of_weights(unsigned code, unsigned base);

/* The die is plain, a sum, a list of weights or any expression. It may have a face 0, gaps, or
 * faces with a common factor. */
struct naive_die random_die(void);

/* The law of the final total, by trying every sequence of draws. No face 0. */
struct list final_by_enumeration(const struct naive_die *die, unsigned k);

/* The law of the subject, by pushing chances forward. For the draws, no face 0. */
struct list naive_law(const struct naive_die *die, unsigned k, unsigned start,
                      enum subject subject);

/* The law of the draws, up to `most` of them. */
struct list naive_draws(const struct naive_die *die, unsigned k, unsigned start, size_t most);

/* P(final <= n), backward from the finals. */
void naive_backward(mpq_t chance, const struct naive_die *die, unsigned n, unsigned k,
                    unsigned start);

/* Any question with one value; for SD, the variance. Returns BEAT's action. */
enum action naive_value(mpq_t value, const struct naive_die *die, enum verb verb,
                        struct point point, enum subject subject);

#endif
