#include "cuda_check.h"

__global__ void take_from_right(int *out) {
    int mine = threadIdx.x;
    int next = __shfl_down_sync(0xffffffff, mine, 1);
    out[threadIdx.x] = mine + next;
}

int main(void) {
    int *out;
    CUDA_CHECK(cudaMalloc(&out, 20 * sizeof(int)));
    take_from_right<<<1, 20>>>(out);
    CUDA_CHECK(cudaFree(out));
}
