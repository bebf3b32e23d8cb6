#include "cases/compare.h"

#include "cases/bus.h"
#include "cases/observe.h"
#include "cases/trial.h"
#include "rules.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Larger outputs are only compared. Fewer telling numbers may be right by chance. */
enum { MOST_TO_EXAMINE = 50000, ENOUGH_TO_TELL = 16 };

static double error_bound(size_t operations, double unit) {
    return (double)operations * unit / (1 - (double)operations * unit);
}

double float_error(size_t operations) {
    return error_bound(operations, FLT_EPSILON / 2);
}

double double_error(size_t operations) {
    return error_bound(operations, DBL_EPSILON / 2);
}

static double tolerance_at(const Expected *expected, size_t i) {
    return expected->tolerances ? expected->tolerances[i] : 0;
}

static bool is_right(const Expected *expected, size_t i) {
    const Buffer *buffer = expected->buffer;
    long double got = value_at(&buffer->element, buffer->after, i);
    if (isinf(tolerance_at(expected, i)))
        return true;
    if (isnan(got) && !buffer->is_input && is_as_before(buffer, i))
        return false;
    return is_close(got, value_at(&expected->element, expected->values, i),
                    tolerance_at(expected, i));
}

/* A number that a cleared array, or a copy of an input, would match proves nothing. */
static bool is_telling(const Expected *expected, size_t i) {
    long double due = value_at(&expected->element, expected->values, i);
    double slack = 2 * tolerance_at(expected, i);
    bool tells = isfinite(due) && fabsl(due) > slack && due != -1;
    for (const Buffer *other = buffers; tells && other < buffers + buffer_count; other++)
        tells = !other->before || i >= numbers_in(other) ||
                !is_close(value_at(&other->element, other->before, i), due, slack);
    return tells;
}

static void report_difference(const Expected *expected, const bool *wrong, size_t wrong_count) {
    const Buffer *buffer = expected->buffer;
    size_t count = numbers_in(buffer);
    char *what = count == 1 ? must_format("%s is wrong", buffer->name)
                            : must_format("%zu of the %zu values in %s %s wrong", wrong_count,
                                          count, buffer->name, wrong_count == 1 ? "is" : "are");
    char *details = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&details, &length);
    if (buffer->prefix > 0)
        fprintf(out,
                "Indices here count from the start of the last %zu values, where the real index "
                "passes 2^31. Is one kept in an int?\n",
                count);
    explain_difference(out, expected, wrong, trial.try.last_finding[0]);
    fclose(out);
    add_failure(COST_RESULT, what, details);
    free(details);
    free(what);
}

/* A host that has seen most of the inputs has done the work. One that has seen less has finished
 * it.
 */
static void report_dependence(const Buffer *buffer, size_t wrong_count) {
    size_t inputs = 0;
    for (const Buffer *other = buffers; other < buffers + buffer_count; other++)
        inputs += other->is_input ? bytes_in(other) : 0;
    bool has_seen_most = inputs >= 256 && downloaded_bytes() >= inputs - inputs / 8;
    (has_seen_most ? avoided_exercise : missed_rule)(
        AT_NO_LINE,
        "%zu of the %zu values in %s were not computed on the device: %s depends on values that "
        "were copied to the host. In this task they stay on the device, and kernels do all the "
        "work",
        wrong_count, numbers_in(buffer), buffer->name, buffer->name);
}

static void examine(const Expected *expected, const bool *wrong) {
    const Buffer *buffer = expected->buffer;
    size_t count = numbers_in(buffer), telling = 0, right = 0, right_reals = 0;
    for (size_t i = 0; i < count; i++) {
        bool tells = is_telling(expected, i);
        telling += tells;
        right += tells && !wrong[i];
        right_reals += tells && !wrong[i] && number_at(&buffer->element, i)->kind == KIND_REAL;
    }
    trial.try.telling += telling;
    trial.try.telling_right += right;
    if (trial.pass == PASS_SPOILT && right_reals > 0)
        avoided_exercise(AT_NO_LINE,
                         "%zu of the %zu values in %s were not computed on the device: they stayed "
                         "right when all arithmetic there was spoilt",
                         right_reals, count, buffer->name);
    if (is_ordinary_pass() && right >= ENOUGH_TO_TELL && right > count / 2 &&
        was_uploaded(buffer->after, bytes_in(buffer)))
        avoided_exercise(AT_NO_LINE,
                         "the values in %s were not computed on the device: the host copied them "
                         "there, finished",
                         buffer->name);
}

void compare_output(Expected *expected, void (*add_mistakes)(void)) {
    Buffer *buffer = expected->buffer;
    if (trial.pass == PASS_SAMPLED || trial.pass == PASS_UNOPTIMISED)
        return;
    read_back(buffer);
    size_t count = numbers_in(buffer), wrong_count = 0;
    bool *wrong = scratch_array(count, sizeof *wrong);
    bool is_identical = expected->element.numbers == buffer->element.numbers &&
                        memcmp(buffer->after, expected->values, bytes_in(buffer)) == 0;
    for (size_t i = 0; i < count && !is_identical; i++)
        wrong_count += wrong[i] = !is_right(expected, i);
    if (wrong_count > 0 && is_ordinary_pass() && !trial.try.failures[COST_RESULT]) {
        if (add_mistakes && count <= MOST_TO_EXAMINE)
            add_mistakes();
        report_difference(expected, wrong, wrong_count);
    }
    if (wrong_count > 0 && trial.pass == PASS_REPLAYED && buffer->pointer)
        report_dependence(buffer, wrong_count);
    if (count <= MOST_TO_EXAMINE)
        examine(expected, wrong);
}

void check_who_computed(void) {
    const Try *try = &trial.try;
    if (trial.pass == PASS_IDLE && try->telling_right > try->telling / 2)
        avoided_exercise(
            AT_NO_LINE,
            "%zu of the values were not computed on the device: they stayed right when "
            "its kernels and libraries did nothing",
            try->telling_right);
    /* Unlike the probes, this cannot be noticed from within the task. */
    SimCounts counts = call_counts();
    if (rules_apply() && !called_library("") && try->telling >= ENOUGH_TO_TELL &&
        counts.global_store_bytes + counts.atomics < try->telling / 2)
        avoided_exercise(AT_NO_LINE,
                         "the values were not computed on the device: its kernels store far fewer "
                         "than the %zu that are due",
                         try->telling);
}
