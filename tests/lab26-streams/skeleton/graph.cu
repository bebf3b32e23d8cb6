/* Smooths a series in many small steps, most of which are replayed from a graph.
 *
 * The series is in device memory, and the result replaces it. The rules are in streams.h.
 */
#include "cuda_check.h"
#include "not_started.h"
#include "streams.h"

__global__ void smooth_kernel(const float *in, float *out, int n) {
    /* TODO 1: Do one step, from `in` to `out`. The first and the last element are copied. */
}

void smooth_by_graph(float *series, int n, int steps) {
    NOT_STARTED();
    (void)series, (void)n, (void)steps;

    /* TODO 2: Allocate a second array, and create a stream. */

    /* TODO 3: Capture a batch of steps in a graph, and instantiate it. */

    /* TODO 4: Launch the graph for as many batches as fit, and do the steps that are left. */

    /* TODO 5: See that the result ends in `series`, and release everything. */

    /* TODO 6: Delete NOT_STARTED() and the (void) line under it. */
}
