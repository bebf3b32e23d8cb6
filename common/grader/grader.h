/** @file
 * The earlier way to write a task's grader, which compatibility.c still serves. New graders use
 * suite.h. This one lists cases and gives one function that tries a case: make the arrays, call the
 * task inside CALL(), compare, then check the task's rules. That function is run many times.
 *
 * Whatever these functions allocate is freed when the try ends. The task runs in another process.
 * It can follow a pointer to an Array, to new_values(), to one object, or to 1024 const bytes.
 */
#ifndef GRADER_H
#define GRADER_H

#include "rules.h"

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    PLAIN = 0,
    AWKWARD = 1,
    LARGE = 2,    /**< changes nothing: a case's own cost decides how often it is tried */
    PROBE = 4,    /**< kernels must do the arithmetic, in this case and those of its kind */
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

/** Names a function of the task's. */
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
void before_call(void);
void after_call(void);

/** Runs `statement`, the call of the task, which the format and its arguments describe. */
#define CALL(statement, ...) (before_call(), call_begins(__VA_ARGS__), (statement), after_call())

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

/* Rules; see rules.h too. */

/** Takes all of the task's points. */
#define broken_rule(...) avoided_exercise(AT_NO_LINE, __VA_ARGS__)
#define broken_rule_at avoided_exercise

/** Starts watching an output; call it before CALL(). Only launches that do arithmetic count. */
const SimWatch *watch_updates(const Array *array);

#endif
