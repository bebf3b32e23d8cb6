#include "own_labs.h"

/* The objects are copied, not linked, since the labs' own are built among them. */
void make_own_workbook(void) {
    Outcome made =
        shell("set -e; top=$PWD built=$(realpath %s); cd %s; "
              "cp -R \"$top\"/tests/self/authoring/workbook/* .; "
              "mkdir -p build/objects tests/self; "
              "ln -s \"$top/Makefile\" \"$top/common\" \"$top/.deps\" .; "
              "ln -s \"$top/tests/self/tests.mk\" tests/self; "
              "cp -a \"$built\"/toolchain.mk* build; cd \"$built/objects\"; "
              "cp -a flags common grade *.a sim.*.* sim.prototypes \"$OLDPWD/build/objects\"",
              build_dir(), scratch());
    cr_assert_eq(made.status, 0, "%s", made.output);
}

Outcome in_own_workbook(const char *command) {
    return shell("cd %s && %s", scratch(), command);
}

Outcome make_own(const char *arguments) {
    return in_own_workbook(formatted("make BACKEND=sim WERROR=\"$TEST_WERROR\" %s", arguments));
}
