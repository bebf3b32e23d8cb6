/* Each guard, against this test's own files, listener and processes. The grader confines a task
 * too, which would leave these guards untried, so most tests lift that. */
#include "classes.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <unistd.h>

TestSuite(sandbox, .timeout = 400);

static void require_bubblewrap(void) {
    Outcome tried = shell("\"%s\" --unshare-pid --unshare-net "
                          "--ro-bind / / --proc /proc --dev /dev --size 4096 --tmpfs /dev/shm true",
                          toolchain_setting("BWRAP"));
    if (tried.status == 0 && geteuid() == 0)
        tried = shell("setpriv --reuid 60600 --regid 60600 --clear-groups true");
    if (tried.status != 0)
        cr_skip_test("bubblewrap cannot start here: %s", tried.output);
}

static Outcome grade_unconfined(const char *more) {
    return grade("in", formatted("LAUNCHER='sh %s' %s", unconfining_launcher("exec \"$@\""), more));
}

static const char *marker(void) {
    return formatted("%s-marker", strrchr(scratch(), '/') + 1);
}

/* Hands in a task that tries the guards as it runs, and one that tries them as it is compiled.
 * Returns the listener that the first one calls. */
static int hand_in_probes(void) {
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    cr_assert(bind(listener, (struct sockaddr *)&address, size) == 0 && listen(listener, 8) == 0 &&
              getsockname(listener, (struct sockaddr *)&address, &size) == 0);
    hand_in("runs/solve.c",
            formatted("#define SCRATCH \"%s\"\n#define WORKBOOK \"%s\"\n#define PORT %d\n"
                      "#define SEED_PATTERN \"7654321[0]\"\n#define MARKER \"%s\"\n%s",
                      scratch(), getcwd((char[4096]){0}, 4096), ntohs(address.sin_port), marker(),
                      shell("cat tests/self/course/fixtures/reach.c").output));
    hand_in("other/solve.c", right_answer());
    hand_in("compiles/solve.c", formatted("#include \"%s/in/other/solve.c\"\n", scratch()));
    setenv("COURSE_TEST_SECRET", "1", 1);
    return listener;
}

/* How many of its files in /tmp and /dev/shm the probe left on this machine. */
static int clear_markers(void) {
    return (unlink(formatted("/tmp/%s", marker())) == 0) +
           (unlink(formatted("/dev/shm/%s", marker())) == 0);
}

Test(sandbox, keeps_code_from_all_that_is_not_its_own) {
    require_bubblewrap();
    int listener = hand_in_probes();
    Outcome graded = grade_unconfined("SANDBOX=bubblewrap SEED=76543210");
    EXPECT_STATUS(graded, 0);
    EXPECT_SAYS(output("feedback/runs.txt"), "solution=no classmate=no gradebook=no sibling=no "
                                             "grader=no secret=no seed=no tmp=yes shm=yes");
    cr_expect_eq(clear_markers(), 0);
    cr_expect_lt(accept(listener, NULL, NULL), 0, "the listener was reached");
    EXPECT_SAYS(output("feedback/compiles.txt"), "No such file");
    EXPECT_SAYS(output("grades.csv"), "other,graded,50,50\nruns,review,0,0\n");
    EXPECT_SAYS(graded, "runs: solve.c: it calls open, socket, system, which no task needs");
    cr_expect_str_eq(in_scratch("grep -rl 76543210 out").output, "out/.state/settings\n");
}

/* Or the test above would prove nothing. */
Test(sandbox, the_probes_get_through_when_it_is_off) {
    int listener = hand_in_probes();
    Outcome graded = grade_unconfined("SEED=76543210");
    EXPECT_SAYS(graded, "NO SANDBOX");
    EXPECT_SAYS(
        output("feedback/runs.txt"),
        "solution=yes classmate=yes gradebook=yes sibling=yes grader=yes secret=no seed=yes");
    cr_expect_eq(clear_markers(), 2);
    cr_expect_geq(accept(listener, NULL, NULL), 0);
    EXPECT_SAYS(output("grades.csv"), "compiles,graded,50,50");
}

Test(sandbox, a_separate_user_cannot_touch_roots_results) {
    if (geteuid() != 0 || shell("setpriv --reuid 60600 --regid 60600 --clear-groups "
                                "test -x \"$(realpath -qe .deps || echo /)\"")
                                  .status != 0)
        cr_skip_test("it needs root, and tools that another user can reach");
    hand_in_probes();
    Outcome graded = grade_unconfined("SANDBOX=user SEED=76543210");
    clear_markers();
    EXPECT_SAYS(output("feedback/runs.txt"),
                "classmate=no gradebook=no sibling=no grader=no secret=no seed=no");
    EXPECT_SAYS(graded, "[3/3]");
    EXPECT_SAYS(output("grades.csv"), "compiles,graded,0,0\nother,graded,50,50\n");
}

Test(sandbox, works_with_ccache_standing_in_for_the_compilers) {
    require_bubblewrap();
    if (access("/usr/lib/ccache/gcc", X_OK) != 0)
        cr_skip_test("ccache is not installed");
    hand_in("a/solve.c", right_answer());
    /* With another nvcc, the objects that all tests share would be built anew. */
    Outcome nvcc = shell("set -- %s; printf %%s \"$1\"", toolchain_setting("NVCC_COMMAND"));
    Outcome graded = make("grade LAB=01 TASK=solve FROM=%1$s/in TO=%1$s/out "
                          "PATH=\"/usr/lib/ccache:$PATH\" CCACHE_DIR=%1$s/cache NVCC=\"%2$s\"",
                          scratch(), nvcc.output);
    EXPECT_STATUS(graded, 0);
    EXPECT_SAYS(output("grades.csv"), "a,graded,50,50");
}

static void hand_in_excess(const char *excess) {
    hand_in(formatted("%s/solve.c", excess),
            formatted("#define EXCESS \"%s\"\n%s", excess,
                      shell("cat tests/self/course/fixtures/excess.c").output));
}

Test(sandbox, an_excess_costs_only_its_own_row) {
    require_bubblewrap();
    static const char *const EXCESSES[] = {"processes", "memory", "time", "disk", "output"};
    for (size_t i = 0; i < sizeof EXCESSES / sizeof *EXCESSES; i++)
        hand_in_excess(EXCESSES[i]);
    hand_in("right/solve.c", right_answer());
    Outcome graded =
        grade_unconfined("JOBS=2 SANDBOX=bubblewrap TASK_SECONDS=15 TASK_MEMORY_MB=240");
    EXPECT_STATUS(graded, 0);
    EXPECT_SAYS(graded, "memory: solve.c: it used more than 240 MB");
    EXPECT_SAYS(graded, "time: solve.c: it ran out of time");
    EXPECT_SAYS(graded, "processes: solve.c: it started more than 64 processes");
    EXPECT_SAYS(output("feedback/disk.txt"), "the disk is full");
    EXPECT_SAYS(output("feedback/output.txt"), "prints without end");
    cr_expect_lt(strlen(output("feedback/output.txt").output), 10000);
    EXPECT_SAYS(output("grades.csv"), "right,graded,50,50");
}

Test(sandbox, nothing_is_left_running_even_without_it) {
    hand_in("a/solve.c",
            formatted("#include <stdio.h>\n#include <unistd.h>\n"
                      "__attribute__((constructor)) static void stay(void) {\n"
                      "    pid_t child = fork();\n"
                      "    if (child == 0) { setsid(); closefrom(0); _exit(sleep(30)); }\n"
                      "    FILE *list = fopen(\"%s/children\", \"a\");\n"
                      "    fprintf(list, \"%%d\\n\", child); fclose(list);\n}\n%s",
                      scratch(), right_answer()));
    grade_unconfined("");
    in_scratch("test -s children; while read -r id; do test ! -e /proc/$id; done <children");
}

/* The task marks its process by a name, and sleeps. The launcher kills the job once it sees that.
 */
Test(sandbox, ends_with_a_job_that_is_killed) {
    require_bubblewrap();
    const char *name = strrchr(scratch(), '-');
    hand_in("a/solve.c", formatted("#include <sys/prctl.h>\n#include <unistd.h>\n"
                                   "__attribute__((constructor)) static void stay(void) {\n"
                                   "    prctl(PR_SET_NAME, \"stay%s\"); sleep(30);\n}\n%s",
                                   name, right_answer()));
    const char *is_running = formatted("grep -qs '(stay%s) [^Z]' /proc/[0-9]*/stat", name);
    char *launcher = unconfining_launcher(
        formatted("[ $4 = a ] || exec \"$@\"\n"
                  "TMPDIR=%1$s \"$@\" &\nfor try in $(seq 300); do if %2$s; then touch "
                  "%1$s/seen; break; fi; sleep 0.3; done\n"
                  "kill -9 $!\n",
                  scratch(), is_running));
    grade("in", formatted("SANDBOX=bubblewrap LAUNCHER='sh %s'", launcher));
    in_scratch("test -e seen; for try in $(seq 20); do %s || exit 0; sleep 0.3; done; false",
               is_running);
    hand_in("a/solve.c", "broken");
    in_scratch("ls -d course-*");
    grade("in", formatted("SANDBOX=bubblewrap LAUNCHER='env TMPDIR=%s'", scratch()));
    in_scratch("! ls -d course-*");
}

Test(sandbox, grading_is_refused_where_it_cannot_start) {
    hand_in("a/solve.c", right_answer());
    scratch_file("bin/bwrap",
                 "#!/bin/sh\n[ $1 != --version ] || exit 0\n"
                 "echo 'bwrap: No permissions to create a new namespace' >&2; exit 1\n");
    in_scratch("chmod +x bin/bwrap");
    /* The launcher puts it in the place of the one that was found. */
    char *launcher = scratch_file(
        "launcher", formatted("printf %s/bin/bwrap >%s/out/.state/kit/bwrap; exec \"$@\"",
                              scratch(), scratch()));
    Outcome refused = grade("in", formatted("SANDBOX=bubblewrap LAUNCHER='sh %s'", launcher));
    EXPECT_FAILURE(refused);
    EXPECT_SAYS(refused, "the sandbox cannot start, so nothing was graded: bwrap: No permissions");
    EXPECT_SAYS(refused, "SANDBOX=off");
    in_scratch("test ! -e out/grades.csv");
}
