/* The pools behind cudaMallocAsync. Freed memory is never kept for reuse, so a pool is only its
 * settings. */
#include "runtime/runtime.h"

#include "machine/host.h"

struct CUmemPoolHandle_st {
    uint64_t release_threshold;
    int reuses[cudaMemPoolAttrReleaseThreshold]; /* by attribute, the first being 1 */
};

enum { MAX_POOLS = 256 };

/* The first is the default one. */
static struct CUmemPoolHandle_st pools[MAX_POOLS] = {{.reuses = {0, 1, 1, 1}}};
static bool is_live[MAX_POOLS] = {true};

static bool is_pool(cudaMemPool_t pool) {
    uintptr_t offset = (uintptr_t)pool - (uintptr_t)pools;
    return offset < sizeof pools && offset % sizeof *pools == 0 && is_live[offset / sizeof *pools];
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *memPool, int device) {
    if (!memPool)
        return noted(cudaErrorInvalidValue);
    *memPool = pools;
    return device == 0 ? cudaSuccess : noted(cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *memPool, int device) {
    return cudaDeviceGetDefaultMemPool(memPool, device);
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t *memPool, const struct cudaMemPoolProps *poolProps) {
    if (!memPool || !poolProps)
        return noted(cudaErrorInvalidValue);
    if (poolProps->location.type != cudaMemLocationTypeDevice || poolProps->handleTypes)
        finding_unsupported(calling_place(),
                            "the simulator's cudaMemPoolCreate makes only plain device pools");
    if (poolProps->allocType != cudaMemAllocationTypePinned || poolProps->location.id != 0)
        return noted(cudaErrorInvalidValue);
    const bool *unused = memchr(is_live, false, MAX_POOLS);
    if (!unused)
        return noted(cudaErrorMemoryAllocation);
    is_live[unused - is_live] = true;
    *memPool = &pools[unused - is_live];
    **memPool = (struct CUmemPoolHandle_st){.reuses = {0, 1, 1, 1}};
    return device_status();
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t memPool) {
    if (!is_pool(memPool) || memPool == pools)
        return noted(cudaErrorInvalidValue);
    is_live[memPool - pools] = false;
    return device_status();
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t memPool, size_t minBytesToKeep) {
    (void)minBytesToKeep;
    return is_pool(memPool) ? device_status() : noted(cudaErrorInvalidValue);
}

cudaError_t cudaMallocFromPoolAsync(void **ptr, size_t size, cudaMemPool_t memPool,
                                    cudaStream_t stream) {
    return is_pool(memPool) ? cudaMallocAsync(ptr, size, stream) : noted(cudaErrorInvalidValue);
}

static cudaError_t check_attribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute,
                                   const char *function) {
    if (attribute > cudaMemPoolAttrReleaseThreshold)
        finding_unsupported(calling_place(), "the simulator's %s has no figures of a pool's use",
                            function);
    return is_pool(pool) && attribute > 0 ? cudaSuccess : noted(cudaErrorInvalidValue);
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t memPool, enum cudaMemPoolAttr attr, void *value) {
    cudaError_t status = check_attribute(memPool, attr, __func__);
    if (status == cudaSuccess && attr == cudaMemPoolAttrReleaseThreshold)
        host_read(&memPool->release_threshold, value, sizeof(uint64_t));
    else if (status == cudaSuccess)
        host_read(&memPool->reuses[attr], value, sizeof(int));
    return status;
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t memPool, enum cudaMemPoolAttr attr, void *value) {
    cudaError_t status = check_attribute(memPool, attr, __func__);
    if (status == cudaSuccess && attr == cudaMemPoolAttrReleaseThreshold)
        host_write(value, &memPool->release_threshold, sizeof(uint64_t));
    else if (status == cudaSuccess)
        host_write(value, &memPool->reuses[attr], sizeof(int));
    return status;
}
