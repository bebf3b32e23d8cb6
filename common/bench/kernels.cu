#include "kernels.h"

#include "cuda_check.h"

#include <math.h>

enum { THREADS = 256, LOADS = 16, CHAINS = 16, ROUNDS = 4096, BLOCKS_FOR_EACH_PROCESSOR = 32 };

/* The stores in these two kernels never happen, but keep the compiler from dropping the work. */
__global__ void read_kernel(uint4 *zeros) {
    const uint4 *mine = zeros + (size_t)blockIdx.x * THREADS * LOADS + threadIdx.x;
    unsigned bits = 0;
#pragma unroll
    for (size_t i = 0; i < LOADS; i++) {
        uint4 four = mine[i * THREADS];
        bits |= four.x | four.y | four.z | four.w;
    }
    if (bits != 0)
        zeros->x = bits;
}

__global__ void multiply_add_kernel(float factor, float *sink) {
    float chains[CHAINS];
    for (int i = 0; i < CHAINS; i++)
        chains[i] = (float)(threadIdx.x + i);
#pragma unroll 32
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < CHAINS; i++)
            chains[i] = fmaf(chains[i], factor, 1.0f);
    float sum = 0.0f;
    for (int i = 0; i < CHAINS; i++)
        sum += chains[i];
    if (sum < 0.0f)
        *sink = sum;
}

__global__ void difference_kernel(const float *array, const float *expected, size_t period,
                                  size_t count, float *largest) {
    size_t i = (size_t)blockIdx.x * THREADS + threadIdx.x;
    if (i >= count)
        return;
    float difference = fabsf(array[i] - expected[i % period]);
    if (difference != 0.0f) /* floats above 0 are in the order of their bits */
        atomicMax((int *)largest, __float_as_int(isnan(difference) ? INFINITY : difference));
}

void read_all(void *zeros, size_t bytes) {
    read_kernel<<<bytes / sizeof(uint4) / THREADS / LOADS, THREADS>>>((uint4 *)zeros);
    CUDA_CHECK_LAUNCH();
}

double multiply_add_flat_out(float *sink) {
    int processors = 0;
    CUDA_CHECK(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0));
    int blocks = processors * BLOCKS_FOR_EACH_PROCESSOR;
    multiply_add_kernel<<<blocks, THREADS>>>(0.999f, sink);
    CUDA_CHECK_LAUNCH();
    return 2.0 * blocks * THREADS * CHAINS * ROUNDS;
}

void find_largest_difference(const float *array, const float *expected, size_t period, size_t count,
                             float *largest) {
    difference_kernel<<<(count - 1) / THREADS + 1, THREADS>>>(array, expected, period, count,
                                                              largest);
    CUDA_CHECK_LAUNCH();
}
