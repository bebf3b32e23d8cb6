/* Moving data, with no arithmetic on it. */
#ifndef REVERSE_H
#define REVERSE_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Both arrays are in device memory. */
void reverse(const float *in, float *out, size_t n);

#ifdef __cplusplus
}
#endif

#endif
