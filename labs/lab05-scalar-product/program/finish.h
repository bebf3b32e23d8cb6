/* The ways of finishing the sum: calling one, and holding its result against the theory. */
#ifndef FINISH_H
#define FINISH_H

#include "lab_program.h"

#include <stdbool.h>
#include <stddef.h>

typedef enum { ATOMIC, ATOMIC_FLOAT, MUTEX, GENERATED, FINISH_COUNT } Finish;

typedef struct {
    Finish finish;
    size_t n;
    int blocks, threads;
    double *d_v, *d_w;
    void *d_result; /* a double or a float */
} Dot;

typedef struct {
    bool started, right;
    double result, theory, tolerance;
} DotOutcome;

const char *finish_name(Finish finish);

/* The call that `dot` describes. It refers to `dot`, which must outlive it. */
ProgramStep dot_step(Dot *dot);

/* Makes that call once. A task that is not started counts as right. */
DotOutcome dot_run(Dot *dot);

#endif
