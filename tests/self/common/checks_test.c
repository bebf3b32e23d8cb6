/* A failed call ends the program with its place, its text and the error's name. */
#include "cuda_check.h"
#include "in_child.h"
#include "library_check.h"

static void expect_exit(void (*body)(void), int line, const char *message) {
    Outcome outcome = in_child(body);
    EXPECT_STATUS(outcome, 1);
    EXPECT_SAYS(outcome, formatted("%s:%d: error: %s", __FILE__, line, message));
}

static void allocate_too_much(void) {
    void *data;
    CUDA_CHECK(cudaMalloc(&data, 1ULL << 50));
}
enum { ALLOCATION_LINE = __LINE__ - 2 };

Test(checks, a_failed_runtime_call) {
    expect_exit(allocate_too_much, ALLOCATION_LINE,
                "cudaMalloc(&data, 1ULL << 50) failed: cudaErrorMemoryAllocation");
}

static void leave_an_error_pending(void) {
    void *data;
    (void)cudaMalloc(&data, 1ULL << 50);
    CUDA_CHECK_LAUNCH();
}
enum { LAUNCH_LINE = __LINE__ - 2 };

Test(checks, the_launch_check_reads_the_pending_error) {
    expect_exit(leave_an_error_pending, LAUNCH_LINE,
                "the kernel launch failed: cudaErrorMemoryAllocation");
}

static void fail_in_cusolver(void) {
    cusolverStatus_t status = CUSOLVER_STATUS_INVALID_VALUE;
    CUSOLVER_CHECK(status);
}
enum { CUSOLVER_LINE = __LINE__ - 2 };

static void fail_in_cublas(void) {
    cublasStatus_t status = CUBLAS_STATUS_ALLOC_FAILED;
    CUBLAS_CHECK(status);
}
enum { CUBLAS_LINE = __LINE__ - 2 };

Test(checks, failed_library_calls) {
    expect_exit(fail_in_cusolver, CUSOLVER_LINE, "status failed: CUSOLVER_STATUS_INVALID_VALUE");
    expect_exit(fail_in_cublas, CUBLAS_LINE, "status failed: CUBLAS_STATUS_ALLOC_FAILED");
}

static int calls;

static int succeed(void) {
    calls++;
    return 0;
}

Test(checks, a_good_call_is_made_once) {
    CUDA_CHECK((cudaError_t)succeed());
    CUSOLVER_CHECK((cusolverStatus_t)succeed());
    CUBLAS_CHECK((cublasStatus_t)succeed());
    CUDA_CHECK_LAUNCH();
    cr_expect_eq(calls, 3);
}
