/* Right and wrong calls of the runtime. */
#include "calls.cuh"

#include <assert.h>
#include <stdint.h>

enum { KIB = 1024 };

static void *pointer;
static int number;
static size_t size;

__device__ int variable[4];

__global__ void idle(void) {}

__global__ void __launch_bounds__(64) bounded(void) {}

__global__ void with_shared(char *out) {
    __shared__ char array[16 * KIB];
    array[threadIdx.x] = 1;
    __syncthreads();
    *out = array[blockIdx.x];
}

__global__ void store(void *at) {
    *(int *)at = 1;
}

__global__ void store_shared(int offset) {
    extern __shared__ int dynamic[];
    *(volatile int *)((char *)dynamic + offset) = 1;
}

__global__ void trap(void) {
    __trap();
}

__global__ void require(bool truth) {
    assert(truth);
}

static void launches(void) {
    LAUNCH(idle<<<1, 1024>>>());
    LAUNCH(idle<<<0, 1>>>());
    LAUNCH(idle<<<dim3(1, 0), 1>>>());
    LAUNCH(idle<<<1, 0>>>());
    LAUNCH(idle<<<1, dim3(1, 1, 0)>>>());
    LAUNCH(idle<<<1, 1025>>>());
    LAUNCH(idle<<<1, dim3(33, 32)>>>());
    LAUNCH(idle<<<1, dim3(1, 1024)>>>());
    LAUNCH(idle<<<1, dim3(1, 1, 64)>>>());
    LAUNCH(idle<<<1, dim3(1, 1, 65)>>>());
    LAUNCH(idle<<<1, dim3(65536, 65536)>>>());
    LAUNCH(idle<<<dim3(1, 65535), 1>>>());
    LAUNCH(idle<<<dim3(1, 65536), 1>>>());
    LAUNCH(idle<<<dim3(1, 1, 65536), 1>>>());
    LAUNCH(idle<<<0x80000000, 1>>>());
    LAUNCH(bounded<<<1, 64>>>());
    LAUNCH(bounded<<<1, 65>>>());
    LAUNCH(idle<<<1, 1, 48 * KIB>>>());
    LAUNCH(idle<<<1, 1, 48 * KIB + 1>>>());
    LAUNCH(idle<<<1, 1, SIZE_MAX>>>());
    LAUNCH(with_shared<<<1, 1, 32 * KIB>>>(device));
    LAUNCH(with_shared<<<1, 1, 32 * KIB + 1>>>(device));
    CALL(cudaLaunchKernel((void *)launches, 1, 1, NULL, 0, NULL));
    CALL(cudaLaunchKernel((void *)NULL, 1, 1, NULL, 0, NULL));
    CALL(cudaLaunchKernel((void *)idle, 1, 2000, NULL, 0, NULL));
    CALL(cudaLaunchKernel((void *)store, 1, 1, NULL, 0, NULL));
    CALL(cudaDeviceSynchronize());
}

static void attributes(void) {
    const cudaFuncAttribute limit = cudaFuncAttributeMaxDynamicSharedMemorySize;
    cudaFuncAttributes found;
    CALL(cudaFuncSetAttribute(idle, limit, 64 * KIB));
    LAUNCH(idle<<<1, 1, 64 * KIB>>>());
    LAUNCH(idle<<<1, 1, 64 * KIB + 1>>>());
    CALL(cudaFuncSetAttribute(idle, limit, 0));
    LAUNCH(idle<<<1, 1, 4>>>());
    CALL(cudaFuncSetAttribute(idle, limit, 1024 * KIB));
    CALL(cudaFuncSetAttribute(idle, limit, -2));
    CALL(cudaFuncSetAttribute(idle, cudaFuncAttributePreferredSharedMemoryCarveout, 50));
    CALL(cudaFuncSetAttribute(idle, cudaFuncAttributePreferredSharedMemoryCarveout, 101));
    CALL(cudaFuncGetAttributes(&found, (void *)launches));
    CALL(cudaFuncGetAttributes(NULL, idle));
    CALL(cudaFuncGetAttributes(&found, with_shared));
    VALUE(found.sharedSizeBytes);
    VALUE(found.maxDynamicSharedSizeBytes);
    CALL(cudaFuncGetAttributes(&found, bounded));
    VALUE(found.maxThreadsPerBlock);
    CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&number, idle, 0, 0));
    CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&number, idle, 2048, 0));
    VALUE(number);
}

static void last_error(void) {
    VALUE(cudaSetDevice(99));
    VALUE(cudaPeekAtLastError());
    VALUE(cudaDeviceSynchronize());
    VALUE((idle<<<1, 1>>>(), cudaPeekAtLastError()));
    VALUE(cudaMemcpy(device, host, BYTES, (cudaMemcpyKind)9));
    VALUE(cudaGetLastError());
    VALUE(cudaGetLastError() + 0);
    CALL((cudaSetDevice(99), cudaDeviceReset()));
}

static void directions(void) {
    char *const sides[] = {host, device, pinned, managed, NULL};
    const char *const names[] = {"host", "device", "pinned", "managed", "NULL"};
    const char *const kinds[] = {"HostToHost", "HostToDevice", "DeviceToHost", "DeviceToDevice",
                                 "Default"};
    for (int kind = 0; kind < 5; kind++) {
        for (int to = 0; to < 5; to++) {
            for (int from = 0; from < 5; from++) {
                char call[100];
                snprintf(call, sizeof call, "%s from %s to %s", kinds[kind], names[from],
                         names[to]);
                char *source = sides[from] ? sides[from] + BYTES / 2 : NULL;
                show(call, cudaMemcpy(sides[to], source, 16, (cudaMemcpyKind)kind));
            }
        }
    }
}

static void copies(void) {
    const cudaMemcpyKind in = cudaMemcpyHostToDevice, out = cudaMemcpyDeviceToHost;
    CALL(cudaMemcpy(device, host, BYTES + 1, in));
    CALL(cudaMemcpy(host, device + 1, BYTES, out));
    CALL(cudaMemcpy(device + BYTES, host, 1, in));
    CALL(cudaMemcpy(device, other, BYTES + 1, cudaMemcpyDeviceToDevice));
    CALL(cudaMemcpy(device, pinned + 1, BYTES, in));
    CALL(cudaMemcpy(managed, host, BYTES + 1, in));
    CALL(cudaMemcpy(NULL, NULL, 0, in));
    CALL(cudaMemcpy(device, host, 0, (cudaMemcpyKind)9));
    CALL(cudaMemcpy(device, host, 1, (cudaMemcpyKind)9));
    CALL(cudaMemcpyAsync(host, device, BYTES, in));
    CALL(cudaMemcpyAsync(device, host, BYTES, out));
    CALL(cudaMemcpyAsync(device, host, BYTES + 1, in));
    CALL(cudaMemcpy2D(device, 64, host, 64, 64, 16, in));
    CALL(cudaMemcpy2D(device, 64, host, 64, 64, 17, in));
    CALL(cudaMemcpy2D(device, 32, host, 64, 64, 2, in));
    CALL(cudaMemcpy2D(device, 64, host, 32, 64, 2, in));
    CALL(cudaMemcpy2D(device, 32, host, 32, 64, 1, in));
    CALL(cudaMemcpy2D(device, 32, host, 32, 64, 0, in));
    CALL(cudaMemcpy2D(host, 64, device, 64, 64, 2, in));
    CALL(cudaMemset(device, 0, BYTES + 1));
    CALL(cudaMemset(host, 0, BYTES));
    CALL(cudaMemset(pinned, 0, BYTES));
    CALL(cudaMemset(managed, 0, BYTES));
    CALL(cudaMemset(NULL, 0, 1));
    CALL(cudaMemset(NULL, 0, 0));
    CALL(cudaMemset2D(device, 32, 0, 64, 2));
    CALL(cudaMemset2D(device, 32, 0, 64, 1));
    CALL(cudaMemcpyToSymbol(variable, host, 16));
    CALL(cudaMemcpyToSymbol(variable, host, 17));
    CALL(cudaMemcpyToSymbol(variable, host, 16, 4));
    CALL(cudaMemcpyToSymbol(variable, host, 4, (size_t)1 << 40));
    CALL(cudaMemcpyToSymbol(variable, host, 16, 0, out));
    CALL(cudaMemcpyToSymbol(variable, host, 16, 0, cudaMemcpyHostToHost));
    CALL(cudaMemcpyToSymbol(variable, device, 16, 0, cudaMemcpyDeviceToDevice));
    CALL(cudaMemcpyToSymbol(variable, device, 16));
    CALL(cudaMemcpyToSymbol("variable", host, 16));
    CALL(cudaMemcpyToSymbol("variable", host, 0));
    CALL(cudaMemcpyToSymbol((const void *)device, host, 16));
    CALL(cudaMemcpyFromSymbol(host, variable, 17));
    CALL(cudaMemcpyFromSymbol(host, variable, 16, 0, in));
    CALL(cudaMemcpy(variable, host, 16, in));
    CALL(cudaGetSymbolAddress(&pointer, number));
    CALL(cudaGetSymbolSize(&size, variable));
    VALUE(size);
    CALL(cudaDeviceSynchronize());
}

static void allocations(void) {
    CALL(cudaMalloc(&pointer, 0));
    VALUE(pointer == NULL);
    pointer = host;
    CALL(cudaMalloc(&pointer, (size_t)1 << 42));
    VALUE(pointer == host);
    CALL(cudaMalloc(&pointer, SIZE_MAX));
    CALL(cudaMalloc((void **)NULL, 1));
    CALL(cudaMallocHost(&pointer, 0));
    CALL(cudaMallocHost((void **)NULL, 1));
    CALL(cudaHostAlloc(&pointer, 1, 0x100));
    CALL(cudaMallocManaged(&pointer, 0));
    CALL(cudaMallocManaged(&pointer, 1, 0));
    CALL(cudaMallocPitch(&pointer, &size, 100, 3));
    VALUE(size);
    CALL(cudaMallocPitch(&pointer, &size, 0, 3));
    CALL(cudaMallocPitch(&pointer, NULL, 100, 3));
    CALL(cudaMallocPitch(&pointer, &size, SIZE_MAX, 3));
    CALL(cudaMallocPitch(&pointer, &size, 1 << 20, 1 << 22));
    VALUE((uintptr_t)device % 256);
    CALL(cudaFree(NULL));
    CALL(cudaFree(host));
    CALL(cudaFree(device + 4));
    CALL(cudaFreeHost(NULL));
    CALL(cudaFreeHost(host));
    CALL(cudaFreeHost(device));
    CALL(cudaFreeHost(managed));
    CALL(cudaFree(pinned));
    CALL((cudaGetSymbolAddress(&pointer, variable), cudaFree(pointer)));
    CALL(cudaFree(other));
    CALL((cudaFree(other), cudaFree(other)));
    CALL(cudaMemcpy(other, host, 4, cudaMemcpyHostToDevice));
    CALL(cudaMemset(other, 0, 4));
    CALL(cudaFreeHost(pinned));
    CALL((cudaFreeHost(pinned), cudaFreeHost(pinned)));
    CALL(cudaHostUnregister(host));
    CALL(cudaHostGetDevicePointer(&pointer, host, 0));
    CALL(cudaHostRegister(host, 0, 0));
    CALL(cudaHostRegister(NULL, BYTES, 0));
    CALL(cudaHostRegister(device, BYTES, 0));
    CALL(cudaHostRegister(host, BYTES, 0x100));
    CALL(cudaHostRegister(host, BYTES, 0));
    CALL(cudaHostRegister(host, BYTES / 2, 0));
    CALL(cudaHostUnregister(host + 4));
    CALL(cudaHostUnregister(host + 0));
    CALL(cudaMemGetInfo(&size, NULL));
    CALL(cudaPointerGetAttributes(NULL, device));
    cudaPointerAttributes of;
    VALUE((cudaPointerGetAttributes(&of, device + 4), of.type));
    VALUE((cudaPointerGetAttributes(&of, managed), of.type));
    VALUE((cudaPointerGetAttributes(&of, other), of.type));
    VALUE((cudaPointerGetAttributes(&of, host), of.type));
    VALUE((cudaPointerGetAttributes(&of, host), of.device));
    VALUE((cudaPointerGetAttributes(&of, host), of.hostPointer == host));
    CALL((cudaDeviceReset(), cudaFree(device)));
}

static void devices(void) {
    cudaDeviceProp properties;
    CALL(cudaSetDevice(0));
    CALL(cudaSetDevice(-1));
    CALL(cudaSetDevice(99));
    CALL(cudaGetDeviceProperties(&properties, 99));
    CALL(cudaGetDeviceProperties(NULL, 0));
    CALL(cudaGetDeviceCount(NULL));
    CALL(cudaGetDevice(NULL));
    CALL(cudaDeviceGetAttribute(&number, cudaDevAttrWarpSize, 99));
    CALL(cudaDeviceGetAttribute(&number, (cudaDeviceAttr)0, 0));
    CALL(cudaDeviceGetAttribute(NULL, cudaDevAttrWarpSize, 0));
    CALL(cudaSetDeviceFlags(0x1000));
    CALL(cudaDeviceGetLimit(&size, (cudaLimit)99));
    VALUE((cudaDeviceGetLimit(&size, cudaLimitStackSize), size));
    VALUE((cudaDeviceGetLimit(&size, cudaLimitMallocHeapSize), size));
}

static void streams_and_events(void) {
    cudaStream_t stream;
    cudaEvent_t start, stop, untimed, spare;
    float time = 0;
    CALL(cudaStreamCreate(NULL));
    CALL(cudaStreamCreateWithFlags(&stream, 0x100));
    CALL(cudaStreamCreate(&stream));
    CALL(cudaStreamQuery(stream));
    CALL(cudaStreamSynchronize(cudaStreamPerThread));
    CALL(cudaStreamDestroy(NULL));
    CALL(cudaStreamWaitEvent(stream, NULL));
    CALL(cudaEventCreate((cudaEvent_t *)NULL));
    CALL(cudaEventCreateWithFlags(&spare, 0x100));
    CALL(cudaEventCreate(&start));
    CALL(cudaEventCreate(&stop));
    CALL(cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming));
    CALL(cudaEventQuery(start));
    CALL(cudaEventSynchronize(start));
    CALL(cudaStreamWaitEvent(stream, start));
    CALL(cudaEventRecord(start));
    CALL(cudaEventElapsedTime(&time, start, stop));
    CALL((cudaEventRecord(untimed), cudaEventRecord(stop, stream), cudaDeviceSynchronize()));
    CALL(cudaEventElapsedTime(&time, stop, start));
    CALL(cudaEventElapsedTime(&time, start, untimed));
    CALL(cudaEventElapsedTime(&time, start, NULL));
    CALL(cudaEventElapsedTime(NULL, start, stop));
    CALL(cudaEventRecord(NULL));
    CALL(cudaEventSynchronize(NULL));
    CALL(cudaEventQuery(NULL));
    CALL(cudaEventDestroy(NULL));
    CALL(cudaStreamDestroy(stream));
}

static void error_texts(void) {
    for (int code = 0; code < 1000; code++) {
        const char *name = cudaGetErrorName((cudaError_t)code);
        if (name[0] == 'c' || code == 998)
            printf("%s: %d\t%s: %s\n", group, code, name, cudaGetErrorString((cudaError_t)code));
    }
}

static void after_fault(void) {
    cudaEvent_t event;
    cudaStream_t stream;
    cudaDeviceProp properties;
    cudaFuncAttributes found;
    cudaPointerAttributes of;
    store<<<1, 1>>>(NULL);
    CALL(cudaDeviceSynchronize());
    CALL(cudaPeekAtLastError());
    CALL(cudaStreamSynchronize(NULL));
    CALL(cudaMemcpy(host, device, 4, cudaMemcpyDeviceToHost));
    CALL(cudaMemcpy(host, device, 0, cudaMemcpyDeviceToHost));
    CALL(cudaMemset(device, 0, 4));
    CALL(cudaMalloc(&pointer, 4));
    CALL(cudaFree(device));
    CALL(cudaFree(NULL));
    CALL(cudaFreeHost(pinned));
    CALL(cudaHostRegister(host, BYTES, 0));
    CALL(cudaMemGetInfo(&size, &size));
    CALL(cudaEventCreate(&event));
    CALL(cudaStreamCreate(&stream));
    CALL(cudaFuncGetAttributes(&found, idle));
    CALL(cudaPointerGetAttributes(&of, other));
    CALL(cudaGetDevice(&number));
    CALL(cudaGetDeviceCount(&number));
    CALL(cudaGetDeviceProperties(&properties, 0));
    CALL(cudaSetDevice(0));
    CALL(cudaSetDevice(99));
    LAUNCH(idle<<<1, 1>>>());
    LAUNCH(idle<<<0, 1>>>());
    CALL(cudaDeviceReset());
    CALL(cudaMalloc(&pointer, 8));
    CALL((idle<<<1, 1>>>(), cudaDeviceSynchronize()));
}

#define FAULT(name, ...)                                                                           \
    static void name(void) {                                                                       \
        CALL((__VA_ARGS__, cudaMemcpy(host, device, 4, cudaMemcpyDeviceToHost)));                  \
        CALL(cudaDeviceSynchronize());                                                             \
    }

FAULT(just_past_the_end, store<<<1, 1>>>(device + BYTES))
FAULT(far_past_the_end, store<<<1, 1>>>(device + ((size_t)1 << 36)))
FAULT(host_pointer, store<<<1, 1>>>(host))
FAULT(freed_pointer, cudaFree(other), store<<<1, 1>>>(other))
FAULT(misaligned, store<<<1, 1>>>(device + 2))
FAULT(shared_just_past, store_shared<<<1, 1, 16>>>(16))
FAULT(shared_far_past, store_shared<<<1, 1, 16>>>(100 * KIB))
FAULT(shared_misaligned, store_shared<<<1, 1, 16>>>(2))
FAULT(trapped, trap<<<1, 1>>>())
FAULT(asserted, require<<<1, 1>>>(false))

int main(void) {
    GROUP(launches);
    GROUP(attributes);
    GROUP(last_error);
    GROUP(directions);
    GROUP(copies);
    GROUP(allocations);
    GROUP(devices);
    GROUP(streams_and_events);
    GROUP(error_texts);
    GROUP(after_fault);
    GROUP(just_past_the_end);
    GROUP(far_past_the_end);
    GROUP(host_pointer);
    GROUP(freed_pointer);
    GROUP(misaligned);
    GROUP(shared_just_past);
    GROUP(shared_far_past);
    GROUP(shared_misaligned);
    GROUP(trapped);
    GROUP(asserted);
    return 0;
}
