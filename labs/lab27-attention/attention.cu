/* out = softmax(Q·Kᵀ/√d)·V, without ever storing the n × n scores.
 *
 * All four matrices are n × d, in device memory, and d is at most MAX_DEPTH. The rules are in
 * attention.h.
 */
#include "attention.h"
#include "cuda_check.h"
#include "not_started.h"

__global__ void attention_kernel(const float *q, const float *k, const float *v, float *out, int n,
                                 int d) {
    /* TODO 1: Give each query to a warp or a block, which goes through all the keys. */

    /* TODO 2: Score the next keys, and bring the maximum, the sum of weights and the weighted sum
     * of values up to date. */

    /* TODO 3: After the last key, divide, and store the row. */
}

void attention(const float *q, const float *k, const float *v, float *out, int n, int d) {
    NOT_STARTED();
    (void)q, (void)k, (void)v, (void)out, (void)n, (void)d;

    /* TODO 4: Launch enough blocks to cover the queries, if there are any, and check the launch. */

    /* TODO 5: Delete NOT_STARTED() and the (void) line under it. */
}
