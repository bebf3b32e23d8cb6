/* A grader is a Criterion suite: its assertions, its options, and its author's own mistakes. */
#include "own_labs.h"

#define GRADERS "tests/lab92-reverse/"
#define CASES "cases LAB=92 TASK=reverse NVCCFLAGS=-DWHOLE_BLOCKS "

TestSuite(criterion, .init = make_own_workbook);

/* The lab's grader becomes `file` after the sed script `edit`. */
static Outcome check_with(const char *file, const char *edit) {
    Outcome edited = in_own_workbook(
        formatted("sed '%s' " GRADERS "%s >grader && mv grader " GRADERS "reverse.c", edit, file));
    EXPECT_STATUS(edited, 0);
    return make_own("check LAB=92");
}

static void expect_no_grade(Outcome graded, const char *reason) {
    EXPECT_FAILURE(graded);
    EXPECT_SAYS(graded, reason);
    EXPECT_SILENT_ON(graded, "Score");
    EXPECT_FAILURE(in_own_workbook("test -e build/report/results.json"));
}

Test(criterion, an_assertion_costs_its_test_and_shows_its_message) {
    Outcome all = check_with("asserting.c", "s/cr_expect_neq(x->n, 2/cr_expect_neq(x->n, 0/; "
                                            "s/cr_assert_neq(x->n, 3/cr_assert_neq(x->n, 0/");
    EXPECT_FAILURE(all);
    EXPECT_SAYS(all, "the body asserts more (" GRADERS "reverse.c:");
    EXPECT_SAYS(all, "Score: 52 / 100\n"); /* 40, and three of five tests' part of 20 */

    Outcome in_check = check_with("asserting.c", "s/(false,/(true,/");
    EXPECT_SAYS(in_check, "reverse(in, out, n=2) fails:\n  check expects no length of 2");
    EXPECT_SAYS(in_check, "Score: 52 / 100\n");

    Outcome shown = make_own("cases LAB=92 TASK=reverse");
    EXPECT_SAYS(shown, "check expects no length of 2");
    EXPECT_SAYS(shown, "Tested: 6 | Passing: 4 | Failing: 2 | Crashing: 0");
}

Test(criterion, a_check_with_no_reference_still_notices_the_host) {
    EXPECT_STATUS(check_with("checking.c", ""), 0);
    Outcome avoided = make_own("check LAB=92 NVCCFLAGS='-DON_HOST -DTHROUGH_KERNEL'");
    EXPECT_SAYS(avoided, "not computed on the device");
    EXPECT_SAYS(avoided, "Score: 0 / 100\n");
}

Test(criterion, its_own_options_list_filter_and_report) {
    Outcome list = make_own(CASES "ARGS=--list");
    EXPECT_STATUS(list, 0);
    EXPECT_SAYS(list, "reverse: 3 tests\n");
    EXPECT_SAYS(list, " partial_last_block\n");

    Outcome chosen = make_own(CASES "ARGS='--filter reverse/plain*'");
    EXPECT_STATUS(chosen, 0);
    EXPECT_SAYS(chosen, "Tested: 1 | Passing: 1 |");

    EXPECT_FAILURE(make_own(CASES "ARGS=--xml=cases.xml"));
    Outcome report = in_own_workbook("cat cases.xml");
    EXPECT_SAYS(report, "<testsuite name=\"reverse\" tests=\"3\" failures=\"1\" errors=\"0\"");
    EXPECT_SAYS(report, "reverse(in, out, n=1001): 233 of the 1001 values in out are wrong");
}

Test(criterion, a_faulty_grader_gives_no_grade) {
    expect_no_grade(check_with("crashing.c", ""), "its grader did not finish");
    EXPECT_SAYS(make_own("cases LAB=92 TASK=reverse"), "short_array: CRASH!");
    expect_no_grade(check_with("crashing.c", "s/.reference = mirror_or_crash/.name = \"it\"/; "
                                             "s/^static/& inline/"),
                    "TASK(reverse) needs a .reference or a .check");
    EXPECT_STATUS(in_own_workbook("sed -i s/size_t,/int,/ " GRADERS "reversing.h"), 0);
    expect_no_grade(check_with("asserting.c", ""),
                    "the SIGNATURE Reversing differs from the prototype of reverse");
}
