/* The last error, sticky errors, and their names. */
#include "runtime/runtime.h"

#include "base/alloc.h"

static cudaError_t last_error, deferred, sticky;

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
    sticky = deferred;
    return noted(sticky);
}

void clear_errors(void) {
    last_error = deferred = sticky = cudaSuccess;
}

cudaError_t cudaPeekAtLastError(void) {
    return sticky ? sticky : last_error;
}

cudaError_t cudaGetLastError(void) {
    cudaError_t status = cudaPeekAtLastError();
    last_error = cudaSuccess;
    return status;
}

typedef struct {
    cudaError_t status;
    const char *name, *text;
} Description;

#define DESCRIBE(status, text)                                                                     \
    { status, #status, text }

/* Programs print and compare these texts, so they are the real runtime's. */
static const Description DESCRIPTIONS[] = {
    DESCRIBE(cudaSuccess, "no error"),
    DESCRIBE(cudaErrorInvalidValue, "invalid argument"),
    DESCRIBE(cudaErrorMemoryAllocation, "out of memory"),
    DESCRIBE(cudaErrorInitializationError, "initialization error"),
    DESCRIBE(cudaErrorInvalidConfiguration, "invalid configuration argument"),
    DESCRIBE(cudaErrorInvalidPitchValue, "invalid pitch argument"),
    DESCRIBE(cudaErrorInvalidSymbol, "invalid device symbol"),
    DESCRIBE(cudaErrorInvalidDevicePointer, "invalid device pointer"),
    DESCRIBE(cudaErrorInvalidMemcpyDirection, "invalid copy direction for memcpy"),
    DESCRIBE(cudaErrorInsufficientDriver,
             "CUDA driver version is insufficient for CUDA runtime version"),
    DESCRIBE(cudaErrorMissingConfiguration, "__global__ function call is not configured"),
    DESCRIBE(cudaErrorInvalidDeviceFunction, "invalid device function"),
    DESCRIBE(cudaErrorNoDevice, "no CUDA-capable device is detected"),
    DESCRIBE(cudaErrorInvalidDevice, "invalid device ordinal"),
    DESCRIBE(cudaErrorInvalidResourceHandle, "invalid resource handle"),
    DESCRIBE(cudaErrorNotReady, "device not ready"),
    DESCRIBE(cudaErrorIllegalAddress, "an illegal memory access was encountered"),
    DESCRIBE(cudaErrorLaunchOutOfResources, "too many resources requested for launch"),
    DESCRIBE(cudaErrorLaunchTimeout, "the launch timed out and was terminated"),
    DESCRIBE(cudaErrorAssert, "device-side assert triggered"),
    DESCRIBE(cudaErrorHostMemoryAlreadyRegistered,
             "part or all of the requested memory range is already mapped"),
    DESCRIBE(cudaErrorHostMemoryNotRegistered,
             "pointer does not correspond to a registered memory region"),
    DESCRIBE(cudaErrorIllegalInstruction, "an illegal instruction was encountered"),
    DESCRIBE(cudaErrorMisalignedAddress, "misaligned address"),
    DESCRIBE(cudaErrorLaunchFailure, "unspecified launch failure"),
    DESCRIBE(cudaErrorNotSupported, "operation not supported"),
    DESCRIBE(cudaErrorUnknown, "unknown error"),
};

static Description describe(cudaError_t status) {
    for (size_t i = 0; i < COUNT_OF(DESCRIPTIONS); i++)
        if (DESCRIPTIONS[i].status == status)
            return DESCRIPTIONS[i];
    return (Description){status, "unrecognized error code", "unrecognized error code"};
}

const char *cudaGetErrorName(cudaError_t error) {
    return describe(error).name;
}

const char *cudaGetErrorString(cudaError_t error) {
    return describe(error).text;
}
