/* Square products. The error is that of C·p against A·(B·p) for a random vector p, in double, which
 * takes in every element and estimates ‖C − A·B‖ / ‖A·B‖ at the cost of n² flops. */
#include "bench.h"
#include "matmul.h"
#include "peers.h"

#pragma weak matmul_naive
#pragma weak matmul_tiled
#pragma weak matmul_column
#pragma weak matmul_registers
#pragma weak matmul_wide
#pragma weak matmul_warps
#pragma weak matmul_buffered
#pragma weak matmul_fast
#pragma weak matmul_tensor
#pragma weak multiply_by_cublas

static size_t n;
static float *a_values, *b_values, *a, *b, *c;

static Work prepare(size_t size) {
    n = size;
    a_values = random_floats(n * n, -1, 1);
    b_values = random_floats(n * n, -1, 1);
    a = new_input(a_values, n * n, n * n, sizeof *a);
    b = new_input(b_values, n * n, n * n, sizeof *b);
    c = new_output(n * n, sizeof *c);
    return (Work){2.0 * (double)(n * n * n), 3.0 * (double)(n * n) * sizeof(float)};
}

static Work prepare_aligned(size_t size) {
    return prepare((size + 3) / 4 * 4);
}

static double error(void) {
    const double *probe = random_probe(n);
    return relative_distance(
        times_vector(fetch(c, n * n, sizeof *c), n, n, 1, probe),
        times_vector(a_values, n, n, 1, times_vector(b_values, n, n, 1, probe)), n);
}

static void call_naive(Function multiply) {
    ((__typeof__(&matmul_naive))multiply)(a, b, c, (int)n, (int)n, (int)n, 8, 32);
}

static void call(Function multiply) {
    ((__typeof__(&matmul_tiled))multiply)(a, b, c, (int)n, (int)n, (int)n);
}

static const Contest contests[] = {
    {"lab02-matmul", "lab02-matmul", "The product of two n × n matrices", "n",
     .sizes = {256, 512, 1024, 2048, 4093, 4096, 8192}, .simulator_size = 128, .largest = 32768,
     .measure = SHOW_FLOPS, .prepare = prepare, .error = error, .tolerance = 2e-5,
     .plots_error = true,
     .steps = {{STEP(matmul_naive, "naive.cu", call_naive)},
               {STEP(matmul_tiled, "tiled.cu", call)},
               {STEP(matmul_fast, "fast.cu", call)},
               {STEP(matmul_tensor, "tensor.cu", call), .capability = 80},
               {LIBRARY("cublasSgemm", multiply_by_cublas, call)}}},
    {"lab02-matmul", "lab02-rungs", "The rungs, with n rounded up to a multiple of 4", "n",
     .sizes = {4096}, .simulator_size = 128, .largest = 32768, .measure = SHOW_FLOPS,
     .prepare = prepare_aligned, .error = error, .tolerance = 2e-5,
     .steps = {{STEP(matmul_column, "column.cu", call)},
               {STEP(matmul_registers, "registers.cu", call)},
               {STEP(matmul_wide, "wide.cu", call)},
               {STEP(matmul_warps, "warps.cu", call)},
               {STEP(matmul_buffered, "buffered.cu", call)},
               {LIBRARY("cublasSgemm", multiply_by_cublas, call)}}},
};

CONTESTS(contests)
