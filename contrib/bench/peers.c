/* Solving alone, without printing, beside FLINT and PARI/GP. */
#include "base/alloc.h"
#include "bench.h"
#include "flint.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE = 30, TURNS = 3 };
#define PEER_MEMORY (UINT64_C(8) << 30)
#define CHECK_PRIME UINT64_C(2305843009213693951)

/* A time, INFINITY past the patience or the memory, and the answer modulo CHECK_PRIME. */
struct timing {
    double seconds;
    uint64_t num, den;
};

struct peer {
    const char *name;
    void (*in_flint)(void *problem); /* or else it is this function of peer.gp: */
    const char *in_pari;
    double growth; /* at least, from the grid's smaller k to its larger */
};

static struct timing time_here(void (*method)(void *), struct problem *problem)
{
    double seconds = best_seconds(method, problem);
    if (problem->modulus)
        return (struct timing){seconds, problem->residue, 1};
    return (struct timing){seconds, mpz_fdiv_ui(mpq_numref(problem->fraction), CHECK_PRIME),
                           mpz_fdiv_ui(mpq_denref(problem->fraction), CHECK_PRIME)};
}

static _Noreturn void be_peer(const struct peer *peer, struct problem *problem)
{
    setrlimit(RLIMIT_DATA, &(struct rlimit){PEER_MEMORY, PEER_MEMORY});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    alarm(PATIENCE);
    if (peer->in_flint) {
        struct timing timing = time_here(peer->in_flint, problem);
        printf("%.9f %" PRIu64 " %" PRIu64 "\n", timing.seconds, timing.num, timing.den);
        exit(EXIT_SUCCESS);
    }
    char call[200];
    snprintf(call, sizeof call, "measure(%s, %" PRIu64 ", %" PRIu64 ", %" PRIu64 ", %" PRIu64 ")\n",
             peer->in_pari, problem->modulus ? problem->modulus : problem->n, problem->k,
             problem->w, CHECK_PRIME);
    int input[2];
    require(pipe(input) == 0 && write(input[1], call, strlen(call)) > 0, "a pipe");
    dup2(input[0], STDIN_FILENO);
    close(input[1]);
    execlp("gp", "gp", "-q", "-f", "-s", "7G", path_from("PEER_GP"), (char *)NULL);
    exit(127);
}

static struct timing time_peer(const struct peer *peer, struct problem *problem)
{
    int output[2];
    require(pipe(output) == 0, "a pipe");
    pid_t child = fork();
    if (child == 0) {
        dup2(output[1], STDOUT_FILENO);
        dup2(output[1], STDERR_FILENO);
        be_peer(peer, problem);
    }
    close(output[1]);
    char said[2000] = "";
    FILE *stream = fdopen(output[0], "r");
    said[fread(said, 1, sizeof said - 1, stream)] = '\0';
    fclose(stream);
    int status;
    waitpid(child, &status, 0);
    if (WIFSIGNALED(status) || strstr(said, "alarm interrupt") || strstr(said, "stack overflows") ||
        strstr(said, "not enough memory"))
        return (struct timing){INFINITY, 0, 0};

    char *rest;
    struct timing timing = {.seconds = strtod(said, &rest)};
    require(timing.seconds > 0, said[0] ? said : "gp, from the package pari-gp");
    timing.num = strtoull(rest, &rest, 10);
    timing.den = strtoull(rest, &rest, 10);
    return timing;
}

static size_t keep_answer(void *context, const struct result *result)
{
    struct problem *problem = context;
    problem->residue = result->residue;
    if (!problem->modulus) {
        mpq_set_num(problem->fraction, result->num);
        mpq_set_den(problem->fraction, result->den);
    }
    return 0;
}

static void solve_with(struct problem *problem, int threads)
{
    struct question question = {
        .quantity = problem->modulus ? MEETS : ENDS_AT_MOST,
        .die.plain = problem->w,
        .first.of = {[ARG_N] = problem->n, [ARG_K] = problem->k, [ARG_X] = problem->k},
        .rows = 1,
        .form = problem->modulus ? FORM_RESIDUE : FORM_FRACTION,
        .modulus = problem->modulus,
    };
    struct limits limits = USUAL_LIMITS;
    atomic_int spare = threads;
    struct work work = {.spare_threads = &spare};
    struct inquiry inquiry = {&question, &limits,     &(struct allowance){.price = PRICE_UNLIMITED},
                              &work,     keep_answer, .context = problem};
    require(solve(&inquiry), "solving");
}

static void solve_alone(void *problem)
{
    solve_with(problem, 0);
}

static void solve_with_threads(void *problem)
{
    static int threads = -1;
    threads = threads < 0 ? spare_threads() : threads;
    solve_with(problem, threads);
}

/* Prints a row, and returns the best peer's time over ours. `times` holds a lower bound on each
 * peer's time, and gets the time itself; a peer that cannot be the best is not run. */
static double compare(struct problem problem, const struct peer *peers, size_t count, double *times)
{
    mpq_init(problem.fraction);
    double alone = INFINITY;
    double ours = INFINITY;
    double best = PATIENCE;
    const char *winner = "every peer needs over 30 s or 8 GiB";
    /* The machine's speed drifts, so all take turns. */
    for (int turn = 0; turn < TURNS && (turn == 0 || best < 10); turn++) {
        alone = fmin(alone, time_here(solve_alone, &problem).seconds);
        struct timing answer = time_here(solve_with_threads, &problem);
        ours = fmin(ours, answer.seconds);
        for (size_t i = 0; i < count; i++) {
            if (times[i] >= (turn ? 1.5 * best : best))
                continue;
            struct timing timing = time_peer(&peers[i], &problem);
            times[i] = turn ? fmin(times[i], timing.seconds) : timing.seconds;
            require(isinf(timing.seconds) || (timing.num == answer.num && timing.den == answer.den),
                    peers[i].name);
            winner = timing.seconds < best ? peers[i].name : winner;
            best = fmin(best, timing.seconds);
        }
    }
    printf("%7.2g %6" PRIu64 " %10.3g %10.3g %s%9.2f %14.2f  %s\n", (double)problem.k, problem.w,
           1e3 * ours, 1e3 * best, best == PATIENCE ? ">" : " ", best / ours, best / alone, winner);
    mpq_clear(problem.fraction);
    return best / ours;
}

static const char HEADING[] =
    "      k      w    ours ms    peer ms  peer/ours  on one thread  best peer";

void bench_peers(void)
{
    static const struct peer peers[] = {
        {"FLINT, powering", flint_powering, NULL, 50}, {"PARI/GP, powering", NULL, "powering", 50},
        {"PARI/GP, Mod()^n", NULL, "library", 50},     {"FLINT, window", flint_window, NULL, 3000},
        {"PARI/GP, window", NULL, "window", 1000},
    };
    double times[GRID_KS][GRID_WS][COUNT_OF(peers)] = {0};
    double least[3] = {INFINITY, INFINITY, INFINITY};
    puts(HEADING);
    for (size_t i = 0; i < GRID_KS; i++) {
        for (size_t j = 0; j < GRID_WS; j++) {
            uint64_t k = grid_k[i];
            uint64_t w = grid_w[j];
            for (size_t p = 0; p < COUNT_OF(peers); p++)
                times[i][j][p] = fmax(j ? times[i][j - 1][p] / 2 : 0,
                                      i ? times[i - 1][j][p] * peers[p].growth : 0);
            double ratio = compare((struct problem){.n = k + (w - 1) / 2, .k = k, .w = w}, peers,
                                   COUNT_OF(peers), times[i][j]);
            size_t band = w >= 50 ? 2 : w >= 6;
            least[band] = fmin(least[band], ratio);
        }
    }
    at_least("the best peer over ours at w = 2", least[0], 1);
    at_least("from w = 6", least[1], 1.5);
    at_least("from w = 50", least[2], 10);
}

void bench_residues(void)
{
    static const struct peer peers[] = {
        {"FLINT, squaring and window", flint_residue_by_window, NULL, 0},
        {"FLINT, powmod", flint_residue_by_library, NULL, 0},
        {"PARI/GP, Mod()^n", NULL, "residue", 0},
    };
    static const uint64_t moduli[] = {998244353, 1000000007};
    for (size_t i = 0; i < COUNT_OF(moduli); i++) {
        double least = INFINITY;
        printf("HIT 1e18 w mod=%" PRIu64 "\n%s\n", moduli[i], HEADING);
        for (uint64_t w = 100; w <= 10000; w *= 100) {
            double times[COUNT_OF(peers)] = {0};
            struct problem problem = {.k = MAX_TOTAL, .w = w, .modulus = moduli[i]};
            least = fmin(least, compare(problem, peers, COUNT_OF(peers), times));
        }
        if (i == 0)
            at_least("the best peer over ours", least, 1.5);
    }
}
