#include "shared/product.h"

static void rules(const Product *x) {
    double naive_bytes = naive_bytes_to_beat(x);
    double global = (double)call_counts().global_load_bytes,
           shared = (double)call_counts().shared_load_bytes;
    if (naive_bytes > 0 && global > naive_bytes / 32)
        missed_rule(AT_MOST_TRAFFIC,
                    "it loads 1/%.3g of what the naive kernel loads from global memory, and 1/32 "
                    "is the most allowed. Give each block a larger tile of C",
                    naive_bytes / global);
    if (naive_bytes > 0 && shared > naive_bytes * 5 / 8)
        missed_rule(
            AT_NO_LINE,
            "it loads %.3g floats from shared memory for each multiply-add, and 1.25 is the "
            "most allowed. Give each thread several rows and several columns of C",
            2 * shared / naive_bytes);
}

TASK(matmul_fast, Product, PRODUCT, .reference = multiply, .rules = rules);

#define CHALLENGE matmul_fast
#include "shared/challenge.h"
