#include "buffers.h"

#include "cuda_check.h"

#include <stdlib.h>
#include <string.h>

enum { NAN_BYTE = 0xff }; /* a float or double with every bit set is a NaN */

void *host_array_resize(void *old, size_t count, size_t size) {
    void *array = reallocarray(old, count > 0 ? count : 1, size);
    if (!array) {
        fprintf(stderr, "error: no host memory for %zu elements of %zu bytes\n", count, size);
        exit(1);
    }
    return array;
}

void *host_array(size_t count, size_t size) {
    return memset(host_array_resize(NULL, count, size), NAN_BYTE, count * size);
}

void *device_array(size_t count, size_t size) {
    void *array;
    CUDA_CHECK(cudaMalloc(&array, (count > 0 ? count : 1) * size));
    return array;
}

void *device_array_from(const void *values, size_t count, size_t size) {
    void *array = device_array(count, size);
    CUDA_CHECK(cudaMemcpy(array, values, count * size, cudaMemcpyHostToDevice));
    return array;
}

void device_array_poison(void *array, size_t count, size_t size) {
    CUDA_CHECK(cudaMemset(array, NAN_BYTE, count * size));
}
