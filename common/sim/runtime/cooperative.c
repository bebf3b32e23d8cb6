/* Launches with more to say than a shape: cooperative ones, and those with attributes. */
#include "runtime/runtime.h"

#include "machine/host.h"
#include "machine/services.h"
#include "machine/settings.h"

#include <inttypes.h>

static cudaError_t refuse_grid(uint64_t blocks, uint64_t capacity) {
    if (finding_begin(FINDING_BAD_LAUNCH, calling_place(),
                      "a cooperative launch has %" PRIu64 " blocks, and only %" PRIu64
                      " can run at once",
                      blocks, capacity))
        finding_end("Ask cudaOccupancyMaxActiveBlocksPerMultiprocessor how many fit, and let each "
                    "thread loop over its share of the work.");
    return noted(cudaErrorCooperativeLaunchTooLarge);
}

cudaError_t cudaLaunchCooperativeKernel(const void *func, dim3 gridDim, dim3 blockDim, void **args,
                                        size_t sharedMem, cudaStream_t stream) {
    enum { WORKSPACE_BYTES = 8 };
    int each = 0;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(
        &each, func, (int)(blockDim.x * blockDim.y * blockDim.z), sharedMem);
    uint64_t blocks = volume((Dim){gridDim.x, gridDim.y, gridDim.z});
    uint64_t capacity = (uint64_t)each * multiprocessor_count();
    if (each > 0 && blocks > capacity) /* the launch itself refuses a block that cannot run */
        return refuse_grid(blocks, capacity);

    uncaptured_queue(stream, __func__); /* the workspace lasts only for this call */
    Region *workspace = region_create(REGION_VARIABLE, WORKSPACE_BYTES, NULL);
    if (!workspace)
        return noted(cudaErrorMemoryAllocation);
    memset(workspace->bytes, 0, WORKSPACE_BYTES);
    memset(workspace->tags, TAG_DEFINED, WORKSPACE_BYTES);
    *grid_workspace() = workspace->base;
    cudaError_t status = cudaLaunchKernel(func, gridDim, blockDim, args, sharedMem, stream);
    *grid_workspace() = 0;
    region_free(workspace);
    return status;
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *func, void **args) {
    if (!config)
        return noted(cudaErrorInvalidValue);
    bool is_cooperative = false;
    for (unsigned i = 0; i < config->numAttrs; i++) {
        cudaLaunchAttribute attribute;
        host_read(&attribute, config->attrs + i, sizeof attribute);
        switch (attribute.id) {
        case cudaLaunchAttributeCooperative: is_cooperative = attribute.val.cooperative; break;
        case cudaLaunchAttributeIgnore:
        case cudaLaunchAttributeAccessPolicyWindow:
        case cudaLaunchAttributeProgrammaticStreamSerialization:
        case cudaLaunchAttributePriority: break; /* hints about speed */
        default:
            finding_unsupported(calling_place(),
                                "the simulator lacks attribute %d of cudaLaunchKernelEx",
                                (int)attribute.id);
        }
    }
    return (is_cooperative ? cudaLaunchCooperativeKernel : cudaLaunchKernel)(
        func, config->gridDim, config->blockDim, args, config->dynamicSmemBytes, config->stream);
}
