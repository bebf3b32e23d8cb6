#include "programs.h"

/* The program writes below build/, so it runs in the test's own folder. */
static Outcome filter(const char *arguments) {
    return shell("program=$(realpath %s/self/programs/lab23) && cd %s && \"$program\" %s",
                 build_dir(), scratch(), arguments);
}

Test(lab23, blurs_the_card_and_spreads_heat) {
    Outcome outcome = run_lab_well(23, "");
    EXPECT_SAYS(outcome, "global loads a pixel: 1.67");
    EXPECT_SAYS(outcome, "Before");
    EXPECT_SAYS(outcome, " 8.7 17.1 21.7 17.1 8.7 ");
}

Test(lab23, reads_back_the_png_that_it_wrote) {
    scratch_file("same.txt", "0 0 0\n0 1 0\n0 0 0\n");
    Outcome first = filter("card edges first.png"),
            second = filter("first.png same.txt second.png");
    EXPECT_STATUS(first, 0);
    EXPECT_SAYS(second, "72 x 48 pixels, grey. The filter is 3 x 3.");
    Outcome files =
        shell("cd %s && cmp first.png second.png && ls build/lab23-before-after.png", scratch());
    EXPECT_STATUS(files, 0);
    Outcome again = filter("card blur first.png");
    EXPECT_STATUS(again, 2);
    shell("cd %s && head -c 100 first.png >cut.png", scratch());
    Outcome cut = filter("cut.png");
    EXPECT_SAYS(cut, "cut.png is damaged");
}

Test(lab23, refuses_bad_input) {
    expect_lab_refuses(23, "README.md", "README.md cannot be read as a PNG file");
    expect_lab_refuses(23, "card blurr", "FILTER is blur, sharpen");
    expect_lab_refuses(23, formatted("card %s", scratch_file("even", "1 2\n3 4\n")), "an odd side");
}
