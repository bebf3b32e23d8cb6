/* The three matrices on the host: making A and B, and checking C. */
#ifndef PRODUCT_H
#define PRODUCT_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t n, m, p;
    float *a, *b, *c; /* n×m, m×p and n×p */
} Product;

/* A and B hold random numbers from 0 to 1, or if `counting`, element i holds i + 1. */
Product product_make(int n, int m, int p, bool counting);

/* Compares C with a product in double, prints the verdict, and returns whether C is right. */
bool product_check(const Product *product);

void product_free(Product *product);

#endif
