#include "programs.h"

Test(lab02, the_default_runs_both_kernels) {
    Outcome outcome = run_lab_well(2, "");
    EXPECT_SAYS(outcome, "matmul_naive: ");
    EXPECT_SAYS(outcome, "matmul_tiled: ");
    EXPECT_SAYS(outcome, "right: 12288 values");
}

Test(lab02, prints_a_small_product) {
    Outcome outcome = squeezed(run_lab_well(2, "2 3 2 --counting --print"));
    EXPECT_SAYS(outcome, "matmul_naive: the last element is 64\n C =\n 22 28\n 49 64\n");
    EXPECT_SAYS(outcome, "matmul_tiled: the last element is 64\n C =\n 22 28\n 49 64\n");
}

Test(lab02, the_sum_goes_past_what_an_int_holds) {
    Outcome outcome = run_lab_well(2, "128 --counting");
    EXPECT_SAYS(outcome, "the last element is 1.7269");
}

Test(lab02, the_block_need_not_divide_the_sizes) {
    Outcome outcome = run_lab_well(2, "33 65 17 5 7");
    EXPECT_SAYS(outcome, "C (33 x 17) = A (33 x 65) * B (65 x 17); naive blocks of 5 x 7");
    EXPECT_SAYS(outcome, "right: 561 values");
}

Test(lab02, refuses_bad_arguments) {
    expect_lab_refuses(2, "4 0 4", "M must be a whole number from 1 to 32768, not \"0\"");
    expect_lab_refuses(2, "4 4 32769", "P must be");
    expect_lab_refuses(2, "4 4 4 x 4", "ROWS must be");
    expect_lab_refuses(2, "4 4", "P is missing");
    expect_lab_refuses(2, "4 4 4 4", "COLS is missing");
    expect_lab_refuses(2, "4 4 4 4 4 9", "\"9\" is one argument too many");
    expect_lab_refuses(2, "4 4 4 33 32", "ROWS x COLS is 1056 threads");
    expect_lab_refuses(2, "33 --print", "--print needs N, M and P of at most 32");
    expect_lab_refuses(2, "4096 4096 4096 16 16", "a GPU can run it");
}
