/* The generating function of an exploding die: the sum over its values v of their chances times
 * z^v. For most expressions it is a quotient of two short polynomials. */
#ifndef NEW21_DICE_GENERATING_H
#define NEW21_DICE_GENERATING_H

#include "dice/work_out.h"

/* The quotient N / Q, in `num` and `den`. The weights of N may be negative. Q is a product of
 * factors T - E(z), where E has no negative term and E(1) < T. So the series 1 / Q has no negative
 * term, and adds up to 1 / Q(1). */
struct generating {
    struct law num;
    struct poly den;
};

void generating_free(struct generating function);

/* Whether the expression has no largest value, and has such a quotient that can be worked out. */
bool has_generating_function(const struct expression *expression);

/* The functions below are only for such an expression. In the plan, `span` reaches up to the larger
 * of the two degrees. */
struct law_plan generating_plan_of(const struct expression *expression);

/* Sets a new function, whose polynomials end in no zero. After an error it is empty. */
enum cause generating_work_out(struct generating *function, const struct expression *expression,
                               struct work *work);

void generating_moments(struct moments *moments, struct generating function);

#endif
