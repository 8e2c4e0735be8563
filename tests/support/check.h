/* cmocka, seeded random numbers, and requests asked in this process. */
#ifndef NEW21_TESTS_CHECK_H
#define NEW21_TESTS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/alloc.h"
#include "query/respond.h"

/* In a program linked with --wrap=name, other files call the function that is declared WRAP(name)
 * in place of `name`, and the one declared REAL(name) is the original. */
#define WRAP(name) __asm__("__wrap_" #name)
#define REAL(name) __asm__("__real_" #name)

/* Fails unless least <= value <= most. cmocka 2.0 deprecates its assert_in_range(), and cmocka 1.1
 * lacks the replacement. */
#define assert_between(value, least, most)                                                         \
    do {                                                                                           \
        long double checked_value = (value);                                                       \
        if (!(checked_value >= (least) && checked_value <= (most)))                                \
            fail_msg("%s is %.20Lg, which is not from %s to %s", #value, checked_value, #least,    \
                     #most);                                                                       \
    } while (0)

/* A cmocka test whose state is the name of a verb. */
#define TEST_OF_VERB(test, verb)                                                                   \
    ((struct CMUnitTest){#test ": " verb, test, NULL, NULL, (void *)(verb)})

/* The same numbers on every run, unless NEW21_TEST_SEED is set. Both ends are included. */
uint64_t random_between(uint64_t least, uint64_t most);

/* A number from 1 to `most`, where each length in bits is as likely as any other. */
uint64_t random_up_to(uint64_t most);

/* `count` times NEW21_TEST_EFFORT, which is 1 unless set. */
unsigned rounds(unsigned count);

/* Work that is never stopped, and may borrow a thread. */
struct work *test_work(void);

/* The whole reply under the default limits. It holds until the next call. */
const char *ask(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The same under other limits. */
const char *ask_within(struct limits limits, const char *line);

/* The line that was last asked. */
const char *last_asked(void);

/* Reads the reply OK a/b, which must be in lowest terms. */
void read_fraction(mpq_t fraction, const char *reply);

/* Fails with the request, unless the reply is this. */
void expect_reply(const char *reply, const char *expected);

/* Fails unless the reply is one ERR of this code, in printable ASCII, that holds `cause`. */
void expect_error(const char *reply, const char *code, const char *cause);

#endif
