/* From a time to a rate, a ratio and a share of the ceiling. */
#include "results.h"

#include <math.h>

static double seconds_of(const Result *result) {
    return has_time(result) ? result->ms / 1e3 : NAN;
}

static double in_unit(Measure measure, double flops_per_second, double bytes_per_second) {
    return measure == SHOW_FLOPS   ? flops_per_second / 1e12
           : measure == SHOW_BYTES ? bytes_per_second / 1e9
                                   : NAN;
}

const char *unit_of(Measure measure) {
    return measure == SHOW_FLOPS ? "TFLOP/s" : measure == SHOW_BYTES ? "GB/s" : "";
}

double rate_of(Measure measure, const Result *result) {
    double seconds = seconds_of(result);
    return in_unit(measure, result->work.flops / seconds, result->work.bytes / seconds);
}

double ceiling_of(Measure measure, const Device *device) {
    return in_unit(measure, device->flops_per_second, device->bytes_per_second);
}

/* The arithmetic and the traffic each need some time, and the longer of the two is the floor. */
double share_of_ceiling(const Contest *contest, const Result *result, const Device *device) {
    double floor = fmax(result->work.flops / device->flops_per_second,
                        result->work.bytes / device->bytes_per_second);
    return floor > 0 && !contest->has_other_ceiling ? floor / seconds_of(result) : NAN;
}

double ratio_to_library(const Standings *standings, size_t step, size_t size) {
    double quickest = NAN; /* which fmin() passes over */
    for (size_t i = 0; i < standings->step_count; i++)
        if (!standings->contest.steps[i].task && !standings->contest.steps[i].is_yardstick)
            quickest = fmin(quickest, seconds_of(&standings->results[i][size]));
    return quickest / seconds_of(&standings->results[step][size]);
}
