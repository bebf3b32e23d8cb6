/* How often each value of a byte occurs. */
#ifndef HISTOGRAM_H
#define HISTOGRAM_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { BINS = 256 };

/* Both arrays are in device memory. */
void count_bytes(const unsigned char *bytes, unsigned *bins, size_t n);

/* Both are in host memory. */
void count_host_bytes(const unsigned char *bytes, unsigned *bins, size_t n);

#ifdef __cplusplus
}
#endif

#endif
