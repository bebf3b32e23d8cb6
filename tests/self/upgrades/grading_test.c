/* fixtures/grading/out is as `make grade` of commit 1c29322 left it, less its kit and settings. The
 * instructor gave A a total in corrections.csv, changed B's task in grades.csv and supplied C's
 * file; then ran it again, and changed D's score in grades.csv. */
#include "../course/classes.h"

TestSuite(grading, .timeout = 300);

Test(grading, an_earlier_folder_opens_with_all_its_corrections) {
    in_scratch("cp -R \"$TOP\"/tests/self/upgrades/fixtures/grading/. .");
    const char *expected = "student,status,score,solve\n"
                           "Student A,graded corrected,33,0\n"
                           "Student B,graded corrected,12.5,12.5\n"
                           "Student C,graded corrected,0,0\n"
                           "Student D,graded corrected,20,0\n";
    Outcome graded = grade("in", "");
    EXPECT_STATUS(graded, 0);
    EXPECT_SAYS(graded, "4 to grade"); /* an earlier grader's results do not count */
    EXPECT_SILENT_ON(graded, "To look at");
    EXPECT_OUTPUT("grades.csv", expected);
    EXPECT_OUTPUT("corrections.csv", "student,task,score,comment\n"
                                     "Student A,total,33,\"Well argued, by mail\"\n"
                                     "Student B,solve,12.5,\nStudent D,total,20,\n");
    EXPECT_SAYS(output("feedback/Student A.txt"), "Well argued, by mail");
    EXPECT_OUTPUT("files/Student C/" LAB01 "/solve.c",
                  "/* Student C's solve.c, as the instructor supplied it */\n");
    EXPECT_SAYS(output("feedback/Student C.txt"), "does not define spd_inverse_solve");
    /* Only what the instructor edited is taken for an edit. */
    cr_expect_str_eq(in_scratch("find out/kept -type f | sort").output,
                     "out/kept/1/grades.csv\nout/kept/2/grades.csv\n");

    EXPECT_SAYS(grade("in", ""), "0 to grade, 4 unchanged");
    EXPECT_OUTPUT("grades.csv", expected);
}

Test(grading, its_corrections_belong_to_the_files_that_it_graded) {
    in_scratch("cp -R \"$TOP\"/tests/self/upgrades/fixtures/grading/. .");
    hand_in("Student A/solve.c", right_answer());
    EXPECT_SAYS(grade("in", ""), "Student A: corrections.csv, row 2: not applied");
    EXPECT_SAYS(output("grades.csv"), "A,review,50,50\nStudent B,graded corrected,12.5,12.5\n");
}

Test(grading, an_earlier_folder_joins_the_term_as_it_is) {
    in_scratch("cp -R \"$TOP\"/tests/self/upgrades/fixtures/grading/out labs");
    EXPECT_SAYS(join_term(""), "has corrections that no run has taken in");
    in_scratch("cp labs/.state/written/grades.csv labs");
    EXPECT_STATUS(join_term(""), 0);
    EXPECT_SAYS(in_scratch("cat term/term.csv"), "Student A,66,33,0\nStudent B,25,12.5,0\n");
}
