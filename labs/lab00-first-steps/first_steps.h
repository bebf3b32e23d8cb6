/** @file
 * Lab 00's contract: eight puzzles, each of which fills the array `out` from the array `in`.
 *
 * Rules for every puzzle:
 * - `in` comes back unchanged, and `out` holds garbage on entry. Sizes are at least 1.
 * - In the first seven, the arrays are in **device** memory and the launch is given. Leave it as it
 *   is, and write the kernel.
 * - The threads share the work: no one of them does it all.
 * - Every thread of a block reaches every `__syncthreads()`, and blocks may run in any order.
 * - The simulator finds no fault, such as a write past the end. A fault counts even if the result
 *   comes out right.
 */
#ifndef FIRST_STEPS_H
#define FIRST_STEPS_H

#ifdef __cplusplus
extern "C" {
#endif

/** Task `index.cu`: `out[i]` is `in[i] + 10`. One block has exactly n threads, which are at
 * most 1024. */
void puzzle_index(const float *in, float *out, int n);

/** Task `guard.cu`: `out[i]` is `2 * in[i]`. One block has n threads rounded up to a multiple of 8,
 * and n is at most 1024. */
void puzzle_guard(const float *in, float *out, int n);

/** Task `blocks.cu`: `out[i]` is `in[i] * in[i]`. Blocks have 4 threads, and there are enough for
 * all elements. */
void puzzle_blocks(const float *in, float *out, int n);

/** Task `stride.cu`: `out[i]` is `-in[i]`. There are always 2 blocks of 4 threads, and each element
 * is done once. */
void puzzle_stride(const float *in, float *out, int n);

/** Task `mirror.cu`: each row of `out` is that row of `in`, backwards. One block has a thread for
 * each element, with x along the columns, and there are at most 1024. */
void puzzle_mirror(const float *in, float *out, int rows, int cols);

/** Task `flip.cu`: the rows of `out` are those of `in`, from the last to the first. Blocks of 4 × 2
 * threads cover the table, with x along the columns. */
void puzzle_flip(const float *in, float *out, int rows, int cols);

/** Task `neighbour.cu`: `out[i]` is `in[i] - in[i - 1]`, and `out[0]` is 0. One block has exactly n
 * threads, and n is at most 1024. Each element of `in` is read only once, and `out` is not read. */
void puzzle_neighbour(const float *in, float *out, int n);

/** Task `host.cu`: `out[i]` is the absolute value of `in[i]`, by the given kernel. Here both arrays
 * are in **host** memory. It frees what it allocates, and a failed call ends the program with a
 * message. */
void puzzle_host(const float *in, float *out, int n);

#ifdef __cplusplus
}
#endif

#endif
