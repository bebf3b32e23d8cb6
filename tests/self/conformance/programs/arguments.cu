/* Every argument of the routines of cuBLAS and cuSOLVER. */
#include "sweep.cuh"

static void vectors(void) {
    start();
    written_steps = 1 << 6;
    SWEEP(cublasDaxpy, blas, 3, &TWO, a, 1, c, 1);
    SWEEP(cublasDscal, blas, 3, &TWO, c, 1);
    written_steps = 1 << 5;
    SWEEP(cublasDcopy, blas, 3, a, 1, c, 1);
    written_steps = 1 << 3 | 1 << 5;
    SWEEP(cublasDswap, blas, 3, a, 1, c, 1);
    written_steps = 0;
    SWEEP(cublasDdot, blas, 3, a, 1, b, 1, &result);
    SWEEP(cublasDnrm2, blas, 3, a, 1, &result);
    SWEEP(cublasDasum, blas, 3, a, 1, &result);
    SWEEP(cublasIdamax, blas, 3, b, 1, &number);
    SWEEP(cublasIdamin, blas, 3, a, 1, &number);
    TRY(cublasDaxpy(blas, 3, &TWO, c, 1, c, 1));
    TRY(cublasDaxpy(blas, 0, NULL, NULL, 1, NULL, 1));
}

static void matrices(void) {
    start();
    SWEEP(cublasDgemv, blas, PLAIN, 3, 2, &TWO, a, 3, b, 1, &TWO, c, 1);
    SWEEP(cublasDsymv, blas, LOWER, 3, &TWO, a, 3, b, 1, &TWO, c, 1);
    SWEEP(cublasDger, blas, 3, 2, &TWO, a, 1, b, 1, c, 3);
    SWEEP(cublasDtrsv, blas, LOWER, PLAIN, NON_UNIT, 3, a, 3, c, 1);
    SWEEP(cublasDsymm, blas, LEFT, LOWER, 3, 2, &TWO, a, 3, b, 3, &TWO, c, 3);
    SWEEP(cublasDsyrk, blas, LOWER, PLAIN, 3, 2, &TWO, a, 3, &TWO, c, 3);
    SWEEP(cublasDtrsm, blas, LEFT, LOWER, PLAIN, NON_UNIT, 3, 2, &TWO, a, 3, c, 3);
    SWEEP(cublasDgeam, blas, PLAIN, PLAIN, 3, 2, &TWO, a, 3, &TWO, b, 3, c, 3);
    TRY(cublasDgeam(blas, PLAIN, TURNED, 2, 2, &TWO, c, 2, &TWO, b, 2, c, 2));
    TRY(cublasDgeam(blas, TURNED, PLAIN, 2, 2, &TWO, c, 2, &TWO, b, 2, c, 2));
    TRY(cublasDgeam(blas, PLAIN, TURNED, 2, 2, &TWO, a, 2, &TWO, c, 2, c, 2));
    TRY(cublasDgeam(blas, PLAIN, PLAIN, 2, 2, &TWO, c, 3, &TWO, b, 2, c, 2));
    TRY(cublasDgeam(blas, PLAIN, TURNED, 2, 2, &TWO, a, 2, &ZERO, c, 2, c, 2));
    TRY(cublasDgeam(blas, TURNED, PLAIN, 2, 2, &ZERO, c, 2, &TWO, b, 2, c, 2));
    TRY(cublasDgeam(blas, TURNED, PLAIN, 3, 2, &TWO, a, 2, &ZERO, c, 4, c, 3));
    TRY(cublasDgeam(blas, PLAIN, PLAIN, 2, 2, &TWO, a, 2, &ZERO, b, 1, c, 2));
    TRY(cublasDgeam(blas, PLAIN, PLAIN, 2, 2, &TWO, a, 2, &ZERO, NULL, 2, c, 2));
    TRY(cublasDgemv(blas, PLAIN, 0, 2, &TWO, a, 0, b, 1, &TWO, c, 1));
    TRY(cublasDgemv(blas, PLAIN, 3, 0, &TWO, a, 1, b, 1, &TWO, c, 1));
}

static void products(void) {
    start();
    SWEEP(cublasDgemm, blas, PLAIN, PLAIN, 3, 2, 2, &TWO, a, 3, b, 3, &TWO, c, 3);
    SWEEP(cublasDgemmBatched, blas, PLAIN, PLAIN, 3, 2, 2, &TWO, on->as, 3, on->bs, 3, &TWO, on->cs,
          3, 2);
    SWEEP(cublasDgemmStridedBatched, blas, PLAIN, PLAIN, 3, 2, 2, &TWO, a, 3, FIXED, b, 3, FIXED,
          &TWO, c, 3, FIXED, 2);
    TRY(cublasDgemmStridedBatched(blas, PLAIN, PLAIN, 3, 2, 2, &TWO, a + FIXED, 3, -FIXED, b, 3, 0,
                                  &TWO, c, 3, FIXED, 2));
    TRY(cublasDgemmStridedBatched(blas, PLAIN, PLAIN, -1, 2, 2, &TWO, a, 3, FIXED, b, 3, FIXED,
                                  &TWO, c, 3, FIXED, 0));
    TRY(cublasDgemm(blas, PLAIN, PLAIN, 3, 2, 0, &TWO, a, 3, b, 0, &TWO, c, 3));
    TRY(cublasDgemm(blas, PLAIN, PLAIN, 0, 2, 2, &TWO, a, 0, b, 2, &TWO, c, 0));
    TRY(cublasDgemm(blas, PLAIN, PLAIN, 0, 2, 2, NULL, a, 1, b, 2, NULL, c, 1));
    TRY(cublasDgemm(blas, PLAIN, PLAIN, 2, 2, 2, &TWO, c, 4, b, 2, &TWO, c + 2, 4));
    auto mixed = [](int compute, int algorithm) {
        return cublasGemmEx(blas, PLAIN, PLAIN, 3, 2, 2, &TWO, a, DOUBLE, 3, b, DOUBLE, 3, &TWO, c,
                            DOUBLE, 3, (cublasComputeType_t)compute, (cublasGemmAlgo_t)algorithm);
    };
    TRY(mixed(CUBLAS_COMPUTE_64F, CUBLAS_GEMM_DEFAULT));
    TRY(mixed(CUBLAS_COMPUTE_64F, CUBLAS_GEMM_ALGO5));
    TRY(mixed(CUBLAS_COMPUTE_64F, CUBLAS_GEMM_DEFAULT_TENSOR_OP));
    TRY(mixed(CUBLAS_COMPUTE_64F, 50));
    TRY(mixed(CUBLAS_COMPUTE_64F, -2));
    TRY(mixed(CUBLAS_COMPUTE_64F, 116));
    TRY(mixed(CUDA_R_64F, CUBLAS_GEMM_DEFAULT));
    TRY(mixed(200, CUBLAS_GEMM_DEFAULT));
    TRY(cublasDgemm(blas, PLAIN, PLAIN, 3, 2, 2, &ZERO, NULL, 3, NULL, 3, &TWO, c, 3));
}

static void types(void) {
    start();
    cudaMemset(work, 0, 4096);
    const cudaDataType all[] = {CUDA_R_16F, CUDA_R_16BF, CUDA_R_32F, DOUBLE};
    for (int compute : {64, 65, 68, 69, 70, 71, 72, 74, 75, 77}) {
        std::string line;
        for (cudaDataType input : all)
            for (cudaDataType output : all)
                line += " " + std::to_string(
                                  cublasGemmEx(blas, PLAIN, PLAIN, 4, 4, 4, &TWO, work, input, 4,
                                               work, input, 4, &ZERO, work + 64, output, 4,
                                               (cublasComputeType_t)compute, CUBLAS_GEMM_DEFAULT));
        printf("cublasGemmEx, compute type %d\t%s\n", compute, line.c_str());
    }
}

static void settings(void) {
    start();
    cublasMath_t math;
    for (int mode : {0, 1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 19, 32, -1}) {
        int status = cublasSetMathMode(blas, (cublasMath_t)mode);
        cublasGetMathMode(blas, &math);
        printf("cublasSetMathMode %d\t%d, then %d\n", mode, status, math);
    }
    SWEEP(cublasSetPointerMode, blas, CUBLAS_POINTER_MODE_HOST);
}

static void batches(void) {
    start();
    SWEEP(cublasDgetrfBatched, blas, 3, on->as, 3, on->pivots, on->info, 2);
    SWEEP(cublasDgetrsBatched, blas, PLAIN, 3, 2, on->as, 3, on->pivots, on->cs, 3, &number, 2);
    SWEEP(cusolverDnDpotrfBatched, solver, LOWER, 3, on->as, 3, on->info, 2);
    SWEEP(cusolverDnDpotrsBatched, solver, LOWER, 3, 1, on->as, 3, on->cs, 3, on->info, 2);
}

static void factors(void) {
    start();
    SWEEP(cusolverDnDpotrf, solver, LOWER, 3, a, 3, work, WORK, on->info);
    SWEEP(cusolverDnDpotri, solver, LOWER, 3, a, 3, work, WORK, on->info);
    SWEEP(cusolverDnDpotrs, solver, LOWER, 3, 2, a, 3, c, 3, on->info);
    SWEEP(cusolverDnXpotrf, solver, nullptr, LOWER, 3, DOUBLE, a, 3, DOUBLE, work, WORK, host,
          BYTES, on->info);
    SWEEP(cusolverDnXpotrs, solver, nullptr, LOWER, 3, 2, DOUBLE, a, 3, DOUBLE, c, 3, on->info);
}

static void orthogonal(void) {
    start();
    SWEEP(cusolverDnDgeqrf, solver, 3, 2, a, 3, d, work, WORK, on->info);
    SWEEP(cusolverDnDorgqr, solver, 3, 2, 2, a, 3, d, work, WORK, on->info);
    SWEEP(cusolverDnDormqr, solver, LEFT, PLAIN, 3, 2, 2, a, 3, d, c, 3, work, WORK, on->info);
}

static void spectra(void) {
    start();
    SWEEP(cusolverDnDsyevd, solver, CUSOLVER_EIG_MODE_VECTOR, LOWER, 3, a, 3, d, work, WORK,
          on->info);
    TRY(cusolverDnDgesvd(solver, 'N', 'N', 3, 2, a, 3, d, NULL, 0, NULL, 0, work, WORK, NULL,
                         on->info));
    TRY(cusolverDnDgesvd(solver, 'O', 'O', 3, 2, a, 3, d, b, 3, c, 3, work, WORK, NULL, on->info));
}

static void sizes(void) {
    start();
    compares_values = false;
    SWEEP(cusolverDnDpotrf_bufferSize, solver, LOWER, 3, a, 3, &number);
    SWEEP(cusolverDnDpotri_bufferSize, solver, LOWER, 3, a, 3, &number);
    SWEEP(cusolverDnXpotrf_bufferSize, solver, nullptr, LOWER, 3, DOUBLE, a, 3, DOUBLE, bytes,
          bytes + 1);
    SWEEP(cusolverDnDgetrf_bufferSize, solver, 3, 2, a, 3, &number);
    SWEEP(cusolverDnDgeqrf_bufferSize, solver, 3, 2, a, 3, &number);
    SWEEP(cusolverDnDorgqr_bufferSize, solver, 3, 2, 2, a, 3, d, &number);
    SWEEP(cusolverDnDormqr_bufferSize, solver, LEFT, PLAIN, 3, 2, 2, a, 3, d, c, 3, &number);
    SWEEP(cusolverDnDsyevd_bufferSize, solver, CUSOLVER_EIG_MODE_VECTOR, LOWER, 3, a, 3, d,
          &number);
    SWEEP(cusolverDnDgesvd_bufferSize, solver, 3, 2, &number);
}

int main(void) {
    GROUP(vectors);
    GROUP(matrices);
    GROUP(products);
    GROUP(types);
    GROUP(settings);
    GROUP(batches);
    GROUP(factors);
    GROUP(orthogonal);
    GROUP(spectra);
    GROUP(sizes);
    return 0;
}
