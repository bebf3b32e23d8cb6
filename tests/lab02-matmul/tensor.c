#include "shared/product.h"

/* A sum that is truncated may lose twice as much at each step, and splitting loses a few bits. */
static void multiply_in_pieces(Product *x) {
    multiply_within(x, 2 * (size_t)x->m + 32);
}

static void rules(const Product *x) {
    double multiply_adds = naive_bytes_to_beat(x) / 2 / sizeof(float);
    if (multiply_adds > 0 && 32 * (double)call_counts().flop_instructions >= multiply_adds)
        avoided_exercise(
            AT_NO_LINE,
            "ordinary arithmetic does the multiplying; this task asks for tensor cores");
}

TASK(matmul_tensor, Product, PRODUCT, .reference = multiply_in_pieces, .rules = rules);

#define CHALLENGE matmul_tensor
#include "shared/challenge.h"
