#include "counting.cuh"

void count_bytes(const unsigned char *bytes, unsigned *bins, size_t n) {
#ifdef ON_HOST
    unsigned char *copy = (unsigned char *)malloc(n + 1);
    CUDA_CHECK(cudaMemcpy(copy, bytes, n, cudaMemcpyDeviceToHost));
    count_on_host(copy, bins, n);
    free(copy);
#else
    count_on_device(bytes, bins, n);
#endif
}
