/* What is unclear waits for the instructor, and what cannot be taken is named. Where only the rows
 * matter, a student hands in an essay, which is graded 0 with nothing to compile. */
#include "classes.h"

TestSuite(astray, .timeout = 300);

#define CANVAS "Student,ID,Section,Lab 01 solve (5)\n"
#define POSSIBLE "Points Possible,,,20\n"
#define A_AND_B "\"A, Student\",101,S1,\n\"B, Student\",102,S1,\n"

static Outcome correct(const char *rows) {
    in_scratch("printf '%s' >>out/corrections.csv", rows);
    return grade("in", "");
}

static Outcome edit_grades(const char *script) {
    in_scratch("sed -i '%s' out/grades.csv", script);
    return grade("in", "");
}

Test(astray, a_canvas_group_reaches_every_member) {
    hand_in("team7_101_9001_solve.c", right_answer());
    char *export = roster(CANVAS POSSIBLE A_AND_B "\"C, Student\",103,S1,\n");
    EXPECT_SAYS(grade("in", export), "looks like a group download, since team7");
    EXPECT_OUTPUT("canvas.csv", CANVAS "\"A, Student\",101,S1,20\n");

    char *both = formatted("%s GROUPS=%s", export,
                           scratch_file("groups.csv",
                                        "name,canvas_user_id,login_id,sections,group_name,"
                                        "canvas_group_id\nStudent B,102,b,S1,Team 7,5\n"
                                        "Student A,101,a,S1,Team 7,5\nStudent C,103,c,S1,,\n"));
    EXPECT_SILENT_ON(grade("in", both), "To look at");
    EXPECT_OUTPUT("canvas.csv", CANVAS "\"A, Student\",101,S1,20\n\"B, Student\",102,S1,20\n");
    EXPECT_SAYS(output("feedback/B, Student_102.txt"), "Score: 50 / 50");

    in_scratch("echo '\"B, Student_102\",total,25,' >>out/corrections.csv");
    EXPECT_SAYS(grade("in", both), "its members' grades differ");
    EXPECT_SAYS(grade("in", formatted("%s GROUPS=Makefile", export)), "GROUPS must be");
}

Test(astray, a_draft_waits_until_the_instructor_decides) {
    hand_in("Student A_10_assignsubmission_file/essay.pdf", "");
    char *sheet = roster("Identifier,Full name,Status,Grade,Maximum grade\n"
                         "Participant 10,Student A,Draft (not submitted),,\"1,000.00\"\n");
    EXPECT_SAYS(grade("in", sheet), "Student A_10: Moodle has this work as a draft");
    EXPECT_SAYS(output("moodle.csv"), "submitted),,");
    in_scratch("echo 'Student A_10,total,10,' >>out/corrections.csv");
    grade("in", sheet);
    EXPECT_SAYS(output("moodle.csv"), "submitted),200,");
    EXPECT_SAYS(
        grade("in", roster("Identifier,Full name,Grade,Scale\nParticipant 10,Student A,,\n")),
        "is graded on a scale");
}

Test(astray, links_typed_text_and_oversized_headers_are_no_zeros) {
    hand_in("astudent_101_link.html", "<a href=x>");
    hand_in("bstudent_102_text.html", "int f;");
    hand_in("cstudent_103_9001_solve.c", "#include \"table.h\"\n");
    in_scratch("truncate -s 1100K in/cstudent_103_9002_table.h");
    EXPECT_SAYS(grade("in", ""), "solve.c includes table.h, which was not placed");
    EXPECT_OUTPUT("grades.csv", GRADES
                  "astudent_101,review,0,\nbstudent_102,review,0,\ncstudent_103,review,0,\n");
    EXPECT_OUTPUT("canvas.csv", "Student,ID,Section,Lab 01 solve\n");
}

Test(astray, an_excuse_stays_and_an_unknown_maximum_is_named) {
    hand_in("astudent_101_9001_essay.pdf", "");
    hand_in("eb_102_9002_essay.pdf", "");
    Outcome graded =
        grade("in", roster(CANVAS POSSIBLE "\"A, Student\",101,S1,ex\nÉ B,102,S1,3\n"));
    EXPECT_SILENT_ON(graded, "no points possible");
    EXPECT_OUTPUT("canvas.csv", CANVAS "\"A, Student\",101,S1,EX\nÉ B,102,S1,0\n");
    EXPECT_SILENT_ON(graded, "To look at");
    static const char *const ROWS[] = {"", "Points Possible,,,\n", "Points Possible,,,0.00\n"};
    for (size_t i = 0; i < sizeof ROWS / sizeof *ROWS; i++)
        EXPECT_SAYS(grade("in", roster(formatted(CANVAS "%s" A_AND_B, ROWS[i]))),
                    "no points possible in ROSTER, so the scores in canvas.csv are out of 50");
}

Test(astray, a_correction_belongs_to_the_files_that_it_was_made_for) {
    hand_in("a/solve.c", "broken");
    hand_in("b/solve.c", "broken");
    grade("in", "");
    correct("a,solve,30,\n");
    EXPECT_OUTPUT("grades.csv", GRADES "a,graded corrected,30,30\nb,graded,0,0\n");
    /* No run has yet seen b's row, but the instructor wrote it for the file that was shown. */
    hand_in("a/solve.c", right_answer());
    hand_in("b/solve.c", right_answer());
    EXPECT_SAYS(correct("b,total,5,\n"), "a: corrections.csv, row 2: not applied");
    EXPECT_OUTPUT("grades.csv", GRADES "a,review,50,50\nb,review,50,50\n");
    correct("a,solve,30,\n");
    EXPECT_OUTPUT("grades.csv", GRADES "a,graded corrected,30,30\nb,review,50,50\n");
}

Test(astray, no_edit_is_dropped_in_silence) {
    hand_in("a/essay.pdf", "");
    grade("in", "");
    correct("a,total,45,\n");
    EXPECT_SAYS(correct("a,solve,20,\n"), "row 2 sets the total, and the later row 3");
    EXPECT_OUTPUT("grades.csv", GRADES "a,review corrected,45,20\n");
    edit_grades("s/,45,/,20,/");
    EXPECT_OUTPUT("grades.csv", GRADES "a,graded corrected,20,20\n");

    Outcome edited = edit_grades("1s/$/,comment/; 2s/.*/a,late,,20,Good/");
    EXPECT_SAYS(edited, "not taken: a, column status");
    EXPECT_SAYS(edited, "not taken: a, column score");
    EXPECT_SAYS(edited, "not taken: a, column comment");
    EXPECT_SAYS(edit_grades("s/,20$/,51/"), "grades.csv, row 2: 51 is more than solve can earn");
    edit_grades("s/,51$/,20/");
    Outcome refused = correct("a,solve,400,\n");
    EXPECT_FAILURE(refused);
    EXPECT_SAYS(refused, "corrections.csv, row 5: 400 is more than solve can earn, which is 50");
    in_scratch("sed -i '2,$d' out/corrections.csv");
    EXPECT_SAYS(correct("a,solve,50,\na,extra,5,\na,solve,,\n"),
                "row 4: not applied: it has neither");
    EXPECT_OUTPUT("grades.csv", GRADES "a,graded corrected,55,50\n");
}

Test(astray, an_accent_matches_however_it_is_written) {
    hand_in("Studént A/essay.pdf", "");
    hand_in("Stude\xCC\x81nt B/essay.pdf", "");
    static const char *const LISTS[] = {"student\nStud\xE9nt A\nStud\xE9nt B\n",
                                        "student\nStudént\xC2\xA0"
                                        "A\nStudént B\n",
                                        "student\nStude\xCC\x81nt A\nStude\xCC\x81nt B\n"};
    for (size_t i = 0; i < sizeof LISTS / sizeof *LISTS; i++) {
        grade("in", roster(LISTS[i]));
        EXPECT_OUTPUT("grades.csv", GRADES "Stude\xCC\x81nt B,graded,0,0\nStudént A,graded,0,0\n");
    }
    correct("Studént B,total,7,\n");
    EXPECT_SAYS(output("grades.csv"), "B,graded corrected,7,0");
}
