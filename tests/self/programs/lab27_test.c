#include "programs.h"

Test(lab27, attends_among_the_rows_of_a_file) {
    const char *tokens = scratch_file("tokens.csv", "1,0\n0,1\n");
    Outcome outcome = squeezed(run_lab_well(27, tokens));
    EXPECT_SAYS(outcome, "softmax_online:\n 0.731059 0.268941\n");
    EXPECT_SAYS(outcome, "attention:\n 0.66976"); /* 1 / (1 + exp(-1 / sqrt 2)) */
    expect_lab_refuses(27, formatted("%1$s %1$s %2$s", tokens, scratch_file("v", "1 2 3\n")),
                       "they must have one shape");
}

Test(lab27, takes_only_the_softmax_of_long_rows) {
    Outcome outcome = run_lab_well(27, "2 300");
    EXPECT_SAYS(outcome, "global loads a number: 2.00");
    EXPECT_SAYS(outcome, "attention is left out");
    expect_lab_refuses(27, "100000 64", "a GPU can run it");
}
