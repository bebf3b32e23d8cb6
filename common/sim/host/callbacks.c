/* A stream's callback is simply called, outside the runtime's lock, since it may wait for a thread
 * that needs the runtime. It may also tell the host that the stream has got this far, so it counts
 * as a wait. */
#include "host/hooks.h"

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t fn, void *userData) {
    cudaError_t status = __cudaHostFunctionBegins(stream, fn != NULL);
    if (status == cudaSuccess && fn)
        fn(userData);
    return status;
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback,
                                  void *userData, unsigned int flags) {
    cudaError_t status = __cudaHostFunctionBegins(stream, callback && flags == 0);
    if (callback && status != cudaErrorInvalidResourceHandle && status != cudaErrorInvalidValue)
        callback(stream, status, userData);
    return status;
}
