/* The softmax of each row, in two passes over it in place of three.
 *
 * It may load at most 2.1 floats of global memory for each number, and a row may be too long for
 * shared memory. The rules are in attention.h.
 */
#include "attention.h"
#include "cuda_check.h"
#include "not_started.h"

__global__ void online_kernel(const float *in, float *out, int rows, int cols) {
    /* TODO 1: In one pass, let each thread keep the maximum of its numbers so far, and their sum of
     * exponentials relative to it. */

    /* TODO 2: Join the pairs of the row's threads. Some may have seen no number. */

    /* TODO 3: Store the results. */
}

void softmax_online(const float *in, float *out, int rows, int cols) {
    NOT_STARTED();
    (void)in, (void)out, (void)rows, (void)cols;

    /* TODO 4: Launch it as before. */

    /* TODO 5: Delete NOT_STARTED() and the (void) line under it. */
}
