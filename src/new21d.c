/* The daemon's main(). It reads the options that new21d(8) describes, and runs the server. */
#include "base/alloc.h"
#include "base/integer.h"
#include "base/machine.h"
#include "server/server.h"
#include "startup/options.h"
#include "startup/process.h"

#include <signal.h>
#include <stdlib.h>

static const char HELP[] =
    "Usage: new21d [OPTION]...\n"
    "Works out exact odds for games of dice and cards, for requests from a socket.\n"
    "Ask it with:  printf 'PROB 21 17 10\\nHELP\\nQUIT\\n' | nc localhost 8370\n"
    "\n"
    "  --listen ADDRESS        HOST:PORT, [V6]:PORT or a path with a slash; may be repeated\n"
    "                          (default: systemd's sockets, or else 127.0.0.1:8370)\n"
    "  --workers N             threads for long requests (default: one for each processor)\n"
    "  --max-clients N         open connections (default 16384)\n"
    "  --idle-timeout SECONDS  closes a connection that does nothing (default 300)\n";

enum { OPTION_LISTEN = OPTION_OWN, OPTION_WORKERS, OPTION_MAX_CLIENTS, OPTION_IDLE_TIMEOUT };
enum { MOST_WORKERS = 1000, MOST_CLIENTS = 1000000 };

static const struct option OPTIONS[] = {
    {"listen", required_argument, NULL, OPTION_LISTEN},
    {"workers", required_argument, NULL, OPTION_WORKERS},
    {"max-clients", required_argument, NULL, OPTION_MAX_CLIENTS},
    {"idle-timeout", required_argument, NULL, OPTION_IDLE_TIMEOUT},
    COMMON_OPTIONS,
    {0},
};

int main(int argc, char **argv)
{
    process_prepare();
    struct options options = default_options("new21d", HELP);
    struct settings settings = {
        .addresses = allocate((size_t)argc, sizeof(const char *)),
        .workers = (unsigned)lesser(machine_processors(), MOST_WORKERS),
        .max_clients = 16384,
        .idle_timeout = 300,
    };

    for (int option; (option = getopt_long(argc, argv, "h", OPTIONS, NULL)) != -1;) {
        if (option == OPTION_LISTEN)
            settings.addresses[settings.address_count++] =
                address_option(&options, "--listen", optarg);
        else if (option == OPTION_WORKERS)
            settings.workers = count_option(&options, "--workers", optarg, MOST_WORKERS);
        else if (option == OPTION_MAX_CLIENTS)
            settings.max_clients = count_option(&options, "--max-clients", optarg, MOST_CLIENTS);
        else if (option == OPTION_IDLE_TIMEOUT)
            settings.idle_timeout = seconds_option(&options, "--idle-timeout", optarg);
        else
            take_common_option(&options, option, optarg);
    }
    if (optind < argc)
        usage_error(&options, "it takes options only; to ask a question, use new21 or netcat");
    fit_budget(&options, settings.workers);
    settings.limits = options.limits;
    settings.memory_budget = options.memory_budget;

    /* None of these may stop the daemon. They come when a client or the terminal has gone, when the
     * log has reached its largest size, and when the daemon logs to a terminal from the
     * background. */
    static const int ignored[] = {SIGPIPE, SIGHUP, SIGXFSZ, SIGTTOU};
    for (size_t i = 0; i < COUNT_OF(ignored); i++)
        signal(ignored[i], SIG_IGN);
    bool served = server_run(&settings);
    free(settings.addresses);
    return served ? EXIT_SUCCESS : EXIT_FAILURE;
}
