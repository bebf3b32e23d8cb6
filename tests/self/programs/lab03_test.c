#include "programs.h"

Test(lab03, adds_multiplies_and_compares_layouts) {
    Outcome outcome = run_lab_well(3, "");
    EXPECT_SAYS(outcome, "Device 0: ");
    EXPECT_SAYS(outcome, "\n10000.000000 , 10000.000000\n10001.000000 , 10001.000000\n");
    EXPECT_SAYS(outcome, "\n10099.000000 , 19801.000000\n  right: 200 values");
    EXPECT_SAYS(outcome, "\n-20012.000000 , 60016.000000\n"); /* (2 + 4i)(10002 + 10004i) */
    EXPECT_SAYS(outcome, "from an array of structs:\n  right");
    EXPECT_SAYS(outcome, "from planes:\n  right");
}

Test(lab03, takes_no_numbers_and_more_than_a_block) {
    Outcome none = run_lab_well(3, "0"), many = run_lab_well(3, "1025 --print");
    EXPECT_SAYS(none, "right: 0 values");
    EXPECT_SAYS(many, "\n11024.000000 , 1058576.000000\n  right: 2050 values");
}

Test(lab03, refuses_bad_arguments) {
    expect_lab_refuses(3, "-1", "N must be a whole number from 0 to 100000000, not \"-1\"");
    expect_lab_refuses(3, "1e8", "a GPU can run it");
}
