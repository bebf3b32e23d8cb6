#include "programs.h"

Test(lab01, inverts_the_example_by_both_methods) {
    Outcome outcome = squeezed(run_lab_well(1, ""));
    const char *inverse =
        "returned 0\n inverse =\n 0.666667 -0.333333\n -0.333333 0.666667\n residual";
    EXPECT_SAYS(outcome, formatted("spd_inverse_solve: %s", inverse));
    EXPECT_SAYS(outcome, formatted("spd_inverse_potri: %s", inverse));
}

Test(lab01, inverts_generated_matrices) {
    const char *const orders[] = {"1", "37", "513"};
    for (size_t i = 0; i < sizeof orders / sizeof *orders; i++) {
        Outcome outcome = run_lab_well(1, orders[i]);
        EXPECT_SAYS(outcome, formatted("Inverting a %s x %s matrix", orders[i], orders[i]));
        EXPECT_SAYS(outcome, "right: ");
    }
}

Test(lab01, inverts_a_matrix_from_a_spreadsheet) {
    char *path = scratch_file("a.csv", "\357\273\277Stiffness;\r\n2,5;0,5\r\n0,5;0,5\r\n;\r\n");
    Outcome outcome = squeezed(run_lab_well(1, path));
    EXPECT_SAYS(outcome, "the text above line 2 is taken as a title");
    EXPECT_SAYS(outcome, "inverse =\n 0.5 -0.5\n -0.5 2.5\n");
}

Test(lab01, accepts_asymmetry_that_is_only_rounding) {
    run_lab_well(1, scratch_file("a.txt", "2 1e-17\n-1e-17 2\n"));
}

Test(lab01, refuses_a_matrix_it_cannot_invert) {
    expect_lab_refuses(1, scratch_file("a", "1 2 3\n4 5 6\n"),
                       "a:1: the matrix that starts here is not square: it is 2 x 3");
    expect_lab_refuses(
        1, scratch_file("a", "2 1\n\n3 2\n"),
        "a:3: column 1: the matrix is not symmetric: 3 here, but 1 on line 1, column 2");
    expect_lab_refuses(1, scratch_file("a", "Title\n1 2 0\n2 1 0\n0 0 1\n"),
                       "a:3: the matrix is not positive definite: its leading minor of order 2");
    expect_lab_refuses(1, scratch_file("a", "0\n"), "its leading minor of order 1");
    expect_lab_refuses(1, scratch_file("a", "1 1\n1 1\n"),
                       "a:2: the matrix is not positive definite");
    expect_lab_refuses(1, scratch_file("a", "2 1\n1 two\n"),
                       "a:2: column 2: \"two\" is not a number");
}

Test(lab01, refuses_bad_arguments) {
    expect_lab_refuses(1, "0", "N must be a whole number from 1 to 8192");
    expect_lab_refuses(1, "1025",
                       "N is 1025, past the simulator's limit of 1024; a GPU can run it");
    expect_lab_refuses(1, "no-such.csv", "no-such.csv: cannot open it");
    expect_lab_refuses(1, "2 3", "\"3\" is one argument too many");

    shell("yes 1 | head -n 1048577 > %s/big", scratch());
    expect_lab_refuses(1, formatted("%s/big", scratch()), "past the limit of 1048576 numbers");
}
