#include "programs.h"

Test(lab24, scans_filters_and_sorts_a_file) {
    Outcome outcome = run_lab_well(
        24, formatted("%s %s/sorted", scratch_file("v", "3 -1 0\n16777217 -5 2\n"), scratch()));
    EXPECT_SAYS(outcome, "the sum before each (6): 0 3 2 2 16777219 16777214\n");
    EXPECT_SAYS(outcome, "the positive ones (3): 3 16777217 2\n");
    EXPECT_SAYS(outcome, "The median is 1\n");
    cr_expect_str_eq(file_text(formatted("%s/sorted", scratch())), "-5\n-1\n0\n2\n3\n16777217\n");
}

Test(lab24, takes_all_32_bits_and_says_when_sums_wrap) {
    Outcome outcome = run_lab_well(24, scratch_file("v", "4294967295\n2\n0\n"));
    EXPECT_SAYS(outcome, "wrapped at 32 bits (3): 0 4294967295 1\n");
    EXPECT_SAYS(outcome, "in order (3): 0 2 4294967295\n");
}

Test(lab24, refuses_numbers_that_are_no_keys) {
    expect_lab_refuses(24, scratch_file("v", "1\n2.5\n"), "v:2: 2.5 is not a whole number");
    expect_lab_refuses(24, scratch_file("v", "-1\n4294967295\n"),
                       "v:2: -1 and 4294967295 are too far apart");
}
