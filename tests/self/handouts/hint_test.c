#include "site.h"

Test(hint, every_task_has_three_that_its_handout_shows_too) {
    const char *text = site_text(built_site());
    char *rest = shell("awk -v key=make -f common/make/tasks.awk labs/*/tasks.txt | "
                       "sed -nE 's,^(task|challenge):(.*)/,LAB=\\2 TASK=,p'")
                     .output;
    cr_assert(strstr(rest, "TASK=tiled.cu"));
    for (const char *task = NULL; (task = strtok_r(rest, "\n", &rest));) {
        Outcome hints = shell("make hint %s LEVEL=3", task);
        EXPECT_STATUS(hints, 0);
        EXPECT_SAYS(hints, "Hint 3 of 3");
        for (const char *line = NULL; (line = strtok_r(hints.output, "\n", &hints.output));)
            cr_expect(*line != ' ' || shows(text, line), "%s: the site lacks: %s", task, line);
    }
}

Test(hint, says_no_more_than_was_asked_for) {
    Outcome first = shell("LEVEL=3 make hint LAB=02 TASK=tiled");
    EXPECT_STATUS(first, 0);
    EXPECT_SAYS(first, "Hint 1 of 3 for tiled.cu");
    EXPECT_SAYS(first, "make hint LAB=02 TASK=tiled LEVEL=2");
    EXPECT_SILENT_ON(first, "Hint 2");
    EXPECT_SILENT_ON(shell("make hint LAB=02 TASK=tiled LEVEL=2"), "Hint 3");
}

Test(hint, refuses_what_it_cannot_find) {
    static const char *const REFUSALS[][2] = {
        {"", "make hint LAB=02 TASK=tiled"},
        {"LAB=09 TASK=tiled", "there is no lab '09'"},
        {"LAB=02 TASK=tile", "its tasks are naive tiled"},
        {"LAB=02 TASK=tiled LEVEL=4", "LEVEL must be 1, 2 or 3, not '4'"},
    };
    for (size_t i = 0; i < sizeof REFUSALS / sizeof *REFUSALS; i++) {
        Outcome refused = shell("make hint %s", REFUSALS[i][0]);
        EXPECT_FAILURE(refused);
        EXPECT_SAYS(refused, REFUSALS[i][1]);
    }
}

Test(hint, reads_a_file_saved_on_windows) {
    const char *hints = scratch_file(
        "hints.txt",
        "\xEF\xBB\xBF[a.cu] \r\n1. One\r\n\tmore.\r\n\r\n2. Two\r\n[b.cu]\r\n1. No\r\n");
    cr_expect_str_eq(
        shell("awk -v task=a.cu -v level=1 -f handouts/site/hint.awk %s", hints).output,
        "One\nmore.\n");
}
