/* Puzzle 6: turn a table upside down. Small blocks cover it, and may stick out at the edges. */
#include "cuda_check.h"
#include "first_steps.h"
#include "not_started.h"

__global__ void flip_kernel(const float *in, float *out, int rows, int cols) {
    /* TODO 1: Find this thread's row and column in the whole grid. If the table has that element,
     * fill it in `out`. */
}

void puzzle_flip(const float *in, float *out, int rows, int cols) {
    NOT_STARTED(); /* TODO 2: Delete this line. */
    dim3 threads(4, 2), blocks((cols + 3) / 4, (rows + 1) / 2);
    flip_kernel<<<blocks, threads>>>(in, out, rows, cols);
    CUDA_CHECK_LAUNCH();
}
