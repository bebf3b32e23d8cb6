/* The course file, and the term's totals. Lab 01's two tasks, graded apart, serve as two labs of
 * 50 points. The scores come from corrections, so that nothing has to be compiled. */
#include "classes.h"

TestSuite(term, .timeout = 300);

#define DUE "due 01/solve 2030-03-01 23:59\ndue lab01/potri 2030-04-01\n"
#define WITH_PENALTY "student,status,score,solve,penalty\n"

static Outcome grade_lab(const char *task, const char *more) {
    return grade_into(formatted("labs/%s", task), "in", formatted("TASKS=%s.c %s", task, more));
}

/* The students `names` get `score` in both labs. */
static void give_scores(const char *names, int score) {
    in_scratch("for task in solve potri; do mkdir -p labs/$task; file=labs/$task/corrections.csv; "
               "[ -f $file ] || echo student,task,score >$file; for name in %s; do "
               "echo \"$name,$task,%d\" >>$file; done; done",
               names, score);
}

static void expect_file(const char *name, const char *text) {
    char *found = in_scratch("sed 's/ corrected//' %s", name).output;
    cr_expect_str_eq(found, text, "%s is:\n%s", name, found);
}

Test(term, slip_days_go_first_and_then_the_penalty) {
    in_scratch("for name in a b c d e; do mkdir -p in/$name; touch in/$name/essay.pdf; done");
    give_scores("a b c d e", 40);
    const char *policy = DUE "penalty 10% a day\r\nslip-days\t2 # for the term\ncutoff 3\n"
                             "weight 01/solve 1\nweight 01/potri 3\n"
                             "extension 01/solve 3 days c\nexcused 01/potri d\n";
    scratch_file("course.txt", policy);
    grade_lab("solve", roster("student,submitted\na,2030-03-01 23:59:59\nb,2030-03-02 00:00\n"
                              "c,2030-03-04 20:00\nd,2030-03-05 01:00\ne,2030-03-09\n"));
    expect_file("labs/solve/grades.csv",
                WITH_PENALTY "a,graded,40,40,0\nb,graded late,40,40,0\nc,graded,40,40,0\n"
                             "d,graded late,30,40,10\ne,graded late,0,40,40\n");
    grade_lab("potri", roster("student,submitted\na,2030-04-03\nb,2030-04-03\nc,2030-04-01\n"
                              "d,2030-04-09\ne,2030-04-03\nf,\n"));
    EXPECT_SAYS(in_scratch("cat labs/potri/feedback/b.txt"),
                "Days late: 2. Slip days spent: 1. Penalty: 5 points.\nScore: 35 / 50");
    EXPECT_STATUS(make("gradebook FROM=%1$s/labs TO=%1$s/term COURSE=%1$s/course.txt", scratch()),
                  0);
    expect_file("term/term.csv", "student,total,lab01/solve,lab01/potri,slip days\n"
                                 "a,80,40,40,2\nb,72.5,40,35,2\nc,80,40,40,0\nd,60,30,EX,2\n"
                                 "e,60,0,40,2\nf,0,0,0,0\n");

    /* An extension that is granted afterwards frees a slip day for the later lab. */
    scratch_file("course.txt",
                 formatted("%sextension 01/solve 2030-03-02 b\nexcused all z\n", policy));
    EXPECT_SAYS(join_term(""), "has no student 'z'");
    EXPECT_SAYS(in_scratch("cat term/term.csv"), "\nb,80,40,40,2\n");
    in_scratch("echo a,solve,1 >>labs/solve/corrections.csv");
    EXPECT_SAYS(join_term(""), "has corrections that no run has taken in");
}

Test(term, canvas_gets_the_total_once_the_lateness_is_known) {
    hand_in("astudent_101_9001_essay.pdf", "");
    hand_in("bstudent_LATE_102_9002_essay.pdf", "");
    give_scores("astudent_101 bstudent_102", 40);
    scratch_file("course.txt", "penalty 10\n");
    EXPECT_SAYS(grade_lab("solve", ""), "has no due date");
    scratch_file("course.txt", DUE "penalty 10\n");
    EXPECT_SAYS(grade_lab("potri", ""), "bstudent_102: it was late, but the download does not say");
    expect_file("labs/potri/canvas.csv", "Student,ID,Section,Lab 01 potri\nastudent,101,,40\n");
    char *export =
        roster("Student,ID,Section,Lab total (9)\nPoints Possible,,,10\nA,101,,\nB,102,,\n");
    join_term(export);
    expect_file("term/canvas.csv", "Student,ID,Section,Lab total (9)\nA,101,,8\n");
    scratch_file("course.txt", DUE "penalty 10\nsubmitted 01/solve 2030-03-03 08:00 102\n"
                                   "excused 01/potri bstudent_102\n");
    join_term(export);
    expect_file("term/canvas.csv", "Student,ID,Section,Lab total (9)\nA,101,,8\nB,102,,6\n");
}

/* A participant's number changes from one assignment to the next. */
Test(term, moodles_students_are_joined_by_their_addresses) {
    const char *heading = "Identifier,Full name,Email address,Status,Grade,Maximum grade,"
                          "Last modified (submission)\n";
    give_scores("A_10 A_77", 50);
    scratch_file("course.txt", DUE "penalty 10%\n");
    hand_in("A_10_assignsubmission_file/essay.pdf", "");
    grade_lab("solve", roster(formatted("%sParticipant 10,A,a@x.example,Submitted for grading - "
                                        "1 day 2 hours late,,100,\n",
                                        heading)));
    EXPECT_SAYS(in_scratch("cat labs/solve/moodle.csv"), "late,80,100");
    in_scratch("mv in/A_10* in/A_77_assignsubmission_file");
    grade_lab("potri", roster(formatted("%sParticipant 77,A,a@x.example,Submitted,,100,"
                                        "\"Tuesday, 2 April 2030, 1:05 AM\"\n",
                                        heading)));
    join_term("");
    expect_file("term/moodle.csv", "Email address,Lab total\na@x.example,85\n");
}

Test(term, a_faulty_line_is_refused_by_its_number) {
    static const char *const LINES[][2] = {
        {"due 01 2030-02-30", "write it as: due"},     {"due 01 01/03/2030", "write it as: due"},
        {"due 77 2030-03-01", "there is no lab '77'"}, {"penalty 110%", "write it as: penalty"},
        {"weight 01 -1", "write it as: weight"},       {"late 10", "a line starts with"},
        {"due 1 2030-03-02", "this is given already"}};
    for (size_t i = 0; i < sizeof LINES / sizeof *LINES; i++) {
        scratch_file("course.txt", formatted("# Spring\ndue 01 2030-03-01\n%s\n", LINES[i][0]));
        EXPECT_SAYS(grade("in", ""), formatted("course.txt:3: %s", LINES[i][1]));
    }
}

Test(term, a_folder_of_repositories_is_a_download) {
    require_program("git");
    in_scratch("for name in a a-b c-1 team-7 stray; do mkdir -p in/lab-1-$name; cd in/lab-1-$name; "
               "touch essay.pdf; git init -q; git add .; "
               "GIT_COMMITTER_DATE='2030-03-03 12:00' git -c user.name=a -c user.email=a@x.example "
               "commit -qm Work; cd ../..; done");
    scratch_file("out/corrections.csv", "student,task,score\ns2,solve,50\nlab-1-team-7,solve,20\n");
    scratch_file("course.txt", DUE "penalty 10\nextension 01/solve 2 days s4\n");
    grade("in", roster("\"identifier\",\"github_username\",\"github_id\",\"name\",\"group_name\"\n"
                       "s1,a,1,\ns2,A-b,2,\ns3,c,3,\ns4,d,4,,Team 7\ns5,e,5,,Team 7\ns6\n"));
    expect_file("out/grades.csv",
                WITH_PENALTY "lab-1-stray,review,0,0,0\ns1,graded late,0,0,0\n"
                             "s2,graded late,40,50,10\ns3,graded late,0,0,0\ns4,graded,20,20,0\n"
                             "s5,graded late,10,20,10\ns6,missing,0,0,0\n");
}
