/* The one simulated device and its properties. */
#include "runtime/runtime.h"

#include "base/alloc.h"
#include "machine/settings.h"

#include <limits.h>

/* The toolkit's compiler package does not carry cuda_profiler_api.h. */
cudaError_t cudaProfilerStart(void);
cudaError_t cudaProfilerStop(void);

static cudaError_t check_device(int device) {
    return device == 0 ? cudaSuccess : noted(cudaErrorInvalidDevice);
}

cudaError_t cudaGetDeviceCount(int *count) {
    *count = 1;
    return cudaSuccess;
}

cudaError_t cudaGetDevice(int *device) {
    *device = 0;
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
    return check_device(device);
}

cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *prop) {
    (void)prop;
    return cudaGetDevice(device);
}

cudaError_t cudaDeviceCanAccessPeer(int *canAccessPeer, int device, int peerDevice) {
    *canAccessPeer = 0;
    return check_device(device | peerDevice);
}

cudaError_t cudaSetDeviceFlags(unsigned int flags) {
    return flags & ~(unsigned)cudaDeviceMask ? noted(cudaErrorInvalidValue) : cudaSuccess;
}

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache cacheConfig) {
    return cacheConfig <= cudaFuncCachePreferEqual ? cudaSuccess : noted(cudaErrorInvalidValue);
}

cudaError_t cudaDeviceSynchronize(void) {
    return device_status();
}

static void free_allocation(Region *region, void *context) {
    (void)context;
    if (region->created || region->kind == REGION_HEAP || region->kind == REGION_REGISTERED)
        region_free(region);
}

cudaError_t cudaDeviceReset(void) {
    regions_visit(free_allocation, NULL);
    reset_modules();
    clear_errors();
    return cudaSuccess;
}

/* A program may set and read these back; the simulator's own limits are larger and fixed. */
static size_t limits[] = {[cudaLimitStackSize] = 1024,
                          [cudaLimitPrintfFifoSize] = 8 << 20,
                          [cudaLimitMallocHeapSize] = 8 << 20};

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value) {
    if ((size_t)limit >= COUNT_OF(limits))
        return noted(cudaErrorUnsupportedLimit);
    limits[limit] = value;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetLimit(size_t *pValue, enum cudaLimit limit) {
    if ((size_t)limit >= COUNT_OF(limits))
        return noted(cudaErrorUnsupportedLimit);
    *pValue = limits[limit];
    return cudaSuccess;
}

cudaError_t cudaRuntimeGetVersion(int *runtimeVersion) {
    *runtimeVersion = CUDART_VERSION;
    return cudaSuccess;
}

cudaError_t cudaDriverGetVersion(int *driverVersion) {
    return cudaRuntimeGetVersion(driverVersion);
}

cudaError_t cudaProfilerStart(void) {
    return device_status();
}

cudaError_t cudaProfilerStop(void) {
    return device_status();
}

/* Each as an attribute, as a field of cudaDeviceProp, and its value. */
#define PROPERTIES(X)                                                                              \
    X(ComputeCapabilityMajor, major, 8)                                                            \
    X(ComputeCapabilityMinor, minor, 0)                                                            \
    X(MultiProcessorCount, multiProcessorCount, MULTIPROCESSORS)                                   \
    X(WarpSize, warpSize, WARP_SIZE)                                                               \
    X(MaxThreadsPerBlock, maxThreadsPerBlock, MAX_BLOCK_THREADS)                                   \
    X(MaxBlockDimX, maxThreadsDim[0], MAX_BLOCK_THREADS)                                           \
    X(MaxBlockDimY, maxThreadsDim[1], MAX_BLOCK_THREADS)                                           \
    X(MaxBlockDimZ, maxThreadsDim[2], MAX_BLOCK_DEPTH)                                             \
    X(MaxGridDimX, maxGridSize[0], INT_MAX)                                                        \
    X(MaxGridDimY, maxGridSize[1], MAX_GRID_HEIGHT)                                                \
    X(MaxGridDimZ, maxGridSize[2], MAX_GRID_HEIGHT)                                                \
    X(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor, THREADS_PER_MULTIPROCESSOR)        \
    X(MaxBlocksPerMultiprocessor, maxBlocksPerMultiProcessor, BLOCKS_PER_MULTIPROCESSOR)           \
    X(MaxSharedMemoryPerBlock, sharedMemPerBlock, DEFAULT_SHARED_BYTES)                            \
    X(MaxSharedMemoryPerBlockOptin, sharedMemPerBlockOptin, MAX_SHARED_BYTES)                      \
    X(MaxSharedMemoryPerMultiprocessor, sharedMemPerMultiprocessor, SHARED_PER_MULTIPROCESSOR)     \
    X(ReservedSharedMemoryPerBlock, reservedSharedMemPerBlock, RESERVED_SHARED_BYTES)              \
    X(MaxRegistersPerBlock, regsPerBlock, 65536)                                                   \
    X(MaxRegistersPerMultiprocessor, regsPerMultiprocessor, 65536)                                 \
    X(TotalConstantMemory, totalConstMem, 65536)                                                   \
    X(MaxPitch, memPitch, INT_MAX)                                                                 \
    X(TextureAlignment, textureAlignment, 512)                                                     \
    X(L2CacheSize, l2CacheSize, 40 << 20)                                                          \
    X(GlobalMemoryBusWidth, memoryBusWidth, 5120)                                                  \
    X(AsyncEngineCount, asyncEngineCount, 2)                                                       \
    X(ConcurrentKernels, concurrentKernels, 1)                                                     \
    X(CanMapHostMemory, canMapHostMemory, 1)                                                       \
    X(HostRegisterSupported, hostRegisterSupported, 1)                                             \
    X(UnifiedAddressing, unifiedAddressing, 1)                                                     \
    X(ManagedMemory, managedMemory, 1)                                                             \
    X(ConcurrentManagedAccess, concurrentManagedAccess, 1)                                         \
    X(MemoryPoolsSupported, memoryPoolsSupported, 1)

enum { CLOCK_KILOHERTZ = 1410000, MEMORY_KILOHERTZ = 1215000 };

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *prop, int device) {
    *prop = (struct cudaDeviceProp){.name = "PTX simulator", .totalGlobalMem = memory_limit()};
#define SET_FIELD(attribute, field, value) prop->field = (value);
    PROPERTIES(SET_FIELD)
#if CUDART_VERSION < 13000
    prop->clockRate = CLOCK_KILOHERTZ;
    prop->memoryClockRate = MEMORY_KILOHERTZ;
    prop->deviceOverlap = 1;
#endif
    return check_device(device);
}

/* A feature that is not listed is absent, and reads as 0. */
cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attr, int device) {
#define LIST_ATTRIBUTE(attribute, field, number) [cudaDevAttr##attribute] = (number),
    static const int VALUES[cudaDevAttrMax] = {[cudaDevAttrClockRate] = CLOCK_KILOHERTZ,
                                               [cudaDevAttrMemoryClockRate] = MEMORY_KILOHERTZ,
                                               [cudaDevAttrGpuOverlap] = 1,
                                               PROPERTIES(LIST_ATTRIBUTE)};
    if (attr < 1 || attr >= cudaDevAttrMax)
        return noted(cudaErrorInvalidValue);
    *value = VALUES[attr];
    return check_device(device);
}
