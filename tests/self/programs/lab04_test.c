#include "programs.h"

static Outcome run_menu(const char *typed) {
    return run_lab_well(4, formatted("3 < %s", scratch_file("typed", typed)));
}

Test(lab04, all_runs_every_operation) {
    Outcome outcome = run_lab_well(4, "4 all");
    const char *const lines[] = {
        "\na = 3 5 7 9\nb = 1 2 3 4\n",
        "\na + b = 4 7 10 13\n",
        "\na - b = 2 3 4 5\n",
        "\na * b = 3 10 21 36\n",
        "\na / b = 3 2.5 2.333333 2.25\n",
        "\n2.5 * a = 7.5 12.5 17.5 22.5\n",
        "menu: make run LAB=04",
    };
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++)
        EXPECT_SAYS(outcome, lines[i]);
}

Test(lab04, takes_empty_and_long_vectors) {
    Outcome empty = run_lab_well(4, "0 all"), standard = run_lab_well(4, "scale -2");
    Outcome in_full = run_lab_well(4, "21 print --print");
    EXPECT_SAYS(empty, "a + b = (empty)");
    EXPECT_SAYS(standard, "-2 * a = -6 -10 -14 -18 -22 -26 ... -3998 -4002\n  right: 1000 values");
    EXPECT_SILENT_ON(in_full, "...");
}

Test(lab04, the_menu_does_what_it_lists) {
    Outcome outcome = run_menu("2\n5\n10\n7\n2\n6\n0\n1\n");
    EXPECT_SAYS(outcome, "2 subtract");
    EXPECT_SAYS(outcome, "\na - b = 2 3 4\n");
    EXPECT_SAYS(outcome, "\n10 * a = 30 50 70\n");
    EXPECT_SAYS(outcome, "\na = 3 5\n");
    EXPECT_SILENT_ON(outcome, "a + b");
}

Test(lab04, a_typo_asks_again_and_the_end_of_input_quits) {
    Outcome outcome = run_menu("ad\n9\n\n Add \r\n5\ntwo\n2\n7\n-1\n");
    EXPECT_SAYS(outcome, "\"ad\" is not on the menu");
    EXPECT_SAYS(outcome, "\"9\" is not on the menu");
    EXPECT_SAYS(outcome, "\na + b = 4 7 10\n");
    EXPECT_SAYS(outcome, "\"two\" is not a number");
    EXPECT_SAYS(outcome, "\n2 * a = 6 10 14\n");
    EXPECT_SAYS(outcome, "\"-1\" is not a whole number");
}

static void expect_difference(const char *files, const char *taken, const char *difference) {
    Outcome outcome = run_lab_well(4, formatted("%s subtract", files));
    EXPECT_SAYS(outcome, taken);
    EXPECT_SAYS(outcome, formatted("\na - b = %s\n", difference));
}

Test(lab04, reads_rows_columns_or_two_files) {
    expect_difference(scratch_file("v", "9 8 7\n1 2 3\n"), "two rows", "8 6 4");
    expect_difference(scratch_file("v", "9;1\n8,5;2\n7;3\n"), "two columns", "8 6.5 4");
    expect_difference(scratch_file("v", "b,a\n1,9\n2,8\n3,7\n"), "columns as b and a", "8 6 4");
    expect_difference(formatted("%s %s", scratch_file("a", "9,8,7"), scratch_file("b", "1\n2\n3")),
                      "Read 3 x 1", "8 6 4");
}

Test(lab04, says_how_it_reads_two_by_two) {
    expect_difference(scratch_file("v", "9 7\n1 2\n"), "two rows as a and b (2 x 2", "8 5");
    expect_difference(scratch_file("v", "a b\n9 7\n1 2\n"), "two columns as a and b (2 x 2",
                      "2 -1");
}

Test(lab04, division_by_zero_gives_ieee_results) {
    Outcome outcome = run_lab_well(4, formatted("%s div", scratch_file("v", "1 -1 0\n0 0 0\n")));
    EXPECT_SAYS(outcome, "a / b = inf -inf ");
    EXPECT_SAYS(outcome, "nan\n");
}

Test(lab04, refuses_files_that_are_not_two_vectors) {
    char *three = scratch_file("three", "1\n2\n3\n"), *two = scratch_file("two", "1 2\n");
    char *square = scratch_file("square", "1 2 3\n4 5 6\n7 8 9\n");
    expect_lab_refuses(
        4, formatted("%s %s", three, two),
        formatted("unequal lengths: %s:3 ends a at length 3, and %s:1 ends b at length 2", three,
                  two));
    expect_lab_refuses(4, three, "is 3 x 1; name a second file for b");
    expect_lab_refuses(4, square, "square:1: two vectors need two rows or two columns");
    expect_lab_refuses(4, formatted("%s %s", three, square), "square:1: a vector is one row");
    expect_lab_refuses(4, scratch_file("v", "1 2 3\n4 5\n"), "v:2: this row has 2 numbers");
}

Test(lab04, refuses_bad_arguments) {
    expect_lab_refuses(4, "substract", "\"substract\" is not an operation, a length or a file");
    expect_lab_refuses(4, "scale", "FACTOR is missing");
    expect_lab_refuses(4, "scale 1e39", "FACTOR must be a number that a float holds");
    expect_lab_refuses(4, "2.5 add", "LENGTH must be a whole number");
    expect_lab_refuses(4, "3 4", "\"4\" is one argument too many");
    expect_lab_refuses(4, "1e9 add", "a GPU can run it");
}
