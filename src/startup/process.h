/* Setting right what a process inherits. */
#ifndef NEW21_STARTUP_PROCESS_H
#define NEW21_STARTUP_PROCESS_H

/* To be called first. Keeps sockets from getting the numbers of closed standard streams, which
 * still fail as closed ones do, and puts floating point in its default mode. */
void process_prepare(void);

#endif
