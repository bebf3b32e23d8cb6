/* Counts the digits of a text, with a histogram for the block. */
#include "cuda_check.h"

enum { DIGITS = 10, THREADS = 64 };

__global__ void count_digits(const char *text, int n, unsigned *counts) {
    __shared__ unsigned ours[DIGITS];
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    if (threadIdx.x < DIGITS)
        ours[threadIdx.x] = 0;
    __syncthreads();
    atomicAdd(&ours[text[i] - '0'], 1);
    __syncthreads();
    if (threadIdx.x < DIGITS)
        atomicAdd(&counts[threadIdx.x], ours[threadIdx.x]);
}

int main(int argc, char **argv) {
    int n = argc > 1 ? (int)strtol(argv[1], NULL, 10) : THREADS;
    char *text;
    unsigned *counts;
    CUDA_CHECK(cudaMallocManaged(&text, n));
    CUDA_CHECK(cudaMallocManaged(&counts, DIGITS * sizeof *counts));
    for (int i = 0; i < n; i++)
        text[i] = '7';
    for (int digit = 0; digit < DIGITS; digit++)
        counts[digit] = 0;
    count_digits<<<(n + THREADS - 1) / THREADS, THREADS>>>(text, n, counts);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaDeviceSynchronize());
    printf("Of %d sevens, %u were counted\n", n, counts[7]);
    CUDA_CHECK(cudaFree(text));
    CUDA_CHECK(cudaFree(counts));
    return 0;
}
