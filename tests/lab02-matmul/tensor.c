#include "matmul.h"
#include "shared/challenge.h"

CONTRACT(matmul_tensor);

/* A sum that is truncated may lose twice as much at each step, and splitting loses a few bits. */
static void try_tensor(const int *sizes) {
    double multiply_adds =
        try_challenge(matmul_tensor, "matmul_tensor", sizes, (size_t)sizes[1] + 31);
    if (multiply_adds > 0 && 32 * (double)call_counts().flop_instructions >= multiply_adds)
        broken_rule("ordinary arithmetic does the multiplying; this task asks for tensor cores");
}

const Task TASK = {CASES(CHALLENGE_CASES), .try_case = try_tensor};
