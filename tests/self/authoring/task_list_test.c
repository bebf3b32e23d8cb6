/* tasks.txt as people and their editors write it. */
#include "own_labs.h"

#include <jansson.h>

#define LIST "labs/lab92-reverse/tasks.txt"
#define TASK "task reverse.cu 100 reverse\n"

TestSuite(task_list, .init = make_own_workbook);

/* The answer is right in the plain test, and in one of the two awkward ones. */
static void expect_score(const char *list, double score, double points) {
    scratch_file(LIST, list);
    Outcome graded = make_own("check LAB=92 NVCCFLAGS=-DWHOLE_BLOCKS");
    EXPECT_SAYS(graded, "lab92-reverse  Back to front\n");
    EXPECT_SAYS(graded, formatted("Score: %g / %g\n", score, points));
    EXPECT_SILENT_ON(graded, "warning");
    json_t *results = json_load_file(formatted("%s/build/report/results.json", scratch()), 0, NULL);
    double total = 0, own = 0, most = 0;
    cr_assert_eq(json_unpack(results, "{s:F, s:[{s:F, s:F}!]}", "score", &total, "tests", "score",
                             &own, "max_score", &most),
                 0);
    cr_expect(total == score && own == score && most == points, "%g, and %g of %g", total, own,
              most);
}

Test(task_list, points_and_shares_decide_the_score) {
    expect_score("\xEF\xBB\xBFtitle\tBack to front\r\ngiven\treverse.h\r\n\r\n"
                 "\ttask\treverse.cu\t37.5\treverse\t# all of it\r\n",
                 18.7, 37.5);
    expect_score("title Back to front\rgiven reverse.h\r" TASK
                 "shares rules 0 clean 5 awkward 25 plain 70",
                 82.5, 100);
    expect_score("title Back to front\ngiven reverse.h\n"
                 "shares reverse.cu plain 10 awkward 60 clean 15 rules 15\n" TASK
                 "shares plain 70 awkward 10 clean 10 rules 10\n",
                 40, 100);
}

Test(task_list, a_fault_is_refused_with_its_line) {
    static const struct {
        const char *line, *reason;
    } FAULTS[] = {
        {"task other.cu 37,5 other", "the points must be a number above 0"},
        {"task other.cu 0 other", "the points must be a number above 0"},
        {"task other 10 other", "a task's file is named like scan.cu"},
        {"task other.cu 10", "after the points come the functions"},
        {"task other.cu 10 other()", "'other()' is not the name of a function"},
        {"challenge reverse.c 10 other", "the task reverse is listed twice"},
        {"elective no", "the word elective stands alone"},
        {"order first", "write it as: order 6"},
        {"shares reverse.cu plain 50 awkward 50", "write it as: shares [FILE] plain 40"},
        {"shares reverse.cu plain 40 awkward 30 clean 20 rules 20",
         "the shares are in per cent, and these add up to 110"},
        {"shares other.cu plain 40 awkward 20 clean 20 rules 20", "no task has this file"},
        {"shares plain 40 awkward 20 clean 20 rules 20", "these shares are given already"},
    };
    for (size_t i = 0; i < sizeof FAULTS / sizeof *FAULTS; i++) {
        scratch_file(LIST, formatted(TASK "shares plain 25 awkward 25 clean 25 rules 25\r\n%s\r\n",
                                     FAULTS[i].line));
        Outcome refused = make_own("check LAB=92");
        EXPECT_FAILURE(refused);
        EXPECT_SAYS(refused, formatted(LIST ":3: error: %s", FAULTS[i].reason));
    }
}

/* The tasks that the command would grade, which takes no compiler. */
static Outcome selected_by(const char *arguments) {
    return make_own(formatted("%s prepare='echo $(TASKS) && false'", arguments));
}

Test(task_list, an_elective_counts_only_when_it_is_asked_for) {
    scratch_file(LIST, "title Back to front\r\nelective # for now\r\n" TASK);
    Outcome required = selected_by("check");
    EXPECT_SAYS(required, "lab91-histogram/");
    EXPECT_SILENT_ON(required, "lab92");
    EXPECT_SAYS(selected_by("check LAB=92"), "lab92-reverse/reverse.cu");
    Outcome all = selected_by("check LAB=all");
    EXPECT_SAYS(all, "lab91-histogram/");
    EXPECT_SAYS(all, "lab92-reverse/reverse.cu");
    EXPECT_SAYS(make_own("submit LAB=all"), "make submit works on one lab");
    EXPECT_SAYS(make_own("grade LAB=all FROM=in TO=out"), "make grade works on one lab");
    EXPECT_SAYS(make_own("help"), "or says all:\n  make lab92 ");
}
