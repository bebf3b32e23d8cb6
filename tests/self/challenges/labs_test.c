/* Each lab's challenges, as handed out and as solved, under `make check` and `make bench`. */
#include "workbook.h"

#include <stdlib.h>

static void expect_skeleton(const char *lab, const char *file) {
    Outcome copies = shell("cmp labs/%s/%s tests/%s/skeleton/%s", lab, file, lab, file);
    EXPECT_STATUS(copies, 0);
    Outcome graded = make("check LAB=%s TASK=%s", lab, file);
    EXPECT_FAILURE(graded);
    EXPECT_SAYS(graded, "not started");
    EXPECT_SILENT_ON(graded, "warning");
}

static void expect_solution(const char *lab, const char *file) {
    Outcome graded = make("check SRC=solutions LAB=%s TASK=%s", lab, file);
    EXPECT_STATUS(graded, 0);
    EXPECT_SAYS(graded, "passed");
    EXPECT_SILENT_ON(graded, "warning");
    if (shell("grep -q '^speed %s ' labs/%s/tasks.txt", file, lab).status != 0)
        return;
    const char *speed = strstr(graded.output, "% of the solution's speed");
    cr_assert(speed, "%s", graded.output);
    while (speed[-1] != ' ')
        speed--;
    cr_expect_float_eq(strtod(speed, NULL), 100, 5,
                       "the solution's time in labs/%s/tasks.txt is stale: run make retime", lab);
}

/* Every function in the task list, other than a device function, must have a row that is right,
 * and an estimate. */
static void expect_benchmark(const char *lab) {
    Outcome table = make("bench SRC=solutions LAB=%s ARGS=--quick", lab);
    EXPECT_STATUS(table, 0);
    EXPECT_SAYS(table, "No GPU is in use");
    EXPECT_SAYS(table, "  recorded\n");
    EXPECT_SILENT_ON(table, "no time is recorded");
    Outcome estimated = shell("grep ,estimated, %s/build/report/bench/bench.csv", scratch());
    Outcome right = shell("grep ,right, %s/build/report/bench/bench.csv", scratch());
    char *functions = shell(". common/make/files.sh && listed %s make | "
                            "grep -v cuh/ | sed -n 's,^function:.*/,,p'",
                            lab)
                          .output;
    cr_assert_str_not_empty(functions);
    for (char *name = NULL; (name = strtok_r(functions, "\n", &functions));) {
        EXPECT_SAYS(right, formatted("\"%s\"", name));
        EXPECT_SAYS(estimated, formatted("\"%s\"", name));
    }
}

enum { ONE_IN = 3 };

Test(labs, have_challenges_that_start_empty_and_pass_when_solved) {
    char *rest = shell(". common/make/files.sh && for lab in $(ls labs); do "
                       "listed $lab challenge | sed \"s/ .*//; s/^/$lab /\"; done")
                     .output;
    size_t count = 0;
    for (char *lab = NULL; (lab = strtok_r(rest, " ", &rest));) {
        const char *file = strtok_r(rest, "\n", &rest);
        if (is_tried(lab) && is_drawn(count++, ONE_IN)) {
            expect_skeleton(lab, file);
            expect_solution(lab, file);
        }
    }
    cr_expect_geq(count, ONE_IN);
}

Test(labs, have_benchmarks_of_every_function) {
    char *rest = shell("cd labs && ls -d lab0[1-5]-*").output;
    size_t count = 0;
    for (char *lab = NULL; (lab = strtok_r(rest, "\n", &rest));)
        if (is_drawn(count++, ONE_IN))
            expect_benchmark(lab);
    cr_expect_geq(count, ONE_IN);
}
