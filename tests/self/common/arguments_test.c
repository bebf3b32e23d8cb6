#include "arguments.h"
#include "in_child.h"

Test(arguments, flags_are_taken_from_anywhere) {
    char *argv[] = {"program", "3", "--print", "-4", "--print", NULL};
    Arguments arguments = arguments_start(5, argv, "help");
    cr_expect(arguments_take_flag(&arguments, "--print"));
    cr_expect_not(arguments_take_flag(&arguments, "--print"));
    arguments_expect_at_most(&arguments, 2);
    cr_assert_eq(arguments.count, 2);
    cr_expect_str_eq(arguments.words[0], "3");
    cr_expect_str_eq(arguments.words[1], "-4");
}

Test(arguments, whole_numbers) {
    cr_expect_eq(argument_whole("N", "0", 0, 9), 0);
    cr_expect_eq(argument_whole("N", "010", 0, 10), 10);
    cr_expect_eq(argument_whole("N", "2.5e9", 0, 3000000000), 2500000000);

    const char *const bad[] = {"",    "ten", "12x",  "1.5",   "10.000", "1,000", "0x10",
                               "nan", "-1",  "1001", "1e999", "1e-1",   " 5",    "1e"};
    long long value;
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        cr_expect_not(parse_whole(bad[i], 0, 1000, &value), "took \"%s\"", bad[i]);
}

static void ask_for_help(void) {
    arguments_start(3, (char *[]){"program", "nonsense", "-h", NULL}, "the manual\n");
    puts("went on");
}

Test(arguments, help_is_printed_and_ends_the_program) {
    Outcome outcome = in_child(ask_for_help);
    EXPECT_STATUS(outcome, 0);
    cr_expect_str_eq(outcome.output, "the manual\n");
}

static void give_a_word(void) {
    argument_whole("ROWS", "many", 1, 32);
}

static void give_an_unknown_option(void) {
    arguments_expect_at_most(&(Arguments){(char *[]){"--fast"}, 1}, 1);
}

static void give_too_many(void) {
    arguments_expect_at_most(&(Arguments){(char *[]){"1", "2"}, 2}, 1);
}

static void expect_refused(void (*body)(void), const char *message) {
    Outcome outcome = in_child(body);
    EXPECT_STATUS(outcome, EXIT_REFUSED);
    EXPECT_SAYS(outcome, message);
}

Test(arguments, refusals_name_the_argument) {
    expect_refused(give_a_word, "ROWS must be a whole number from 1 to 32, not \"many\"");
    expect_refused(give_an_unknown_option, "unknown option \"--fast\"");
    expect_refused(give_too_many, "\"2\" is one argument too many");
}
