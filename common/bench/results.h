/* What the files of the benchmark share: what was measured, and the ways to show it. */
#ifndef RESULTS_H
#define RESULTS_H

#include "bench.h"
#include "sim.h"

#include <stdint.h>
#include <stdio.h>

typedef enum {
    NOT_TRIED,
    RIGHT,
    ESTIMATED, /* and right at the size that was counted */
    RECORDED,  /* a library's time, measured on the card that the estimates are for */
    NOT_ESTIMATED,
    TOO_LARGE_TO_ESTIMATE,
    NOT_RECORDED,
    NOT_STARTED_YET,
    NEEDS_GPU,
    NEEDS_LATER_GPU,
    NO_ROOM,
    NOT_BUILT, /* this and what follows fail the command */
    WRONG,
    FAULTY,
} State;

typedef struct {
    State state;
    Work work;
    double error;
    double ms;
    SimCounts counts;
    const char *bound_by; /* what holds back an estimate's longest piece of work */
} Result;

static inline bool has_time(const Result *result) {
    return result->state >= RIGHT && result->state <= RECORDED && result->ms > 0;
}

/* A GPU measures. The simulator first checks and counts at a small size, and then estimates. */
typedef enum { BY_MEASURING, BY_COUNTING, BY_ESTIMATING } Method;

typedef struct {
    Contest contest; /* with the sizes and the steps that were chosen */
    size_t size_count, step_count;
    Result results[MAX_STEPS][MAX_SIZES];
    Method method;
} Standings;

typedef struct {
    bool is_gpu;
    char name[256]; /* of the GPU, or of the card that the simulator estimates for */
    char toolkit[32];
    double bytes_per_second, flops_per_second; /* the ceilings */
    int capability;
} Device;

/* measure.c. What these fill in must come from shared_memory(), since a child process does it. */
void *shared_memory(size_t bytes);
void measure_device(Device *device);
void measure_step(Standings *standings, size_t step, uint64_t seed);

/* Those that were right when they were checked. `standings` lies in shared_memory(). */
void estimate_steps(Standings *standings, const Standings *checked, uint64_t seed);

/* For a profiler or a sanitizer: one checked call at the last size, in this process. */
void call_once(Standings *standings, size_t step, uint64_t seed);

/* For `make profile`: as call_once(), but unchecked, and nothing else is on the timeline. */
void call_for_profile(Standings *standings, size_t step, uint64_t seed);

/* recorded.c: fills in a library's results from the text of a GPU's bench.csv. */
void recall_step(Standings *standings, size_t step, const char *table);

/* arrays.c. When the device has no room, the process ends with this status. */
enum { EXIT_NO_ROOM = 77 };
void start_arrays(bool on_host, Method method, uint64_t seed);

/* As new_input(), or without `values` as new_output(), whatever the step wants. */
void *new_array(bool on_host, const void *values, size_t period, size_t count, size_t size);

/* For one of those on the host, for as long as it lasts. */
void pin_array(void *array, size_t bytes);

static inline size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* figures.c. Each is NaN where it does not apply. */
double rate_of(Measure measure, const Result *result); /* in the unit below */
const char *unit_of(Measure measure);
double ceiling_of(Measure measure, const Device *device);
double share_of_ceiling(const Contest *contest, const Result *result, const Device *device);

/* The time of the quickest library that was right, over this step's. */
double ratio_to_library(const Standings *standings, size_t step, size_t size);

/* table.c */
const char *state_name(State state);
void print_standings(FILE *out, const Standings *standings, const Device *device);
void write_csv(FILE *out, const Standings *all, size_t count, const Device *device);

/* plot_data.c: what plots.gp draws from. */
void write_plot_data(FILE *out, const Standings *all, size_t count, const Device *device);

#endif
