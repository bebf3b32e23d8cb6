#include "peers.h"

#include "bench.h"
#include "cuda_check.h"
#include "library_check.h"

static const cublasFillMode_t LOWER = CUBLAS_FILL_MODE_LOWER;
static const float ONE = 1;

static struct {
    cusolverDnHandle_t solver;
    cublasHandle_t blas;
    float *factor, *identity, *work;
    float **each_a, **each_factor, **each_inverse;
    int work_count, *info;
} kept;

static float **pointers_into(float *matrices, size_t each, size_t count) {
    float **pointers = new_on_host(count, sizeof *pointers);
    for (size_t i = 0; i < count; i++)
        pointers[i] = matrices + i * each;
    return new_input(pointers, count, count, sizeof *pointers);
}

void prepare_peers(cusolverDnHandle_t solver, cublasHandle_t blas, float *a, float *inverse, int n,
                   int count) {
    size_t each = (size_t)n * (size_t)n, all = each * (size_t)count;
    float *identity = new_on_host(each, sizeof *identity);
    for (size_t i = 0; i < each; i += (size_t)n + 1)
        identity[i] = 1;
    kept.solver = solver;
    kept.blas = blas;
    kept.identity = new_input(identity, each, all, sizeof(float));
    kept.factor = new_output(all, sizeof(float));
    kept.info = new_output(1, sizeof(int));
    kept.each_a = pointers_into(a, each, (size_t)count);
    kept.each_factor = pointers_into(kept.factor, each, (size_t)count);
    kept.each_inverse = pointers_into(inverse, each, (size_t)count);

    int for_potrf = 0, for_potri = 0;
    CUSOLVER_CHECK(cusolverDnSpotrf_bufferSize(solver, LOWER, n, a, n, &for_potrf));
    CUSOLVER_CHECK(cusolverDnSpotri_bufferSize(solver, LOWER, n, a, n, &for_potri));
    kept.work_count = for_potrf > for_potri ? for_potrf : for_potri;
    kept.work = new_output((size_t)kept.work_count, sizeof(float));
}

static void copy(float *to, const float *from, int n, int count) {
    size_t bytes = (size_t)n * (size_t)n * (size_t)count * sizeof(float);
    CUDA_CHECK(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, 0));
}

static void factor(cusolverDnHandle_t solver, const float *a, float *into, int n) {
    copy(into, a, n, 1);
    CUSOLVER_CHECK(
        cusolverDnSpotrf(solver, LOWER, n, into, n, kept.work, kept.work_count, kept.info));
}

int invert_by_potrs(cublasHandle_t blas, cusolverDnHandle_t solver, const float *a, float *inverse,
                    int n) {
    (void)blas;
    factor(solver, a, kept.factor, n);
    copy(inverse, kept.identity, n, 1);
    CUSOLVER_CHECK(cusolverDnSpotrs(solver, LOWER, n, n, kept.factor, n, inverse, n, kept.info));
    return 0;
}

/* It fills one triangle, and is not charged for the other. */
int invert_by_potri(cublasHandle_t blas, cusolverDnHandle_t solver, const float *a, float *inverse,
                    int n) {
    (void)blas;
    factor(solver, a, inverse, n);
    CUSOLVER_CHECK(
        cusolverDnSpotri(solver, LOWER, n, inverse, n, kept.work, kept.work_count, kept.info));
    return 0;
}

// NOLINTNEXTLINE(readability-non-const-parameter): it writes through the kept pointers
void invert_by_matinv(const float *a, float *inverse, int *info, int n, int count) {
    (void)a, (void)inverse;
    CUBLAS_CHECK(cublasSmatinvBatched(kept.blas, n, (const float *const *)kept.each_a, n,
                                      kept.each_inverse, n, info, count));
}

static void solve_each(cublasOperation_t operation, int n, int count) {
    CUBLAS_CHECK(cublasStrsmBatched(
        kept.blas, CUBLAS_SIDE_LEFT, LOWER, operation, CUBLAS_DIAG_NON_UNIT, n, n, &ONE,
        (const float *const *)kept.each_factor, n, kept.each_inverse, n, count));
}

void invert_by_trsm(const float *a, float *inverse, int *info, int n, int count) {
    copy(kept.factor, a, n, count);
    copy(inverse, kept.identity, n, count);
    CUSOLVER_CHECK(
        cusolverDnSpotrfBatched(kept.solver, LOWER, n, kept.each_factor, n, info, count));
    solve_each(CUBLAS_OP_N, n, count);
    solve_each(CUBLAS_OP_T, n, count);
}
