/* CUB's device functions are called twice: to ask how much scratch memory they need, and to work.
 * The memory is kept, so that a timed call allocates none. */
#ifndef SCRATCH_CUH
#define SCRATCH_CUH

#include "cuda_check.h"

template <typename Call> static void call_with_scratch(Call call) {
    static void *scratch;
    static size_t room;
    size_t needed = 0;
    CUDA_CHECK(call(nullptr, needed));
    if (needed > room) {
        CUDA_CHECK(cudaFree(scratch));
        CUDA_CHECK(cudaMalloc(&scratch, needed));
        room = needed;
    }
    CUDA_CHECK(call(scratch, needed));
}

#endif
