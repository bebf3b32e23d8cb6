/** @file
 * Arrays for the labs' programs. A function that cannot allocate ends the program with a message.
 * Release host arrays with free() and device arrays with cudaFree().
 */
#ifndef BUFFERS_H
#define BUFFERS_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Makes `old`, which may be NULL, a host array of `count` elements of `size` bytes. */
void *host_array_resize(void *old, size_t count, size_t size);

/** A host array that is all NaN, as floats and as doubles: what nobody writes cannot pass a check.
 */
void *host_array(size_t count, size_t size);

/** A device array of `count` elements of `size` bytes, not yet written. */
void *device_array(size_t count, size_t size);

/** A device array that holds a copy of the host array `values`. */
void *device_array_from(const void *values, size_t count, size_t size);

/** Makes a device array all NaN, so that an earlier answer cannot pass for the next one. */
void device_array_poison(void *array, size_t count, size_t size);

#ifdef __cplusplus
}
#endif

#endif
