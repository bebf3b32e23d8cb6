/* Puzzle 7: find how much each number differs from the one before. There is one block, with a
 * thread for each, and each number may be read from `in` only once. */
#include "cuda_check.h"
#include "first_steps.h"
#include "not_started.h"

__global__ void neighbour_kernel(const float *in, float *out) {
    /* TODO 1: Put this thread's number from `in` where the whole block can see it. */

    /* TODO 2: Once all threads have done so, work out this thread's difference. */
}

void puzzle_neighbour(const float *in, float *out, int n) {
    NOT_STARTED(); /* TODO 3: Delete this line. */
    neighbour_kernel<<<1, n>>>(in, out);
    CUDA_CHECK_LAUNCH();
}
