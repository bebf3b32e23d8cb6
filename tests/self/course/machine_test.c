/* The machine's fault is never the student's. */
#include "classes.h"

TestSuite(machine, .timeout = 300);

#define CANVAS "Student,ID,Section,Lab 01 solve\n"

/* The task waits at its start, and the launcher then stops the job for longer than the limit. */
Test(machine, a_suspension_is_not_the_tasks_time) {
    hand_in("a/solve.c", formatted("#include <sys/stat.h>\n#include <unistd.h>\n"
                                   "__attribute__((constructor)) static void stay(void) {\n"
                                   "    mkdir(\"%1$s/started\", 0700);\n"
                                   "    while (access(\"%1$s/resumed\", F_OK)) usleep(50000);\n"
                                   "}\n%2$s",
                                   scratch(), right_answer()));
    char *launcher = unconfining_launcher(
        formatted("[ $4 = a ] || exec \"$@\"\n\"$@\" &\ncd %s\n"
                  "for try in $(seq 600); do [ -e started ] || sleep 0.1; done\n"
                  "kill -STOP $!; sleep 16; kill -CONT $!; touch resumed; wait\n",
                  scratch()));
    grade("in", formatted("TASK_SECONDS=15 LAUNCHER='sh %s'", launcher));
    in_scratch("test -e started");
    EXPECT_OUTPUT("grades.csv", "student,status,score,solve\na,graded,50,50\n");
}

/* Grades a, then grades its changed file through a launcher that first does the harm. */
static Outcome expect_retry_after(const char *harm) {
    hand_in("a_101_9001_solve.c", "broken");
    grade("in", "");
    EXPECT_OUTPUT("canvas.csv", CANVAS "a,101,,0\n");
    /* Supplied by the instructor, which is no score of theirs. */
    scratch_file("out/files/a_101/" LAB01 "/solve.c", right_answer());
    char *launcher = scratch_file("launcher", formatted("state=${3%%/*}; %s; exec \"$@\"", harm));
    Outcome failed = grade("in", formatted("LAUNCHER='sh %s'", launcher));
    EXPECT_FAILURE(failed);
    EXPECT_OUTPUT("grades.csv", "student,status,score,solve\na_101,error corrected,,\n");
    EXPECT_OUTPUT("canvas.csv", CANVAS);
    in_scratch("find out/.state/results -type l -delete");
    EXPECT_SAYS(grade("in", ""), "1 to grade");
    EXPECT_OUTPUT("canvas.csv", CANVAS "a,101,,50\n");
    return failed;
}

Test(machine, a_broken_tool_sends_no_grade_and_is_tried_again) {
    Outcome failed = expect_retry_after("echo PATH=/nonexistent >$state/kit/environment");
    EXPECT_SAYS(failed, "a_101: not graded; the next run tries again: error: cannot run sh");
}

Test(machine, a_full_disk_sends_no_grade_and_is_tried_again) {
    Outcome failed = expect_retry_after("ln -s /dev/full $state/results/.a_101.json.new");
    EXPECT_SAYS(failed, "No space left on device");
}
