/** @file
 * Lab 26's contract: keeping the bus and the GPU busy at once.
 *
 * Rules for every task:
 * - The `saxpy` functions get n floats each in `x` and `y`, in **pinned host** memory. n may be 0.
 *   On return `y` holds a·x + y, and `x` is unchanged.
 * - They free all that they allocate. If an allocation or a copy fails, they end the program with a
 *   message, as `CUDA_CHECK` does.
 * - Your kernels do the arithmetic: not the host, cuBLAS, Thrust or CUB. A product may be fused
 * with the sum that follows it.
 * - 65536 elements or more are shared among many blocks of many threads.
 * - Work in two streams never touches the same bytes, one of them writing, unless something orders
 *   the two.
 * - A function may be called again, and the simulator finds no fault.
 */
#ifndef STREAMS_H
#define STREAMS_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The stages that saxpy_timed() times, in their order. */
enum { STAGE_UPLOAD, STAGE_KERNEL, STAGE_DOWNLOAD, STAGE_COUNT };

/** Task `events.cu`: y = a·x + y in three stages, one after the other, each timed by CUDA events.
 * @param a the factor
 * @param[in] x the vector that it multiplies
 * @param[in,out] y the vector that is added to
 * @param n the length of each vector
 * @param[out] ms in host memory, the milliseconds of each stage: `ms[STAGE_UPLOAD]` for copying
 * both vectors to the device, `ms[STAGE_KERNEL]` for the arithmetic, and `ms[STAGE_DOWNLOAD]` for
 * copying `y` back. All three are set even if n is 0 */
void saxpy_timed(float a, const float *x, float *y, size_t n, float *ms);

/** Task `pipeline.cu`: y = a·x + y, in pieces whose copies and kernels overlap. With two chunks or
 * more, of 1024 elements or more, some copy is unordered with another chunk's kernel.
 * @param a, x, y, n as for saxpy_timed()
 * @param chunks into how many pieces of about equal length to cut the vectors: at least 1, and
 * perhaps more than n */
void saxpy_pipelined(float a, const float *x, float *y, size_t n, int chunks);

/** Task `graph.cu`: smooths a series again and again. In one step, every inner element becomes a
 * quarter of each neighbour plus half of itself, all from the values before that step; the first
 * and the last stay. Each step is a kernel. From 200 steps up, at least three quarters of the
 * kernels run from a graph, which you make by capturing a stream.
 *
 * The work comes after what is already on the default stream, and before what is put there next.
 * @param[in,out] series n floats in **device** memory
 * @param n the length, from 0
 * @param steps how many steps, from 0 */
void smooth_by_graph(float *series, int n, int steps);

/** Challenge `fast.cu`: y = a·x + y, in hardly more time than the bus needs to carry x and y up
 * while it carries y down. The chunks are yours to choose, and allocating counts. At n = 2²³, its
 * estimated speed is at least 80% of the solution's. */
void saxpy_fast(float a, const float *x, float *y, size_t n);

#ifdef __cplusplus
}
#endif

#endif
