/* The reference that the matmul graders share, and what those with no given block shape do. */
#ifndef PRODUCT_H
#define PRODUCT_H

#include "matmul.h"
#include "suite.h"

#define OPERANDS                                                                                   \
    IN(float, a, n, m), IN(float, b, m, p), OUT(float, c, n, p), VALUE(int, n), VALUE(int, m),     \
        VALUE(int, p)
#define SIZES(rows, terms, columns) .n = (rows), .m = (terms), .p = (columns)

SIGNATURE(Product, void, OPERANDS);

/* Each element may be off by `roundings` of the sum of its terms' sizes. */
void multiply_within(Product *x, size_t roundings);
void multiply(Product *x);
void multiply_wrongly(Product *x);

/* With a `variant`, sizes differ by up to 2⁸⁰: between A's rows and between B's columns, or along
 * each of them in such a way that all terms count. */
enum { LINES_FAR_APART = 1, TERMS_FAR_APART };
void fill_far_apart(Product *x);

/* What the naive kernel loads from global memory, or 0 unless 128 divides the sizes. It also asks
 * that a large product be shared among blocks. */
double naive_bytes_to_beat(const Product *x);

#define PRODUCT .fill = fill_far_apart, .mistakes = multiply_wrongly, .does_arithmetic = true

/* More elements than any block's tile has, and few terms. */
#define MANY_TILES                                                                                 \
    { SIZES(520, 2, 260) }

#endif
