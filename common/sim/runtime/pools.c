/* The pools behind cudaMallocAsync. Freed memory is never kept for reuse, so a pool is only its
 * settings. */
#include "runtime/runtime.h"

#include "base/alloc.h"

#include <stdlib.h>

struct CUmemPoolHandle_st {
    uint64_t release_threshold;
    int reuses[cudaMemPoolAttrReleaseThreshold]; /* by attribute, the first being 1 */
};

static struct CUmemPoolHandle_st default_pool = {.reuses = {0, 1, 1, 1}};

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *memPool, int device) {
    *memPool = &default_pool;
    return device == 0 ? cudaSuccess : noted(cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *memPool, int device) {
    return cudaDeviceGetDefaultMemPool(memPool, device);
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t *memPool, const struct cudaMemPoolProps *poolProps) {
    if (poolProps->location.type != cudaMemLocationTypeDevice || poolProps->handleTypes)
        finding_unsupported(calling_place(),
                            "the simulator's cudaMemPoolCreate makes only plain device pools");
    *memPool = must_calloc(1, sizeof **memPool);
    **memPool = (struct CUmemPoolHandle_st){.reuses = {0, 1, 1, 1}};
    return device_status();
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t memPool) {
    if (!memPool || memPool == &default_pool)
        return noted(cudaErrorInvalidValue);
    free(memPool);
    return device_status();
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t memPool, size_t minBytesToKeep) {
    (void)minBytesToKeep;
    return memPool ? device_status() : noted(cudaErrorInvalidValue);
}

cudaError_t cudaMallocFromPoolAsync(void **ptr, size_t size, cudaMemPool_t memPool,
                                    cudaStream_t stream) {
    return memPool ? cudaMallocAsync(ptr, size, stream) : noted(cudaErrorInvalidValue);
}

static cudaError_t check_attribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute,
                                   const char *function) {
    if (attribute > cudaMemPoolAttrReleaseThreshold)
        finding_unsupported(calling_place(), "the simulator's %s has no figures of a pool's use",
                            function);
    return pool && attribute > 0 ? cudaSuccess : noted(cudaErrorInvalidValue);
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t memPool, enum cudaMemPoolAttr attr, void *value) {
    cudaError_t status = check_attribute(memPool, attr, __func__);
    if (status == cudaSuccess && attr == cudaMemPoolAttrReleaseThreshold)
        memPool->release_threshold = *(const uint64_t *)value;
    else if (status == cudaSuccess)
        memPool->reuses[attr] = *(const int *)value;
    return status;
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t memPool, enum cudaMemPoolAttr attr, void *value) {
    cudaError_t status = check_attribute(memPool, attr, __func__);
    if (status == cudaSuccess && attr == cudaMemPoolAttrReleaseThreshold)
        *(uint64_t *)value = memPool->release_threshold;
    else if (status == cudaSuccess)
        *(int *)value = memPool->reuses[attr];
    return status;
}
