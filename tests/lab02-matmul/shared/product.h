/* The operands and the reference that the matmul graders use. */
#ifndef PRODUCT_H
#define PRODUCT_H

#include "grader.h"

typedef struct {
    size_t n, m, p;
    Array *a, *b, *c;
    size_t extra_roundings; /* allowed in each element, beyond those of a sum in float */
} Product;

Product new_product(int n, int m, int p);
void expect_product(Product product);

#endif
