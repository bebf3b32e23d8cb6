/** @file
 * Lab 23's contract: every point becomes a weighted sum of its neighbours.
 *
 * Rules for every task:
 * - Images and grids are in **device** memory, row by row, and hold fewer than 2³¹ floats. A side
 *   may be 0, when nothing need be launched.
 * - `out` holds garbage on entry and overlaps no input. The inputs come back unchanged. A function
 *   may be called again, with other weights.
 * - Sums are in float or better, in any order.
 * - Your kernels do the arithmetic: not the host, cuBLAS, Thrust or CUB.
 * - 16384 points or more are shared among many blocks of many threads.
 * - Every thread of a block reaches every `__syncthreads()`: none returns before it, or is led past
 *   it by an `if`.
 * - The result does not depend on the order in which blocks run.
 * - Work goes on the default stream, and the function need not wait for it.
 * - The simulator finds no fault, such as an access out of bounds.
 */
#ifndef CONVOLUTION_H
#define CONVOLUTION_H

#ifdef __cplusplus
extern "C" {
#endif

enum {
    MAX_RADIUS = 7,                /**< how far a filter may reach from its centre */
    MAX_WIDTH = 2 * MAX_RADIUS + 1 /**< the side of the largest filter */
};

/** Task `constant.cu`: lays the filter's centre on each pixel, and adds up each weight times the
 * pixel under it. The filter is not flipped, and pixels outside the image count as 0. The kernel
 * reads the weights from constant memory.
 * @param[in] image rows × cols pixels
 * @param[out] out as many results
 * @param rows, cols the image's height and width
 * @param[in] filter (2·radius + 1)² weights, row by row, in **host** memory
 * @param radius from 0 to 7 */
void convolve_constant(const float *image, float *out, int rows, int cols, const float *filter,
                       int radius);

/** Task `tiled.cu`: the same as convolve_constant(), from tiles in shared memory. At radius 3, on
 * images of 128 × 128 and more, it loads at most 4 floats of global memory for each pixel. */
void convolve_tiled(const float *image, float *out, int rows, int cols, const float *filter,
                    int radius);

/** Task `stencil.cu`: one step of a seven-point stencil. An inner point gets `centre` times itself
 * plus `side` times the sum of its six neighbours, and a point on the boundary is copied. On grids
 * of 64³ and more, it loads at most 5.5 floats of global memory for each point.
 * @param[in] in the point (x, y, z) is `in[(z * ny + y) * nx + x]`
 * @param[out] out the next grid
 * @param nx, ny, nz the number of points along each axis
 * @param centre, side the weights */
void stencil_step(const float *in, float *out, int nx, int ny, int nz, float centre, float side);

/** Challenge `fast.cu`: convolve_constant() at nearly the speed of a copy. It is right for every
 * radius, size and float pointer. It is quick up to radius 3, when 4 divides `cols` and both images
 * start at multiples of 16 bytes. On 2048 × 4096 pixels at radius 3, its estimated speed is at
 * least 25% of the solution's. */
void convolve_fast(const float *image, float *out, int rows, int cols, const float *filter,
                   int radius);

#ifdef __cplusplus
}
#endif

#endif
