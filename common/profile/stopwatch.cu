/* Times a program's launches and copies on a GPU. The linker's --wrap sends them here, and each
 * adds a line to $STOPWATCH_FILE: its microseconds and its name. As under Nsight Compute, they then
 * run one at a time. */
#include <stdio.h>
#include <stdlib.h>

/* Keeps the stream busy while the host asks for the work, so that the asking is not timed. */
static __global__ void hold_stream(void) {
    enum { CYCLES = 100000 };
    for (long long start = clock64(); clock64() - start < CYCLES;)
        ;
}

typedef cudaError_t Launcher(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t shared_bytes, cudaStream_t stream);
extern "C" Launcher __real_cudaLaunchKernel;

static bool is_being_captured(cudaStream_t stream) {
    cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
    return cudaStreamIsCapturing(stream, &status) != cudaSuccess ||
           status != cudaStreamCaptureStatusNone;
}

template <typename Work>
static cudaError_t timed(const char *name, cudaStream_t stream, Work work) {
    const char *path = getenv("STOPWATCH_FILE");
    if (!path || is_being_captured(stream))
        return work();
    cudaEvent_t start = NULL, end = NULL;
    cudaEventCreate(&start);
    cudaEventCreate(&end);
    __real_cudaLaunchKernel((const void *)hold_stream, 1, 1, NULL, 0, stream);
    cudaEventRecord(start, stream);
    cudaError_t status = work();
    cudaEventRecord(end, stream);
    float ms = 0;
    bool has_time = status == cudaSuccess && cudaEventSynchronize(end) == cudaSuccess &&
                    cudaEventElapsedTime(&ms, start, end) == cudaSuccess;
    if (FILE *file = has_time ? fopen(path, "a") : NULL) {
        fprintf(file, "%f %s\n", ms * 1e3, name);
        fclose(file);
    }
    cudaEventDestroy(start);
    cudaEventDestroy(end);
    return status;
}

/* Which of these a <<<...>>> calls depends on the toolkit's release. */
#define TIME_LAUNCHES(function)                                                                    \
    extern "C" __attribute__((weak)) Launcher __real_##function;                                   \
    extern "C" cudaError_t __wrap_##function(const void *kernel, dim3 grid, dim3 block,            \
                                             void **arguments, size_t shared_bytes,                \
                                             cudaStream_t stream) {                                \
        const char *name = "?";                                                                    \
        if (cudaFuncGetName(&name, kernel) != cudaSuccess)                                         \
            cudaGetLastError(); /* not the program's */                                            \
        return timed(name, stream, [&] {                                                           \
            return __real_##function(kernel, grid, block, arguments, shared_bytes, stream);        \
        });                                                                                        \
    }

TIME_LAUNCHES(cudaLaunchKernel)
TIME_LAUNCHES(__cudaLaunchKernel)
TIME_LAUNCHES(cudaLaunchCooperativeKernel)

extern "C" decltype(cudaMemcpy) __real_cudaMemcpy;
extern "C" cudaError_t __wrap_cudaMemcpy(void *to, const void *from, size_t bytes,
                                         cudaMemcpyKind kind) {
    return timed("cudaMemcpy", NULL, [&] { return __real_cudaMemcpy(to, from, bytes, kind); });
}

extern "C" cudaError_t __real_cudaMemcpyAsync(void *to, const void *from, size_t bytes,
                                              cudaMemcpyKind kind, cudaStream_t stream);
extern "C" cudaError_t __wrap_cudaMemcpyAsync(void *to, const void *from, size_t bytes,
                                              cudaMemcpyKind kind, cudaStream_t stream) {
    return timed("cudaMemcpyAsync", stream,
                 [&] { return __real_cudaMemcpyAsync(to, from, bytes, kind, stream); });
}
