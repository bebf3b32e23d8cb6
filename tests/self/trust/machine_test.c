/* A right answer on a machine that is in trouble: it gets its points, or an error and no grade. */
#include "workbook.h"

#include <unistd.h>

#define SCALE "lab04-vector-calculator/scale.cu"
#define SOLVE "lab01-cholesky-inverse/solve.c"

static void expect_no_grade(Outcome outcome, const char *reason) {
    EXPECT_FAILURE(outcome);
    EXPECT_SAYS(outcome, reason);
    EXPECT_SILENT_ON(outcome, "Score:");
    EXPECT_SILENT_ON(outcome, "does not compile");
}

/* A host compiler that runs `trouble` while the file `broken` is there. */
static char *troubled_compiler(const char *trouble) {
    char *path = scratch_file(
        "bin/g++",
        formatted("#!/bin/sh\nif [ -e %s/broken ]; then case \"$*\" in *scale*) %s ;; esac; fi\n"
                  "exec g++ \"$@\"\n",
                  scratch(), trouble));
    shell("chmod +x %s; touch %s/broken", path, scratch());
    return formatted("lab04 TASK=scale SRC=solutions NVCCFLAGS='-ccbin %s'", path);
}

static void expect_retry(const char *trouble) {
    require_program("g++");
    const char *command = troubled_compiler(trouble);
    expect_no_grade(make("%s", command), "the next run tries again");
    unlink(formatted("%s/broken", scratch()));
    EXPECT_SAYS(make("%s", command), "Score: 50 / 50");
}

Test(machine, a_killed_compiler_is_tried_again) {
    expect_retry("kill -9 $$");
}

Test(machine, a_killed_nvcc_is_tried_again) {
    expect_retry("parent=$PPID; while [ $(cat /proc/$parent/comm) != nvcc ]; do "
                 "parent=$(cut -d ' ' -f 4 /proc/$parent/stat); done; kill -TERM $parent; exit 1");
}

Test(machine, a_compiler_that_cannot_write_is_tried_again) {
    expect_retry("exec g++ -x c++ -E /dev/null -o /dev/full");
}

Test(machine, a_full_disk_gives_no_grade) {
    if (shell("unshare --user --map-root-user --mount mount -t tmpfs none %s", scratch()).status !=
        0)
        cr_skip_test("a small file system cannot be mounted here");
    make("help");
    const char *script = scratch_file(
        "full.sh",
        formatted("mkdir -p %1$s/build/staged && mount -t tmpfs -o size=$1 none %1$s/build/staged\n"
                  "run() { make BUILD_DIR=%1$s/build BACKEND=sim WERROR=\"$TEST_WERROR\" lab01 "
                  "TASK=solve SRC=solutions; }\n"
                  "run; echo then; mount -o remount,size=100m %1$s/build/staged; run\n",
                  scratch()));
    static const char *const SIZES[] = {"16k", "64k", "500k"};
    for (size_t i = 0; i < sizeof SIZES / sizeof *SIZES; i++) {
        Outcome both = shell("unshare --user --map-root-user --mount sh %s %s", script, SIZES[i]);
        char *second = strstr(both.output, "then\n");
        cr_assert(second, "%s", both.output);
        cr_expect(strstr(second, "Score: 50 / 50"), "%s", both.output);
        *second = '\0';
        EXPECT_SILENT_ON(both, "Score:");
    }
}

/* Grades a right answer that naps in its first call, and meanwhile runs `commands`, in which $task
 * is its process, and $all that and the graders above it. */
static Outcome grade_with_interruption(const char *commands) {
    const char *work = edited_solution(
        SOLVE, "s/^int spd_inverse_solve.*/&\\n    static int calls;\\n"
               "    if (n == 33 \\&\\& !calls++) { unsigned sleep(unsigned); sleep(2); }/");
    const char *script = scratch_file(
        "interrupt.sh",
        formatted("for try in $(seq 300); do\n"
                  "    task=$(find /proc/[0-9]*/exe -lname '%s/build/*.task' 2>/dev/null | cut -d "
                  "/ -f 3)\n"
                  "    sleep 0.3; [ -z \"$task\" ] || [ ! -e /proc/$task ] || break\n"
                  "done\n"
                  "all=$task parent=$task\n"
                  "for level in 1 2 3; do parent=$(cut -d ' ' -f 4 /proc/$parent/stat) all=\"$all "
                  "$parent\"; done\n"
                  "%s && echo interrupted\n",
                  scratch(), commands));
    Outcome graded = make("lab01 TASK=solve SRC=%s & sh %s; wait $!", work, script);
    EXPECT_SAYS(graded, "interrupted\n");
    return graded;
}

Test(machine, a_suspension_costs_nothing) {
    EXPECT_SAYS(grade_with_interruption("kill -STOP $all && sleep 35 && kill -CONT $all"),
                "Score: 50 / 50");
}

Test(machine, a_task_or_a_grader_that_is_killed_is_tried_again) {
    expect_no_grade(grade_with_interruption("kill -KILL $task"), "ended from outside");
    expect_no_grade(grade_with_interruption("set -- $all; kill -KILL $2"),
                    "the next run tries again");
    EXPECT_SAYS(make("lab01 TASK=solve SRC=%s/work", scratch()), "Score: 50 / 50");
}

Test(machine, commands_given_at_once_take_turns) {
    make("help");
    Outcome all =
        shell("for seed in 1 2 3 4; do make BUILD_DIR=%s/build BACKEND=sim WERROR=\"$TEST_WERROR\" "
              "check LAB=01 SRC=solutions SEED=$seed >%s/log$seed 2>&1 & done; wait; "
              "cat %s/log? | grep 'Seed:\\|Score:' | tr -d '\\n'",
              scratch(), scratch(), scratch());
    for (int seed = 1; seed <= 4; seed++)
        EXPECT_SAYS(all, formatted("Seed: %d.Score: 100 / 100", seed));
}
