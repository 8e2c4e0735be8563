/* What this process may use of the machine. The control groups' limits are read from their files,
 * which a sandbox leaves open where it hides /proc/meminfo. */
#ifndef NEW21_BASE_MACHINE_H
#define NEW21_BASE_MACHINE_H

/* Bytes of physical memory. */
double machine_memory(void);

/* Bytes above which a control group has the process killed, or INFINITY. */
double machine_memory_ceiling(void);

/* Within the affinity and any quota; at least 1. */
unsigned machine_processors(void);

#endif
