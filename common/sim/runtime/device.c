/* The one simulated device and its properties. */
#include "host/hooks.h"
#include "runtime/runtime.h"

#include "machine/services.h"
#include "machine/settings.h"

#include <limits.h>
#include <stdio.h>

static cudaError_t check_device(int device) {
    return device == 0 ? cudaSuccess : noted(cudaErrorInvalidDevice);
}

cudaError_t cudaGetDeviceCount(int *count) {
    if (!count)
        return noted(cudaErrorInvalidValue);
    *count = 1;
    return cudaSuccess;
}

cudaError_t cudaGetDevice(int *device) {
    if (!device)
        return noted(cudaErrorInvalidValue);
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

cudaError_t cudaDeviceEnablePeerAccess(int peerDevice, unsigned int flags) {
    (void)peerDevice; /* there is no other, and a device is not its own peer */
    (void)flags;
    return noted(cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceGetPCIBusId(char *pciBusId, int len, int device) {
    snprintf(pciBusId, len > 0 ? (size_t)len : 0, "0000:00:00.0");
    return check_device(device);
}

/* Choices that bear only on speed: a program may set them and read them back. */
static unsigned device_flags;
static enum cudaFuncCache cache_preference;

cudaError_t cudaSetDeviceFlags(unsigned int flags) {
    if (flags & ~(unsigned)cudaDeviceMask)
        return noted(cudaErrorInvalidValue);
    device_flags = flags;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceFlags(unsigned int *flags) {
    *flags = device_flags | cudaDeviceMapHost;
    return cudaSuccess;
}

cudaError_t cudaInitDevice(int device, unsigned int deviceFlags, unsigned int flags) {
    if (device == 0 && flags == cudaInitDeviceFlagsAreValid)
        return cudaSetDeviceFlags(deviceFlags);
    return check_device(device);
}

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache cacheConfig) {
    if (cacheConfig > cudaFuncCachePreferEqual)
        return noted(cudaErrorInvalidValue);
    cache_preference = cacheConfig;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *pCacheConfig) {
    *pCacheConfig = cache_preference;
    return cudaSuccess;
}

/* Since Maxwell a bank is four bytes wide, whatever a program asks for. */
cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig config) {
    return config <= cudaSharedMemBankSizeEightByte ? cudaSuccess : noted(cudaErrorInvalidValue);
}

cudaError_t cudaFuncSetSharedMemConfig(const void *func, enum cudaSharedMemConfig config) {
    if (!find_kernel(func))
        return noted(cudaErrorInvalidDeviceFunction);
    return config <= cudaSharedMemBankSizeEightByte ? cudaSuccess : noted(cudaErrorInvalidValue);
}

cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *pConfig) {
    *pConfig = cudaSharedMemBankSizeFourByte;
    return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize(void) {
    return wait_for_device();
}

#if CUDART_VERSION < 13000
cudaError_t cudaThreadSynchronize(void) {
    return cudaDeviceSynchronize();
}
#endif

static void free_allocation(Region *region, void *context) {
    (void)context;
    if (region->created || region->kind == REGION_HEAP || region->kind == REGION_REGISTERED)
        region_free(region);
}

cudaError_t cudaDeviceReset(void) {
    wait_for(NULL);
    regions_visit(free_allocation, NULL);
    services_reset();
    reset_modules();
    errors_device_reset();
    return cudaSuccess;
}

static size_t *find_limit(enum cudaLimit limit) {
    static size_t pending_launches = 2048;
    static size_t fetch_granularity = 64;
    static size_t persisting_bytes;
    switch (limit) {
    case cudaLimitStackSize: return &device_limits()->stack_bytes;
    case cudaLimitPrintfFifoSize: return &device_limits()->print_bytes;
    case cudaLimitMallocHeapSize: return &device_limits()->heap_bytes;
    case cudaLimitDevRuntimePendingLaunchCount: return &pending_launches;
    case cudaLimitMaxL2FetchGranularity: return &fetch_granularity;
    case cudaLimitPersistingL2CacheSize: return &persisting_bytes;
    default: return NULL;
    }
}

static cudaError_t no_such_limit(enum cudaLimit limit) {
    return noted(limit > cudaLimitPersistingL2CacheSize ? cudaErrorInvalidValue
                                                        : cudaErrorUnsupportedLimit);
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value) {
    enum { MAX_LOCAL_BYTES = 512 * 1024 };
    size_t *kept = find_limit(limit);
    if (!kept)
        return no_such_limit(limit);
    if (limit == cudaLimitStackSize && value > MAX_LOCAL_BYTES)
        return noted(cudaErrorInvalidValue);
    *kept = value;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetLimit(size_t *pValue, enum cudaLimit limit) {
    const size_t *kept = find_limit(limit);
    if (!kept)
        return no_such_limit(limit);
    *pValue = *kept;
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
    X(MultiProcessorCount, multiProcessorCount, (int)multiprocessor_count())                       \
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
    X(MaxRegistersPerBlock, regsPerBlock, REGISTERS_PER_MULTIPROCESSOR)                            \
    X(MaxRegistersPerMultiprocessor, regsPerMultiprocessor, REGISTERS_PER_MULTIPROCESSOR)          \
    X(TotalConstantMemory, totalConstMem, 65536)                                                   \
    X(MaxPitch, memPitch, INT_MAX)                                                                 \
    X(TextureAlignment, textureAlignment, 512)                                                     \
    X(TexturePitchAlignment, texturePitchAlignment, 32)                                            \
    X(MaxTexture1DWidth, maxTexture1D, 131072)                                                     \
    X(MaxTexture2DWidth, maxTexture2D[0], 131072)                                                  \
    X(MaxTexture2DHeight, maxTexture2D[1], 65536)                                                  \
    X(MaxTexture3DWidth, maxTexture3D[0], 16384)                                                   \
    X(MaxTexture3DHeight, maxTexture3D[1], 16384)                                                  \
    X(MaxTexture3DDepth, maxTexture3D[2], 16384)                                                   \
    X(L2CacheSize, l2CacheSize, 40 << 20)                                                          \
    X(GlobalMemoryBusWidth, memoryBusWidth, 5120)                                                  \
    X(AsyncEngineCount, asyncEngineCount, 2)                                                       \
    X(ConcurrentKernels, concurrentKernels, 1)                                                     \
    X(CanMapHostMemory, canMapHostMemory, 1)                                                       \
    X(HostRegisterSupported, hostRegisterSupported, 1)                                             \
    X(UnifiedAddressing, unifiedAddressing, 1)                                                     \
    X(ManagedMemory, managedMemory, 1)                                                             \
    X(ConcurrentManagedAccess, concurrentManagedAccess, 1)                                         \
    X(StreamPrioritiesSupported, streamPrioritiesSupported, 1)                                     \
    X(GlobalL1CacheSupported, globalL1CacheSupported, 1)                                           \
    X(LocalL1CacheSupported, localL1CacheSupported, 1)                                             \
    X(CanUseHostPointerForRegisteredMem, canUseHostPointerForRegisteredMem, 1)                     \
    X(CooperativeLaunch, cooperativeLaunch, 1)                                                     \
    X(MemoryPoolsSupported, memoryPoolsSupported, 1)

enum { CLOCK_KILOHERTZ = 1410000, MEMORY_KILOHERTZ = 1215000 };

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *prop, int device) {
    if (!prop)
        return noted(cudaErrorInvalidValue);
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
    const int values[cudaDevAttrMax] = {[cudaDevAttrClockRate] = CLOCK_KILOHERTZ,
                                        [cudaDevAttrMemoryClockRate] = MEMORY_KILOHERTZ,
                                        [cudaDevAttrGpuOverlap] = 1,
                                        [cudaDevAttrSingleToDoublePrecisionPerfRatio] = 2,
                                        PROPERTIES(LIST_ATTRIBUTE)};
    if (!value || attr < 1 || attr >= cudaDevAttrMax)
        return noted(cudaErrorInvalidValue);
    *value = values[attr];
    return check_device(device);
}
