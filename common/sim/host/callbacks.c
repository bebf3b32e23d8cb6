/* Work is already done when a call returns, so a stream's callback is simply called. It runs
 * outside the runtime's lock, since it may wait for a thread that needs the runtime. */
#include <cuda_runtime_api.h>

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t fn, void *userData) {
    cudaError_t status = cudaStreamSynchronize(stream);
    if (status == cudaSuccess)
        fn(userData);
    return status;
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback,
                                  void *userData, unsigned int flags) {
    (void)flags;
    cudaError_t status = cudaStreamSynchronize(stream);
    if (status != cudaErrorInvalidResourceHandle)
        callback(stream, status, userData);
    return status;
}
