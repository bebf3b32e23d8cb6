#include "product.h"

#include "answer_check.h"
#include "buffers.h"
#include "random.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

/* The multiply-adds that the host spends on single elements of C, all of them or a sample. */
enum { FULL_CHECK_WORK = 1 << 27, SAMPLE_WORK = 1 << 24 };

static float *make_factor(size_t count, bool counting, Random *random) {
    float *values = host_array(count, sizeof(float));
    for (size_t i = 0; i < count; i++)
        values[i] = counting ? (float)(i + 1) : (float)random_between(random, 0, 1);
    return values;
}

Product product_make(int n, int m, int p, bool counting) {
    Product product = {.n = (size_t)n, .m = (size_t)m, .p = (size_t)p};
    Random random = {1};
    product.a = make_factor(product.n * product.m, counting, &random);
    product.b = make_factor(product.m * product.p, counting, &random);
    product.c = host_array(product.n * product.p, sizeof(float));
    return product;
}

/* A float sum of m products, in any order, is off by less than m·FLT_EPSILON times the sum of their
 * magnitudes. No input is negative, so that is the sum itself. */
static double tolerance(const Product *product, double expected) {
    return (double)product->m * FLT_EPSILON * expected;
}

static void check_element(const Product *product, size_t row, size_t col, AnswerCheck *check) {
    double expected = 0;
    for (size_t k = 0; k < product->m; k++)
        expected += (double)product->a[row * product->m + k] * product->b[k * product->p + col];
    answer_compare(check, product->c[row * product->p + col], expected,
                   tolerance(product, expected), "C[%zu][%zu]", row, col);
}

static double row_sum(const float *matrix, size_t row, size_t cols) {
    double sum = 0;
    for (size_t col = 0; col < cols; col++)
        sum += matrix[row * cols + col];
    return sum;
}

/* C's row sums are A times B's row sums. That looks at every element without forming A·B. */
static void check_row_sums(const Product *product, AnswerCheck *check) {
    double *b_sums = host_array(product->m, sizeof(double));
    for (size_t k = 0; k < product->m; k++)
        b_sums[k] = row_sum(product->b, k, product->p);
    for (size_t row = 0; row < product->n; row++) {
        double expected = 0;
        for (size_t k = 0; k < product->m; k++)
            expected += product->a[row * product->m + k] * b_sums[k];
        answer_compare(check, row_sum(product->c, row, product->p), expected,
                       tolerance(product, expected), "the sum of row %zu", row);
    }
    free(b_sums);
}

bool product_check(const Product *product) {
    size_t n = product->n, m = product->m, p = product->p;
    AnswerCheck check = {0};
    if (n * m * p <= FULL_CHECK_WORK) {
        for (size_t row = 0; row < n; row++)
            for (size_t col = 0; col < p; col++)
                check_element(product, row, col, &check);
    } else {
        printf("  checking a sample of elements, and the sum of every row\n");
        Random random = {2};
        check_element(product, n - 1, p - 1, &check);
        for (size_t work = 0; work < SAMPLE_WORK; work += m) {
            size_t element = random_next(&random) % (n * p);
            check_element(product, element / p, element % p, &check);
        }
        check_row_sums(product, &check);
    }
    return answer_report(&check);
}

void product_free(Product *product) {
    free(product->a);
    free(product->b);
    free(product->c);
}
