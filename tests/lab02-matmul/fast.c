#include "matmul.h"
#include "shared/challenge.h"

CONTRACT(matmul_fast);

static void try_fast(const int *sizes) {
    double multiply_adds = try_challenge(matmul_fast, "matmul_fast", sizes, 0);
    if (multiply_adds == 0)
        return;
    SimCounts counts = call_counts();
    double naive_bytes = 2 * multiply_adds * sizeof(float);
    if ((double)counts.global_load_bytes > naive_bytes / 32)
        broken_rule("it loads 1/%.3g of what the naive kernel loads from global memory, and 1/32 "
                    "is the most allowed. Give each block a larger tile of C",
                    naive_bytes / (double)counts.global_load_bytes);
    else if ((double)counts.shared_load_bytes > naive_bytes * 5 / 8)
        broken_rule(
            "it loads %.3g floats from shared memory for each multiply-add, and 1.25 is the "
            "most allowed. Give each thread several rows and several columns of C",
            (double)counts.shared_load_bytes / sizeof(float) / multiply_adds);
}

const Task TASK = {CASES(CHALLENGE_CASES), .try_case = try_fast};
