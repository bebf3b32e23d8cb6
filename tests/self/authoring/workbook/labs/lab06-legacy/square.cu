/* The square of each element. The rules are in legacy.h. */
#include "legacy.h"

#include "cuda_check.h"
#include "not_started.h"

__global__ void square_kernel(const float *in, float *out, size_t n) {
    /* TODO 1: Square this thread's element, if it has one. */
}

void legacy_square(const float *in, float *out, size_t n) {
    NOT_STARTED();
    (void)in, (void)out, (void)n;

    /* TODO 2: Launch enough threads for all n elements, and check the launch. */

    /* TODO 3: Delete NOT_STARTED() and the (void) line under it. */
}
