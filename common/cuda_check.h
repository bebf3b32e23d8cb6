/** @file
 * Error checks for the CUDA runtime, in C and in CUDA. A failed call only returns a status, and the
 * program runs on with garbage unless somebody looks. So wrap every call:
 *
 *     CUDA_CHECK(cudaMalloc((void **)&data, bytes));
 *     kernel<<<blocks, threads>>>(data);
 *     CUDA_CHECK_LAUNCH();
 *
 * Unlike assert(), these stay in the program when NDEBUG is defined.
 */
#ifndef CUDA_CHECK_H
#define CUDA_CHECK_H

#include <cuda_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>

/** Makes `call`; if it fails, prints the place, the call and the error, and exits with status 1. */
#define CUDA_CHECK(call) cuda_check_status((call), #call, __FILE__, __LINE__)

/** Goes right after a launch, which returns no status of its own. It catches a launch that was
 * refused. It does not wait, so a fault inside the kernel shows at the next call that does. */
#define CUDA_CHECK_LAUNCH()                                                                        \
    cuda_check_status(cudaGetLastError(), "the kernel launch", __FILE__, __LINE__)

static inline void cuda_check_status(cudaError_t status, const char *call, const char *file,
                                     int line) {
    if (status == cudaSuccess)
        return;
    fflush(stdout); /* so that the message follows what was printed before it */
    fprintf(stderr, "%s:%d: error: %s failed: %s (%s)\n", file, line, call,
            cudaGetErrorName(status), cudaGetErrorString(status));
    exit(1);
}

#endif
