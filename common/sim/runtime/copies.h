/* What every copy and fill comes down to. */
#ifndef SIM_COPIES_H
#define SIM_COPIES_H

#include "runtime/runtime.h"

typedef struct {
    size_t width, height;
} Extent;

/* A call that takes no stream uses the default one, and most such calls wait for it. */
typedef struct {
    const char *function;
    cudaStream_t stream;
    bool is_async;
} Order;

#define AT_ONCE ((Order){__func__, NULL, false})
#define IN_STREAM(stream) ((Order){__func__, stream, true})

cudaError_t copy(void *target, size_t target_pitch, const void *source, size_t source_pitch,
                 Extent extent, enum cudaMemcpyKind kind, Order order);
cudaError_t fill(void *target, size_t pitch, int value, Extent extent, Order order);

#endif
