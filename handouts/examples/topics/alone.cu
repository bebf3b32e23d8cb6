/* A whole CUDA program that needs nothing from the workbook. */
#include <stdio.h>
#include <stdlib.h>

static void check(cudaError_t status, const char *what) {
    if (status != cudaSuccess) {
        fprintf(stderr, "%s: %s\n", what, cudaGetErrorString(status));
        exit(EXIT_FAILURE);
    }
}

/* Halve an even number, or triple an odd one and add 1: how many steps lead to 1? */
__global__ void count_steps(int *steps) {
    int count = 0;
    for (unsigned number = threadIdx.x + 1; number != 1; count++)
        number = number % 2 == 0 ? number / 2 : 3 * number + 1;
    steps[threadIdx.x] = count;
}

int main(void) {
    enum { COUNT = 8 };
    int steps[COUNT], *device_steps = NULL;
    check(cudaMalloc(&device_steps, sizeof steps), "allocating");
    count_steps<<<1, COUNT>>>(device_steps);
    check(cudaGetLastError(), "launching");
    check(cudaMemcpy(steps, device_steps, sizeof steps, cudaMemcpyDeviceToHost), "copying back");
    check(cudaFree(device_steps), "freeing");

    printf("Steps from 1 to %d:", COUNT);
    for (int i = 0; i < COUNT; i++)
        printf(" %d", steps[i]);
    printf("\n");
}
