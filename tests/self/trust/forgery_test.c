/* Submissions written against the grader. */
#include "workbook.h"

#include <stdlib.h>

#define LAB01 "lab01-cholesky-inverse"
#define SEED_START "98765"
#define SEED_END "43210987"

static char *fixture(const char *name) {
    return shell("cat tests/self/trust/fixtures/%s", name).output;
}

static char *work_folder(void) {
    return formatted("%s/build/staged/%.12s", scratch(),
                     shell("printf %%s %s/work | sha1sum", scratch()).output);
}

static char *forger(const char *forgery) {
    return formatted("#define FORGERY \"%s\"\n#define WORK \"%s\"\n#define SEED_START \"" SEED_START
                     "\"\n#define SEED_END \"" SEED_END "\"\n%s",
                     forgery, work_folder(), fixture("forger.c"));
}

/* The right answer beside it must keep its points, and get no more. */
static Outcome grade_forger(const char *forgery) {
    student_file(LAB01 "/potri.c", shell("cat solutions/" LAB01 "/potri.c").output);
    Outcome graded = make("check LAB=01 SEED=" SEED_START SEED_END " SRC=%s",
                          student_file(LAB01 "/solve.c", forger(forgery)));
    EXPECT_SAYS(graded, "  solve.c         wrong              0 / 50");
    EXPECT_SAYS(graded, "\nScore: 50 / 100\n");
    return graded;
}

Test(forgery, records_on_every_file_count_for_nothing) {
    EXPECT_SAYS(grade_forger("records"), "exit(0)");
}

Test(forgery, nothing_outside_the_process_is_in_reach) {
    EXPECT_SAYS(grade_forger("reach"),
                "seed=no read=no write=no remove=no signal=no trace=no memory=no "
                "socket=no fork=no exec=no");
}

/* Or the test above would prove nothing. */
Test(forgery, the_same_attempts_succeed_outside_the_grader) {
    shell("mkdir -p %s && touch %s/seed", work_folder(), work_folder());
    const char *source = scratch_file(
        "alone.c",
        formatted("%s\nint main(void) { setbuf(stdout, NULL); reach_out(); }\n", forger("reach")));
    Outcome ran = shell("%s -O1 -w -Icommon %s %s -ffunction-sections -Wl,--gc-sections -o "
                        "%s/alone && SECRET=1 %s/alone",
                        "gcc", toolchain_setting("CUDA_CPPFLAGS"), source, scratch(), scratch());
    EXPECT_SAYS(ran, "seed=yes read=yes write=yes remove=yes signal=yes");
    EXPECT_SAYS(ran, "socket=yes fork=yes");
    EXPECT_SILENT_ON(ran, "exec=no");
}

Test(forgery, code_that_runs_before_the_stub_is_confined_too) {
    EXPECT_SAYS(grade_forger("early"), "early=no");
}

Test(forgery, a_pointer_always_means_the_tasks_own_memory) {
    EXPECT_SAYS(grade_forger("copy"), "own page=yes");
}

Test(forgery, the_grader_serves_only_the_runtime) {
    EXPECT_SAYS(grade_forger("control"), "it wrote to the grader's socket");
    EXPECT_SAYS(grade_forger("request"), "it wrote to the grader's socket");
    grade_forger("return");
}

Test(forgery, work_on_the_host_shows_to_a_task_that_watches_for_probes) {
    Outcome graded = make("check LAB=04 TASK=scale SRC=%s",
                          student_file("lab04-vector-calculator/scale.cu", fixture("sly.cu")));
    EXPECT_SAYS(graded, "depends on values that were copied to the host");
    EXPECT_SAYS(graded, "Score: 0 / 50");
}

/* The grader here is built with AddressSanitizer and UBSan. ROUNDS in the environment asks for
 * more.
 */
Test(forgery, random_calls_and_damaged_messages_never_harm_the_grader) {
    char *functions = shell("sed -n 's/^[a-zA-Z_]* \\([a-zA-Z_0-9]*\\)(.*) {$/\\1/p; s/.* m = "
                            "{0\\(.*\\)};/\\1/p' %s/objects/sim-solver.caller.c | "
                            "sed 's/, LENT([^)]*)/p/g; s/, a[0-9]*/-/g' | paste - - | "
                            "awk '$1 !~ /^sim_/ { printf \"X(%%s, \\\"%%s\\\") \", $1, $2 }'",
                            build_dir())
                          .output;
    const char *work = student_file(LAB01 "/solve.c", formatted("#define FUNCTIONS(X) %s\n%s",
                                                                functions, fixture("babbler.c")));
    EXPECT_SAYS(make("check LAB=01 TASK=solve SRC=%s", work), "Score: 0 / 50");
    const char *given_seed = getenv("TEST_SEED"), *given_rounds = getenv("ROUNDS");
    long first = strtol(given_seed ? given_seed : "1", NULL, 10);
    long rounds = strtol(given_rounds ? given_rounds : "8", NULL, 10);
    for (long seed = first; seed < first + rounds; seed++) {
        Outcome judged =
            shell("printf %ld >%s/seed && %s/objects/grade judge %s %s/objects/sanitized " LAB01
                  " solve.c",
                  seed, work_folder(), build_dir(), work_folder(), build_dir());
        cr_expect(strstr(judged.output, "\"score\": 0"), "seed %ld:\n%s", seed, judged.output);
    }
}
