#include "startup/process.h"

#include <fcntl.h>
#include <fenv.h>
#include <stdlib.h>
#include <unistd.h>

void process_prepare(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        int wrong_way = stream == STDIN_FILENO ? O_WRONLY : O_RDONLY;
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", wrong_way) != stream)
            exit(EXIT_FAILURE);
    }
    /* Anything that was linked with -ffast-math has turned subnormal numbers off. */
    fesetenv(FE_DFL_ENV);
}
