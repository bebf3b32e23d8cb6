#ifndef PEERS_H
#define PEERS_H

#include <stddef.h>

/* cublasDdot with its result on the device, which is its quicker mode. n must fit an int. */
void dot_by_cublas(const double *v, const double *w, size_t n, double *result);

#endif
