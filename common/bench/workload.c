#include "workload.h"

#include "base/process.h"
#include "cuda_check.h"
#include "element.h"
#include "results.h"

#include <math.h>

/* The step's array has `count` elements, which repeat the `period` that the reference sees. */
typedef struct {
    Element element;
    unsigned role;
    char *seen, *given;
    size_t period, count;
    double *tolerances;
} Argument;

void *workload_call;
static Argument arguments[MAX_PARAMETERS + 1], *end;
static bool is_within_tolerances;

static Argument new_argument(const Parameter *p, size_t count, void *x, bool is_filled) {
    Argument a = {element_of(p->type, p->kind, p->bytes),
                  p->role,
                  (char *)x + p->offset,
                  (char *)workload_call + p->offset,
                  parameter_length(p),
                  count,
                  NULL};
    if (p->role & IS_RESULT)
        return a;
    if (is_estimating() && !is_filled)
        a.period = least(a.period, PERIOD);
    char *values = new_on_host(a.period, p->bytes);
    size_t drawn = p->role & IS_INPUT ? least(a.period, PERIOD) : 0;
    fill_randomly(&a.element, values, drawn);
    for (size_t done = drawn; done > 0 && done < a.period; done += drawn)
        memcpy(values + done * p->bytes, values, least(drawn, a.period - done) * p->bytes);
    a.seen = *(char **)a.seen = values;
    return a;
}

Work prepare_workload(Workload workload, size_t size, void *(*case_of)(size_t size),
                      size_t case_bytes, size_t (*describe)(const void *x, Parameter *parameters)) {
    size_t seen_size = workload.is_elementwise ? least(size, PERIOD) : size;
    char *x = case_of(seen_size), *unfilled = case_of(seen_size);
    char *call = workload_call = case_of(size);
    Parameter seen[MAX_PARAMETERS + 1], given[MAX_PARAMETERS + 1];
    describe(x, seen);
    end = arguments;
    for (size_t i = 0, count = describe(call, given); i < count; i++)
        if (seen[i].role)
            *end++ = new_argument(&seen[i], parameter_length(&given[i]), x, workload.fill != NULL);
    if (workload.fill)
        workload.fill(x);
    for (size_t i = 0; i < case_bytes; i++) /* the values that `fill` has set */
        call[i] = x[i] == unfilled[i] ? call[i] : x[i];

    Work work = {.flops = workload.flops ? workload.flops(size) : 0};
    for (Argument *a = arguments; a < end && a->role != IS_RESULT; a++) {
        a->given = *(char **)a->given =
            new_array(a->role & ON_HOST, a->role & IS_INPUT ? a->seen : NULL, a->period, a->count,
                      a->element.bytes);
        if (a->role & IS_PINNED)
            pin_array(a->given, a->count * a->element.bytes);
        work.bytes += (double)(a->count * a->element.bytes) *
                      (a->role & IS_INPUT && a->role & IS_OUTPUT ? 2 : 1);
    }
    if (!workload.reference)
        die("a WORKLOAD needs a .reference");
    if (!is_estimating())
        workload.reference(x);
    return work;
}

double *tolerances_of(const void *output) {
    Argument *a = arguments;
    while (a < end && a->seen != output &&
           (uintptr_t)output - (uintptr_t)a->seen >= a->period * a->element.bytes)
        a++;
    if (a == end)
        die("the reference asks about something that is none of its arrays");
    if (!a->tolerances)
        a->tolerances = new_on_host(a->period * a->element.number_count, sizeof(double));
    return a->tolerances + index_at(&a->element, (size_t)((const char *)output - a->seen));
}

/* Gives the largest difference among `count` numbers from `first` on, and raises *scale to the
 * largest that is due. */
static double compare(const Argument *a, const void *got, size_t first, size_t count,
                      double *scale) {
    double largest = 0;
    for (size_t i = 0; i < count; i++) {
        long double value = value_at(&a->element, got, i),
                    due = value_at(&a->element, a->seen, first + i);
        double allowed = a->tolerances ? a->tolerances[first + i] : 0;
        double off = (double)(value - due), size = fabs((double)due);
        *scale = size > *scale && isfinite(size) ? size : *scale;
        if (value == due || isinf(allowed) || (isnan(value) && isnan(due)))
            continue;
        off = isnan(off) ? INFINITY : fabs(off);
        is_within_tolerances &= off <= allowed;
        largest = off > largest ? off : largest;
    }
    return largest;
}

/* The largest difference, over the largest number due. A part that is exact, or is as the last
 * period compared, needs no closer look. */
static double error_of(const Argument *a) {
    size_t bytes = a->element.bytes, numbers = a->element.number_count;
    char *got = new_on_host(PERIOD, bytes), *last = new_on_host(PERIOD, bytes);
    double largest = 0, scale = 0;
    for (size_t done = 0, count = 0; done < a->count; done += count) {
        size_t at = done % a->period;
        count = least(least(PERIOD, a->period - at), a->count - done);
        CUDA_CHECK(cudaMemcpy(got, a->given + done * bytes, count * bytes, cudaMemcpyDefault));
        if (memcmp(got, a->seen + at * bytes, count * bytes) == 0 ||
            (scale > 0 && a->period == PERIOD && memcmp(got, last, count * bytes) == 0))
            continue;
        largest = fmax(largest, compare(a, got, at * numbers, count * numbers, &scale));
        memcpy(last, got, count * bytes);
    }
    return largest > 0 ? largest / scale : 0;
}

double workload_error(void) {
    double error = 0;
    is_within_tolerances = true;
    for (const Argument *a = arguments; a < end; a++)
        if (a->role & (IS_OUTPUT | IS_RESULT))
            error = fmax(error, error_of(a));
    return error;
}

bool is_workload_right(void) {
    return is_within_tolerances;
}
