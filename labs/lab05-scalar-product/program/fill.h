/* The arrays for the tasks that take arrays. */
#ifndef FILL_H
#define FILL_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Fills two device arrays with the first n values of series_v and series_w. */
void fill_series(double *v, double *w, size_t n);

#ifdef __cplusplus
}
#endif

#endif
