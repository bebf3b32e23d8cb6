/* The filters that the program knows. */
#ifndef PROGRAM_FILTERS_H
#define PROGRAM_FILTERS_H

#include "convolution.h"

typedef struct {
    int radius;
    float weights[MAX_WIDTH * MAX_WIDTH];
} Filter;

/* By its name, or else from a file of weights. It refuses anything else, and exits. */
Filter filter_named(const char *name);

#endif
