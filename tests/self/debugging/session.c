#include "session.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

int line_of(const char *word) {
    Outcome found = shell("grep -nF '/* %s */' tests/self/debugging/kernels.cu", word);
    cr_assert_eq(found.status, 0, "no line is marked %s", word);
    return (int)strtol(found.output, NULL, 10);
}

const char *prepared_gdb(void) {
    Outcome prepared = shell("b=%s; sh common/debug/prepare.sh $b/toolchain.mk $b/self/debugging "
                             "$b/objects %s/debug",
                             build_dir(), scratch());
    cr_assert_eq(prepared.status, 0, "%s", prepared.output);
    return formatted("%s/debug/gdb -nx", scratch());
}

Outcome typed(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *commands = NULL;
    cr_assert(vasprintf(&commands, format, arguments) >= 0);
    va_end(arguments);
    Outcome outcome =
        shell("%s -ex 'tbreak main' -ex run %s/debug/program <%s 2>&1 | tr -s ' \\t\\n' ' '",
              prepared_gdb(), scratch(), scratch_file("typed", commands));
    free(commands);
    return outcome;
}

void expect_in_order(Outcome outcome, const char *const *texts) {
    for (const char *at = outcome.output; *texts; at += strlen(*texts++)) {
        at = strstr(at, *texts);
        cr_assert(at, "no \"%s\" in its place in:\n%s", *texts, outcome.output);
    }
}
