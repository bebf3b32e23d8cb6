/* What makes the commands pleasant: status, watch, colour, progress, and other ways to spell them.
 */
#include "workbook.h"

#include <stdlib.h>

#define LAB01 "lab01-cholesky-inverse" /* its tasks are plain C, and compile fastest */
#define ESCAPE "\033"

static Outcome at_terminal(const char *command) {
    return shell("TERM=xterm script -qec 'sh %s' /dev/null", scratch_file("typed.sh", command));
}

/* For a make that make() cannot start itself. */
static const char *usual_variables(void) {
    make("help");
    return formatted("BUILD_DIR=%s/build BACKEND=sim WERROR=\"$TEST_WERROR\"", scratch());
}

/* A course of four labs with a task each: an elective, two required ones and another elective. */
static Outcome in_course(const char *arguments) {
    static const char *const LISTS[][2] = {{"lab00-first", "order 0\nelective"},
                                           {"lab02-second", "order 1"},
                                           {"lab01-third", "order 2"},
                                           {"lab21-last", "order 3\nelective"}};
    for (size_t i = 0; i < sizeof LISTS / sizeof *LISTS; i++)
        scratch_file(formatted("labs/%s/tasks.txt", LISTS[i][0]),
                     formatted("title A lab\n%s\ntask a.cu 100 f\n", LISTS[i][1]));
    return shell("grade=$(realpath %s/objects/grade); ln -sfn \"$PWD/common\" %s/common; cd %s; "
                 "touch source seed nvcc-flags gpu; labs=$(ls labs | xargs); \"$grade\" %s",
                 build_dir(), scratch(), scratch(), arguments);
}

/* A letter for each of those labs: passed, wrong, or - for not started. */
static Outcome status_of(const char *states) {
    static const char *const LABS[] = {"lab00-first", "lab02-second", "lab01-third", "lab21-last"};
    const char *verdicts = "";
    for (size_t i = 0; states[i]; i++) {
        const char *text = formatted("{\"lab\": \"%s\", \"task\": \"a.cu\", \"state\": \"%s\"}",
                                     LABS[i], states[i] == 'p' ? "passed" : "wrong");
        if (states[i] != '-')
            verdicts = formatted("%s %s", verdicts, scratch_file(LABS[i], text));
    }
    return in_course(formatted("status . \"$labs\" %s", verdicts));
}

Test(status, names_a_sensible_next_lab_among_electives) {
    static const char *const CASES[][2] = {
        {"----", "Next: make lab00"},
        {"w---", "Next: make lab00"},
        {"p---", "Next: make lab02"},
        {"wp--", "Next: make lab01"},
        {"--w-", "Next: make lab01"},
        {"--p-", "Next: make lab02"},
        {"-p-w", "Next: make lab21"},
        {"-pp-", "Every required lab is done.\n\nNext: make lab21  A lab (an elective)"},
        {"-ppp", "Next: make lab00"},
        {"pppp", "Every lab is done."},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Outcome shown = status_of(CASES[i][0]);
        EXPECT_SAYS(shown, CASES[i][1]);
    }
}

Test(status, follows_a_finished_lab_with_the_next_in_order) {
    EXPECT_SAYS(in_course("next \"$labs\" lab02-second"), "Next: make lab01");
    EXPECT_SAYS(in_course("next \"$labs\" lab01-third"), "Next: make lab21  A lab (an elective)");
    EXPECT_SAYS(in_course("next \"$labs\" lab21-last"), "That was the last lab.");
}

Test(status, grades_what_was_begun_and_has_colour_only_where_it_is_wanted) {
    const char *work = student_file(LAB01 "/solve.c", "no C at all\n");
    Outcome plain = make("status SRC=%s", work);
    EXPECT_STATUS(plain, 0);
    EXPECT_SAYS(plain, "matmul               [..........]   0 / 100  not started");
    EXPECT_SAYS(plain, "solve.c: does not compile");
    EXPECT_SAYS(plain, "Next: make lab01");
    EXPECT_SILENT_ON(plain, ESCAPE);

    const char *command = formatted("make lab1 SRC=%s %s", work, usual_variables());
    unsetenv("NO_COLOR");
    Outcome coloured = at_terminal(command);
    EXPECT_FAILURE(coloured);
    EXPECT_SAYS(coloured, ESCAPE "[1;31merror:" ESCAPE "[0m");
    setenv("NO_COLOR", "1", 1);
    Outcome refused = at_terminal(command);
    EXPECT_SAYS(refused, "error:");
    EXPECT_SILENT_ON(refused, ESCAPE "[0m");
}

Test(watch, grades_the_lab_of_each_file_that_is_saved) {
    const char *work = student_file(LAB01 "/solve.c", "first mistake\n");
    Outcome watched = shell(
        "log=%s/log; setsid make watch SRC=%s %s >$log 2>&1 & "
        "await() { timeout 120 sh -c \"until [ \\$(grep -c ^Watching $log) = $1 ]; do sleep 0.1; "
        "done\"; }; await 1; "
        "cp solutions/" LAB01 "/solve.c %s/.saving && mv %s/.saving %s/" LAB01 "/solve.c; "
        "await 2; kill -TERM -$!; cat $log",
        scratch(), work, usual_variables(), work, work, work);
    EXPECT_SAYS(watched, "solve.c: does not compile");
    EXPECT_SAYS(watched, LAB01 "/solve.c was saved at");
    EXPECT_SAYS(watched, "Score: 50 / 100");
}

Test(progress, is_shown_for_a_slow_step_and_keeps_its_output_and_status) {
    Outcome slow = at_terminal("sh common/make/progress.sh Slow sh -c 'sleep 4; echo out; exit 7'");
    EXPECT_STATUS(slow, 7);
    EXPECT_SAYS(slow, "[2 s] Slow");
    EXPECT_SAYS(slow, "\r" ESCAPE "[Kout\r\n");
    EXPECT_SILENT_ON(at_terminal("sh common/make/progress.sh Quick true"), "Quick");
    cr_expect_str_eq(shell("sh common/make/progress.sh Piped sleep 3").output, "");
}

Test(progress, counts_the_blocks_of_a_slow_simulation) {
    const char *file = scratch_file(
        "slow.cu", "#include <stdio.h>\n#include <time.h>\n"
                   "__global__ void doze() { for (volatile int i = 0; i < 2000; i = i + 1) {} }\n"
                   "int main() { for (time_t start = time(NULL); time(NULL) < start + 5;) {\n"
                   "doze<<<9, 64>>>(); cudaDeviceSynchronize(); } puts(\"awake\"); }\n");
    Outcome ran = at_terminal(formatted("make run FILE=%s %s", file, usual_variables()));
    EXPECT_SAYS(ran, "s] Simulating doze: ");
    EXPECT_SAYS(ran, " of 9 blocks done");
    EXPECT_SAYS(ran, ESCAPE "[Kawake");
}

Test(spelling, of_a_lab_may_be_short_or_its_folder) {
    static const char *const SPELLINGS[] = {"lab1", LAB01, "labs/" LAB01 "/"};
    const char *work = student_file("notes.txt", "");
    for (size_t i = 0; i < sizeof SPELLINGS / sizeof *SPELLINGS; i++) {
        Outcome shown = make("%s TASK=solve SRC=%s", SPELLINGS[i], work);
        EXPECT_SAYS(shown, LAB01 "/solve.c");
    }
    EXPECT_SAYS(make("lab77"), "there is no lab 'lab77'; the labs are");
}

Test(folder, of_a_lab_passes_commands_on) {
    student_file("notes.txt", "");
    const char *in_lab =
        formatted("make -C labs/" LAB01 " SRC=%s/work %s", scratch(), usual_variables());
    Outcome whole = shell("%s", in_lab), one = shell("%s potri", in_lab);
    EXPECT_STATUS(whole, 0);
    EXPECT_SAYS(whole, "Score: 0 / 100");
    EXPECT_SAYS(one, "Score: 0 / 50");
    EXPECT_SAYS(shell("%s hint TASK=potri", in_lab), "Hint 1 of 3 for potri.c");
    EXPECT_SAYS(shell("%s run FILE=absent.cu", in_lab), "no file labs/" LAB01 "/absent.cu");
}
