/* cuBLAS and cuSOLVER, on matrices small enough to check by hand. They are stored by columns. */
#include "cases.h"

#include <cublas_v2.h>
#include <cuda_bf16.h>
#include <cusolverDn.h>
#include <initializer_list>
#include <math.h>

#define EXPECT_DONE(call) EXPECT((int)(call) == 0)

static const cublasOperation_t PLAIN = CUBLAS_OP_N, TURNED = CUBLAS_OP_T;
static const cublasFillMode_t LOWER = CUBLAS_FILL_MODE_LOWER, UPPER = CUBLAS_FILL_MODE_UPPER;
static const cublasSideMode_t LEFT = CUBLAS_SIDE_LEFT;
static const double ONE = 1, TWO = 2, ZERO = 0;
static const double UNSET = NAN; /* an element that is never written, or is not compared */

static cublasHandle_t blas;
static cusolverDnHandle_t solver;

template <class T> struct Numbers : DeviceArray<T> {
    Numbers(std::initializer_list<double> values) : DeviceArray<T>((int)values.size()) {
        for (size_t i = 0; i < values.size(); i++) {
            T value = (T)values.begin()[i];
            if (!isnan(values.begin()[i]))
                EXPECT_DONE(cublasSetVector(1, sizeof value, &value, 1, this->at + i, 1));
        }
    }
    bool are(std::initializer_list<double> wanted, bool ignores_signs = false) {
        const T *found = this->fetch();
        for (double value : wanted) {
            double each = (double)*found++;
            if (!isnan(value) && !(fabs((ignores_signs ? fabs(each) : each) - value) < 1e-5))
                return false;
        }
        return true;
    }
};

using Doubles = Numbers<double>;
using Floats = Numbers<float>;

template <class T> struct List : Buffer<T *> {
    List(T *first, T *second) : Buffer<T *>(2) {
        this->at[0] = first;
        this->at[1] = second;
    }
};

enum { WORK = 1 << 20 }; /* more than any bufferSize here */

CASE(vectors) {
    Doubles x{3, UNSET, -4};
    Doubles y{1, 2};
    double result = 0;
    int place = 0;
    EXPECT(!cublasDnrm2(blas, 2, x.at, 2, &result) && result == 5);
    EXPECT(!cublasDasum(blas, 2, x.at, 2, &result) && result == 7);
    EXPECT(!cublasDdot(blas, 2, x.at, 2, y.at, -1, &result) && result == 2);
    EXPECT(!cublasIdamax(blas, 2, x.at, 2, &place) && place == 2);
    EXPECT(!cublasIdamin(blas, 2, x.at, 2, &place) && place == 1);
    EXPECT(!cublasDaxpy(blas, 2, &TWO, x.at, 2, y.at, 1) && y.are({7, -6}));
    EXPECT(!cublasDswap(blas, 2, x.at, 2, y.at, 1) && y.are({3, -4}) && x.are({7, UNSET, -6}));

    Floats z{1, 2, UNSET, UNSET};
    EXPECT_DONE(cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE));
    EXPECT_DONE(cublasSdot(blas, 2, z.at, 1, z.at, 1, z.at + 2));
    EXPECT_DONE(cublasSscal(blas, 2, z.at + 2, z.at, 1));
    EXPECT(!cublasScopy(blas, 1, z.at, 1, z.at + 3, 1) && z.are({5, 10, 5, 5}));
    EXPECT_DONE(cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_HOST));
}

CASE(matrices) {
    Doubles a{1, 2, UNSET, 3, 4, UNSET, 5, 6}; /* 2 by 3, with a leading dimension of 3 */
    Doubles x{1, 10, 100};
    Doubles y{UNSET, UNSET, UNSET};
    Doubles c{UNSET, UNSET, UNSET, UNSET};
    EXPECT(!cublasDgemv(blas, PLAIN, 2, 3, &ONE, a.at, 3, x.at, 1, &ZERO, y.at, 1) &&
           y.are({531, 642}));
    EXPECT(!cublasDgemv(blas, TURNED, 2, 3, &ONE, a.at, 3, x.at, -1, &ZERO, y.at, 1) &&
           y.are({12, 34, 56}));
    EXPECT(!cublasDsyrk(blas, LOWER, PLAIN, 2, 3, &ONE, a.at, 3, &ZERO, c.at, 2) &&
           c.are({35, 44, UNSET, 56}));
    EXPECT(!cublasDsymv(blas, LOWER, 2, &ONE, c.at, 2, x.at, 1, &ONE, y.at, 1) &&
           y.are({487, 638}));
    EXPECT(!cublasDsymm(blas, LEFT, LOWER, 2, 1, &TWO, c.at, 2, x.at, 2, &ZERO, y.at, 2) &&
           y.are({950, 1208}));
    EXPECT(!cublasDgeam(blas, TURNED, PLAIN, 2, 2, &ONE, a.at, 3, &TWO, a.at, 3, c.at, 2) &&
           c.are({3, 7, 8, 12}));
    EXPECT(!cublasDger(blas, 2, 2, &ONE, x.at, 1, x.at, 2, c.at, 2) && c.are({4, 17, 108, 1012}));
    EXPECT(cublasDgemv(blas, PLAIN, 2, 3, &ONE, a.at, 1, x.at, 1, &ZERO, y.at, 1) ==
           CUBLAS_STATUS_INVALID_VALUE);

    Doubles unit{UNSET, 3, UNSET, UNSET};
    Doubles upper{2, UNSET, 1, 4};
    EXPECT(!cublasDtrsv(blas, LOWER, PLAIN, CUBLAS_DIAG_UNIT, 2, unit.at, 2, x.at, 1) &&
           x.are({1, 7}));
    EXPECT_DONE(cublasDtrsm(blas, LEFT, UPPER, TURNED, CUBLAS_DIAG_NON_UNIT, 2, 1, &TWO, upper.at,
                            2, x.at, 2));
    EXPECT(x.are({1, 3.25}));
}

CASE(products) {
    Doubles a{1, 2, 3, 4, 5, 6};
    Doubles c{UNSET, UNSET, UNSET, UNSET};
    EXPECT_DONE(cublasDgemm(blas, PLAIN, TURNED, 2, 2, 3, &ONE, a.at, 2, a.at, 2, &ZERO, c.at, 2));
    EXPECT(c.are({35, 44, 44, 56}));
    EXPECT_DONE(cublasDgemmStridedBatched(blas, TURNED, PLAIN, 1, 1, 2, &ONE, a.at, 2, 2, a.at, 2,
                                          0, &ONE, c.at, 1, 1, 3));
    EXPECT(c.are({40, 55, 61, 56}));
    List<double> left(a.at, a.at + 4);
    List<double> out(c.at + 3, c.at);
    EXPECT_DONE(cublasDgemmBatched(blas, PLAIN, PLAIN, 1, 1, 2, &ONE, left.at, 1, left.at, 2, &ZERO,
                                   out.at, 1, 2));
    EXPECT(c.are({61, 55, 61, 5}));

    const float one = 1;
    const float zero = 0;
    const __half half_two = 2;
    Numbers<__half> halves{1, 2, 3, 4};
    Numbers<__half> half_sums{1, 1, 1, 1};
    Numbers<__nv_bfloat16> brains{1, 2, 3, 4};
    Floats sums{UNSET, UNSET, UNSET, UNSET};
    EXPECT_DONE(cublasHgemm(blas, PLAIN, PLAIN, 2, 2, 2, &half_two, halves.at, 2, halves.at, 2,
                            &half_two, half_sums.at, 2));
    EXPECT(half_sums.are({16, 22, 32, 46}));
    EXPECT_DONE(cublasGemmEx(blas, PLAIN, PLAIN, 2, 2, 2, &one, brains.at, CUDA_R_16BF, 2,
                             brains.at, CUDA_R_16BF, 2, &zero, sums.at, CUDA_R_32F, 2, CUDA_R_32F,
                             CUBLAS_GEMM_DEFAULT));
    EXPECT(sums.are({7, 10, 15, 22}));
}

CASE(cholesky) {
    Doubles a{4, 2, UNSET, 10};
    Doubles b{8, 22};
    DeviceArray<double> work(WORK);
    Numbers<int> info{UNSET, UNSET};
    int size = 0;
    EXPECT(!cusolverDnDpotrf_bufferSize(solver, LOWER, 2, a.at, 2, &size) && size <= WORK);
    EXPECT(!cusolverDnDpotrf(solver, LOWER, 2, a.at, 2, work.at, size, info.at) &&
           a.are({2, 1, UNSET, 3}));
    EXPECT(!cusolverDnDpotrs(solver, LOWER, 2, 1, a.at, 2, b.at, 2, info.at) && b.are({1, 2}));
    EXPECT_DONE(cusolverDnDpotri(solver, LOWER, 2, a.at, 2, work.at, WORK, info.at));
    EXPECT(a.are({10.0 / 36, -2.0 / 36, UNSET, 4.0 / 36}) && info.are({0}));

    Floats good{4, UNSET, 2, 10};
    Floats bad{1, UNSET, 2, 1};
    Floats sides{8, 22, 4, 2};
    List<float> both(good.at, bad.at);
    List<float> twice(good.at, good.at);
    List<float> columns(sides.at, sides.at + 2);
    EXPECT(!cusolverDnSpotrfBatched(solver, UPPER, 2, both.at, 2, info.at, 2) && info.are({0, 2}));
    EXPECT_DONE(
        cusolverDnSpotrsBatched(solver, UPPER, 2, 1, twice.at, 2, columns.at, 2, info.at, 2));
    EXPECT(sides.are({1, 2, 1, 0}));
}

CASE(cholesky_with_64_bit_sizes) {
    Doubles a{4, 2, UNSET, 10};
    Doubles b{8, 22};
    Numbers<int> info{UNSET};
    cusolverDnParams_t params = NULL;
    size_t on_device = 0;
    size_t on_host = 0;
    const cudaDataType type = CUDA_R_64F;
    EXPECT_DONE(cusolverDnCreateParams(&params));
    EXPECT_DONE(cusolverDnXpotrf_bufferSize(solver, params, LOWER, 2, type, a.at, 2, type,
                                            &on_device, &on_host));
    DeviceArray<char> work((int)(on_device + on_host));
    EXPECT_DONE(cusolverDnXpotrf(solver, params, LOWER, 2, type, a.at, 2, type, work.at, on_device,
                                 work.copy, on_host, info.at));
    EXPECT_DONE(
        cusolverDnXpotrs(solver, params, LOWER, 2, 1, type, a.at, 2, type, b.at, 2, info.at));
    EXPECT(b.are({1, 2}) && info.are({0}));
    EXPECT_DONE(cusolverDnDestroyParams(params));
}

CASE(lu) {
    DeviceArray<double> work(WORK);
    Numbers<int> pivots{UNSET, UNSET, UNSET, UNSET};
    Numbers<int> info{UNSET, UNSET};
    for (int *used : {pivots.at, (int *)NULL}) {
        Doubles a{1, 4, 2, 4};
        Doubles b{5, 12};
        EXPECT(!cusolverDnDgetrf(solver, 2, 2, a.at, 2, work.at, used, info.at) && info.are({0}));
        EXPECT(used ? a.are({4, 0.25, 4, 1}) && pivots.are({2, 2}) : a.are({1, 4, 2, -4}));
        EXPECT(!cusolverDnDgetrs(solver, PLAIN, 2, 1, a.at, 2, used, b.at, 2, info.at) &&
               b.are({1, 2}));
    }
    Floats pair{1, 4, 2, 4, 1, 2, 2, 4}; /* the second is singular */
    Floats inverses{0, 0, 0, 0, 0, 0, 0, 0};
    List<float> factors(pair.at, pair.at + 4);
    List<float> out(inverses.at, inverses.at + 4);
    int status = -1;
    EXPECT(!cublasSgetrfBatched(blas, 2, factors.at, 2, pivots.at, info.at, 2) && info.are({0, 2}));
    EXPECT_DONE(cublasSgetriBatched(blas, 2, factors.at, 2, pivots.at, out.at, 2, info.at, 2));
    EXPECT(inverses.are({-1, 1, 0.5, -0.25}) && info.are({0, 2}));
    EXPECT_DONE(
        cublasSgetrsBatched(blas, PLAIN, 2, 1, factors.at, 2, pivots.at, out.at, 2, &status, 1));
    EXPECT(inverses.are({1.5, -1.25}) && status == 0);
}

CASE(orthogonal_factors) {
    DeviceArray<double> work(WORK);
    Numbers<int> info{UNSET};
    Doubles a{3, 4, 0, 0, 0, 2};
    Doubles b{6, 8, 6};
    Doubles tau{UNSET, UNSET};
    EXPECT_DONE(cusolverDnDgeqrf(solver, 3, 2, a.at, 3, tau.at, work.at, WORK, info.at));
    EXPECT_DONE(cusolverDnDormqr(solver, LEFT, TURNED, 3, 1, 2, a.at, 3, tau.at, b.at, 3, work.at,
                                 WORK, info.at));
    EXPECT(!cublasDtrsv(blas, UPPER, PLAIN, CUBLAS_DIAG_NON_UNIT, 2, a.at, 3, b.at, 1) &&
           b.are({2, 3, 0}));
    EXPECT_DONE(cusolverDnDorgqr(solver, 3, 2, 2, a.at, 3, tau.at, work.at, WORK, info.at));
    EXPECT(a.are({0.6, 0.8, 0, 0, 0, 1}, true));

    Doubles symmetric{2, 1, UNSET, 2};
    Doubles values{UNSET, UNSET};
    EXPECT_DONE(cusolverDnDsyevd(solver, CUSOLVER_EIG_MODE_VECTOR, LOWER, 2, symmetric.at, 2,
                                 values.at, work.at, WORK, info.at));
    EXPECT(values.are({1, 3}) && symmetric.are({M_SQRT1_2, M_SQRT1_2, M_SQRT1_2, M_SQRT1_2}, true));

    Doubles tall{0, 0, 2, 3, 4, 0};
    Doubles vt{UNSET, UNSET, UNSET, UNSET};
    EXPECT_DONE(cusolverDnDgesvd(solver, 'S', 'A', 3, 2, tall.at, 3, values.at, a.at, 3, vt.at, 2,
                                 work.at, WORK, NULL, info.at));
    EXPECT(values.are({5, 2}) && a.are({0.6, 0.8, 0, 0, 0, 1}, true) && vt.are({0, 1, 1, 0}, true));
}

/* Each of these is run alone, since it must be reported. */
static void make_mistake(const char *name) {
    Doubles a{4, 2, 2, UNSET};
    Numbers<int> info{0};
    double on_host[4] = {4, 2, 2, 10};
    if (strcmp(name, "host_array") == 0)
        cublasDscal(blas, 4, &TWO, on_host, 1);
    else if (strcmp(name, "short_array") == 0)
        cublasDscal(blas, 3, &TWO, a.at, 2);
    else if (strcmp(name, "unwritten_element") == 0)
        cublasDnrm2(blas, 4, a.at, 1, on_host);
    else if (strcmp(name, "device_result") == 0)
        cublasDnrm2(blas, 2, a.at, 1, a.at + 3);
    else if (strcmp(name, "short_workspace") == 0)
        cusolverDnDpotrf(solver, LOWER, 1, a.at, 1, a.at + 3, 0, info.at);
    else if (strcmp(name, "missing_routine") == 0)
        cublasDrot(blas, 1, a.at, 1, a.at + 1, 1, &ONE, &ZERO);
}

int main(int argc, char **argv) {
    EXPECT_DONE(cublasCreate(&blas));
    EXPECT_DONE(cusolverDnCreate(&solver));
    int status = EXIT_SUCCESS;
    if (argc == 3)
        make_mistake(argv[2]);
    else
        status = run_cases(argc, argv);
    EXPECT_DONE(cublasDestroy(blas));
    EXPECT_DONE(cusolverDnDestroy(solver));
    return status;
}
