/* Sums each element with its two neighbours, from a tile. The halo is not quite right. */
#include "buffers.h"
#include "cuda_check.h"

enum { TILE = 4, N = 12 };

__global__ void sum_of_three(const int *in, int *out) {
    __shared__ int tile[TILE + 2];
    int t = threadIdx.x, i = blockIdx.x * TILE + t;
    tile[t + 1] = in[i];
    if (t == 0) {
        tile[0] = i > 0 ? in[i - 1] : 0;
        tile[TILE + 1] = i + 1 < N ? in[i + 1] : 0;
    }
    __syncthreads();
    out[i] = tile[t] + tile[t + 1] + tile[t + 2];
}

int main(void) {
    int values[N] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
    int *in = (int *)device_array_from(values, N, sizeof(int));
    int *out = (int *)device_array(N, sizeof(int));
    sum_of_three<<<N / TILE, TILE>>>(in, out);
    CUDA_CHECK(cudaMemcpy(values, out, sizeof values, cudaMemcpyDeviceToHost));
    for (int value : values)
        printf("%d ", value);
    putchar('\n');
    CUDA_CHECK(cudaFree(in));
    CUDA_CHECK(cudaFree(out));
}
