#include "counting.cuh"

void count_host_bytes(const unsigned char *bytes, unsigned *bins, size_t n) {
    unsigned char *device_bytes = NULL;
    unsigned *device_bins = NULL;
    CUDA_CHECK(cudaMalloc(&device_bytes, n + 1));
    CUDA_CHECK(cudaMalloc(&device_bins, BINS * sizeof *bins));
    CUDA_CHECK(cudaMemcpy(device_bytes, bytes, n, cudaMemcpyHostToDevice));
#ifdef ON_HOST
    count_on_host(bytes, device_bins, n);
#else
    count_on_device(device_bytes, device_bins, n);
#endif
    CUDA_CHECK(cudaMemcpy(bins, device_bins, BINS * sizeof *bins, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(device_bytes));
    CUDA_CHECK(cudaFree(device_bins));
}
