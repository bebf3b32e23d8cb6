/* usage: work matmul|add|alone|lock SIZE
 * What run.sh times. Checks its result, and prints the KiB of device memory that it used and the
 * KiB that the process has grown by beyond that. */
#include "cuda_check.h"

#include <string.h>
#include <sys/resource.h>

enum { TILE = 16, THREADS = 256, CHUNK = 4096 };

__global__ void matmul(const float *a, const float *b, float *c, int n) {
    __shared__ float a_tile[TILE][TILE], b_tile[TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y;
    int row = blockIdx.y * TILE + y, col = blockIdx.x * TILE + x;
    float sum = 0;
    for (int start = 0; start < n; start += TILE) {
        a_tile[y][x] = a[row * n + start + x];
        b_tile[y][x] = b[(start + y) * n + col];
        __syncthreads();
        for (int k = 0; k < TILE; k++)
            sum += a_tile[y][k] * b_tile[k][x];
        __syncthreads();
    }
    c[row * n + col] = sum;
}

__global__ void add(const float *a, const float *b, float *c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        c[i] = a[i] + b[i];
}

__global__ void add_in_one_block(const float *a, const float *b, float *c, int n) {
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        c[i] = a[i] + b[i];
}

__device__ int lock;

__global__ void count_under_lock(float *total) {
    if (threadIdx.x > 0)
        return;
    while (atomicCAS(&lock, 0, 1) != 0) {
    }
    __threadfence();
    *total += 1;
    __threadfence();
    atomicExch(&lock, 0);
}

/* In chunks, so that the host's own arrays do not count as the simulator's memory. */
static float *filled(size_t count, float value) {
    float chunk[CHUNK], *array;
    for (float &element : chunk)
        element = value;
    CUDA_CHECK(cudaMalloc(&array, count * sizeof value));
    for (size_t at = 0; at < count; at += CHUNK) {
        size_t bytes = (count - at < CHUNK ? count - at : CHUNK) * sizeof value;
        CUDA_CHECK(cudaMemcpy(array + at, chunk, bytes, cudaMemcpyHostToDevice));
    }
    return array;
}

static long peak_kib(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

int main(int argc, char **argv) {
    if (argc != 3)
        return EXIT_FAILURE;
    bool is_matmul = strcmp(argv[1], "matmul") == 0, is_alone = strcmp(argv[1], "alone") == 0;
    bool is_add = is_alone || strcmp(argv[1], "add") == 0;
    int n = atoi(argv[2]);
    size_t count = is_matmul ? (size_t)n * n : is_add ? n : 1;
    long before = peak_kib();
    float *a = filled(count, 1), *b = filled(count, 2), *c = filled(count, 0);
    if (is_matmul)
        matmul<<<dim3(n / TILE, n / TILE), dim3(TILE, TILE)>>>(a, b, c, n);
    else if (is_alone)
        add_in_one_block<<<1, THREADS>>>(a, b, c, n);
    else if (is_add)
        add<<<(n + THREADS - 1) / THREADS, THREADS>>>(a, b, c, n);
    else
        count_under_lock<<<n, THREADS>>>(c);
    float last;
    CUDA_CHECK(cudaMemcpy(&last, c + count - 1, sizeof last, cudaMemcpyDeviceToHost));
    long device_kib = (long)(3 * count * sizeof last / 1024);
    printf("%ld %ld\n", device_kib, peak_kib() - before - device_kib);
    CUDA_CHECK(cudaFree(a));
    CUDA_CHECK(cudaFree(b));
    CUDA_CHECK(cudaFree(c));
    return last != (float)(is_matmul ? 2 * n : is_add ? 3 : n);
}
