/* The last error, and the fault that makes every later use of the device fail. */
#include "runtime/runtime.h"

static _Thread_local cudaError_t last_error;
static cudaError_t deferred;

cudaError_t noted(cudaError_t status) {
    if (status != cudaSuccess)
        last_error = status;
    return status;
}

void defer_fault(cudaError_t status) {
    if (deferred == cudaSuccess)
        deferred = status;
}

bool has_fault(void) {
    return deferred != cudaSuccess;
}

cudaError_t device_status(void) {
    return noted(deferred);
}

void errors_device_reset(void) {
    if (has_fault())
        deferred = cudaErrorDevicesUnavailable;
}

void errors_restart(void) {
    last_error = deferred = cudaSuccess;
}

cudaError_t cudaPeekAtLastError(void) {
    return last_error;
}

cudaError_t cudaGetLastError(void) {
    cudaError_t status = last_error;
    last_error = cudaSuccess;
    return status;
}
