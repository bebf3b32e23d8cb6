/* A flat block that owns 64×64 elements, 4×4 to a thread, with A's tile stored transposed. */
#include "matmul.h"

enum { SIDE = 64, DEPTH = 8, EACH = 4, THREADS = SIDE * SIDE / (EACH * EACH) };

__global__ void __launch_bounds__(THREADS)
    kernel(const float *a, const float *b, float *c, int n, int m, int p) {
    __shared__ float4 a_tile[DEPTH][SIDE / EACH], b_tile[DEPTH][SIDE / EACH];
    size_t top = blockIdx.y * SIDE, left = blockIdx.x * SIDE;
    unsigned x = threadIdx.x % (SIDE / EACH), y = threadIdx.x / (SIDE / EACH);
    float sums[EACH][EACH] = {};
    for (size_t start = 0; start < m; start += DEPTH) {
        for (unsigned i = threadIdx.x; i < SIDE * DEPTH; i += THREADS) {
            size_t row = top + i / DEPTH, k = start + i % DEPTH;
            ((float *)a_tile[i % DEPTH])[i / DEPTH] = row < n && k < m ? a[row * m + k] : 0;
            size_t col = left + i % SIDE;
            k = start + i / SIDE;
            ((float *)b_tile)[i] = k < m && col < p ? b[k * p + col] : 0;
        }
        __syncthreads();
        for (int k = 0; k < DEPTH; k++) {
            float4 down = a_tile[k][y], along = b_tile[k][x];
            for (int i = 0; i < EACH; i++)
                for (int j = 0; j < EACH; j++)
                    sums[i][j] += (&down.x)[i] * (&along.x)[j];
        }
        __syncthreads();
    }
    for (size_t i = 0, row = top + y * EACH; i < EACH && row < n; i++, row++)
        for (size_t j = 0, col = left + x * EACH; j < EACH && col < p; j++, col++)
            c[row * p + col] = sums[i][j];
}

void matmul_tiled(const float *a, const float *b, float *c, int n, int m, int p) {
    kernel<<<dim3((p + SIDE - 1) / SIDE, (n + SIDE - 1) / SIDE), THREADS>>>(a, b, c, n, m, p);
}
