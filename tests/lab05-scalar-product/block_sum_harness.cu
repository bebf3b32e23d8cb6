/* A kernel around the student's block_sum, for its grader to launch. */
#include "block_sum.cuh"

__global__ void block_sum_kernel(const double *values, double *totals) {
    extern __shared__ double scratch[];
    double total = block_sum(values[blockIdx.x * blockDim.x + threadIdx.x], scratch);
    if (threadIdx.x == 0)
        totals[blockIdx.x] = total;
}

extern "C" void run_block_sum(const double *values, double *totals, int blocks, int threads) {
    block_sum_kernel<<<blocks, threads, threads * sizeof(double)>>>(values, totals);
}
