/* The exclusive scan of up to 1024 values, by one block.
 *
 * Both pointers are to device memory, and n may be 0. The rules are in scan.h.
 */
#include "cuda_check.h"
#include "not_started.h"
#include "scan.h"

enum { MOST = 1024 };

__global__ void block_kernel(const unsigned *in, unsigned *out, int n) {
    /* TODO 1: Bring the values into shared memory. */

    /* TODO 2: Turn them into running totals, in rounds that all threads take together. */

    /* TODO 3: Write for each element the total of those before it. */
}

void scan_block(const unsigned *in, unsigned *out, int n) {
    NOT_STARTED();
    (void)in, (void)out, (void)n;

    /* TODO 4: Launch one block, and check the launch. */

    /* TODO 5: Delete NOT_STARTED() and the (void) line under it. */
}
