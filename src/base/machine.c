#include "base/machine.h"

#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sysinfo.h>

/* The file holds "max", a number, or a number and what to divide it by. */
static double read_limit(const char *group, const char *name)
{
    char text[PATH_MAX + 64];
    snprintf(text, sizeof text, "/sys/fs/cgroup%s/%s", group, name);
    FILE *file = fopen(text, "re");
    if (!file)
        return INFINITY;
    char *rest = text;
    double limit = fgets(text, sizeof text, file) ? strtod(text, &rest) : 0;
    fclose(file);
    return rest == text ? INFINITY : limit / fmax(strtod(rest, NULL), 1);
}

/* The least limit of our group and of those above it, in version 2 of the control groups. */
static double group_limit(const char *name)
{
    double least = INFINITY;
    FILE *groups = fopen("/proc/self/cgroup", "re");
    if (!groups)
        return least;
    for (char line[PATH_MAX]; fgets(line, sizeof line, groups);) {
        if (strncmp(line, "0::", 3) != 0)
            continue;
        for (char *end = strchr(line, '\n'); end; end = strrchr(line, '/')) {
            *end = '\0';
            least = fmin(least, read_limit(line + 3, name));
        }
    }
    fclose(groups);
    return least;
}

double machine_memory(void)
{
    struct sysinfo system;
    return sysinfo(&system) == 0 ? (double)system.totalram * system.mem_unit : INFINITY;
}

double machine_memory_ceiling(void)
{
    return group_limit("memory.max");
}

unsigned machine_processors(void)
{
    cpu_set_t allowed;
    int count =
        sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : get_nprocs();
    return (unsigned)fmax(fmin(count, ceil(group_limit("cpu.max"))), 1);
}
