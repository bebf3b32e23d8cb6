#include "programs.h"

Test(lab22, counts_the_bytes_of_a_file) {
    Outcome outcome = squeezed(run_lab_well(22, scratch_file("text", "abab\xFF\naa")));
    EXPECT_SAYS(outcome, "Values that occur: 4 of 256\n 97 'a' 4 #");
    EXPECT_SAYS(outcome, "\n 255 1 #");
    EXPECT_SAYS(outcome, "Entropy: 1.750 bits");
    Outcome empty = run_lab_well(22, scratch_file("empty", ""));
    EXPECT_SAYS(empty, "Values that occur: 0 of 256");
}

Test(lab22, refuses_what_it_cannot_read) {
    expect_lab_refuses(22, scratch(), "Is a directory");
    expect_lab_refuses(22, "absent.txt", "cannot open it");
    expect_lab_refuses(22, "/dev/zero", "past the limit of 32 MiB");
}
