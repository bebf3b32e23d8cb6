/* Blelloch's two sweeps over a padded copy, with a launch for each level and no shared memory. */
#include "scan.h"

__global__ void sweep(unsigned *tree, size_t size, size_t half, bool down) {
    size_t right = ((size_t)blockIdx.x * blockDim.x + threadIdx.x + 1) * 2 * half - 1;
    if (right >= size)
        return;
    unsigned left_sum = tree[right - half];
    if (down)
        tree[right - half] = tree[right];
    tree[right] += left_sum;
}

void scan_any(const unsigned *in, unsigned *out, size_t n) {
    size_t size = 2;
    while (size < n)
        size *= 2;
    unsigned *tree;
    cudaMalloc(&tree, size * sizeof *tree);
    cudaMemset(tree, 0, size * sizeof *tree);
    cudaMemcpy(tree, in, n * sizeof *tree, cudaMemcpyDeviceToDevice);
    for (size_t half = 1; half < size; half *= 2)
        sweep<<<size / half / 256 + 1, 128>>>(tree, size, half, false);
    cudaMemset(tree + size - 1, 0, sizeof *tree);
    for (size_t half = size / 2; half > 0; half /= 2)
        sweep<<<size / half / 256 + 1, 128>>>(tree, size, half, true);
    cudaMemcpy(out, tree, n * sizeof *tree, cudaMemcpyDeviceToDevice);
    cudaFree(tree);
}
