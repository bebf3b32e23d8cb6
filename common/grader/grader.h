/** @file
 * What a task's grader is written with. It lists cases and gives one function that tries a case:
 * make the arrays, call the task inside CALL(), compare, then check the task's rules. That function
 * is run twice for each case, with fresh values, and in every pass that records.h lists.
 *
 * Whatever these functions allocate is freed when the try ends.
 */
#ifndef GRADER_H
#define GRADER_H

#include "sim.h"

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    PLAIN = 0,
    AWKWARD = 1,
    LARGE = 2,    /**< too slow to repeat on the unoptimised module */
    PROBE = 4,    /**< also tried with spoilt arithmetic, and with calls that fail */
    GPU_ONLY = 8, /**< too slow for the simulator */
} CaseFlag;

/** The seed picks values, never sizes. List a task's cases smallest first. */
typedef struct {
    unsigned flags;
    int sizes[5];
} Case;

typedef struct {
    const Case *cases;
    size_t case_count;
    void (*try_case)(const int *sizes);
    bool takes_host_pointers; /**< so it must free what it allocates, and notice a failed call */
    bool may_call_libraries;
} Task;

/** Each grader defines this. */
extern const Task TASK;

#define CASES(table) .cases = (table), .case_count = sizeof(table) / sizeof((table)[0])

/** Keeps a function's type in the grader's debug information, to compare the student's with. */
#define CONTRACT(function) __typeof__(function) *const contract_##function = function

/* Arrays. */

typedef enum { DEVICE_FLOATS, DEVICE_DOUBLES, HOST_FLOATS, DEVICE_INTS } Storage;

typedef struct {
    const char *name;
    Storage storage;
    size_t count;
    void *pointer;        /**< what the task is given */
    const double *before; /**< an input's values; NULL for an output */
    bool may_change;
    size_t margin; /**< bytes of the allocation that lie before `pointer` */
    size_t prefix; /**< bytes of zeros between `pointer` and the `count` values */
} Array;

/** Zeroed memory that lasts for this try. */
double *new_values(size_t count);

/** Fractions of either sign, from 0.5 to 2 in size, so that every term of a sum shows. */
double *random_values(size_t count);

/** Rounds `values` to the storage's type. The task must leave the array as it is, unless
 * `may_change` is then set. */
Array *input_array(const char *name, Storage storage, double *values, size_t count);

/** Starts out poisoned, and counts as never written. */
Array *output_array(const char *name, Storage storage, size_t count);

/** Makes the next device array start this many bytes, below 16, after an aligned address. */
void misalign_next_array(size_t bytes);

/** How a call shows that: "+1" for an array misaligned by one element, "" for an aligned one. */
const char *shift_of(const Array *array);

/** Makes the next `count` device arrays longer than an `int` can index, by putting just under 2³¹
 * items of zeros before their values, which may be from 2000 to 60000 items. Only the values are
 * compared. Returns the items to add to the task's n: 0 if the device has no room for them. */
size_t lengthen_next_arrays(size_t count, size_t item_bytes);

/* The call. */

void call_begins(const char *format, ...) __attribute__((format(printf, 1, 2)));
void call_ends(void);

/** Runs `statement`, the call of the task, which the format and its arguments describe. */
#define CALL(statement, ...) (call_begins(__VA_ARGS__), (statement), call_ends())

/* Results. */

/** What a known mistake would have given, and how to tell the student. */
typedef struct {
    const double *values;
    const char *cause;
} Guess;

enum { MAX_GUESSES = 4 };

typedef struct {
    const Array *array;
    const double *values;
    const double *tolerances; /**< NULL for exact */
    size_t columns;           /**< of a matrix; 0 for a vector */
    bool is_complex;          /**< a vector of re, im pairs */
    Guess guesses[MAX_GUESSES];
} Expectation;

/** Fails the case unless the array holds these values. */
void expect(Expectation expectation);

/** The bound on the relative error of `operations` roundings in a row. */
double float_error(size_t operations);
double double_error(size_t operations);

/** Fails the case for its results. */
void wrong_result(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Rules. */

/** Whether this try's results were right, on the simulator and optimised: only then do the
 * functions below say what the task really does. */
bool rules_apply(void);

/** Takes all of the task's points. */
void broken_rule(const char *format, ...) __attribute__((format(printf, 1, 2)));

/** The line that a broken rule points to, in the last launch that did arithmetic. */
typedef enum { AT_LAUNCH, AT_MOST_TRAFFIC, AT_MOST_ATOMICS } Blame;

void broken_rule_at(Blame blame, const char *format, ...) __attribute__((format(printf, 2, 3)));

/** The sum over the call's launches. */
SimCounts call_counts(void);

bool called_library(const char *part_of_name);

/** Every kernel that did arithmetic must have had this block shape and, unless it is 0, this
 * number of blocks. */
void require_grid(unsigned blocks, unsigned block_x, unsigned block_y);

/** Kernels must have done at least this much arithmetic, or the host did part of it. */
void require_flops(uint64_t least);

/** In one of the kernels that did arithmetic, every block must have stored to global memory. */
void require_all_blocks_store(void);

/** Global accesses must move clearly less than twice the sectors that their bytes would fill. */
void require_coalescing(void);

/** Global accesses must be coalesced, and nearly all of them `width` bytes a lane. */
void require_wide_accesses(unsigned width);

/** Starts watching an output; call it before CALL(). Only launches that do arithmetic count. */
const SimWatch *watch_updates(const Array *array);

#endif
