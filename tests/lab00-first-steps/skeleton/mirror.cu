/* Puzzle 5: mirror a table from left to right. There is one block, in the shape of the table. */
#include "cuda_check.h"
#include "first_steps.h"
#include "not_started.h"

__global__ void mirror_kernel(const float *in, float *out, int cols) {
    /* TODO 1: Find this thread's row and column, and fill that element of `out`. */
}

void puzzle_mirror(const float *in, float *out, int rows, int cols) {
    NOT_STARTED();            /* TODO 2: Delete this line. */
    dim3 threads(cols, rows); /* x comes first */
    mirror_kernel<<<1, threads>>>(in, out, cols);
    CUDA_CHECK_LAUNCH();
}
