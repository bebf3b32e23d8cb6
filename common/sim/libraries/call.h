/* One call of cuBLAS, cuSOLVER or cuRAND. Its arrays are checked and then handed, where they lie,
 * to the host's BLAS and LAPACK, which store by columns as NVIDIA's libraries do.
 *
 * Ask for every array first, inputs before results, run the routine only if the call is still
 * `good`, then end it. */
#ifndef SIM_CALL_H
#define SIM_CALL_H

#include "runtime/runtime.h"

/* The part of a matrix that a routine touches. */
typedef enum { WHOLE, LOWER, UPPER, BELOW_DIAGONAL, ABOVE_DIAGONAL } Part;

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
    CALL_IDLE,       /* it returns success; see SimSchedule */
} CallState;

enum { MAX_ARRAYS = 8 };

typedef struct {
    Matrix matrix;
    size_t element_bytes;
} Input;

typedef struct {
    const char *function;
    const Handle *handle;
    size_t element_bytes; /* of a float or a double, or of whichever array is asked for next */
    CallState state;
    bool is_elementwise; /* so a result may lie exactly where an input does */
    Input inputs[MAX_ARRAYS];
    Matrix results[MAX_ARRAYS];
    size_t input_count, result_count;
} Call;

Call call_begin(const char *function, const void *handle, size_t element_bytes);

static inline bool is_good(const Call *call) {
    return call->state == CALL_GOOD;
}

/* These three run for each element, under their caller's lock. */
TAKES_NO_TURN static inline bool is_double(const Call *call) {
    return call->element_bytes == sizeof(double);
}

TAKES_NO_TURN static inline double element_at(const Call *call, const void *array, int64_t index) {
    return is_double(call) ? ((const double *)array)[index] : ((const float *)array)[index];
}

TAKES_NO_TURN static inline void set_element(const Call *call, void *array, int64_t index,
                                             double value) {
    if (is_double(call))
        ((double *)array)[index] = value;
    else
        ((float *)array)[index] = (float)value;
}

static inline void require_valid(Call *call, bool is_valid) {
    if (is_good(call) && !is_valid)
        call->state = CALL_BAD_VALUE;
}

static inline Matrix whole(const char *name, const void *pointer, int64_t rows, int64_t columns,
                           int64_t stride) {
    return (Matrix){name, pointer, rows, columns, stride, WHOLE};
}

static inline bool has_room(Matrix matrix) {
    return matrix.stride >= matrix.rows && matrix.stride >= 1;
}

static inline bool is_well_shaped(Matrix matrix) {
    return matrix.rows >= 0 && matrix.columns >= 0 && has_room(matrix);
}

/* A vector is a matrix of one row. */
static inline Matrix vector_of(const char *name, const void *pointer, int count, int step) {
    return (Matrix){name, pointer, 1, count, step, WHOLE};
}

/* These give the host's address of device memory, or NULL having spoilt the call. */
void *call_reads(Call *call, Matrix matrix);
void *call_writes(Call *call, Matrix matrix, bool reads_first);

/* Two of a call's arrays are a race if they share an element. call_writes() sees to its inputs. */
void call_keeps_apart(const Call *call, Matrix result, Input other);

/* Multiplies a result by `factor`; by 0 without reading it. */
void call_rescales(const Call *call, Matrix matrix, void *values, double factor);

/* After call_end(): a GPU would have used this as workspace, so it counts as never written. */
void call_destroys(Call *call, Matrix matrix);

/* Memory other than the call's floating-point arrays; it counts as written from now on. */
void *call_fills(Call *call, const char *name, const void *pointer, size_t bytes);
const void *call_looks_up(Call *call, const char *name, const void *pointer, size_t bytes);

/* A batched routine's array of pointers, which lies on the device too. */
const void *const *call_batch(Call *call, const void *pointers, int count);

/* Nothing is put there, but a GPU would need all of it. */
void call_needs_workspace(Call *call, const void *pointer, int64_t given_bytes,
                          size_t needed_bytes);

/* Counts a good call's work for its estimate, and says whether the routine is to run: a sample has
 * no use for its results. `rows_in_turn` are those that must each wait for the one before. */
bool call_computes(const Call *call, double flops, int64_t rows_in_turn);

/* Marks the results as written. */
CallState call_end(Call *call);

cudaError_t library_create(void *handle, const char *noun);
CallState library_destroy(const void *handle, const char *function);
CallState library_set_stream(const void *handle, cudaStream_t stream, const char *function);
CallState library_get_stream(const void *handle, cudaStream_t *stream, const char *function);

#endif
