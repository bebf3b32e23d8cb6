/* A Moodle folder's number may be a group's, and then it is also some stranger's. */
#include "classes.h"

TestSuite(groups, .timeout = 300);

#define HEADER "Identifier,Full name,Status,Group,Grade,Maximum grade\n"
#define NO_GROUPS "Identifier,Full name,Status,Grade,Maximum grade\n"

static Outcome grade_with(const char *worksheet) {
    return grade("in", roster(worksheet));
}

/* The worksheet that goes back, as "10=100 11= ". The grade is its last column but one. */
static void expect_sent(const char *expected) {
    char *sent = in_scratch("awk -F , 'NR > 1 { sub(/[^0-9]*/, \"\", $1); "
                            "printf \"%%s=%%s \", $1, $(NF - 1) }' out/moodle.csv")
                     .output;
    cr_expect_str_eq(sent, expected, "sent %s, not %s", sent, expected);
}

Test(groups, the_members_get_the_grade_and_nobody_else) {
    hand_in("Team 7_12_assignsubmission_file/solve.c", right_answer());
    hand_in("Ramp;D  AB_10_assignsubmission_file_solve.c", "broken");
    const char *sheet = HEADER "Participant 10,Student A,Submitted - 1 hour late,Team 7,,100\n"
                               "Participant 11,Student B,Submitted,Team 7,,100\n"
                               "Participant 12,Student C,No submission,Team 8,,100\n"
                               "Participant 13,Student D,Submitted,R&D:_ A/B,,100\n";
    Outcome graded = grade_with(sheet);
    EXPECT_STATUS(graded, 0);
    EXPECT_SILENT_ON(graded, "To look at");
    EXPECT_OUTPUT("grades.csv", GRADES "Student A_10,graded late,50,50\nStudent B_11,graded,50,50\n"
                                       "Student C_12,missing,0,0\nStudent D_13,graded,0,0\n");
    expect_sent("10=100 11=100 12= 13=0 ");
    EXPECT_SAYS(output("feedback/Student A_10.txt"), "Score: 50 / 50");
    EXPECT_SAYS(output("feedback/Student B_11.txt"), "Score: 50 / 50");
    EXPECT_SAYS(output("feedback/Student D_13.txt"), "solve.c:1:");

    in_scratch("printf 'Team 7_12,total,40,\\nStudent B_11,total,45,\\n' >>out/corrections.csv");
    grade_with(sheet);
    expect_sent("10=80 11=90 12= 13=0 ");

    grade_with("ID,Name,Status,Gruppe,Bewertung,Bestwertung\n"
               "Teilnehmer/in11,Student B,Abgegeben,Team 7,,50\n"
               "Teilnehmer/in12,Student C,Keine,Team 8,,50\n");
    expect_sent("11=45 12= ");
}

Test(groups, a_number_alone_finds_no_owner) {
    hand_in("Team 7_12_assignsubmission_file/solve.c", right_answer());
    EXPECT_SAYS(grade("in", ""), "give its grading worksheet");
    EXPECT_OUTPUT("grades.csv", GRADES "Team 7_12,graded,50,50\n");
    Outcome refused = grade_with(NO_GROUPS "Participant 12,Student C,No submission,,100\n");
    EXPECT_FAILURE(refused);
    EXPECT_SAYS(refused, "the column Group");
    in_scratch("test ! -e out/moodle.csv");

    /* Student C's own folder has the same number, and the worksheet lacks Team 7. */
    hand_in("Student C_12_assignsubmission_file/solve.c", "broken");
    grade_with(HEADER "Participant 12,Student C,Submitted,Team 8,,100\n");
    EXPECT_OUTPUT("grades.csv", GRADES "Student C_12,graded,0,0\nTeam 7_12,review,50,50\n");
    expect_sent("12=0 ");
}

Test(groups, a_participants_own_folder_is_known_in_every_spelling) {
    hand_in("Team 7-Student A_10_assignsubmission_file_/solve.c", right_answer());
    hand_in("Default group-Student B_11_assignsubmission_file_/essay.pdf", "");
    hand_in("Stude\xCC\x81nt OC_12_assignsubmission_file/essay.pdf", "");
    hand_in("Studént D_13_assignsubmission_file/essay.pdf", "");
    hand_in("学生_14_assignsubmission_file/essay.pdf", "");
    hand_in("小组_15_assignsubmission_file/essay.pdf", "");
    grade_with(HEADER "Participant 10,Student A,Submitted,Team 7,,100\n"
                      "Participant 11,\"B, Student\",Submitted,Default group,,100\n"
                      "Participant 12,Studént O'C,Submitted,,,100\n"
                      "Participant 13,Studént D,Submitted,,,100\n"
                      "Participant 14,学生,Submitted,,,100\n"
                      "Participant 15,学生,No submission,,,100\n");
    expect_sent("10=100 11=0 12=0 13=0 14=0 15= ");
    EXPECT_SAYS(output("grades.csv"), "\nTeam 7-Student A_10,graded,50,50\n");

    grade_with(HEADER "Participant 13,Stud\xE9nt D,Submitted,,,100\n");
    EXPECT_SAYS(output("moodle.csv"), "Participant 13,Studént D,Submitted,,0,100\n");

    hand_in("Participant_16_assignsubmission_file/essay.pdf", "");
    grade_with("Identifier,Status,Grade,Maximum grade\nParticipant 16,Submitted,,100\n");
    expect_sent("16=0 ");
}

Test(groups, the_default_group_waits_for_the_instructor) {
    hand_in("Default group_assignsubmission_file/solve.c", right_answer());
    const char *sheet = HEADER "Participant 10,Student A,Submitted,Default group,,100\n"
                               "Participant 11,Student B,Submitted,Default group,,100\n";
    EXPECT_SAYS(grade_with(sheet), "Student B_11: the work is the default group's");
    EXPECT_OUTPUT("grades.csv", GRADES "Student A_10,review,50,50\nStudent B_11,review,50,50\n");
    expect_sent("10= 11= ");
    in_scratch("echo 'Student A_10,total,50,' >>out/corrections.csv");
    grade_with(sheet);
    expect_sent("10=100 11= ");
}

Test(groups, namesakes_wait_for_the_instructor) {
    hand_in("Team 7_10_assignsubmission_file/solve.c", right_answer());
    hand_in("Team 8_11_assignsubmission_file/essay.pdf", "");
    hand_in("Team 8_12_assignsubmission_file/essay.pdf", "");
    const char *sheet = HEADER "Participant 10,Student A,Submitted,Team_7,,100\n"
                               "Participant 11,Student B,No submission,Team: 7,,100\n"
                               "Participant 12,Student C,Submitted,Team 8,,100\n";
    EXPECT_SAYS(grade_with(sheet), "Student B_11: Team 7_10 may be this student's work");
    EXPECT_OUTPUT("grades.csv",
                  GRADES "Student A_10,review,0,\nStudent B_11,review,0,\nStudent C_12,review,0,\n"
                         "Team 7_10,review,50,50\nTeam 8_11,review,0,0\nTeam 8_12,review,0,0\n");
    expect_sent("10= 11= 12= ");
    in_scratch("cd out/files; cp -R 'Team 7_10'/* 'Student A_10'");
    grade_with(sheet);
    expect_sent("10=100 11= 12= ");
}
