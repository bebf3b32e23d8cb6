/* It flags the ones, reads each pass's count back, and copies the keys home after every pass. */
#include "any.cu"

__global__ void take_bit(const unsigned *keys, unsigned *bits, size_t n, unsigned mask) {
    size_t at = (size_t)blockIdx.x * 512 + threadIdx.x;
    if (at < n)
        bits[at] = (keys[at] & mask) != 0;
}

__global__ void place(const unsigned *keys, const unsigned *ones, unsigned *sorted, size_t n,
                      unsigned mask, size_t zeros) {
    size_t at = (size_t)blockIdx.x * 512 + threadIdx.x;
    if (at < n)
        sorted[keys[at] & mask ? zeros + ones[at] : at - ones[at]] = keys[at];
}

void radix_sort(unsigned *keys, size_t n) {
    unsigned *ones, *sorted, last_key, ones_before_last;
    cudaMalloc(&ones, n * sizeof *ones);
    cudaMalloc(&sorted, n * sizeof *sorted);
    for (unsigned mask = 1; mask != 0 && n > 1; mask <<= 1) {
        take_bit<<<n / 512 + 1, 512>>>(keys, ones, n, mask);
        scan_any(ones, ones, n);
        cudaMemcpy(&last_key, keys + n - 1, sizeof last_key, cudaMemcpyDeviceToHost);
        cudaMemcpy(&ones_before_last, ones + n - 1, sizeof last_key, cudaMemcpyDeviceToHost);
        size_t zeros = n - ones_before_last - ((last_key & mask) != 0);
        place<<<n / 512 + 1, 512>>>(keys, ones, sorted, n, mask, zeros);
        cudaMemcpy(keys, sorted, n * sizeof *keys, cudaMemcpyDeviceToDevice);
    }
    cudaFree(ones);
    cudaFree(sorted);
}
