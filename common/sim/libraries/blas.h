/* What the files of the simulator's cuBLAS share. */
#ifndef SIM_BLAS_H
#define SIM_BLAS_H

#include "libraries/call.h"

#include <cblas.h>
#include <cublas_v2.h>

/* Runs the float or the double routine. Its scalars are passed as doubles, which hold either. */
#pragma GCC diagnostic ignored "-Wfloat-conversion"
#define BLAS(call, routine, ...)                                                                   \
    (is_double(call) ? cblas_d##routine(__VA_ARGS__) : cblas_s##routine(__VA_ARGS__))

cublasStatus_t blas_status(CallState state);

/* alpha, beta and results lie on the host or on the device, as the handle's pointer mode says. */
const void *scalar_bytes(Call *call, const char *name, const void *pointer);
void *result_bytes(Call *call, void *pointer, size_t bytes);
double read_scalar(Call *call, const char *name, const void *pointer);
void write_scalar(Call *call, void *pointer, double value);

/* An operand as it is stored, with the operation that the routine applies to it. */
typedef struct {
    Matrix stored;
    enum CBLAS_TRANSPOSE transpose;
} Factor;

/* `rows` and `columns` are those after the operation. */
static inline Factor factor(const char *name, cublasOperation_t operation, const void *pointer,
                            int rows, int columns, int stride) {
    if (operation == CUBLAS_OP_N)
        return (Factor){whole(name, pointer, rows, columns, stride), CblasNoTrans};
    if (operation != CUBLAS_OP_T && operation != CUBLAS_OP_C)
        rows = -1; /* so that the call is refused */
    return (Factor){whole(name, pointer, columns, rows, stride), CblasTrans};
}

/* A negative step walks the same elements backwards, and no elements is no fault. */
static inline Matrix strided(const char *name, const void *pointer, int count, int step) {
    return vector_of(name, pointer, count > 0 ? count : 0, step < 0 ? -step : step ? step : 1);
}

#endif
