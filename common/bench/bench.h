/** @file
 * What a lab's benchmark is written with. tests/LAB/bench/contests.c describes contests: each is
 * one piece of work at several sizes, and the steps that do it, from the first task to NVIDIA's
 * library. The libraries are called from peers.c or peers.cu beside it, which are built only for a
 * GPU. workload.h makes the arrays and the check from a grader's declaration.
 *
 * Each step runs in a process of its own, so its crash costs no other step. The simulator checks it
 * at `simulator_size`, and then estimates its time at each of `sizes` from a sample of its blocks.
 */
#ifndef BENCH_H
#define BENCH_H

#include <stdbool.h>
#include <stddef.h>

enum { MAX_SIZES = 9, MAX_STEPS = 6 };

/** Any function. Declare it with `#pragma weak`, so that it is NULL when it could not be built. */
typedef void (*Function)(void);

typedef struct {
    const char *name;
    const char *task; /**< the file that defines it; NULL for a library */
    Function function;
    void (*call)(Function function); /**< calls it, with its real type, on the prepared arrays */
    bool on_host;                    /**< it takes host pointers */
    size_t largest;                  /**< if it is not to try all of the contest's sizes */
    double tolerance;                /**< if it is not the contest's */
    int capability;    /**< the least that it needs, such as 80 for compute capability 8.0 */
    bool is_yardstick; /**< other work of the same size, such as a copy: timed, and not checked */
} Step;

#define STEP(function_name, file, caller)                                                          \
    .name = #function_name, .task = (file), .function = (Function)(function_name), .call = (caller)
#define LIBRARY(title, function_name, caller)                                                      \
    .name = (title), .function = (Function)(function_name), .call = (caller)

/** The least that any method must do; 0 for what is not counted. */
typedef struct {
    double flops, bytes;
} Work;

typedef enum { SHOW_FLOPS, SHOW_BYTES, SHOW_TIME } Measure;

typedef struct {
    const char *lab;  /**< its folder */
    const char *name; /**< of its plot, such as "lab02-matmul" */
    const char *title;
    const char *size_name;
    size_t sizes[MAX_SIZES]; /**< smallest first */
    size_t simulator_size;
    size_t largest; /**< that the user may ask for */
    Measure measure;
    Work (*prepare)(size_t size); /**< makes the arrays */
    double (*error)(void);        /**< of the result, relative to its size */
    double tolerance;
    bool plots_error;
    Step steps[MAX_STEPS];
    bool (*is_right)(void); /**< if given, it may pass a result that is beyond the tolerance */
    bool has_other_ceiling; /**< such as the bus or tensor cores, so no share of one is shown */
} Contest;

void add_contests(const Contest *table, size_t count);

/** Enters a lab's table of contests, so that no central list names the labs. */
#define CONTESTS(table)                                                                            \
    __attribute__((constructor)) static void add_these_contests(void) {                            \
        add_contests(table, sizeof(table) / sizeof((table)[0]));                                   \
    }

/** For `prepare`. Whether the size is the simulator's small one, so other lengths should be too. */
bool is_small_run(void);

/** Whether only an estimate is wanted: `error` will not be called, and needs no reference. */
bool is_estimating(void);

/* Arrays. All of them last until the next size is prepared. */

/** Zeroed host memory. */
void *new_on_host(size_t count, size_t size);

/** Where the step wants it, on the host or on the device, and all NaN. */
void *new_output(size_t count, size_t size);

/** Where the step wants it: `count` elements, which repeat the `period` of `values`. */
void *new_input(const void *values, size_t period, size_t count, size_t size);

/** A host copy of one of the step's arrays. */
void *fetch(const void *array, size_t count, size_t size);

/** Long vectors repeat this many random values, a prime, so that the host has little to compute. */
enum { PERIOD = 100003 };

double random_value(double low, double high);

/** While estimating, only the first PERIOD are drawn, and new_input() repeats those. */
float *random_floats(size_t count, double low, double high);

/* Errors. NaN anywhere gives NaN or infinity. */

/** The largest difference between one of the step's arrays and the repeated `expected`. */
double largest_difference(const float *array, const float *expected, size_t period, size_t count);

/** A random vector, to compare two products of matrices by what they do to it. */
double *random_probe(size_t count);

/** Multiplies each of `count` row-major matrices, back to back, by its own part of `vector`. */
double *times_vector(const float *matrices, size_t rows, size_t columns, size_t count,
                     const double *vector);

/** ‖got − expected‖ / ‖expected‖. */
double relative_distance(const double *got, const double *expected, size_t count);

#endif
