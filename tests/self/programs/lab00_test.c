#include "programs.h"

Test(lab00, takes_a_table_through_the_puzzles) {
    Outcome outcome = squeezed(run_lab_well(0, scratch_file("table", "1,-2,3\n4,5,6\n")));
    EXPECT_SAYS(outcome, "mirrored =\n 3 -2 1\n 6 5 4\n");
    EXPECT_SAYS(outcome, "upside down =\n 4 5 6\n 1 -2 3\n");
    EXPECT_SAYS(outcome, "less the one before =\n 0 -3 5\n 1 1 1\n");
    expect_lab_refuses(0, scratch_file("long", shell("seq 1025").output),
                       "past the limit of 1024 numbers");
}
