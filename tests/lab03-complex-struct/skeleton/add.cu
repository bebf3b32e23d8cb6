/* Add `value` to both parts of n complex numbers: to the device, through a kernel, and back.
 *
 * `values` is in host memory, and n may be 0 or very large. Check every call and free all you
 * allocate. The rules are in complex_struct.h.
 */
#include "complex_struct.h"
#include "cuda_check.h"
#include "not_started.h"

__global__ void add_kernel(Complex *values, size_t n, float value) {
    /* TODO 1: Add `value` to both parts of this thread's number, if it has one. */
}

void complex_add_scalar(Complex *values, size_t n, float value) {
    NOT_STARTED();
    (void)values, (void)n, (void)value;

    /* TODO 2: Put a copy of the numbers in device memory. */

    /* TODO 3: Launch a thread for each number, and check the launch. A block has at most 1024
     * threads, and a grid at least one block. */

    /* TODO 4: Bring the results back into `values`, and leave nothing allocated. */

    /* TODO 5: Delete NOT_STARTED() and the (void) line under it. */
}
