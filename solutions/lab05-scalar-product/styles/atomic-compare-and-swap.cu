/* The add is built from atomicCAS, as it was before doubles had atomicAdd; a kernel clears. */
#include "block_sum.cuh"
#include "scalar_product.h"

__device__ void add_to(double *total, double value) {
    unsigned long long *bits = (unsigned long long *)total;
    unsigned long long assumed, seen = 0;
    do {
        assumed = seen;
        seen = atomicCAS(bits, assumed,
                         __double_as_longlong(value + __longlong_as_double((long long)assumed)));
    } while (seen != assumed);
}

__device__ void add_to(float *total, double value) {
    atomicAdd_system(total, (float)value);
}

template <typename Total> __global__ void clear(Total *result) {
    *result = 0;
}

template <typename Total>
__global__ void kernel(const double *v, const double *w, size_t n, Total *result) {
    extern __shared__ double scratch[];
    size_t each = (n + gridDim.x - 1) / gridDim.x;
    size_t end = min(n, (blockIdx.x + 1) * each);
    double mine = 0;
    for (size_t i = blockIdx.x * each + threadIdx.x; i < end; i += blockDim.x)
        mine = fma(v[i], w[i], mine);
    mine = block_sum(mine, scratch);
    if (threadIdx.x == 0)
        add_to(result, mine);
}

void dot_atomic(const double *v, const double *w, size_t n, double *result, int blocks,
                int threads) {
    clear<<<1, 1>>>(result);
    kernel<<<blocks, threads, threads * sizeof(double)>>>(v, w, n, result);
}

void dot_atomic_float(const double *v, const double *w, size_t n, float *result, int blocks,
                      int threads) {
    clear<<<1, 1>>>(result);
    kernel<<<blocks, threads, threads * sizeof(double)>>>(v, w, n, result);
}
