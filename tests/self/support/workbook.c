#include "workbook.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

Outcome make(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *words = NULL;
    cr_assert(vasprintf(&words, format, arguments) >= 0);
    va_end(arguments);
    Outcome outcome =
        shell("from=$(realpath %s) to=%s/build; [ -d $to ] || { mkdir $to && "
              "cp -a \"$from\"/toolchain.mk* $to && ln -s \"$from/objects\" $to; } && "
              "make BUILD_DIR=$to BACKEND=sim WERROR=\"$TEST_WERROR\" %s",
              build_dir(), scratch(), words);
    free(words);
    return outcome;
}

const char *student_file(const char *name, const char *text) {
    scratch_file(formatted("work/%s", name), text);
    return formatted("%s/work", scratch());
}

const char *edited_solution(const char *name, const char *edit) {
    Outcome edited = shell("sed -f %s solutions/%s", scratch_file("edit.sed", edit), name);
    cr_assert_eq(edited.status, 0, "%s", edited.output);
    cr_assert_str_neq(edited.output, shell("cat solutions/%s", name).output, "%s changes nothing",
                      edit);
    return student_file(name, edited.output);
}

bool is_tried(const char *lab) {
    static char labs[4096];
    FILE *list = *labs ? NULL : fopen(formatted("%s/self/tried-labs", build_dir()), "r");
    if (list && (!fgets(labs, sizeof labs, list) || fclose(list) != 0))
        abort();
    return strstr(labs, formatted(" %s ", lab));
}

bool is_drawn(size_t number, size_t one_in) {
    const char *only = getenv("TEST_ONLY"), *seed = getenv("TEST_SEED");
    return (only && *only) || number % one_in == (seed ? strtoull(seed, NULL, 10) : 0) % one_in;
}
