#include "classes.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

Outcome in_scratch(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *commands = NULL;
    cr_assert(vasprintf(&commands, format, arguments) >= 0);
    va_end(arguments);
    Outcome outcome =
        shell("set -e; TOP=$PWD SOLVED=$PWD/solutions/" LAB01 " BUILD=$(realpath %s); "
              "pack() { \"$BUILD/objects/course\" zip \"$@\"; }; cd %s; %s",
              build_dir(), scratch(), commands);
    cr_assert_eq(outcome.status, 0, "%s\n%s", commands, outcome.output);
    free(commands);
    return outcome;
}

void hand_in(const char *name, const char *text) {
    scratch_file(formatted("in/%s", name), text);
}

const char *right_answer(void) {
    return shell("cat solutions/" LAB01 "/solve.c").output;
}

const char *wrong_at_size(int n) {
    return formatted("#define spd_inverse_solve right\n%s#undef spd_inverse_solve\n"
                     "int spd_inverse_solve(const float *a, float *inverse, int n) {\n"
                     "    int result = right(a, inverse, n);\n"
                     "    inverse[0] += n == %d;\n    return result;\n}\n",
                     right_answer(), n);
}

/* The first test to grade the skeleton as a trial leaves the result for the others. Like any
 * result, it counts only for the same kit and settings. */
Outcome grade_into(const char *to, const char *from, const char *more) {
    const char *shared = formatted("%s/self/trial.json", build_dir());
    const char *own = formatted("%s/%s/.state/results/.trial.json", scratch(), to);
    if (access(own, F_OK) != 0 && access(shared, F_OK) == 0)
        shell("install -D -m 644 %s %s", shared, own);
    Outcome graded =
        shell("touch %2$s/course.txt; %1$s/objects/course grade KIT=%1$s/kits/" LAB01 " LAB=" LAB01
              " TASKS=solve.c SEED=1 SANDBOX=off TASK_SECONDS=300 TASK_MEMORY_MB=2048 "
              "COURSE=%2$s/course.txt FROM=%2$s/%3$s TO=%2$s/%4$s %5$s",
              build_dir(), scratch(), from, to, more);
    if (!*more && access(shared, F_OK) != 0)
        shell("cp %1$s %2$s.$$ && mv %2$s.$$ %2$s", own, shared);
    return graded;
}

Outcome grade(const char *from, const char *more) {
    return grade_into("out", from, more);
}

Outcome join_term(const char *more) {
    return shell("touch %2$s/course.txt; %1$s/objects/course gradebook COURSE=%2$s/course.txt "
                 "FROM=%2$s/labs TO=%2$s/term %3$s",
                 build_dir(), scratch(), more);
}

char *roster(const char *text) {
    return formatted("ROSTER=%s", scratch_file("roster.csv", text));
}

char *unconfining_launcher(const char *rest) {
    return scratch_file("launcher", formatted("suite=${3%%/*}/kit/build/objects/tests/" LAB01
                                              "/solve.sim.suite\n"
                                              "cp -p %s/self/unconfined $suite.$$ && touch -r "
                                              "$suite $suite.$$ && mv $suite.$$ $suite\n%s",
                                              build_dir(), rest));
}

Outcome output(const char *name) {
    return shell("cat '%s/out/%s'", scratch(), name);
}

/* The tools are known, and to look for them again would take seconds. */
void copy_workbook(const char *lab) {
    in_scratch("mkdir -p workbook/build/objects; cd \"$TOP\"; "
               "cp -a --parents .clang-format .clangd .vscode .devcontainer "
               ".gitignore .gitattributes Makefile README.md common "
               "handouts tests/self labs/%2$s solutions/%2$s tests/%2$s %1$s/workbook; "
               "cp -a \"$BUILD\"/toolchain.mk* %1$s/workbook/build; "
               ": >%1$s/workbook/common/setup/ensure.sh; "
               "ln -s \"$(realpath -m .deps)\" %1$s/workbook/.deps; cd \"$BUILD/objects\"; "
               "cp -a --parents $(ls | grep -Evx 'sanitized|tests|labs|solutions') "
               "$(ls -d tests/self/support tests/self/common %3$s 2>/dev/null) "
               "%1$s/workbook/build/objects",
               scratch(), lab, strcmp(lab, "*") == 0 ? "" : formatted("*/%s", lab));
}

Outcome in_workbook(const char *commands) {
    return in_scratch("make() { command make --no-print-directory BACKEND=sim "
                      "WERROR=\"$TEST_WERROR\" \"$@\"; }; cd workbook; %s",
                      commands);
}
