/* Conjugates as many numbers as its argument says. It is right for 100, and has three faults. */
#include <stdio.h>
#include <stdlib.h>

__global__ void conjugate(float2 *numbers) {
    numbers[threadIdx.x].y = -numbers[threadIdx.x].y;
}

int main(int argc, char **argv) {
    int count = argc > 1 ? atoi(argv[1]) : 100;
    size_t size = count * sizeof(float2);
    float2 *numbers = (float2 *)malloc(size);
    for (int i = 0; i < count; i++)
        numbers[i] = make_float2(1, 2);

    float2 *on_device;
    cudaMalloc(&on_device, size);
    if (on_device == NULL)
        puts("Out of memory");
    cudaMemcpy(on_device, numbers, size, cudaMemcpyHostToDevice);
    conjugate<<<1, count>>>(on_device);
    cudaMemcpy(numbers, on_device, size, cudaMemcpyDeviceToHost);

    printf("The conjugate of 1+2i is %g%+gi\n", numbers[0].x, numbers[0].y);
    cudaFree(on_device);
    free(numbers);
}
