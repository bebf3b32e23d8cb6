/* The functions that nvcc's generated code calls. The toolkit declares them only for C++. What only
 * names a thing, and is not to be followed, is a `void *` here; see machine/host.h. */
#ifndef SIM_HOOKS_H
#define SIM_HOOKS_H

#include "base/trace.h"

#include <cuda_runtime_api.h>
#include <stdbool.h>

void *__cudaRegisterFatBinary(const void *wrapper);
void __cudaRegisterFatBinaryEnd(void *handle);
void __cudaUnregisterFatBinary(void *handle);
char __cudaInitModule(void *handle);

/* Each is passed further arguments, which are of no use here. */
void __cudaRegisterFunction(void *handle, void *host_function, void *unused, const char *name);
void __cudaRegisterVar(void *handle, void *host_variable, void *unused, const char *name);
void __cudaRegisterManagedVar(void *handle, void *host_pointer, void *unused, const char *name);

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes, void *stream);
cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared_bytes, void *stream);

/* CUDA 13 launches through these two; CUDA 12 calls cudaLaunchKernel. */
cudaError_t __cudaGetKernel(void **kernel, const void *host_function);
cudaError_t __cudaLaunchKernel(void *kernel, dim3 grid, dim3 block, void **arguments,
                               size_t shared_bytes, cudaStream_t stream);

/* The simulator's own, for callbacks.c and guards.c. `access` is a HostAccess. */
cudaError_t __cudaHostFunctionBegins(cudaStream_t stream, bool is_valid);
void __cudaHostAccess(const void *address, size_t bytes, int access, const Trace *trace);

/* The toolkit's compiler package does not carry cuda_profiler_api.h. */
cudaError_t cudaProfilerStart(void);
cudaError_t cudaProfilerStop(void);

#endif
