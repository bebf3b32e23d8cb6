/* lab06-legacy is what `make new-lab` wrote in the release 1c29322, with two more tasks and a
 * benchmark in that form. It stands for instructors' labs: mend the workbook, and never this lab.
 */
#include "own_labs.h"

TestSuite(earlier_form, .init = make_own_workbook);

Test(earlier_form, its_lab_grades_and_benchmarks_unchanged) {
    Outcome solved = make_own("lab06 SRC=solutions");
    EXPECT_STATUS(solved, 0);
    EXPECT_SAYS(solved, "Score: 130 / 130\n");
    EXPECT_SAYS(solved, "agree with the reference");

    Outcome table = make_own("bench LAB=06 SRC=solutions");
    EXPECT_STATUS(table, 0);
    EXPECT_SAYS(table, "32768       256      1024"); /* 2 × 4096 floats, coalesced */

    Outcome spoilt = in_own_workbook(
        formatted("lab=solutions/lab06-legacy && "
                  "%s -d $lab <$lab/mistakes/square-guard-off-by-one.patch && cd $lab && "
                  "sed -i 's/return total;/return 1e9;/' total.cu && "
                  "sed -i 's/^    CUDA_CHECK_LAUNCH.*/& *blocks = 77;/' negate.cu",
                  toolchain_setting("PATCH")));
    EXPECT_STATUS(spoilt, 0);
    Outcome wrong = make_own("check LAB=06 SRC=solutions");
    EXPECT_FAILURE(wrong);
    EXPECT_SAYS(wrong, "solutions/lab06-legacy/square.cu:11: error: ");
    EXPECT_SAYS(wrong, "[out-of-bounds]");
    EXPECT_SAYS(wrong, "it returned 1e+09, not the sum");
    EXPECT_SAYS(wrong, "*blocks is 77");
    EXPECT_SAYS(wrong, "Score: 80 / 130\n"); /* the squares are right, but not clean */
}
