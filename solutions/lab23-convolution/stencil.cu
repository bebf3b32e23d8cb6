/* A seven-point stencil, with each thread marching DEPTH points along z.
 *
 * The point above becomes the next centre, and then the point below, so two of the seven values are
 * already in registers. That leaves 5 loads a point, and 2 to start each march.
 */
#include "convolution.h"
#include "cuda_check.h"

enum { THREADS = 256, DEPTH = 16 };

__global__ void stencil_kernel(const float *in, float *out, int nx, int ny, int nz, float centre,
                               float side, int blocks_in_plane) {
    int plane = nx * ny, place = blockIdx.x % blocks_in_plane * THREADS + threadIdx.x;
    if (place >= plane)
        return;
    int x = place % nx, y = place / nx;
    int first = blockIdx.x / blocks_in_plane * DEPTH, end = first + min(DEPTH, nz - first);
    bool is_on_wall = x == 0 || x == nx - 1 || y == 0 || y == ny - 1;

    float below = first > 0 ? in[(first - 1) * plane + place] : 0;
    float here = in[first * plane + place];
    for (int z = first; z < end; z++) {
        int i = z * plane + place;
        float above = z + 1 < nz ? in[i + plane] : 0;
        if (is_on_wall || z == 0 || z == nz - 1)
            out[i] = here;
        else
            out[i] = centre * here +
                     side * (in[i - 1] + in[i + 1] + in[i - nx] + in[i + nx] + below + above);
        below = here;
        here = above;
    }
}

void stencil_step(const float *in, float *out, int nx, int ny, int nz, float centre, float side) {
    if (nx == 0 || ny == 0 || nz == 0)
        return;
    int in_plane = (nx * ny - 1) / THREADS + 1, marches = (nz - 1) / DEPTH + 1;
    stencil_kernel<<<in_plane * marches, THREADS>>>(in, out, nx, ny, nz, centre, side, in_plane);
    CUDA_CHECK_LAUNCH();
}
