/* Launching kernels, and asking about them. */
#include "runtime/runtime.h"

#include "base/alloc.h"
#include "checks/work.h"
#include "machine/host.h"
#include "machine/settings.h"
#include "timing/timeline.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

static cudaError_t no_kernel(const void *host_function) {
    return noted(host_function ? cudaErrorInvalidResourceHandle : cudaErrorInvalidDeviceFunction);
}

static uint64_t dynamic_shared_limit(const Kernel *kernel) {
    uint64_t used = kernel_static_shared(kernel->loaded, kernel->function);
    if (kernel->has_shared_limit)
        return kernel->max_dynamic_shared;
    return used < DEFAULT_SHARED_BYTES ? DEFAULT_SHARED_BYTES - used : 0;
}

static unsigned declared_threads(const Kernel *kernel) {
    return kernel->function->max_threads ? kernel->function->max_threads : MAX_BLOCK_THREADS;
}

static unsigned thread_limit(const Kernel *kernel) {
    unsigned fitting = threads_per_multiprocessor(kernel->resources.registers);
    return fitting < declared_threads(kernel) ? fitting : declared_threads(kernel);
}

static cudaError_t refuse(const LaunchRequest *request, cudaError_t status, const char *fault,
                          const char *cause) {
    if (finding_begin(FINDING_BAD_LAUNCH, trace_place(&request->trace), "%s is launched with %s",
                      request->name, fault)) {
        finding_detail("grid (%u,%u,%u), block (%u,%u,%u), %" PRIu64
                       " bytes of dynamic shared memory",
                       request->grid.x, request->grid.y, request->grid.z, request->block.x,
                       request->block.y, request->block.z, request->dynamic_shared);
        finding_end(cause);
    }
    return noted(status);
}

static cudaError_t check_configuration(const Kernel *kernel, const LaunchRequest *request) {
    const cudaError_t bad_shape =
        CUDART_VERSION >= 13000 ? cudaErrorInvalidValue : cudaErrorInvalidConfiguration;
    Dim grid = request->grid;
    Dim block = request->block;
    if (!grid.x || !grid.y || !grid.z)
        return refuse(request, bad_shape, "no blocks",
                      "Round the number of blocks up, and launch nothing when there is no work.");
    if (!block.x || !block.y || !block.z)
        return refuse(request, bad_shape, "no threads", "A block needs at least one thread.");
    if (block.x > MAX_BLOCK_THREADS && grid.x % WARP_SIZE == 0 && volume(grid) <= MAX_BLOCK_THREADS)
        return refuse(request, bad_shape, "too many threads in a block",
                      "The two numbers seem to be swapped: a launch is <<<blocks, threads>>>.");
    if (block.x > MAX_BLOCK_THREADS || block.y > MAX_BLOCK_THREADS || block.z > MAX_BLOCK_DEPTH ||
        volume(block) > MAX_BLOCK_THREADS)
        return refuse(request, bad_shape, "too many threads in a block",
                      "A block has at most 1024 threads, 64 of them along z: use more blocks.");
    if (grid.x > INT_MAX || grid.y > MAX_GRID_HEIGHT || grid.z > MAX_GRID_HEIGHT)
        return refuse(request, bad_shape, "too large a grid",
                      "A grid has at most 2147483647 blocks along x, and 65535 along y and z.");
    if (volume(block) > declared_threads(kernel))
        return refuse(request, cudaErrorInvalidValue, "more threads than it is declared for",
                      "A block may not exceed the kernel's __launch_bounds__.");
    if (volume(block) > thread_limit(kernel))
        return refuse(request, cudaErrorLaunchOutOfResources,
                      "more threads than there are registers for",
                      phrase("Each thread needs %u registers, so a block may have %u threads. Use "
                             "smaller blocks, or "
                             "make the compiler economise with __launch_bounds__.",
                             kernel->resources.registers, thread_limit(kernel))
                          .text);
    if (request->dynamic_shared && request->dynamic_shared > dynamic_shared_limit(kernel))
        return refuse(request, cudaErrorInvalidValue, "too much shared memory",
                      "A block gets 48 KiB in all, unless cudaFuncSetAttribute raises the limit.");
    return cudaSuccess;
}

typedef struct {
    LaunchRequest request;
    uint8_t arguments[]; /* as they were at the call */
} LaunchJob;

static void run_launch(const void *details, Queue *queue) {
    static const cudaError_t STATUSES[] = {
        [FAULT_NONE] = cudaSuccess,
        [FAULT_ADDRESS] = cudaErrorIllegalAddress,
        [FAULT_ALIGNMENT] = cudaErrorMisalignedAddress,
        [FAULT_ASSERTION] = cudaErrorAssert,
        [FAULT_TRAP] = cudaErrorLaunchFailure,
        [FAULT_NO_PROGRESS] = cudaErrorLaunchTimeout,
    };
    const LaunchJob *job = details;
    LaunchRequest request = job->request;
    request.arguments = job->arguments;
    SimEstimate estimate = {0};
    request.estimate = settings()->estimating && !settings()->schedule.samples ? &estimate : NULL;
    Ticket ticket = work_begin(queue, request.name, WORK_KERNEL, &request.trace);
    defer_fault(STATUSES[launch_run(&request)]);
    work_end();
    if (estimate.card)
        timeline_add_kernel(queue, request.name, &estimate);
    note_launch(ticket, &request.trace);
}

static cudaError_t submit_launch(const LaunchRequest *request, void **arguments,
                                 cudaStream_t stream) {
    const Function *kernel = request->kernel;
    size_t bytes = sizeof(LaunchJob) + kernel->parameter_bytes;
    LaunchJob *job = must_calloc(bytes, 1);
    job->request = *request;
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        Slot slot = kernel->parameters.items[i];
        host_read(job->arguments + slot.offset, arguments[i], slot.size);
    }
    cudaError_t status = submit(stream, run_launch, job, bytes);
    free(job);
    return status;
}

cudaError_t cudaLaunchKernel(const void *func, dim3 gridDim, dim3 blockDim, void **args,
                             size_t sharedMem, cudaStream_t stream) {
    if (stream_status(stream))
        return stream_status(stream);
    const Kernel *kernel = find_kernel(func);
    if (!kernel)
        return no_kernel(func);
    if (!args && kernel->function->parameter_bytes > 0)
        return noted(cudaErrorInvalidValue);
    LaunchRequest request = {.loaded = kernel->loaded,
                             .kernel = kernel->function,
                             .name = kernel->name,
                             .resources = kernel->resources,
                             .grid = {gridDim.x, gridDim.y, gridDim.z},
                             .block = {blockDim.x, blockDim.y, blockDim.z},
                             .dynamic_shared = sharedMem,
                             .trace = trace_here()};
    cudaError_t status = check_configuration(kernel, &request);
    return status ? status : submit_launch(&request, args, stream);
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attr, const void *func) {
    const Kernel *kernel = find_kernel(func);
    if (!kernel)
        return no_kernel(func);
    if (!attr)
        return noted(cudaErrorInvalidValue);
    /* With no machine code to ask, 32 registers leave occupancy to the other limits. */
    Resources resources = kernel->resources.registers
                              ? kernel->resources
                              : (Resources){32, kernel->function->frame_bytes};
    *attr = (struct cudaFuncAttributes){
        .sharedSizeBytes = kernel_static_shared(kernel->loaded, kernel->function),
        .localSizeBytes = resources.local_bytes,
        .maxThreadsPerBlock = (int)thread_limit(kernel),
        .maxDynamicSharedSizeBytes = (int)dynamic_shared_limit(kernel),
        .numRegs = (int)resources.registers,
        .ptxVersion = 80,
        .binaryVersion = 80};
    return device_status();
}

cudaError_t cudaFuncSetAttribute(const void *func, enum cudaFuncAttribute attr, int value) {
    Kernel *kernel = find_kernel(func);
    if (!kernel)
        return no_kernel(func);
    if (attr == cudaFuncAttributePreferredSharedMemoryCarveout &&
        (value < cudaSharedmemCarveoutDefault || value > cudaSharedmemCarveoutMaxShared))
        return noted(cudaErrorInvalidValue);
    if (attr != cudaFuncAttributeMaxDynamicSharedMemorySize)
        return cudaSuccess; /* the others are hints about speed */
    uint64_t used = kernel_static_shared(kernel->loaded, kernel->function);
    if (value < 0 || used + (uint64_t)value > MAX_SHARED_BYTES)
        return noted(cudaErrorInvalidValue);
    kernel->has_shared_limit = true;
    kernel->max_dynamic_shared = (uint64_t)value;
    return cudaSuccess;
}

cudaError_t cudaFuncSetCacheConfig(const void *func, enum cudaFuncCache cacheConfig) {
    (void)cacheConfig;
    return find_kernel(func) ? cudaSuccess : no_kernel(func);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *numBlocks, const void *func,
                                                                   int blockSize,
                                                                   size_t dynamicSMemSize,
                                                                   unsigned int flags) {
    const Kernel *kernel = find_kernel(func);
    if (!kernel || !numBlocks || blockSize <= 0 || flags > cudaOccupancyDisableCachingOverride)
        return kernel ? noted(cudaErrorInvalidValue) : no_kernel(func);
    uint64_t shared = kernel_static_shared(kernel->loaded, kernel->function) + dynamicSMemSize;
    bool fits = (unsigned)blockSize <= thread_limit(kernel) &&
                dynamicSMemSize <= dynamic_shared_limit(kernel);
    *numBlocks = fits ? (int)blocks_per_multiprocessor((unsigned)blockSize,
                                                       kernel->resources.registers, shared)
                      : 0;
    return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *numBlocks, const void *func,
                                                          int blockSize, size_t dynamicSMemSize) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(numBlocks, func, blockSize,
                                                                  dynamicSMemSize, 0);
}
