/* Lines on standard error. They carry no time, which the journal adds, and no text of a client's.
 * A line that would have to wait for its reader is lost. */
#ifndef NEW21_SERVER_LOG_H
#define NEW21_SERVER_LOG_H

#include <syslog.h>

/* `priority` is LOG_INFO, LOG_WARNING or LOG_ERR. */
void log_line(int priority, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
