/* `make labNN`, and the commands that only tell. */
#include "workbook.h"

#include <stdlib.h>

#define SCALE "lab04-vector-calculator/scale.cu"

/* A folder of untouched skeletons: labs/ itself may hold somebody's work. */
static const char *skeletons(const char *lab) {
    shell("mkdir -p %s/work && cp -r tests/%s/skeleton %s/work/%s", scratch(), lab, scratch(), lab);
    return formatted("%s/work", scratch());
}

Test(lab, points_a_newcomer_to_the_first_todo) {
    const char *work = skeletons("lab02-matmul");
    Outcome shown = make("lab02 SRC=%s", work);
    EXPECT_STATUS(shown, 0);
    char *line =
        shell("grep -n -m 1 'TODO 1' %s/lab02-matmul/naive.cu | cut -d : -f 1 | tr -d '\\n'", work)
            .output;
    EXPECT_SAYS(shown, formatted("lab02-matmul/naive.cu:%s: TODO 1", line));
    EXPECT_SAYS(shown, "Back end: simulator");
    EXPECT_SAYS(shown, work);
    EXPECT_SILENT_ON(shown, "warning");
}

Test(lab, leads_with_the_marker_once_work_has_begun) {
    const char *work = skeletons("lab04-vector-calculator");
    shell("echo '/* begun */' >>%s/" SCALE, work);
    EXPECT_SAYS(make("lab04 TASK=scale SRC=%s", work), "is deleted\nThe first TODO comment left");
}

Test(lab, goes_from_wrong_to_the_next_task_to_the_program) {
    skeletons("lab04-vector-calculator");
    const char *work = edited_solution(SCALE, "s/i < n;/i <= n;/");
    Outcome wrong = make("lab04 SRC=%s", work);
    EXPECT_FAILURE(wrong);
    EXPECT_SAYS(wrong, "[out-of-bounds]");
    EXPECT_SAYS(wrong, "make debug LAB=04 TASK=scale");

    /* An older date must not keep the stale object. */
    shell("cp solutions/" SCALE " %s/" SCALE " && touch -d 2001-01-01 %s/" SCALE, work, work);
    Outcome halfway = make("lab04 SRC=%s", work);
    EXPECT_STATUS(halfway, 0);
    EXPECT_SAYS(halfway, "Score: 50 / 100");
    EXPECT_SAYS(halfway, "elementwise.cu:");
    EXPECT_SILENT_ON(halfway, "The lab's program");

    shell("cp solutions/lab04-vector-calculator/elementwise.cu %s/lab04-vector-calculator", work);
    Outcome done = make("lab04 SRC=%s", work);
    EXPECT_STATUS(done, 0);
    EXPECT_SAYS(done, "Score: 100 / 100");
    EXPECT_SAYS(done, "The lab's program");
    EXPECT_SAYS(done, "Next: make lab03");

    Outcome ran = make("run LAB=4 SRC=%s ARGS=--help", work);
    EXPECT_STATUS(ran, 0);
    EXPECT_SAYS(ran, "sage");
    EXPECT_FAILURE(make("run LAB=4 SRC=%s ARGS=--no-such-option", work));
}

Test(lab, names_the_header_that_holds_a_task_up) {
    const char *work = skeletons("lab05-scalar-product");
    shell("cp solutions/lab05-scalar-product/mutex.cu %s/lab05-scalar-product", work);
    EXPECT_SAYS(make("lab05 TASK=mutex SRC=%s", work), "held up by block_sum.cuh");
}

Test(help, is_the_default_and_gives_the_order_of_the_labs) {
    Outcome help = make("%s", "");
    EXPECT_STATUS(help, 0);
    const char *at = help.output;
    static const char *const IN_ORDER[] = {"make lab04", "make lab03", "make lab02", "make lab05",
                                           "make lab01", "make check", "make submit"};
    for (size_t i = 0; i < sizeof IN_ORDER / sizeof *IN_ORDER; i++)
        cr_assert(at = strstr(at, IN_ORDER[i]), "%s is out of place in:\n%s", IN_ORDER[i],
                  help.output);
}

Test(variables, that_are_wrong_are_refused_by_name) {
    static const char *const CASES[][2] = {
        {"check LAB=77", "there is no lab '77'"},
        {"check LAB=02 TASK=tyled", "has no task 'tyled'"},
        {"check TASK=tiled", "TASK needs LAB"},
        {"check SRC=/no/such/folder", "SRC names no folder"},
        {"check SEED=abc", "SEED must be a whole number"},
        {"check BACKEND=cpu", "BACKEND must be gpu or sim"},
        {"run", "make run LAB=02"},
        {"run FILE=absent.cu", "there is no file absent.cu"},
        {"debug LAB=02", "TASK=tiled"},
        {"submit", "make submit LAB=02"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Outcome refused = make("%s", CASES[i][0]);
        EXPECT_FAILURE(refused);
        EXPECT_SAYS(refused, CASES[i][1]);
    }
}

Test(variables, never_switch_quietly_from_a_gpu) {
    setenv("CUDA_VISIBLE_DEVICES", "", 1);
    Outcome refused = make("check LAB=02 BACKEND=gpu");
    EXPECT_FAILURE(refused);
    EXPECT_SAYS(refused, "BACKEND=gpu needs a usable GPU");
}

Test(variables, are_not_taken_from_the_environment) {
    setenv("LAB", "77", 1);
    setenv("FILE", "absent.cu", 1);
    EXPECT_STATUS(make("help"), 0);
}

Test(clean, spares_what_it_did_not_build) {
    const char *kept = scratch_file("out/notes.txt", "mine");
    scratch_file("out/objects/old.o", "");
    EXPECT_STATUS(shell("make clean BUILD_DIR=%s/out", scratch()), 0);
    cr_expect_str_eq(shell("find %s/out -type f", scratch()).output, formatted("%s\n", kept));
}
