/* Keeps the values above 0, in their order, and returns how many there are.
 *
 * Both pointers are to device memory, and n may be 0. The rules are in scan.h.
 */
#include "any.cu" /* your scan_any; its names are taken here too */
#include "cuda_check.h"
#include "not_started.h"
#include "scan.h"

__global__ void flag_positive(const int *in, size_t n, unsigned *flags) {
    /* TODO 1: Say for each value whether it is kept, in a form that a scan can count. */
}

__global__ void move_positive(const int *in, int *out, size_t n, const unsigned *places) {
    /* TODO 2: Copy each value that is kept to its place. */
}

size_t compact_positive(const int *in, int *out, size_t n) {
    NOT_STARTED();
    (void)in, (void)out, (void)n;

    /* TODO 3: Flag, scan and move, and return the count. Check each call, and free what you
     * allocate. */

    /* TODO 4: Delete NOT_STARTED() and the (void) line under it. */
    return 0;
}
