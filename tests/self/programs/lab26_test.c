#include "programs.h"

Test(lab26, draws_a_row_for_each_stream) {
    Outcome outcome = run_lab_well(26, "262144 2");
    EXPECT_SAYS(outcome, "\n  default   ^^^^");
    EXPECT_SAYS(outcome, "\n  stream 1  ^^^^");
    EXPECT_SAYS(outcome, "\n  stream 2  ....");
    EXPECT_SILENT_ON(outcome, "stream 3");
}

Test(lab26, works_on_the_columns_of_a_file) {
    const char *file = scratch_file("columns.csv", "x,y\n2,1\n4,100\n6,2\n");
    Outcome outcome = run_lab_well(26, formatted("%s 8 0.5", file));
    EXPECT_SAYS(outcome, "y = 2 102 5\n");
    EXPECT_SAYS(outcome, "smoothed = 2 3.5 5\n");
    expect_lab_refuses(26, scratch_file("one.csv", "1\n2\n"), "two are due");
    expect_lab_refuses(26, "100 0", "CHUNKS must be a whole number from 1");
}
