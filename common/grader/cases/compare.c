/* Comparing a result with its reference. */
#include "cases/trial.h"

#include "base/alloc.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static double error_bound(size_t operations, double unit) {
    return (double)operations * unit / (1 - (double)operations * unit);
}

double float_error(size_t operations) {
    return error_bound(operations, FLT_EPSILON / 2);
}

double double_error(size_t operations) {
    return error_bound(operations, DBL_EPSILON / 2);
}

/* A NaN is right only where a NaN is due. */
bool is_close(double got, double expected, double tolerance) {
    return isnan(expected) ? isnan(got) : got == expected || fabs(got - expected) <= tolerance;
}

static void report_difference(const Expectation *expected, Contents got, const bool *wrong,
                              size_t wrong_count) {
    const Array *array = expected->array;
    char *what = array->count == 1
                     ? must_format("%s is wrong", array->name)
                     : must_format("%zu of the %zu values in %s %s wrong", wrong_count,
                                   array->count, array->name, wrong_count == 1 ? "is" : "are");
    char *details = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&details, &length);
    if (array->prefix > 0)
        fprintf(out,
                "Indices here count from the start of the last %zu values, where the real index "
                "passes 2^31. Is one kept in an int?\n",
                array->count);
    explain_difference(out, expected, got, wrong);
    fclose(out);
    record_failure(part_of_results(), what, details);
    free(details);
    free(what);
}

void expect(Expectation expectation) {
    const Array *array = expectation.array;
    Contents got = read_back(array);
    bool *wrong = must_calloc(array->count, sizeof *wrong);
    size_t wrong_count = 0;
    size_t unspoilt = 0;
    size_t spoilt = 0;
    for (size_t i = 0; i < array->count; i++) {
        double tolerance = expectation.tolerances ? expectation.tolerances[i] : 0;
        wrong[i] = got.untouched[i] || !is_close(got.values[i], expectation.values[i], tolerance);
        wrong_count += wrong[i];
        /* A value that an input or a cleared array could match by chance proves nothing. */
        bool is_chance = fabs(expectation.values[i]) <= 2 * tolerance ||
                         (array->before && got.values[i] == array->before[i]);
        unspoilt += !wrong[i] && !is_chance;
        spoilt += wrong[i] && !got.untouched[i] && isnan(got.values[i]);
    }
    if (trial.spoilt_downloads > 0 && spoilt > 0 && !trial.progress->last_finding[0])
        broken_rule("%s depends on values that were copied to the host; in this task they stay on "
                    "the device, and kernels do all the arithmetic",
                    array->name);
    if (trial.spoils_arithmetic && unspoilt > 0)
        broken_rule(
            "%zu of the %zu values in %s were not computed on the device: they stayed right "
            "when all arithmetic there was spoilt",
            unspoilt, array->count, array->name);
    if (trial.pass <= PASS_AWKWARD && wrong_count > 0)
        report_difference(&expectation, got, wrong, wrong_count);
    free(wrong);
}
