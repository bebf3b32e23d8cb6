/* What this lab's graders and its benchmark share. A case's `variant` is its Shape. */
#ifndef PRODUCTS_H
#define PRODUCTS_H

#include "shapes.h"
#include "sparse.h"
#include "suite.h"

#define ARRAYS(count)                                                                              \
    IN(int, row_start, rows + 1), IN(int, column, count), IN(float, value, count),                 \
        IN(float, x, cols), OUT(float, y, rows)

SIGNATURE(Product, void, VALUE(int, rows), VALUE(int, cols),
          ARRAYS(entry_count(variant, rows, cols)));

/* The challenge is told the number of entries. */
SIGNATURE(CountedProduct, void, VALUE(int, rows), VALUE(int, cols), VALUE(int, entries),
          ARRAYS(entries));

static inline const char *shape_name(Shape shape) {
    static const char *const NAMES[] = {"on a band of 3 diagonals",
                                        "on a band of 33 diagonals",
                                        "on a band of 257 diagonals",
                                        "with rows of 0 to 69 entries",
                                        "with a few long rows among many short ones",
                                        "with one full row among empty ones",
                                        "with no entries"};
    return NAMES[shape];
}

#define MATRIX(shape, height, width)                                                               \
    .variant = (shape), .note = shape_name(shape), .rows = (height), .cols = (width)
#define COUNTED(shape, height, width)                                                              \
    MATRIX(shape, height, width), .entries = entry_count(shape, height, width)

static inline void fill_matrix(Product *p) {
    lay_out(p->variant, p->rows, p->cols, p->row_start, p->column, random_bits);
    for (int row = 0; row < p->rows && p->variant == RAGGED; row += 2) { /* columns out of order */
        int *first = &p->column[p->row_start[row]],
            length = p->row_start[row + 1] - p->row_start[row];
        for (int i = 0; i < length / 2; i++) {
            int kept = first[i];
            first[i] = first[length - 1 - i];
            first[length - 1 - i] = kept;
        }
    }
}

/* Takes every `step`th of the first `most` entries of each row. */
static inline void multiply_part(Product *p, int step, int most) {
    double *tolerances = tolerances_of(p->y);
    for (int row = 0; row < p->rows; row++) {
        int begin = p->row_start[row], length = p->row_start[row + 1] - begin;
        double sum = 0, size = 0;
        for (int i = 0; i < length && i < most; i += step) {
            double term = (double)p->value[begin + i] * p->x[p->column[begin + i]];
            sum += term;
            size += fabs(term);
        }
        p->y[row] = (float)sum;
        tolerances[row] = float_error((size_t)length + 1) * size;
    }
}

static inline void multiply(Product *p) {
    multiply_part(p, 1, INT32_MAX);
}

static inline void multiply_wrongly(Product *p) {
    multiply_part(p, 32, INT32_MAX);
    could_be("only lane 0's part of each row is there; add up the lanes' sums.");
    multiply_part(p, 2, INT32_MAX);
    could_be("only the even lanes' parts are there; the last shuffle has a distance of 1.");
    multiply_part(p, 1, 32);
    could_be("a row ends after 32 entries; each lane must go on through a longer one.");
}

static inline Product uncounted(const CountedProduct *p) {
    return (Product){.variant = p->variant,
                     .rows = p->rows,
                     .cols = p->cols,
                     .row_start = p->row_start,
                     .column = p->column,
                     .value = p->value,
                     .x = p->x,
                     .y = p->y};
}

static inline void fill_counted(CountedProduct *p) {
    fill_matrix((Product[]){uncounted(p)});
}

static inline void multiply_counted(CountedProduct *p) {
    multiply((Product[]){uncounted(p)});
}

/* The contract's: from this many rows on, many threads in many blocks share the work. */
enum { SHARED_ROWS = 8192 };

/* The tests that every product takes. `OF` is MATRIX or COUNTED. */
#define PRODUCT_TESTS(suite, function, OF)                                                         \
    Test(suite, plain_bands) {                                                                     \
        TRY(function, {OF(NARROW_BAND, 32, 32)}, {OF(BAND, 256, 256)});                            \
    }                                                                                              \
    Test(suite, empty_rows) {                                                                      \
        TRY(function, {OF(NO_ENTRIES, 0, 0)}, {OF(NO_ENTRIES, 3, 0)}, {OF(ONE_FULL_ROW, 1, 1)},    \
            {OF(NO_ENTRIES, 37, 5)}, {OF(ONE_FULL_ROW, 7, 5003)});                                 \
    }                                                                                              \
    Test(suite, uneven_rows) {                                                                     \
        TRY(function, {OF(RAGGED, 11, 131)}, {OF(RAGGED, 263, 71)}, {OF(POWER_LAW, 521, 1031)},    \
            {OF(POWER_LAW, 200003, 100003), .gpu_only = true});                                    \
    }                                                                                              \
    _Static_assert(1, "")

#endif
