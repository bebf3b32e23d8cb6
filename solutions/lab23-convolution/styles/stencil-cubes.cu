/* A cube in shared memory, after a copy that takes care of the boundary. */
#include "convolution.h"
#include "cuda_check.h"

enum { SIDE = 8, INNER = SIDE - 2 };

__global__ void kernel(const float *in, float *out, int nx, int ny, int nz, float centre,
                       float side) {
    __shared__ float cube[SIDE][SIDE][SIDE];
    int i = threadIdx.x, j = threadIdx.y, k = threadIdx.z;
    int x = blockIdx.x * INNER + i, y = blockIdx.y * INNER + j, z = blockIdx.z * INNER + k;
    if (x < nx && y < ny && z < nz)
        cube[k][j][i] = in[(z * ny + y) * nx + x];
    __syncthreads();
    if (min(i, min(j, k)) > 0 && max(i, max(j, k)) <= INNER && x < nx - 1 && y < ny - 1 &&
        z < nz - 1)
        out[(z * ny + y) * nx + x] = centre * cube[k][j][i] + side * cube[k][j][i - 1] +
                                     side * cube[k][j][i + 1] + side * cube[k][j - 1][i] +
                                     side * cube[k][j + 1][i] + side * cube[k - 1][j][i] +
                                     side * cube[k + 1][j][i];
}

void stencil_step(const float *in, float *out, int nx, int ny, int nz, float centre, float side) {
    CUDA_CHECK(cudaMemcpy(out, in, sizeof(float) * nx * ny * nz, cudaMemcpyDeviceToDevice));
    dim3 grid(nx / INNER + 1, ny / INNER + 1, nz / INNER + 1);
    kernel<<<grid, dim3(SIDE, SIDE, SIDE)>>>(in, out, nx, ny, nz, centre, side);
    CUDA_CHECK_LAUNCH();
}
