/* From each kind of download to the files that go back. */
#include "classes.h"

#include <unistd.h>

TestSuite(downloads, .timeout = 300);

Test(downloads, canvas) {
    hand_in("student01_4021_88213_solve-1.c", right_answer());
    hand_in("student_02_LATE_4022_88214_Solve-0a1b2c3d-1111-2222-3333-444455556666.c", "broken");
    hand_in("学生2024_4023_88215_02_notes.pdf", "");
    hand_in("LATE_anon_x7Kq2_88216_notes.pdf", "");
    hand_in("readme.txt", "");
    in_scratch("pack in in.zip");
    Outcome graded = grade("in.zip", "");
    EXPECT_STATUS(graded, 0);
    EXPECT_SAYS(graded, "readme.txt: not placed");
    EXPECT_OUTPUT("grades.csv", "student,status,score,solve\n"
                                "anon_x7Kq2,graded late,0,0\n"
                                "student01_4021,graded,50,50\n"
                                "student_02_4022,graded late,0,0\n"
                                "学生2024_4023,graded,0,0\n");
    EXPECT_OUTPUT("canvas.csv", "Student,ID,Section,Lab 01 solve\n"
                                "student01,4021,,50\nstudent_02,4022,,0\n学生2024,4023,,0\n");
    EXPECT_SAYS(output("feedback/student_02_4022.txt"), "labs/" LAB01 "/solve.c:1:");

    char *export =
        roster("\xEF\xBB\xBFStudent,ID,SIS User ID,SIS Login ID,Section,Inverse (77),Total\r\n"
               "    Points Possible,,,,,20.00,(read only)\r\n"
               "\"01, Student\",4021,s1,l1,A,,\r\n\"04, Student\",4024,s4,l4,A,,\r\n");
    graded = grade("in.zip", formatted("%s ASSIGNMENT=Inverse", export));
    EXPECT_SAYS(graded, "student_02_4022: not in ROSTER");
    EXPECT_SAYS(output("grades.csv"), "\"04, Student_4024\",missing,0,0\n");
    EXPECT_OUTPUT("canvas.csv", "Student,ID,SIS User ID,SIS Login ID,Section,Inverse (77)\n"
                                "\"01, Student\",4021,s1,l1,A,20\n");
}

Test(downloads, moodle) {
    hand_in("Lab 1/Student 01_11_assignsubmission_file_/solve.c", right_answer());
    hand_in("Lab 1/Student 02_12_assignsubmission_file/x/solve.c", "#error <b>bold</b>\n");
    hand_in("Lab 1/Student 02_13_assignsubmission_file_essay.pdf", "");
    in_scratch("pack in in.zip");
    char *sheet = scratch_file(
        "sheet.csv", "Identifier,Full name,Status,Grade,Maximum Grade,Feedback comments\n"
                     "Participant 11,Student 01,Submitted for grading - 2 hours late,,100.00,\n"
                     "Participant 12,Student 02,Submitted for grading,,100.00,\n"
                     "Participant 13,Student 02,Submitted for grading,,100.00,See me\n"
                     "Participant 14,Student 04,No submission,,100.00,\n");
    Outcome graded = grade("in.zip", formatted("ROSTER=%s", sheet));
    EXPECT_STATUS(graded, 0);
    EXPECT_OUTPUT("grades.csv", "student,status,score,solve\nStudent 01_11,graded late,50,50\n"
                                "Student 02_12,graded,0,0\nStudent 02_13,graded,0,0\n"
                                "Student 04_14,missing,0,0\n");
    Outcome filled = output("moodle.csv");
    EXPECT_SAYS(filled, "hours late,100,100.00,\"solve.c: 50 / 50, passed.\"\n");
    EXPECT_SAYS(filled, "&#60;b&#62;bold");
    EXPECT_SAYS(filled,
                "grading,0,100.00,See me\nParticipant 14,Student 04,No submission,,100.00,\n");

    scratch_file("sheet.csv",
                 "ID;Name;Status;Bewertung;Bestwertung;Änderbar;Zuletzt (Bewertung);Kommentar\n"
                 "Teilnehmer/in11;Student 01;Abgegeben;;7,50;Ja;-;\n"
                 "Teilnehmer/in14;Student 04;Keine;;7,50;Ja;-;\n");
    graded = grade("in.zip", formatted("ROSTER=%s", sheet));
    EXPECT_SAYS(graded, "under 'Bewertung' and comments under 'Kommentar'");
    EXPECT_SAYS(output("moodle.csv"), "Abgegeben,\"7,5\",\"7,50\",Ja,-,\"solve.c: 50");
}

Test(downloads, blackboard) {
    hand_in("Lab 1_a_s_01_attempt_2030-03-01-10-00-00_solve.c", "broken");
    hand_in("Lab 1_a_s_01_attempt_2030-03-02-00-00-01_solve.c", right_answer());
    hand_in("Lab 1_a_s_01_attempt_2030-03-02-00-00-01.txt", "Name: Student 01 (s_01)\r\n");
    hand_in("Lab 1_a_s_02_attempt_2030-03-01-10-00-00_solve.c", right_answer());
    hand_in("Lab 1_a_s_02_attempt_2030-03-01-23-59-59.txt", "Name: Student 02 (s_02)\r\n");
    Outcome graded = grade("in", "DUE='2030-03-01 23:59'");
    EXPECT_STATUS(graded, 0);
    EXPECT_OUTPUT("grades.csv",
                  "student,status,score,solve\ns_01,graded late,50,50\ns_02,missing,0,0\n");
    EXPECT_SAYS(output("problems.txt"), "s_02: of several attempts, the latest counts");
}

Test(downloads, untidy_files_are_placed_and_unclear_ones_reported) {
    in_scratch(
        "mkdir -p in/empty in/whole/w/labs in/whole/w/tests inner/__MACOSX in/nested; "
        "cp -r \"$TOP/labs/\"lab0* in/whole/w/labs; cp -r \"$TOP/tests/" LAB01
        "\" in/whole/w/tests; "
        "cp -r \"$TOP/solutions\" \"$TOP/handouts\" \"$TOP/common\" in/whole/w; echo '#error' "
        ">in/whole/w/labs/" LAB01 "/cholesky_inverse.h; "
        "echo junk >inner/__MACOSX/solve.c; echo '#define MINE' >'inner/mine (1).h'; "
        "{ printf '\\377\\376'; { echo '#include \"mine.h\"'; sed 's/$/\\r/' \"$SOLVED/solve.c\"; "
        "} | "
        "iconv -f UTF-8 -t UTF-16LE; } >'inner/SOLVE (1).C.txt'; mkdir outer; pack inner "
        "outer/a.zip; "
        "tar -czf in/nested/lab01.tar-1.gz outer");
    hand_in("nested/._solve.c", "junk");
    hand_in("twins/solve.c", "one");
    hand_in("twins/solve (2).c", "other");
    hand_in("same/solve.c", "one\n");
    hand_in("same/old/solve.c", "one\r\n");
    hand_in("misnamed/my_inverse.c", "one");
    hand_in("damaged.zip", "PK");
    hand_in("other/labs/lab02-matmul/tiled.cu", "one");
    hand_in("nested/tile-16.h", "one");
    hand_in("nested/tile-32.h", "other");
    Outcome graded = grade("in", "");
    EXPECT_STATUS(graded, 0);
    EXPECT_OUTPUT("grades.csv",
                  "student,status,score,solve\ndamaged,review,0,\nempty,missing,0,0\n"
                  "misnamed,review,0,\nnested,graded,50,50\nother,review,0,\nsame,graded,0,0\n"
                  "twins,review,0,\nwhole,graded,0,0\n");
    EXPECT_SAYS(graded, "twins: solve.c is claimed by files that differ");
    EXPECT_SAYS(graded, "may be among what was not placed: my_inverse.c");
    EXPECT_OUTPUT("files/misnamed/unplaced/my_inverse.c", "one");
    EXPECT_SAYS(output("feedback/whole.txt"), "not started");
    EXPECT_SAYS(output("feedback/whole.txt"), "cholesky_inverse.h: not used");
    cr_expect_str_eq(in_scratch("grep -c ^whole out/problems.txt").output, "1\n");
}

Test(downloads, archives_stay_in_their_folder_and_within_their_size) {
    in_scratch(
        "mkdir -p in/link make; cd make; echo x >solve.c; "
        "tar -Pcf ../in/upward.tar --transform 's|^|../../../../|' solve.c; "
        "tar -Pcf ../in/absolute.tar --transform 's|^|%s/escaped/|' solve.c; "
        "tar -cf 1.tar solve.c; for n in 1 2 3; do tar -cf $((n + 1)).tar $n.tar; done; "
        "mv 4.tar ../in/deep.tar; truncate -s 1025K solve.c; tar -czf ../in/long.tgz solve.c; "
        "truncate -s 1025M solve.c; tar -Sczf ../in/bomb.tgz solve.c; "
        "ln -sf \"$SOLVED/solve.c\" solve.c; tar -cf ../in/packed-link.tar solve.c; "
        "mv solve.c ../in/link",
        scratch());
    Outcome graded = grade("in", "");
    EXPECT_STATUS(graded, 0);
    static const char *const REPORTS[] = {"upward: .*leads out",       "absolute: .*leads out",
                                          "deep: .*too many archives", "long: .*larger than 1 MB",
                                          "bomb: .*more than 1 GB",    "link: .*is a link",
                                          "packed-link: .*is a link"};
    for (size_t i = 0; i < sizeof REPORTS / sizeof *REPORTS; i++)
        in_scratch("grep -q '^%s' out/problems.txt || ! cat out/problems.txt", REPORTS[i]);
    cr_expect_str_eq(in_scratch("grep -c ',review,0,$' out/grades.csv").output, "7\n");
    cr_expect_str_eq(in_scratch("find . -name solve.c ! -path '*/skeleton/*'").output,
                     "./in/link/solve.c\n");
}

Test(downloads, what_cannot_be_read_costs_only_its_own_row) {
    if (geteuid() == 0)
        cr_skip_test("root may read anything");
    hand_in("a/solve.c", "broken");
    hand_in("b/solve.c", "broken");
    hand_in("c/solve.c", right_answer());
    in_scratch("chmod 0 in/a in/b/solve.c");
    grade("in", "");
    in_scratch("chmod 700 in/a");
    EXPECT_OUTPUT("grades.csv",
                  "student,status,score,solve\na,review,0,\nb,review,0,\nc,graded,50,50\n");
}

Test(downloads, names_and_output_stay_text) {
    in_scratch("mkdir -p 'in/=1+1' 'in/<img src=x>' 'in/$(touch owned) \"a\", b' in/-rf "
               "\"in/$(printf 'a\\033[2J\\377')\"; "
               "echo '#error <script>alert(1)</script>' >'in/<img src=x>/solve.c'; "
               "cp in/*img*/solve.c 'in/$(touch owned) \"a\", b/solve.c'");
    Outcome graded = grade("in", "");
    EXPECT_STATUS(graded, 0);
    EXPECT_SILENT_ON(graded, "\033");
    EXPECT_SAYS(output("grades.csv"), "\n'=1+1,missing");
    EXPECT_SAYS(output("grades.csv"), "\n'-rf,missing");
    EXPECT_SAYS(output("grades.csv"), "\n\"$(touch owned) \"\"a\"\", b\",graded,0,0\n");
    Outcome page = output("index.html");
    EXPECT_SAYS(page, "&#60;script&#62;alert(1)");
    EXPECT_SILENT_ON(page, "<script");
    EXPECT_SILENT_ON(page, "<img");
    in_scratch("test ! -e \"$TOP/owned\"; test $(ls out/feedback/*.txt | wc -l) = 5; ! grep -r "
               "'<script\\|<img' out/feedback/*.html");
}

Test(downloads, mistakes_are_refused_by_name) {
    hand_in("a/solve.c", "x");
    in_scratch("pack in whole.zip; head -c 60 whole.zip >cut.zip; mkdir empty");
    EXPECT_SAYS(grade("cut.zip", ""), "fetch it again");
    EXPECT_SAYS(grade("empty", ""), "holds no submission");
    EXPECT_SAYS(grade("in", formatted("TO=%s/in/out", scratch())), "TO must lie outside FROM");
    EXPECT_SAYS(grade("in", "SANDBOX=no"), "SANDBOX must be");
    EXPECT_SAYS(grade("in", "ROSTER=Makefile"), "ROSTER must be a CSV file");
    EXPECT_SAYS(grade("in", "TASKS=potri.c"), "holds the grades of " LAB01);
    in_scratch("test ! -e out/grades.csv; test ! -e in/out");
}
