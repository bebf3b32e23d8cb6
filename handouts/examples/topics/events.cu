/* Times one kernel with two events. */
#include "buffers.h"
#include "cuda_check.h"

enum { BLOCK = 256, COUNT = 1 << 22 };

__global__ void count_up(unsigned *numbers) {
    unsigned index = blockIdx.x * BLOCK + threadIdx.x;
    numbers[index] = index;
}

static float time_one_launch_ms(unsigned *numbers) {
    cudaEvent_t start, stop;
    CUDA_CHECK(cudaEventCreate(&start));
    CUDA_CHECK(cudaEventCreate(&stop));

    CUDA_CHECK(cudaEventRecord(start));
    count_up<<<COUNT / BLOCK, BLOCK>>>(numbers);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaEventRecord(stop));

    float ms = 0;
    CUDA_CHECK(cudaEventSynchronize(stop));
    CUDA_CHECK(cudaEventElapsedTime(&ms, start, stop));
    CUDA_CHECK(cudaEventDestroy(start));
    CUDA_CHECK(cudaEventDestroy(stop));
    return ms;
}

int main(void) {
    unsigned *numbers = (unsigned *)device_array(COUNT, sizeof(unsigned));
    time_one_launch_ms(numbers); /* the first launch also loads the kernel */
    float ms = time_one_launch_ms(numbers);
    printf("%.4f ms, or %.0f GB/s\n", ms, COUNT * sizeof(unsigned) / (ms * 1e6));
    CUDA_CHECK(cudaFree(numbers));
}
