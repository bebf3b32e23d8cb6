/* A sparse product, on even rows and on very uneven ones. The bytes that count are those of the
 * five arrays, once each. */
#include "../shared/products.h"
#include "peers.h"
#include "workload.h"

#pragma weak spmv_rows
#pragma weak spmv_warps
#pragma weak spmv_fast
#pragma weak spmv_by_cusparse
#pragma weak spmv_by_prepared_cusparse

static CountedProduct banded(size_t n) {
    return (CountedProduct){COUNTED(BAND, (int)n, (int)n)};
}

static CountedProduct skewed(size_t n) {
    return (CountedProduct){COUNTED(POWER_LAW, (int)n, (int)n)};
}

WORKLOAD(banded, CountedProduct, .fill = fill_counted, .reference = multiply_counted);
WORKLOAD(skewed, CountedProduct, .fill = fill_counted, .reference = multiply_counted);

static void call_uncounted(Function function) {
    const CountedProduct *p = workload_call;
    ((__typeof__(spmv_rows) *)function)(p->rows, p->cols, p->row_start, p->column, p->value, p->x,
                                        p->y);
}

#define PRODUCTS(call)                                                                             \
    .sizes = {1 << 17, 1 << 19, 1 << 21}, .simulator_size = 1 << 10, .largest = 1 << 24,           \
    .measure = SHOW_BYTES,                                                                         \
    .steps = {{STEP(spmv_rows, "rows.cu", call_uncounted)},                                        \
              {STEP(spmv_warps, "warps.cu", call_uncounted)},                                      \
              {STEP(spmv_fast, "fast.cu", call)},                                                  \
              {LIBRARY("cusparseSpMV", spmv_by_cusparse, call)},                                   \
              {LIBRARY("the same, preprocessed", spmv_by_prepared_cusparse, call),                 \
               .is_yardstick = true}}

static const Contest contests[] = {
    {"lab25-sparse", "lab25-banded", "n rows of a band of 33 diagonals", "n", OF_WORKLOAD(banded),
     PRODUCTS(call_banded)},
    {"lab25-sparse", "lab25-power-law", "n rows whose lengths follow a power law", "n",
     OF_WORKLOAD(skewed), PRODUCTS(call_skewed)},
};

CONTESTS(contests)
