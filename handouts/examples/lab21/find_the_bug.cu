/* Transposes a square matrix where it lies, to save memory. */
#include "cuda_check.h"

enum { N = 8 };

__global__ void transpose_in_place(float *matrix) {
    unsigned row = threadIdx.y, col = threadIdx.x;
    float mine = matrix[row * N + col];
    matrix[col * N + row] = mine;
}

int main(void) {
    float *matrix;
    CUDA_CHECK(cudaMallocManaged(&matrix, sizeof(float) * N * N));
    for (int i = 0; i < N * N; i++)
        matrix[i] = (float)i;
    transpose_in_place<<<1, dim3(N, N)>>>(matrix);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaDeviceSynchronize());
    printf("The corners hold %g and %g\n", matrix[N - 1], matrix[N * N - N]);
    CUDA_CHECK(cudaFree(matrix));
    return 0;
}
