/* What goes back to the students, and the pages that the instructor reads. */
#include "classes.h"

TestSuite(feedback, .timeout = 300);

#define BROKEN "int fine;\nint below = 1 < undeclared;\nint after;\n"

static void expect_entries(const char *zip, const char *names) {
    char *found = in_scratch("rm -rf back; unzip -q out/%s -d back; cd back; "
                             "find * -type f | LC_ALL=C sort",
                             zip)
                      .output;
    cr_expect_str_eq(found, names, "%s holds:\n%s", zip, found);
}

Test(feedback, canvas_gets_a_file_for_each_attachment_id) {
    require_program("unzip");
    hand_in("astudent_LATE_101_9000_essay.pdf", "");
    hand_in("astudent_LATE_101_9001_solve.c", BROKEN);
    hand_in("bstudent_102_link.html", "");
    scratch_file("packed/solve.c", BROKEN);
    in_scratch("pack packed in/cstudent_103_9003_work.zip");
    grade("in", "");
    expect_entries("canvas-feedback.zip",
                   "astudent_101_9001_feedback.txt\ncstudent_103_9003_feedback.zip\n");
    /* Canvas shows each under the student's own name for it, so it must open as that does. */
    Outcome text = in_scratch("cat back/a*");
    EXPECT_SAYS(text, "    2  int below = 1 < undeclared;\n   >>> error: ");
    EXPECT_SAYS(text, "\n    3  int after;\n");
    EXPECT_SAYS(in_scratch("unzip -p back/c* feedback.html"),
                "<p class=marked data-line=2>int below = 1 &#60; undeclared;</p>");
}

Test(feedback, moodle_gets_a_page_in_each_folder_that_tells_no_members_own_score) {
    require_program("unzip");
    hand_in("Team 7_12_assignsubmission_file/solve.c", BROKEN);
    hand_in("Studént C_12_assignsubmission_file_/essay.pdf", "");
    hand_in("Team 9_3_assignsubmission_file/essay.pdf", "");
    char *sheet = roster("Identifier,Full name,Status,Group,Grade,Maximum grade\n"
                         "Participant 10,Student A,Submitted,Team 7,,100\n"
                         "Participant 11,Student B,Submitted,Team 7,,100\n"
                         "Participant 12,Studént C,Submitted,,,100\n"
                         "Participant 13,Student D,Draft (not submitted),Team 9,,100\n");
    grade("in", sheet);
    in_scratch("unzip -Z1 out/moodle-feedback.zip | wc -l | grep -qx 2");
    const char *read_page =
        "unzip -p out/moodle-feedback.zip 'Team 7_12_assignsubmission_file/feedback.html'";
    EXPECT_SAYS(in_scratch("%s", read_page), "Score: 0 / 50");
    EXPECT_SAYS(in_scratch("%s", read_page), "<aside><pre>error: ");
    in_scratch(
        "grep -aq 'Studént C_12_assignsubmission_file/feedback.html' out/moodle-feedback.zip; "
        "echo 'Student B_11,total,37,Ill that week' >>out/corrections.csv");
    grade("in", sheet);
    EXPECT_SILENT_ON(in_scratch("%s", read_page), "Score:");
    EXPECT_SILENT_ON(in_scratch("%s", read_page), "Ill that week");
    EXPECT_SAYS(output("feedback/Student B_11.html"), "Ill that week");
}

/* A stand-in for copydetect reports what it was given. */
Test(feedback, similarity_is_linked_and_changes_no_grade) {
    hand_in("a/solve.c", BROKEN);
    hand_in("b/solve.c", BROKEN);
    in_scratch("mkdir in/c; cp \"$TOP/tests/" LAB01 "/skeleton/solve.c\" in/c");
    grade("in", "");
    scratch_file("bin/copydetect",
                 "#!/bin/sh\n{ find class -type f | sort; echo \"$*\"; } >report.html\n");
    in_scratch("chmod +x bin/copydetect; cp out/grades.csv before");
    EXPECT_SAYS(make("similar TO=%s/in", scratch()), "holds no grades");
    EXPECT_STATUS(make("similar TO=%1$s/out PATH=\"%1$s/bin:$PATH\"", scratch()), 0);
    EXPECT_SAYS(output("similar.html"), "class/a/solve.c\nclass/b/solve.c\n--display-thresh=0.5 ");
    in_scratch(
        "grep -q -e '--boilerplate-dirs .*/skeleton' out/similar.html; cmp before out/grades.csv");
    EXPECT_SAYS(output("index.html"), "href=similar.html");
    EXPECT_SILENT_ON(grade("in", ""), "edited");
    EXPECT_SAYS(output("index.html"), "href=similar.html");
}

Test(feedback, hidden_cases_and_written_answers_count) {
    copy_workbook(LAB01);
    scratch_file("workbook/tests/" LAB01 "/hidden/solve.c",
                 "Test(solve, hidden_size) {\n    TRY(spd_inverse_solve, {.n = 19});\n}\n");
    hand_in("a/solve.c", wrong_at_size(19));
    hand_in("a/answers.md", "## Question 2 (4 points)\n\n> Why?\n\nSo that <b>nobody</b> waits.\n\n"
                            "## Question 4 (6 points)\n\n> Should you?\n\n");
    hand_in("b/solve.c", wrong_at_size(20));
    hand_in("b/Answers (1).txt", "2. Streams.\r\n4) No:\r\n1. slower\r\n2. less exact\r\n");
    hand_in("c/answers.pdf", "");
    const char *again = "make grade LAB=01 SANDBOX=off FROM=../in TO=../out";
    in_workbook("printf 'question 2 4\\nquestion 4 6\\n' >>labs/" LAB01 "/tasks.txt");
    EXPECT_SAYS(in_workbook(again),
                "c: there is no answers.md, but the answers may be in answers.pdf");
    Outcome page = output("answers.html");
    EXPECT_SAYS(page, "Why does cuSOLVER leave the verdict");
    EXPECT_SAYS(page, "<pre>So that &#60;b&#62;nobody&#60;/b&#62; waits.</pre>");
    EXPECT_SAYS(page, "<pre>No:\n1. slower\n2. less exact</pre>");
    EXPECT_SAYS(output("grades.csv"), "score,solve,potri,q2,q4\n");
    EXPECT_SAYS(output("grades.csv"), "\nb,review,50,50,0,,\n");
    EXPECT_SAYS(output("feedback/a.txt"), "n=19");
    EXPECT_SILENT_ON(output("feedback/a.txt"), "hidden_size");

    in_scratch("sed -i '/^b/s/,,$/,3,5.5/' out/grades.csv; echo a,q2,4, >>out/corrections.csv");
    in_workbook(again);
    EXPECT_SAYS(output("grades.csv"), "\nb,graded,58.5,50,0,3,5.5\n");
    in_scratch("grep -q '^a,graded,.*,[1-4][0-9.]*,0,4,0$' out/grades.csv; sed -i s/Streams/Other/ "
               "in/b/A*");
    EXPECT_SAYS(in_workbook(again), "not applied: its 3 was given for other files");
    EXPECT_SAYS(output("grades.csv"), "\nb,review,55.5,50,0,,5.5\n");

    Outcome sheet =
        in_workbook(". common/make/files.sh; . common/course/copy.sh; answer_sheet " LAB01);
    EXPECT_SAYS(sheet, "## Question 4 (6 points)\n\n> You need");
    EXPECT_SAYS(
        in_workbook("cd tests/" LAB01 "/hidden; mv solve.c slove.c; cd -; ! make kit LAB=01"),
        "slove.c has the name of no task");
}
