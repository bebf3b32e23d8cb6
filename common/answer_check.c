#include "answer_check.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

bool answer_is_close(double got, double expected, double tolerance) {
    /* Every comparison with NaN is false, so ask "is it close?", never "is it far?". */
    return got == expected || fabs(got - expected) <= tolerance;
}

void answer_compare(AnswerCheck *check, double got, double expected, double tolerance,
                    const char *place, ...) {
    check->compared++;
    if (answer_is_close(got, expected, tolerance) || check->wrong++ > 0)
        return;

    char name[100];
    va_list values;
    va_start(values, place);
    vsnprintf(name, sizeof name, place, values);
    va_end(values);
    snprintf(check->first_wrong, sizeof check->first_wrong, "%s is %.9g, not %.9g", name, got,
             expected);
}

bool answer_report(const AnswerCheck *check) {
    if (check->wrong == 0)
        printf("  right: %zu values agree with the reference\n", check->compared);
    else
        printf("  WRONG: %zu of %zu values; %s\n", check->wrong, check->compared,
               check->first_wrong);
    return check->wrong == 0;
}
