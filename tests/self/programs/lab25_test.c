#include "programs.h"

static const char SYMMETRIC[] = "%%MatrixMarket matrix coordinate real symmetric\n"
                                "4 4 3\n1 1 5\n3 1 2\n4 3 -1\n";

Test(lab25, multiplies_a_matrix_market_file) {
    const char *matrix = scratch_file("a.mtx", SYMMETRIC);
    Outcome ones = run_lab_well(25, matrix);
    EXPECT_SAYS(ones, "4 x 4, with 5 entries");
    EXPECT_SAYS(ones, "spmv_warps:\n  y = 7 0 1 -1\n");
    Outcome given = run_lab_well(25, formatted("%s %s", matrix, scratch_file("x", "1 2 3 4\n")));
    EXPECT_SAYS(given, "spmv_rows:\n  y = 11 0 -2 -3\n");
    expect_lab_refuses(25, formatted("%s %s", matrix, scratch_file("x", "1 2 3\n")),
                       "one row or column of 4");
}

Test(lab25, takes_a_matrix_with_no_entries) {
    Outcome outcome = run_lab_well(
        25, scratch_file("a.mtx", "%%MatrixMarket matrix coordinate real general\n2 3 0\n"));
    EXPECT_SAYS(outcome, "y = 0 0\n");
}
