/* From <<<...>>> to cudaLaunchKernel. */
#include "host/hooks.h"

#include "base/alloc.h"

#include <stdlib.h>

typedef struct {
    dim3 grid, block;
    size_t shared_bytes;
    cudaStream_t stream;
} Configuration;

/* A stack, since a launch's arguments may themselves launch. */
static _Thread_local Configuration *configurations;
static _Thread_local size_t configuration_count;

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes, void *stream) {
    *APPEND(configurations, configuration_count) =
        (Configuration){grid, block, shared_bytes, stream};
    return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared_bytes,
                                       void *stream) {
    if (configuration_count == 0)
        return cudaErrorMissingConfiguration;
    Configuration top = configurations[--configuration_count];
    if (configuration_count == 0) { /* the thread may end here */
        free(configurations);
        configurations = NULL;
    }
    *grid = top.grid;
    *block = top.block;
    *shared_bytes = top.shared_bytes;
    *(cudaStream_t *)stream = top.stream;
    return cudaSuccess;
}

cudaError_t __cudaGetKernel(void **kernel, const void *host_function) {
    *kernel = (void *)host_function;
    return cudaSuccess;
}

cudaError_t __cudaLaunchKernel(void *kernel, dim3 grid, dim3 block, void **arguments,
                               size_t shared_bytes, cudaStream_t stream) {
    return cudaLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
}
