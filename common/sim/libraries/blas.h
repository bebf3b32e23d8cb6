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
double read_scalar(Call *call, const char *name, const void *pointer);
void write_scalar(Call *call, void *pointer, double value);

static inline double element_at(const Call *call, const void *array, int64_t index) {
    return is_double(call) ? ((const double *)array)[index] : ((const float *)array)[index];
}

static inline void set_element(const Call *call, void *array, int64_t index, double value) {
    if (is_double(call))
        ((double *)array)[index] = value;
    else
        ((float *)array)[index] = (float)value;
}

#endif
