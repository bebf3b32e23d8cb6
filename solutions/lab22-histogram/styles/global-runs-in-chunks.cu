/* A kernel clears the counts. Each thread takes 64 bytes in a row, and adds a run at a time. */
#include "histogram.h"

__global__ void clear(unsigned *counts) {
    counts[threadIdx.x] = 0;
}

__global__ void count_runs(const unsigned char *bytes, size_t n, unsigned *counts) {
    size_t at = 64 * ((size_t)blockIdx.x * blockDim.x + threadIdx.x), end = min(at + 64, n);
    while (at < end) {
        size_t start = at;
        while (at < end && bytes[at] == bytes[start])
            at++;
        atomicAdd(counts + bytes[start], (unsigned)(at - start));
    }
}

void histogram_global(const unsigned char *bytes, size_t n, unsigned *counts) {
    clear<<<1, 256>>>(counts);
    count_runs<<<n / 4096 + 1, 64>>>(bytes, n, counts);
}
