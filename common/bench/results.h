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
    double ms;        /* on a GPU */
    SimCounts counts; /* on the simulator */
} Result;

typedef struct {
    Contest contest; /* with the sizes and the steps that were chosen */
    size_t size_count, step_count;
    Result results[MAX_STEPS][MAX_SIZES];
} Standings;

typedef struct {
    bool is_gpu;
    char name[256];
    char toolkit[32];
    double bytes_per_second, flops_per_second; /* the measured ceilings */
    int capability;
} Device;

/* measure.c. What these fill in must come from shared_memory(), since a child process does it. */
void *shared_memory(size_t bytes);
void measure_device(Device *device);
void measure_step(Standings *standings, size_t step, uint64_t seed);

/* For a profiler or a sanitizer: one checked call at the last size, in this process. */
void call_once(Standings *standings, size_t step, uint64_t seed);

/* arrays.c. When the device has no room, the process ends with this status. */
enum { EXIT_NO_ROOM = 77 };
void start_arrays(bool on_host, uint64_t seed);

/* As new_input(), or without `values` as new_output(), whatever the step wants. */
void *new_array(bool on_host, const void *values, size_t period, size_t count, size_t size);

static inline size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* figures.c. Each is NaN where it does not apply. */
double rate_of(Measure measure, const Result *result); /* in the unit below */
const char *unit_of(Measure measure);
double ceiling_of(Measure measure, const Device *device);
double share_of_ceiling(const Result *result, const Device *device);

/* The time of the quickest library that was right, over this step's. */
double ratio_to_library(const Standings *standings, size_t step, size_t size);

/* table.c */
const char *state_name(State state);
void print_standings(FILE *out, const Standings *standings, const Device *device);
void write_csv(FILE *out, const Standings *all, size_t count, const Device *device);

/* plot_data.c: what plots.gp draws from. */
void write_plot_data(FILE *out, const Standings *all, size_t count, const Device *device);

#endif
