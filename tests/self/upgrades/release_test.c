/* A student's copy updates itself with the script that it came with. fixtures/release holds that of
 * commit 1c29322, and the paths of its release that have moved since, with those of lab 04. */
#include "../course/classes.h"

#define MAKE "make --no-print-directory BACKEND=sim WERROR=\"$TEST_WERROR\" "
#define LAB04 "lab04-vector-calculator"

TestSuite(release, .timeout = 600);

/* A release without its site, which takes minutes to build and is only more files to an update. */
static void make_todays_release(void) {
    copy_workbook(LAB04);
    in_scratch("cd workbook; echo 'mkdir -p \"$1\"/handouts/html \"$1\"/handouts/right-runs' "
               ">handouts/site/build.sh; " MAKE "release LAB=04 TO=../release");
}

/* The update tells files apart by their checksums, so all but its own two can be stand-ins. */
static void make_earlier_copy(void) {
    in_scratch(
        "old=$TOP/tests/self/upgrades/fixtures/release; mkdir student; cd student; "
        "xargs dirname <\"$old/paths.txt\" | xargs mkdir -p; "
        "echo earlier | xargs -a \"$old/paths.txt\" tee >/dev/null; "
        "cp \"$old/update.sh\" tests/course; cp \"$old/files.sh\" common/make; "
        "{ echo released 2000-01-01T00:00:00; xargs sha1sum <\"$old/paths.txt\"; } >.release");
}

Test(release, an_earlier_copy_takes_todays_and_keeps_its_work) {
    make_todays_release();
    in_scratch("cd release; cmp README.md \"$TOP/common/course/student-readme.md\"; "
               "grep -o '](handouts[^)#]*' README.md | cut -c 3- | xargs ls");
    make_earlier_copy();
    in_scratch("cd student/labs/" LAB04 "; cp \"$TOP/solutions/" LAB04 "/elementwise.cu\" .; "
               "echo '#define MINE' >mine.h");

    Outcome updated = in_scratch("cd student; sh tests/course/update.sh ../release");
    EXPECT_SAYS(updated, "elementwise.cu is your work, and stays");
    /* Of an update by that script, the emptied folders stay. */
    Outcome differences = in_scratch("find student release -type d -empty -delete; "
                                     "diff -rq release student | LC_ALL=C sort");
    cr_expect_str_eq(differences.output,
                     "Files release/labs/" LAB04 "/elementwise.cu and student/labs/" LAB04
                     "/elementwise.cu differ\n"
                     "Only in student/labs/" LAB04 ": elementwise.cu.new\n"
                     "Only in student/labs/" LAB04 ": mine.h\n",
                     "%s", differences.output);
    in_scratch("cd student; cmp \"$TOP/solutions/" LAB04 "/elementwise.cu\" labs/" LAB04
               "/elementwise.cu; "
               "for old in tests/grader tests/course tests/bench common/sim/base; do test ! -e "
               "$old; done");

    /* With the workbook's dates, its objects serve. */
    in_scratch("cd student; find Makefile common tests -type f -exec touch -r \"$TOP/{}\" {} ';'; "
               "mv ../workbook/build ../workbook/.deps .");
    Outcome graded = in_scratch("cd student; " MAKE "lab04");
    EXPECT_SAYS(graded, "Score: 50 / 100");
    EXPECT_SAYS(graded, "Next task: labs/" LAB04 "/scale.cu");
    EXPECT_SAYS(in_scratch("cd student; " MAKE "update FROM=../release"), "Files updated: 0.");
}
