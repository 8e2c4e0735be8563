/* Why a request has no answer: a code for programs and a message for people. */
#ifndef NEW21_BASE_FAULT_H
#define NEW21_BASE_FAULT_H

#include <stdbool.h>

enum fault_code { FAULT_SYNTAX, FAULT_RANGE, FAULT_LIMIT, FAULT_BUSY, FAULT_TIMEOUT, FAULT_CODES };

struct fault {
    enum fault_code code;
    char message[400];
};

void fault_set(struct fault *fault, enum fault_code code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Sets a fault and is false, so that a check can end in `return FAIL(...)`. */
#define FAIL(...) (fault_set(__VA_ARGS__), false)

/* The code's word in the protocol. */
const char *fault_name(enum fault_code code);

#endif
