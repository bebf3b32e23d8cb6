/* The benchmark's own kernels. Pointers are to device memory. */
#ifndef KERNELS_H
#define KERNELS_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Reads an array of zeros, whose size is a multiple of 64 KB, as fast as the memory allows. */
void read_all(void *zeros, size_t bytes);

/* Keeps every float unit busy, and returns the number of flops. It may write a float to `sink`. */
double multiply_add_flat_out(float *sink);

/* Raises *largest to the largest |array[i] − expected[i % period]|, with infinity for NaN. */
void find_largest_difference(const float *array, const float *expected, size_t period, size_t count,
                             float *largest);

#ifdef __cplusplus
}
#endif

#endif
