/* The comparison of the two layouts: what it costs to read only the real parts. */
#ifndef LAYOUTS_H
#define LAYOUTS_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Prints the cost in each layout for n numbers, n ≥ 1. Returns whether both answers were right. */
bool compare_layouts(size_t n);

#ifdef __cplusplus
}
#endif

#endif
