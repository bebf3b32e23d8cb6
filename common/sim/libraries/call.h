/* One call of cuBLAS or cuSOLVER. Its arrays are checked and then handed, where they lie, to the
 * host's BLAS and LAPACK, which store by columns as NVIDIA's libraries do.
 *
 * Ask for every array first, run the routine only if the call is still `good`, then end it. */
#ifndef SIM_CALL_H
#define SIM_CALL_H

#include "runtime/runtime.h"

/* The part of a matrix that a routine touches. */
typedef enum { WHOLE, LOWER, UPPER } Part;

typedef struct {
    const char *name;
    const void *pointer;
    int64_t rows, columns, stride; /* `stride` is the leading dimension */
    Part part;
} Matrix;

typedef enum {
    CALL_GOOD,
    CALL_NO_HANDLE,
    CALL_BAD_VALUE,
    CALL_FAULTED,    /* an earlier fault stops it */
    CALL_WILL_FAULT, /* it returns success, and the next use of the device fails */
} CallState;

typedef struct {
    const char *function;
    const Handle *handle;
    size_t element_bytes; /* of a float or a double */
    CallState state;
    Matrix result;
} Call;

Call call_begin(const char *function, const void *handle, size_t element_bytes);

static inline bool is_good(const Call *call) {
    return call->state == CALL_GOOD;
}

static inline bool is_double(const Call *call) {
    return call->element_bytes == sizeof(double);
}

/* A vector is a matrix of one row. */
static inline Matrix vector_of(const char *name, const void *pointer, int count, int step) {
    return (Matrix){name, pointer, 1, count, step, WHOLE};
}

/* These give the host's address of device memory, or NULL having spoilt the call. */
void *call_reads(Call *call, Matrix matrix);
void *call_writes(Call *call, Matrix matrix, bool reads_first);

/* Memory other than the call's floating-point arrays; it counts as written from now on. */
void *call_fills(Call *call, const char *name, const void *pointer, size_t bytes);
const void *call_looks_up(Call *call, const char *name, const void *pointer, size_t bytes);

/* Nothing is put there, but a GPU would need all of it. */
void call_needs_workspace(Call *call, const void *pointer, int64_t given_bytes,
                          size_t needed_bytes);

/* Marks the result as written. */
CallState call_end(Call *call);

cudaError_t library_create(void *handle, const char *noun);
CallState library_destroy(const void *handle, const char *function);
CallState library_set_stream(const void *handle, cudaStream_t stream, const char *function);
CallState library_get_stream(const void *handle, cudaStream_t *stream, const char *function);

#endif
