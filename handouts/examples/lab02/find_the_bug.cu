/* The squared length of each row of a matrix that holds 1, 2, 3, ... It has four faults. */
#include "backend.h"
#include "buffers.h"
#include "cuda_check.h"
#include "timer.h"

enum { BLOCK = 32 };

__global__ void squared_lengths(const float *matrix, float *lengths, int size) {
    int line = blockIdx.x * BLOCK + threadIdx.x;
    if (line < size) {
        int total = 0;
        for (int j = 0; j < size; j++)
            total += matrix[line * size + j] * matrix[line * size + j];
        lengths[line] = total;
    }
}

int main(int argc, char **argv) {
    int size = argc > 1 ? atoi(argv[1]) : BLOCK;
    if (size % BLOCK != 0) {
        printf("The size must be a multiple of %d.\n", BLOCK);
        return 0;
    }
    float *counting = (float *)host_array(size * size, sizeof(float));
    for (int i = 0; i < size * size; i++)
        counting[i] = i + 1;
    float *matrix = (float *)device_array_from(counting, size * size, sizeof(float));
    float *lengths = (float *)device_array(size, sizeof(float));

    double start = timer_now_ms();
    squared_lengths<<<(int)ceil(size / BLOCK), BLOCK>>>(matrix, lengths, size);
    CUDA_CHECK(cudaDeviceSynchronize());
    if (!backend_is_simulator())
        printf("The kernel takes %g ms.\n", timer_now_ms() - start);

    float last;
    CUDA_CHECK(cudaMemcpy(&last, lengths + size - 1, sizeof last, cudaMemcpyDeviceToHost));
    printf("The last row's is %g.\n", last);
    CUDA_CHECK(cudaFree(matrix));
    CUDA_CHECK(cudaFree(lengths));
    free(counting);
}
