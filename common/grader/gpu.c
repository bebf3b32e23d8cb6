/* On a GPU the runtime is in the task's process, and the grader calls it through stubs. Those
 * cannot tell how much memory a copy takes, so this one is written out. */
#include "cases/calls.h"

#include <cuda_runtime_api.h>

cudaError_t cudaMemcpy(void *dst, const void *src, size_t count, enum cudaMemcpyKind kind) {
    void *staged = host_memory(count);
    struct __attribute__((packed)) {
        char none;
        const void *to, *from;
        size_t count;
        enum cudaMemcpyKind kind;
    } arguments = {0, kind == cudaMemcpyDeviceToHost ? staged : dst,
                   kind == cudaMemcpyHostToDevice ? staged : src, count, kind};
    if (kind == cudaMemcpyHostToDevice)
        task_write(staged, src, count);
    cudaError_t status = cudaSuccess;
    call_remote(__func__, &arguments, sizeof arguments, &status, sizeof status);
    if (kind == cudaMemcpyDeviceToHost && status == cudaSuccess)
        task_read(dst, staged, count);
    return status;
}

/* The task calls nothing of the grader's. */
const Served SERVED[] = {{0}};
