/* Cooperative groups within each warp, shared atomics across them, and the total printed. */
#include "scalar_product.h"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <stdio.h>

namespace cg = cooperative_groups;

__global__ void kernel(size_t n, double *result) {
    extern __shared__ double total[];
    if (threadIdx.x == 0)
        total[0] = 0;
    double mine = 0;
    for (size_t i = cg::this_grid().thread_rank(); i < n; i += cg::this_grid().size())
        mine += series_v(i) * series_w(i);
    __syncthreads();
    cg::coalesced_group warp = cg::coalesced_threads();
    mine = cg::reduce(warp, mine, cg::plus<double>());
    if (warp.thread_rank() == 0)
        atomicAdd(total, mine);
    __syncthreads();
    if (threadIdx.x == 0)
        atomicAdd(result, total[0]);
}

void dot_generated(size_t n, double *result, int blocks, int threads) {
    double total = 0;
    cudaMemcpy(result, &total, sizeof total, cudaMemcpyHostToDevice);
    kernel<<<blocks, threads, sizeof total>>>(n, result);
    cudaMemcpy(&total, result, sizeof total, cudaMemcpyDeviceToHost);
    printf("the total is %f\n", total);
}
