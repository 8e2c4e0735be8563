/* What an engine is given to work on. */
#ifndef NEW21_ENGINE_TASK_H
#define NEW21_ENGINE_TASK_H

#include "base/text.h"
#include "game/distribution.h"
#include "game/meter.h"
#include "game/numbers.h"
#include "number/value.h"

struct task {
    const struct question *question;
    /* The die as the engine's `open` has worked it out. It is NULL for an engine that has none. */
    const struct distribution *die;
    struct arithmetic arith;
    struct price room; /* What the limits leave for the task. */
    struct error *error;
    const struct engine *engine;
    /* Unless this is NULL, only the rows with these labels are wanted. */
    const struct numbers *chosen;
    /* A value far below the precision is wanted too, so it must not be given as "about 0". */
    bool wants_tiny_values;
    /* An engine that cannot price its work beforehand spends on a copy of this meter. Its `open`
     * leaves in `used` what the opening has cost. */
    struct meter meter;
    /* For a POLICY, `open` sets this to the names of the columns that come before the value. */
    struct span heading;
    struct exploration *exploration; /* What the `open` of the engine for chains has made. */
    /* Unless this is NULL, `die` is only the head of an exploding die, and this has the rest. */
    const struct rational_die *rational;
};

/* Returns true unless a residue is wanted and the divisor has no inverse. In that case it sets an
 * error that names a modulus that would do. */
bool suits_modulus(const struct task *task, const mpz_t divisor);

#endif
