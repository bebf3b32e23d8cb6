/* A task's grader: one Criterion test for each pass. With --alone, one case in this process. */
#include "cases/trial.h"

#include "backend.h"

#include <criterion/criterion.h>
#include <criterion/parameterized.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

Trial trial;

/* Flat, since Criterion copies parameters to another process byte for byte. */
typedef struct {
    Orders orders;
    Pass pass;
} Assignment;

ParameterizedTestParameters(task, pass) {
    static Assignment assignments[PASS_COUNT];
    if (fread(&trial.orders, sizeof trial.orders, 1, stdin) != 1) {
        fputs("This grader is run by `make check`.\n", stderr);
        exit(EXIT_FAILURE);
    }
    size_t count = backend_is_simulator() ? PASS_COUNT : PASS_AWKWARD + 1;
    for (size_t pass = 0; pass < count; pass++)
        assignments[pass] = (Assignment){trial.orders, (Pass)pass};
    return cr_make_param_array(Assignment, assignments, count);
}

ParameterizedTest(const Assignment *assignment, task, pass) {
    trial.orders = assignment->orders;
    trial.pass = assignment->pass;
    cr_assert_eq(run_pass(), 0, "the records say what went wrong");
}

/* --alone PASS CASE SEED_FILE PTX_FILE FAILING_CALL */
static int run_alone(char **arguments) {
    static Progress progress;
    trial.is_alone = true;
    trial.progress = &progress;
    trial.pass = (Pass)strtoul(arguments[0], NULL, 10);
    char *seed = read_text(arguments[2], 32);
    trial.orders.seed = strtoull(seed, NULL, 10);
    free(seed);
    snprintf(trial.orders.unoptimised_ptx, sizeof trial.orders.unoptimised_ptx, "%s", arguments[3]);
    size_t index = strtoul(arguments[1], NULL, 10);
    if (index >= TASK.case_count || trial.pass >= PASS_COUNT)
        return EXIT_FAILURE;
    trial.failing_call = (unsigned)strtoul(arguments[4], NULL, 10);
    if (trial.pass <= PASS_AWKWARD)
        trial.pass = TASK.cases[index].flags & AWKWARD ? PASS_AWKWARD : PASS_PLAIN;
    prepare_process();
    try_case(index);
    if (!progress.case_failed && progress.finding_count == 0)
        printf("%s gives the right result.\n", progress.call);
    return progress.case_failed || progress.finding_count > 0;
}

int main(int argc, char **argv) {
    if (argc == 7 && strcmp(argv[1], "--alone") == 0)
        return run_alone(argv + 2);
    setenv("CRITERION_JOBS", "1", 1); /* a later pass is skipped when an earlier one is hopeless */
    /* Ubuntu's Criterion takes over a worker only in its own main, so that one must run. */
    int (*criterion_main)(int, char **) = (int (*)(int, char **))dlsym(RTLD_NEXT, "main");
    return criterion_main(argc, argv);
}
