/* Kernels with one fault of speed each, and the same mended. The argument picks a scene. */
#include <stdio.h>
#include <string.h>

enum { SIDE = 1024, COUNT = SIDE * SIDE, TILE = 32, THREADS = 256 };

__global__ void by_columns(const float *in, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, at = i % SIDE * SIDE + i / SIDE;
    out[at] = 2 * in[at]; /* </code><script>strided */
}

__global__ void by_rows(const float *in, float *out, int count) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
        out[i] = 2 * in[i];
}

template <int PADDING> __global__ void sum_rows(const float *in, float *out) {
    __shared__ float tile[TILE][TILE + PADDING];
    int i = (blockIdx.x * TILE + threadIdx.y) * TILE + threadIdx.x;
    tile[threadIdx.y][threadIdx.x] = in[i];
    __syncthreads();
    float sum = 0;
    for (int k = 0; k < 8; k++)
        sum += tile[threadIdx.x][(k + threadIdx.y) % TILE];
    out[i] = sum;
}

__global__ void add_each(const float *in, float *total) {
    atomicAdd(total, in[blockIdx.x * blockDim.x + threadIdx.x]);
}

__global__ void race(int *out) {
    *out = threadIdx.x + blockIdx.x;
}

int main(int argc, char **argv) {
    const char *scene = argc > 1 ? argv[1] : "";
    size_t count = strcmp(scene, "large") == 0 ? 512 * (size_t)COUNT : COUNT;
    float *in = NULL, *out = NULL;
    cudaMalloc(&in, count * sizeof *in);
    cudaMalloc(&out, count * sizeof *out);
    cudaMemset(in, 0, COUNT * sizeof *in);
    if (strcmp(scene, "strided") == 0) {
        by_columns<<<COUNT / THREADS, THREADS>>>(in, out);
        by_rows<<<COUNT / THREADS, THREADS>>>(in, out, COUNT);
    } else if (strcmp(scene, "one-warp") == 0) {
        by_rows<<<1, 32>>>(in, out, COUNT);
    } else if (strcmp(scene, "conflicts") == 0) {
        sum_rows<0><<<SIDE, dim3(TILE, TILE)>>>(in, out);
        sum_rows<1><<<SIDE, dim3(TILE, TILE)>>>(in, out);
    } else if (strcmp(scene, "atomics") == 0) {
        add_each<<<SIDE / 4, THREADS>>>(in + 1, in);
    } else if (strcmp(scene, "copies") == 0) {
        static float values[COUNT];
        cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice);
        by_rows<<<COUNT / THREADS, THREADS>>>(in, out, COUNT);
        cudaMemcpy(values, out, sizeof values, cudaMemcpyDeviceToHost);
    } else if (strcmp(scene, "large") == 0) {
        by_rows<<<count / THREADS, THREADS>>>(in, out, (int)count);
    } else if (strcmp(scene, "race") == 0) {
        race<<<2, 64>>>((int *)out);
    }
    cudaFree(in);
    cudaFree(out);
    return cudaDeviceSynchronize();
}
