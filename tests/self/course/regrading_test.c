/* Nothing is lost, and nothing is done twice. */
#include "classes.h"

TestSuite(regrading, .timeout = 300);

Test(regrading, does_only_what_changed) {
    hand_in("a/solve.c", right_answer());
    hand_in("b/solve.c", "broken");
    EXPECT_SAYS(grade("in", ""), "2 to grade, 0 unchanged");
    in_scratch("touch in/a/solve.c; cp in/a/solve.c in/b; touch -d 2001-01-01 in/b/solve.c");
    EXPECT_SAYS(grade("in", ""), "1 to grade, 1 unchanged");
    EXPECT_SAYS(output("grades.csv"), "b,graded,50,50");
    in_scratch("rm -r in/a");
    EXPECT_SAYS(grade("in", "SEED=2"), "1 to grade");
    EXPECT_SAYS(output("kept/1/grades.csv"), "a,graded,50,50");

    copy_workbook(LAB01);
    const char *again = "make grade LAB=01 TASK=solve SANDBOX=off FROM=../in TO=../out SEED=2";
    EXPECT_SAYS(in_workbook(again), "0 to grade");
    in_workbook("echo 'int changed;' >>tests/" LAB01 "/solve.c");
    EXPECT_SAYS(in_workbook(again), "1 to grade");
}

Test(regrading, keeps_the_instructors_corrections) {
    hand_in("007/solve.c", "broken");
    hand_in("b/solve.c", "broken");
    hand_in("c/inverse.c", right_answer());
    hand_in("d/solve.c", "");
    EXPECT_SAYS(grade("in", ""), "Scores that wait for you");
    /* As a spreadsheet may save it: sorted, with semicolons and decimal commas, and 7 for 007. */
    scratch_file("out/grades.csv", "student;status;score;solve\r\nd;graded;0;0\r\nc;review;0;\r\n"
                                   "7;graded;0;12,5\r\nb;graded;0;0\r\n");
    in_scratch(
        "cd out; printf 'b,total,33,\"Well argued, by mail\"\\nnobody,,1' >>corrections.csv; "
        "cp files/c/unplaced/inverse.c files/c/" LAB01 "/solve.c; echo Mine >>feedback/d.txt; "
        "echo Mine too >>feedback/b.txt");
    const char *expected = "student,status,score,solve\n007,graded corrected,12.5,12.5\n"
                           "b,graded corrected,33,0\nc,graded corrected,50,50\nd,graded,0,0\n";
    Outcome graded = grade("in", "");
    EXPECT_SAYS(graded, "there is no student 'nobody'");
    EXPECT_OUTPUT("grades.csv", expected);
    EXPECT_SAYS(output("feedback/b.txt"), "Well argued, by mail");
    EXPECT_SAYS(output("kept/1/feedback/b.txt"), "Mine too");
    grade("in", "");
    EXPECT_OUTPUT("grades.csv", expected);
    EXPECT_SAYS(output("feedback/d.txt"), "Mine");

    in_scratch("echo b,solve,ten >>out/corrections.csv");
    EXPECT_SAYS(grade("in", ""), "row 5: 'ten' is not a score");
    EXPECT_OUTPUT("grades.csv", expected);
}

/* The launcher fails one job, and kills the run as it comes to another. */
Test(regrading, resumes_after_a_failed_job_and_a_kill) {
    for (int name = 'a'; name <= 'd'; name++)
        hand_in(formatted("%c/solve.c", name), formatted("broken_%c", name));
    char *launcher = scratch_file(
        "launcher", "case $4 in b) exit 1 ;; \"$KILL_AT\") kill -9 $PPID; exit ;; esac\n"
                    "exec \"$@\"\n");
    Outcome killed = grade("in", formatted("JOBS=1 LAUNCHER='env KILL_AT=c sh %s'", launcher));
    EXPECT_FAILURE(killed);
    EXPECT_SAYS(killed, "[1/4] a ");
    EXPECT_SAYS(killed, " left\n");
    Outcome failed = grade("in", formatted("LAUNCHER='sh %s'", launcher));
    EXPECT_FAILURE(failed);
    EXPECT_SAYS(failed, "3 to grade, 1 unchanged");
    EXPECT_OUTPUT(
        "grades.csv",
        "student,status,score,solve\na,graded,0,0\nb,error,,\nc,graded,0,0\nd,graded,0,0\n");
    Outcome finished = grade("in", "");
    EXPECT_STATUS(finished, 0);
    EXPECT_SAYS(finished, "1 to grade, 3 unchanged");
    EXPECT_OUTPUT("corrections.csv", "student,task,score,comment\n");
}

Test(regrading, the_same_files_are_graded_once) {
    hand_in("a/solve.c", right_answer());
    hand_in("b/solve.c", "broken");
    hand_in("c/x/solve.c", right_answer());
    char *launcher = scratch_file("launcher", "echo $4 >>${0%/*}/jobs; exec \"$@\"");
    grade("in", formatted("JOBS=1 LAUNCHER='sh %s'", launcher));
    EXPECT_OUTPUT("grades.csv",
                  "student,status,score,solve\na,graded,50,50\nb,graded,0,0\nc,graded,50,50\n");
    cr_expect_str_eq(in_scratch("grep -v trial jobs").output, "a\nb\n");
    EXPECT_SAYS(grade("in", ""), "0 to grade, 3 unchanged");
}
