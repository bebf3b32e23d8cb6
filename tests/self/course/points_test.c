/* A task list as an instructor may write it, and its points on their way to every file. */
#include "classes.h"

TestSuite(points, .timeout = 300);

Test(points, decimals_tabs_and_windows_line_ends_reach_every_file) {
    hand_in("Student A_10_assignsubmission_file/solve.c", right_answer());
    hand_in("Student B_11_assignsubmission_file/essay.pdf", "");
    scratch_file("sheet.csv", "Identifier,Full name,Grade,Maximum grade,Feedback comments\n"
                              "Participant 10,Student A,,20,\nParticipant 11,Student B,,20,\n");
    scratch_file("out/corrections.csv",
                 "student,task,score\nStudent B_11,solve,0.1\nStudent B_11,potri,0.2\n");
    /* Results from before the points changed must not count. */
    grade("in", formatted("'TASKS=solve.c potri.c' ROSTER=%s/sheet.csv", scratch()));
    EXPECT_SAYS(output("grades.csv"), "Student A_10,graded,50,50,0");
    copy_workbook(LAB01);
    const char *again = "cd workbook; make grade LAB=01 SANDBOX=off FROM=../in TO=../out "
                        "ROSTER=../sheet.csv WERROR=\"$TEST_WERROR\"";
    Outcome graded = in_scratch("sed -i 's/solve.c 50/solve.c 37.6/; s/potri.c 50/potri.c 62.5/; "
                                "/^task/s/ /\\t/g; s/$/\\r/' workbook/labs/" LAB01 "/tasks.txt; %s",
                                again);
    EXPECT_SAYS(graded, " 37.6 / 100.1 ");
    EXPECT_OUTPUT("grades.csv",
                  "student,status,score,solve,potri\nStudent A_10,graded,37.6,37.6,0\n"
                  "Student B_11,graded corrected,0.3,0.1,0.2\n");
    EXPECT_SAYS(output("feedback/Student A_10.txt"), " 37.6 / 37.6\n");
    EXPECT_SAYS(output("feedback/Student B_11.txt"), "Score: 0.3 / 100.1\n");
    EXPECT_SAYS(output("moodle.csv"),
                "A,7.51,20,\"solve.c: 37.6 / 37.6, passed. potri.c: 0 / 62.5");
    EXPECT_SAYS(output("index.html"), "<b>18.95</b>median of 100.1<");

    in_scratch("sed -i 's/37.6,0$/37.6,31.25/' out/grades.csv; %s", again);
    EXPECT_SAYS(output("grades.csv"), "Student A_10,graded corrected,68.85,37.6,31.25\n");

    Outcome results = in_scratch(
        "cd workbook; echo SEED=1 | build/objects/course gradescope ../results.json "
        "KIT=build/kits/" LAB01 " LAB=" LAB01 " 'TASKS=solve.c potri.c' FROM=../in TO=../scope "
        "SANDBOX=off TASK_SECONDS=250 TASK_MEMORY_MB=600 >/dev/null; "
        "grep -E '\"(score|max_score|status)\"' ../results.json | tr -d ' \"\\n'");
    cr_expect_str_eq(results.output, "score:37.6,score:37.6,max_score:37.6,status:passed,"
                                     "score:0,max_score:62.5,status:failed,");
}
