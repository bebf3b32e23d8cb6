#include "classes.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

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

Outcome grade(const char *from, const char *more) {
    return make("grade LAB=01 TASK=solve SANDBOX=off FROM=%s/%s TO=%s/out %s", scratch(), from,
                scratch(), more);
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

void copy_workbook(void) {
    in_scratch("mkdir -p workbook/build; cd \"$TOP\"; "
               "cp -a .clang-format .gitignore .gitattributes Makefile common handouts labs "
               "solutions tests %s/workbook; cd %s/workbook; "
               "ln -s \"$(realpath -m \"$TOP/.deps\")\" .deps; cp -RpH \"$BUILD/objects\" build",
               scratch(), scratch());
}
