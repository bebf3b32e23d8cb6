/* Each challenge's grader refuses an answer that misses the point of the challenge. */
#include "workbook.h"

/* Grades the solution `from`, after the sed script `edit`, as the lab's challenge `file`. */
static void expect_refusal(const char *lab, const char *from, const char *edit, const char *file,
                           const char *reason) {
    const char *work = edited_solution(formatted("%s/%s", lab, from), edit);
    shell("cd %s/%s && mv -n %s %s", work, lab, from, file);
    Outcome graded = make("check SRC=%s LAB=%s TASK=%s", work, lab, file);
    EXPECT_FAILURE(graded);
    EXPECT_SAYS(graded, "--- wrong");
    EXPECT_SAYS(graded, reason);
}

Test(rules, narrow_accesses) {
    expect_refusal("lab04-vector-calculator", "elementwise.cu", "s/vector_apply/&_fast/", "fast.cu",
                   "average 4.0 bytes a lane");
}

Test(rules, one_pointer_not_tested_for_alignment) {
    expect_refusal("lab03-complex-struct", "fast.cu", "s/ | (uintptr_t)out//", "fast.cu", "out+1");
}

Test(rules, a_store_before_a_misaligned_array) {
    expect_refusal("lab04-vector-calculator", "fast.cu",
                   "s/^    size_t done = .*/& if ((uintptr_t)out % 16) cudaMemset(out - 1, 0, 4);/",
                   "fast.cu", "wrote to the memory just before out");
}

Test(rules, totals_in_any_order) {
    expect_refusal("lab05-scalar-product", "fast.cu",
                   "s/post(&mailboxes.*/atomicAdd(result, total);/\n"
                   "s/workers = gridDim.x - 1/workers = gridDim.x/\n"
                   "s/^    size_t wanted/    cudaMemset(result, 0, 8);\\n&/",
                   "fast.cu", "bits can change from run to run");
}

Test(rules, no_register_tiles) {
    expect_refusal("lab02-matmul", "tiled.cu", "s/matmul_tiled/matmul_fast/", "fast.cu",
                   "2 floats from shared memory for each multiply-add");
}

Test(rules, no_tensor_cores) {
    expect_refusal("lab02-matmul", "tiled.cu", "s/matmul_tiled/matmul_tensor/", "tensor.cu",
                   "this task asks for tensor cores");
}

Test(rules, one_product_in_tf32) {
    shell("mkdir -p %s/work && cp -r solutions/lab02-matmul %s/work", scratch(), scratch());
    const char *work =
        edited_solution("lab02-matmul/tensor_tf32.cuh", "s/return {high, .*/return {high, 0};/");
    Outcome graded = make("check SRC=%s LAB=02 TASK=tensor", work);
    EXPECT_FAILURE(graded);
    EXPECT_SAYS(graded, ", and should be");
}

Test(rules, the_wrong_minor_reported) {
    expect_refusal("lab01-cholesky-inverse", "batched.cu",
                   "s/info = k + 1/info = k/\ns/pragma unroll/& 1/", "batched.cu",
                   "in info are wrong");
}

Test(rules, an_inverse_not_in_blocks) {
    const char *work = student_file("lab01-cholesky-inverse/fast.cu",
                                    shell("cat tests/self/challenges/sources/by_potrs.cu").output);
    Outcome graded = make("check SRC=%s LAB=01 TASK=fast", work);
    EXPECT_FAILURE(graded);
    EXPECT_SAYS(graded, "none of cuBLAS's matrix routines");
}
