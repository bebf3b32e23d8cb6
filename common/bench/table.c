/* The results as a table to read, and as CSV. */
#include "results.h"

#include <math.h>

static const char *const STATE_NAMES[] = {
    [RIGHT] = "right",
    [ESTIMATED] = "estimated",
    [RECORDED] = "recorded",
    [NOT_ESTIMATED] = "could not be estimated",
    [TOO_LARGE_TO_ESTIMATE] = "too large to estimate",
    [NOT_RECORDED] = "no time is recorded for this card and size",
    [NOT_STARTED_YET] = "not started",
    [NEEDS_GPU] = "needs a GPU",
    [NEEDS_LATER_GPU] = "needs a later GPU",
    [NO_ROOM] = "too large for this device",
    [NOT_BUILT] = "does not compile",
    [WRONG] = "wrong",
    [FAULTY] = "did not finish",
};

const char *state_name(State state) {
    return STATE_NAMES[state];
}

static void print_cell(FILE *out, int width, const char *format, double value) {
    char text[32] = "-";
    if (isfinite(value))
        snprintf(text, sizeof text, format, value);
    fprintf(out, " %*s", width, text);
}

static void print_times(FILE *out, const Standings *standings, size_t step, size_t size,
                        const Device *device) {
    const Result *result = &standings->results[step][size];
    print_cell(out, 9, "%.4g", result->ms);
    print_cell(out, 9, "%.4g", rate_of(standings->contest.measure, result));
    print_cell(out, 8, "%.3fx", ratio_to_library(standings, step, size));
    print_cell(out, 8, "%.1f%%", 100 * share_of_ceiling(&standings->contest, result, device));
}

static void print_counts(FILE *out, SimCounts counts) {
    const uint64_t columns[] = {counts.global_load_bytes + counts.global_store_bytes,
                                counts.global_load_requests + counts.global_store_requests,
                                counts.global_load_sectors + counts.global_store_sectors,
                                counts.shared_load_requests + counts.shared_store_requests,
                                counts.shared_load_conflicts + counts.shared_store_conflicts,
                                counts.atomics};
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++)
        fprintf(out, " %9llu", (unsigned long long)columns[i]);
}

static void print_row(FILE *out, const Standings *standings, size_t step, size_t size,
                      const Device *device) {
    const Result *result = &standings->results[step][size];
    fprintf(out, "  %9zu  %-24s", standings->contest.sizes[size],
            standings->contest.steps[step].name);
    if (result->state == WRONG) {
        fprintf(out, " wrong: its relative error is %.2g\n", fabs(result->error));
    } else if (result->state == ESTIMATED || result->state == RECORDED) {
        print_times(out, standings, step, size, device);
        fprintf(out, "  %s%s%s\n", STATE_NAMES[result->state],
                result->bound_by ? ", bound by " : "", result->bound_by ? result->bound_by : "");
    } else if (result->state != RIGHT) {
        fprintf(out, " %s\n", STATE_NAMES[result->state]);
    } else {
        if (standings->method == BY_MEASURING)
            print_times(out, standings, step, size, device);
        else
            print_counts(out, result->counts);
        fprintf(out, " %8.2g\n", result->error);
    }
}

static bool is_empty(const Standings *standings) {
    for (size_t size = 0; size < standings->size_count; size++)
        for (size_t step = 0; step < standings->step_count; step++)
            if (standings->results[step][size].state != NOT_TRIED)
                return false;
    return true;
}

void print_standings(FILE *out, const Standings *standings, const Device *device) {
    const Contest *contest = &standings->contest;
    if (is_empty(standings))
        return;
    if (standings->method != BY_ESTIMATING) /* which follows its counts */
        fprintf(out, "\n%s: %s", contest->name, contest->title);
    fprintf(out, "\n  %9s  %-24s", contest->size_name, "step");
    if (standings->method == BY_COUNTING)
        fprintf(out, " %9s %9s %9s %9s %9s %9s", "bytes", "requests", "sectors", "shared",
                "conflicts", "atomics");
    else
        fprintf(out, " %9s %9s %8s %8s", "ms", unit_of(contest->measure), "library", "ceiling");
    fputs(standings->method == BY_ESTIMATING ? "\n" : "    error\n", out);
    for (size_t size = 0; size < standings->size_count; size++)
        for (size_t step = 0; step < standings->step_count; step++)
            if (standings->results[step][size].state != NOT_TRIED)
                print_row(out, standings, step, size, device);
}

static void write_number(FILE *out, double value) {
    fputc(',', out);
    if (isfinite(value))
        fprintf(out, "%.6g", value);
}

static void write_record(FILE *out, const Standings *standings, size_t step, size_t size,
                         const Device *device) {
    const Contest *contest = &standings->contest;
    const Result *result = &standings->results[step][size];
    bool is_right = result->state == RIGHT;
    fprintf(out, "\"%s\",%s,%s,\"%s\",%zu,%s", device->name, device->toolkit, contest->name,
            contest->steps[step].name, contest->sizes[size], STATE_NAMES[result->state]);
    write_number(out, is_right || result->state == WRONG ? result->error : NAN);
    if (!device->is_gpu) {
#define WRITE_COUNT(name)                                                                          \
    fprintf(out, is_right ? ",%llu" : ",", (unsigned long long)result->counts.name);
        SIM_COUNTERS(WRITE_COUNT)
    }
    write_number(out, has_time(result) ? result->ms : NAN);
    write_number(out, rate_of(SHOW_FLOPS, result));
    write_number(out, rate_of(SHOW_BYTES, result));
    write_number(out, ratio_to_library(standings, step, size));
    write_number(out, share_of_ceiling(&standings->contest, result, device));
    fputc('\n', out);
}

#define COLUMN(name) "," #name

void write_csv(FILE *out, const Standings *all, size_t count, const Device *device) {
    fprintf(out,
            "device,toolkit,contest,step,size,state,error%s,ms,tflop_per_s,gb_per_s,"
            "ratio_to_library,share_of_ceiling\n",
            device->is_gpu ? "" : SIM_COUNTERS(COLUMN));
    for (const Standings *standings = all; standings < all + count; standings++)
        for (size_t size = 0; size < standings->size_count; size++)
            for (size_t step = 0; step < standings->step_count; step++)
                if (standings->results[step][size].state != NOT_TRIED)
                    write_record(out, standings, step, size, device);
}
