/* Multiply complex numbers element by element, when each struct holds pointers to two arrays.
 *
 * All six arrays are in host memory and have the same n, which may be 0. Check every call and free
 * all you allocate. The rules are in complex_struct.h.
 */
#include "complex_struct.h"
#include "cuda_check.h"
#include "not_started.h"

__global__ void multiply_kernel(ComplexPlanes a, ComplexPlanes b, ComplexPlanes out) {
    /* TODO 1: Store the complex product of this thread's two numbers, if it has any. */
}

void complex_multiply_planes(ComplexPlanes a, ComplexPlanes b, ComplexPlanes out) {
    NOT_STARTED();
    (void)a, (void)b, (void)out;

    /* TODO 2: Make versions of a, b and out that a kernel can use. Copying a struct is not enough:
     * where do the pointers inside it point? */

    /* TODO 3: Launch a thread for each number, and check the launch. */

    /* TODO 4: Bring both parts of the product back into `out`, and leave nothing allocated. */

    /* TODO 5: Delete NOT_STARTED() and the (void) line under it. */
}
