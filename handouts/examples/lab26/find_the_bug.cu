/* Sends two chunks through the device, on two streams. */
#include "cuda_check.h"

enum { CHUNK = 256, BYTES = CHUNK * sizeof(int) };

int main(void) {
    int *host, *device;
    CUDA_CHECK(cudaMallocHost(&host, 2 * BYTES));
    CUDA_CHECK(cudaMalloc(&device, BYTES));
    for (int i = 0; i < 2 * CHUNK; i++)
        host[i] = i;
    cudaStream_t streams[2];
    for (int c = 0; c < 2; c++) {
        int *chunk = host + c * CHUNK;
        CUDA_CHECK(cudaStreamCreate(&streams[c]));
        CUDA_CHECK(cudaMemcpyAsync(device, chunk, BYTES, cudaMemcpyHostToDevice, streams[c]));
        CUDA_CHECK(cudaMemcpyAsync(chunk, device, BYTES, cudaMemcpyDeviceToHost, streams[c]));
    }
    CUDA_CHECK(cudaStreamSynchronize(streams[1]));
    printf("The chunks start with %d and %d\n", host[0], host[CHUNK]);
    for (cudaStream_t each : streams)
        CUDA_CHECK(cudaStreamDestroy(each));
    CUDA_CHECK(cudaFree(device));
    CUDA_CHECK(cudaFreeHost(host));
}
