/* A task's grader: one Criterion test for each pass. With --alone, one case in this process. */
#include "cases/trial.h"

#include "backend.h"

#include <criterion/criterion.h>
#include <criterion/options.h>
#include <criterion/parameterized.h>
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

/* --alone PASS CASE SEED_FILE PTX_FILE */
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
    if (trial.pass != PASS_UNOPTIMISED && trial.pass != PASS_MEANS)
        trial.pass = TASK.cases[index].flags & AWKWARD ? PASS_AWKWARD : PASS_PLAIN;
    prepare_process();
    try_case(index);
    if (!progress.case_failed && progress.finding_count == 0)
        printf("%s gives the right result.\n", progress.call);
    return progress.case_failed || progress.finding_count > 0;
}

int main(int argc, char **argv) {
    if (argc == 6 && strcmp(argv[1], "--alone") == 0)
        return run_alone(argv + 2);
    /* Criterion starts its workers through this function too, and takes them over here. */
    struct criterion_test_set *tests = criterion_initialize();
    if (fread(&trial.orders, sizeof trial.orders, 1, stdin) != 1) {
        fputs("This grader is run by `make check`.\n", stderr);
        return EXIT_FAILURE;
    }
    criterion_options.jobs = 1; /* a later pass is skipped when an earlier one is hopeless */
    bool passed = criterion_run_all_tests(tests);
    criterion_finalize(tests);
    return !passed;
}
