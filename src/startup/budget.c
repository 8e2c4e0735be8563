#include "startup/budget.h"

#include "base/machine.h"
#include "base/work.h"

#include <math.h>

double default_budget(double physical, double ceiling, double address_space, unsigned workers)
{
    static const double USUAL = 1 << 30, SMALLEST = 1 << 20;
    static const double BEYOND_BUDGET = 64 << 20; /* what the process itself may take */
    /* Each worker has a thread, and lends a second to another job while it is idle. Short jobs have
     * one more. */
    double stacks = (2.0 * workers + 1) * STACK_BYTES;
    /* A quarter of the memory is left to other processes. The address space must hold the budget
     * twice, because the heap that one job has freed can stay mapped while the next job runs. */
    double room = fmin(fmin(physical * 3 / 4, ceiling), (address_space - stacks) / 2);
    return floor(fmin(USUAL, fmax(fmax(room - BEYOND_BUDGET, room / 4), SMALLEST)));
}

double machine_budget(unsigned workers)
{
    return default_budget(machine_memory(), machine_memory_ceiling(), machine_address_space(),
                          workers);
}

double share_of_a_request(double budget)
{
    return budget * 7 / 8;
}
