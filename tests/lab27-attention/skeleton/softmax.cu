/* The softmax of each row: exp(x) over the sum of the row's exponentials.
 *
 * It must be right for numbers near 10000 and -10000 too, and threads share each row. The rules are
 * in attention.h.
 */
#include "attention.h"
#include "cuda_check.h"
#include "not_started.h"

__global__ void softmax_kernel(const float *in, float *out, int rows, int cols) {
    /* TODO 1: Give each row to a warp or a block, and let its threads find the maximum together. */

    /* TODO 2: Let them add up the exponentials, taken relative to that maximum. */

    /* TODO 3: Store the results. */
}

void softmax_rows(const float *in, float *out, int rows, int cols) {
    NOT_STARTED();
    (void)in, (void)out, (void)rows, (void)cols;

    /* TODO 4: Launch enough blocks to cover the rows, if there are any, and check the launch. */

    /* TODO 5: Delete NOT_STARTED() and the (void) line under it. */
}
