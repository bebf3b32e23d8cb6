/* One large inverse, and many small ones. The error is the residual, ‖A·X·p − p‖ / ‖p‖ for a random
 * vector p, in double. */
#include "bench.h"
#include "library_check.h"
#include "peers.h"

#include <math.h>

#pragma weak spd_inverse_solve
#pragma weak spd_inverse_potri
#pragma weak spd_inverse_fast
#pragma weak spd_inverse_batched
#pragma weak prepare_peers
#pragma weak invert_by_potrs
#pragma weak invert_by_potri
#pragma weak invert_by_matinv
#pragma weak invert_by_trsm

enum { FEW = 64 };

static size_t n, count;
static float *matrices, *a, *inverse;
static int *info, status;
static cublasHandle_t blas;
static cusolverDnHandle_t solver;
static bool has_one_triangle, peers_are_prepared;

/* The eigenvalues of a large random symmetric matrix lie within ±2·√(n/3), so this diagonal gives a
 * condition number of at most 40. A small one's stray further, and its diagonal
 * dominates instead. */
static void fill_positive_definite(float *matrix) {
    for (size_t row = 0; row < n; row++) {
        for (size_t column = 0; column < row; column++)
            matrix[row * n + column] = matrix[column * n + row] = (float)random_value(-1, 1);
        matrix[row * n + row] = n <= 32 ? (float)n : (float)(2.1 * sqrt((double)n / 3) + 2);
    }
}

static Work prepare(size_t size, size_t how_many) {
    n = size;
    count = how_many;
    size_t all = count * n * n, different = is_estimating() && count > FEW ? FEW : count;
    matrices = new_on_host(different * n * n, sizeof *matrices);
    for (size_t i = 0; i < different; i++)
        fill_positive_definite(matrices + i * n * n);
    a = new_input(matrices, different * n * n, all, sizeof *a);
    inverse = new_output(all, sizeof *inverse);
    info = new_output(count, sizeof *info);
    peers_are_prepared = false;
    if (!blas) {
        CUBLAS_CHECK(cublasCreate(&blas));
        CUSOLVER_CHECK(cusolverDnCreate(&solver));
    }
    return (Work){(double)(all * n), 2.0 * (double)all * sizeof(float)};
}

static Work prepare_one(size_t size) {
    return prepare(size, 1);
}

static Work prepare_many(size_t size) {
    return prepare(size, is_small_run() ? FEW : 100000);
}

static double residual(void) {
    float *x = fetch(inverse, count * n * n, sizeof *x);
    for (size_t row = 0; row < n && has_one_triangle; row++)
        for (size_t column = 0; column < row; column++)
            x[row * n + column] = x[column * n + row];
    const double *probe = random_probe(count * n);
    const double *back = times_vector(matrices, n, n, count, times_vector(x, n, n, count, probe));
    return status == 0 ? relative_distance(back, probe, count * n) : INFINITY;
}

static double residual_of_many(void) {
    const int *infos = fetch(info, count, sizeof *infos);
    for (size_t i = 0; i < count; i++)
        status |= infos[i];
    return residual();
}

static void call_on_host(Function invert) {
    status = ((__typeof__(&spd_inverse_solve))invert)(a, inverse, (int)n);
}

static void call_large(Function invert) {
    status = ((InvertLarge *)invert)(blas, solver, a, inverse, (int)n);
}

static void call_many(Function invert) {
    ((InvertMany *)invert)(a, inverse, info, (int)n, (int)count);
}

/* This happens in the first call, which is not timed. */
static void prepare_peers_once(void) {
    if (!peers_are_prepared)
        prepare_peers(solver, blas, a, inverse, (int)n, (int)count);
    peers_are_prepared = true;
}

static void call_large_peer(Function invert) {
    prepare_peers_once();
    has_one_triangle = invert == (Function)invert_by_potri;
    call_large(invert);
}

static void call_many_peer(Function invert) {
    prepare_peers_once();
    call_many(invert);
}

static const Contest contests[] = {
    {"lab01-cholesky-inverse", "lab01-inverse", "The inverse of one n × n matrix, as n³ flops", "n",
     .sizes = {256, 512, 1024, 2048, 4096, 8192}, .simulator_size = 128, .largest = 32768,
     .measure = SHOW_FLOPS, .prepare = prepare_one, .error = residual, .tolerance = 3e-5,
     .steps = {{STEP(spd_inverse_solve, "solve.c", call_on_host), .on_host = true, .largest = 4096},
               {STEP(spd_inverse_potri, "potri.c", call_on_host), .on_host = true, .largest = 4096},
               {STEP(spd_inverse_fast, "fast.cu", call_large)},
               {LIBRARY("potrf + potrs", invert_by_potrs, call_large_peer)},
               {LIBRARY("potrf + potri", invert_by_potri, call_large_peer)}}},
    {"lab01-cholesky-inverse", "lab01-batched", "The inverses of many n × n matrices", "n",
     .sizes = {8, 16, 32}, .simulator_size = 16, .largest = 32, .measure = SHOW_BYTES,
     .prepare = prepare_many, .error = residual_of_many, .tolerance = 3e-6,
     .steps = {{STEP(spd_inverse_batched, "batched.cu", call_many)},
               {LIBRARY("matinvBatched", invert_by_matinv, call_many_peer)},
               {LIBRARY("potrfBatched + 2 trsm", invert_by_trsm, call_many_peer)}}},
};

CONTESTS(contests)
