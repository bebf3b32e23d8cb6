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

static inline bool is_operation(cublasOperation_t operation) {
    return operation == CUBLAS_OP_N || operation == CUBLAS_OP_T || operation == CUBLAS_OP_C;
}

/* `rows` and `columns` are those after the operation. */
static inline Factor factor(const char *name, cublasOperation_t operation, const void *pointer,
                            int rows, int columns, int stride) {
    if (operation == CUBLAS_OP_N)
        return (Factor){whole(name, pointer, rows, columns, stride), CblasNoTrans};
    if (!is_operation(operation))
        rows = -1; /* so that the call is refused */
    return (Factor){whole(name, pointer, columns, rows, stride), CblasTrans};
}

static inline int64_t rows_of(Factor of) {
    return of.transpose == CblasNoTrans ? of.stored.rows : of.stored.columns;
}

static inline int64_t columns_of(Factor of) {
    return of.transpose == CblasNoTrans ? of.stored.columns : of.stored.rows;
}

/* A negative step walks the same elements backwards, a step of 0 stays on one, and no elements is
 * no fault. */
static inline Matrix strided(const char *name, const void *pointer, int count, int step) {
    if (step == 0)
        return vector_of(name, pointer, count > 0, 1);
    return vector_of(name, pointer, count > 0 ? count : 0, step < 0 ? -step : step);
}

/* What is multiplied by 0 is not read, and need not exist. */
static inline void *reads_scaled(Call *call, Matrix matrix, double scale) {
    require_valid(call, is_well_shaped(matrix));
    return scale != 0 ? call_reads(call, matrix) : NULL;
}

/* blas_products.c: c = alpha a b + beta addend, where an addend with no name stands for c. */
typedef struct {
    Type input, output, scalars;
    const void *alpha, *beta;
    Factor a, b;
    Matrix c, addend;
} Product;

CallState multiply(Call *call, Product p);
Type element_type(cudaDataType type);
bool types_agree(Product p, Type of_b, cublasComputeType_t compute);
const void *moved(const void *pointer, long long elements, Type type);

#endif
