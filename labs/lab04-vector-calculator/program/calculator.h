/* The operations: each calls a task, prints its result and checks it. */
#ifndef CALCULATOR_H
#define CALCULATOR_H

#include "vectors.h"

#include <stdbool.h>

typedef enum { ADD, SUBTRACT, MULTIPLY, DIVIDE, SCALE, PRINT, OPERATION_COUNT } Operation;

/* The menu and the arguments both go by this, so they cannot disagree. */
const char *operation_name(Operation operation);

/* Whether `word` names an operation, in full or by its first three letters or more. */
bool operation_find(const char *word, Operation *operation);

/* Whether `text` is a number that a float can hold. If so, stores it. */
bool parse_factor(const char *text, float *factor);

typedef struct {
    Vectors vectors;
    bool print_in_full;
    bool any_wrong;
} Calculator;

/* Only SCALE uses `factor`. */
void calculator_run(Calculator *calculator, Operation operation, float factor);

#endif
