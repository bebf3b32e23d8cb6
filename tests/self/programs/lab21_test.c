#include "programs.h"

Test(lab21, saves_the_transpose_of_a_file_and_replaces_none) {
    char *table = scratch_file("table.csv", "a;b;c\r\n1;0,1;-3\r\n4;5;123456789\r\n");
    char *arguments = formatted("%s %s/turned.csv", table, scratch());
    Outcome outcome = run_lab_well(21, arguments);
    EXPECT_SAYS(outcome, "digits or so of a float: 1\n");
    expect_lab_refuses(21, arguments, "turned.csv is there already");
    cr_expect_str_eq(file_text(formatted("%s/turned.csv", scratch())),
                     "1,4\n0.1,5\n-3,1.2345679e+08\n");
}

Test(lab21, shows_the_sectors_that_the_answers_quote) {
    Outcome flat = run_lab_well(21, "2 4096"), square = run_lab_well(21, "");
    EXPECT_SAYS(flat, "8.00 in stores");
    EXPECT_SAYS(square, "32.00 in stores");
    expect_lab_refuses(21, "4096", "a GPU can run it");
}
