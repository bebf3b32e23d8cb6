/* What the graders of the scalar products share. */
#ifndef DOT_H
#define DOT_H

#include "scalar_product.h"
#include "suite.h"

#define VECTORS IN(double, v, n), IN(double, w, n), VALUE(size_t, n)
#define GRID VALUE(int, blocks), VALUE(int, threads)
#define SIZES(length, grid, block) .n = (length), .blocks = (grid), .threads = (block)

SIGNATURE(Dot, void, VECTORS, OUT(double, result), GRID);

typedef struct {
    double value, size; /* the sum of the terms, and of their sizes */
} Sum;

Sum sum_of_products(const double *v, const double *w, size_t n);

void dot(Dot *x);
void dot_wrongly(Dot *x);

typedef enum { BY_ATOMIC = 1, BY_LOCK = 2 } Finish;

/* The given grid, the three stages, and one of the `finishes`. */
void require_stages(size_t n, int blocks, int threads, unsigned finishes);

// clang-format off
#define WHOLE_ROUNDS {SIZES(64, 2, 32)}, {SIZES(1024, 4, 64)}, {SIZES(8192, 16, 256)}
#define FEW_TERMS {SIZES(0, 2, 32)}, {SIZES(1, 1, 1)}, {SIZES(5, 3, 7)}
#define ODD_BLOCKS {SIZES(50, 9, 1)}, {SIZES(1201, 67, 6)}, {SIZES(1001, 5, 33)},                   \
    {SIZES(1000003, 1000, 100), .gpu_only = true}
#define LARGE_BLOCKS {SIZES(3001, 2, 1000)}, {SIZES(2500, 3, 1024)}
/* More terms than 32 bits can count. */
#define ANY_LENGTH {SIZES(VAST, 1 << 18, 64)}
// clang-format on

#endif
