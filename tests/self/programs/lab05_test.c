#include "programs.h"

#include <math.h>
#include <stdlib.h>

static void expect_sum(Outcome outcome, double sum) {
    const char *const names[] = {"dot_atomic", "dot_atomic_float", "dot_mutex", "dot_generated"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const char *label = formatted("%s: result ", names[i]);
        const char *found = strstr(outcome.output, label);
        cr_assert(found, "no %s in:\n%s", names[i], outcome.output);
        double result = strtod(found + strlen(label), NULL);
        cr_expect(fabs(result - sum) <= 1e-12 * sum, "%s%.17g, not %g", label, result, sum);
    }
}

Test(lab05, every_finish_gives_the_theory) {
    expect_sum(run_lab_well(5, ""), 499500);
}

Test(lab05, takes_any_grid_and_no_terms) {
    expect_sum(run_lab_well(5, "100 3 37"), 4950);
    expect_sum(run_lab_well(5, "5 1 1"), 10);
    expect_sum(run_lab_well(5, "0"), 0);
}

Test(lab05, the_sweep_counts_one_atomic_for_each_block) {
    Outcome outcome = squeezed(run_lab_well(5, "1 4 32"));
    EXPECT_SAYS(outcome, "\n dot_atomic 1 0 1 0\n dot_atomic 4 0 4 0\n dot_atomic 16 0 16 0\n");
    EXPECT_SAYS(outcome, "\n dot_mutex 64 0 ");
}

Test(lab05, refuses_bad_arguments) {
    expect_lab_refuses(5, "ten", "N must be a whole number");
    expect_lab_refuses(5, "10 0", "BLOCKS must be a whole number from 1 to 65536");
    expect_lab_refuses(5, "10 4 1025", "THREADS must be a whole number from 1 to 1024");
    expect_lab_refuses(5, "10 4096", "BLOCKS is 4096, past the simulator's limit");
    expect_lab_refuses(5, "1e7", "a GPU can run it");
}
