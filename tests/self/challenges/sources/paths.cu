/* The paths that the solutions of labs 01 and 02 take only at sizes too large for the simulator,
 * forced at small ones. It needs their folders and the contracts' on the include path. */
#include "lab01-cholesky-inverse/fast.cu"
#include "lab02-matmul/fast.cu"
#include "lab02-matmul/tensor.cu"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <vector>

typedef std::vector<float> Floats;

static int failures;

static void expect(bool holds, const char *path, const char *data) {
    if (!holds)
        printf("wrong: %s, on %s\n", path, data);
    failures += !holds;
}

static float *upload(const Floats &values) {
    float *copy;
    CUDA_CHECK(cudaMalloc(&copy, values.size() * sizeof(float)));
    CUDA_CHECK(
        cudaMemcpy(copy, values.data(), values.size() * sizeof(float), cudaMemcpyHostToDevice));
    return copy;
}

static Floats download(float *array, size_t count) {
    Floats values(count);
    CUDA_CHECK(cudaMemcpy(values.data(), array, count * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(array));
    return values;
}

/* Random values, scaled by powers of two. `term` scales A up and B down, along every third k. */
typedef struct {
    const char *name;
    int a, b, term;
} Data;

static const Data PLAIN = {"plain values"}, WIDE = {"a range too wide for halves", 0, 0, 40};
static const Data TINY = {"subnormal values", -135, 100}, VAST = {"the largest floats", 128, -100};

static float random_float(int shift) {
    return ldexpf((float)(rand() % 2 ? 1 : -1) * (1 - (float)(rand() % 9999991 + 1) * 5e-8f),
                  shift);
}

template <class Path>
static void try_product(const char *name, Path path, int n, int m, int p, Data data) {
    Floats a(n * m), b(m * p);
    for (int i = 0; i < n * m; i++)
        a[i] = random_float(data.a + (i % m % 3 == 0 ? data.term : 0));
    for (int i = 0; i < m * p; i++)
        b[i] = random_float(data.b - (i / p % 3 == 0 ? data.term : 0));
    Product x = {upload(a), upload(b), upload(Floats(n * p, NAN)), n, m, p};
    path(x);
    Floats c = download(x.c, n * p);
    CUDA_CHECK(cudaFree((void *)x.a));
    CUDA_CHECK(cudaFree((void *)x.b));

    bool is_right = true;
    for (int i = 0; i < n * p; i++) {
        double sum = 0, sizes = 0;
        for (int k = 0; k < m; k++) {
            double term = (double)a[i / p * m + k] * b[k * p + i % p];
            sum += term, sizes += fabs(term);
        }
        is_right &= fabs(c[i] - sum) <= 16 * 0x1p-24 * sizes; /* well within the contract's bound */
    }
    expect(is_right, name, data.name);
}

/* Two tiles each way, of three phases: whole, in shares that span tiles, and in single phases. */
static void try_option(const char *name, const Option *option, int ragged) {
    if (option->bytes > most_shared_bytes())
        return;
    int n = option->bm + 3, m = 2 * option->bk + 4 + ragged, p = option->bn + 4 + ragged;
    for (int each : {3, 5, 1})
        try_product(
            name, [=](Product x) { option->launch(x, each); }, n, m, p, PLAIN);
}

template <int COUNT> static void try_little_room(const Option (&options)[COUNT], int kilobytes) {
    bool all_fit = true;
    for (int n = 1; n <= 8192; n++) {
        Plan plan = best_plan(options, {NULL, NULL, NULL, n, n, n}, kilobytes << 10);
        all_fit &= plan.option->bytes <= kilobytes << 10;
    }
    expect(all_fit, "a plan", "a card with little shared memory");
}

/* A tile that is done again would hide a fault in the halves. */
static void multiply_in_halves_alone(Product x) {
    Floats flags(pieces(x.n, halves::BM) * pieces(x.p, halves::BN), 1.0f);
    float *is_unsafe = upload(flags);
    halves::multiply(x, (int *)is_unsafe);
    expect(download(is_unsafe, flags.size()) == Floats(flags.size()), "halves", "safe values");
}

/* min(row, col) + 1 has a tridiagonal inverse, and Cholesky's method finds it with no rounding. */
static void try_inverse(int n, int panel, int chunk) {
    Floats a(n * n);
    for (int i = 0; i < n * n; i++)
        a[i] = (float)(std::min(i / n, i % n) + 1);
    cublasHandle_t blas;
    CUBLAS_CHECK(cublasCreate(&blas));
    float *d_a = upload(a), *d_inverse = upload(Floats(n * n, NAN));
    bool is_right = invert(blas, d_a, d_inverse, n, panel, chunk) == 0;
    Floats inverse = download(d_inverse, n * n);
    for (int i = 0; i < n * n; i++) {
        int distance = abs(i / n - i % n);
        is_right &= inverse[i] == (distance > 1 ? 0 : distance == 1 ? -1 : i < n * n - 1 ? 2 : 1);
    }
    expect(is_right, "the inverse", "panels of several strips, and chunks");
    CUDA_CHECK(cudaFree(d_a));
    CUBLAS_CHECK(cublasDestroy(blas));
}

int main(void) {
    for (const Option &option : WIDE_OPTIONS)
        try_option("a wide shape of fast.cu", &option, 0);
    for (const Option &option : NARROW_OPTIONS)
        try_option("a narrow shape of fast.cu", &option, 1);
    for (const Option &option : IN_TF32)
        for (int ragged : {0, 1})
            try_option("a shape in TF32", &option, ragged);
    try_little_room(WIDE_OPTIONS, 64); /* Turing */
    try_little_room(NARROW_OPTIONS, 64);
    try_little_room(IN_TF32, 99); /* the smaller cards from Ampere on */
    try_product("halves", multiply_in_halves_alone, 131, 133, 130, PLAIN);
    try_product("halves", multiply_in_halves_alone, 9, 8 * halves::IN_LINE + 5, 5,
                {"scaled values", 90, -70});
    for (Data data : {WIDE, TINY, VAST}) {
        try_product("halves", multiply_in_halves, 131, 35, 9, data);
        try_product(
            "TF32", [](Product x) { tf32::launch<Small>(x, 1); }, 9, 70, 5, data);
    }
    try_inverse(270, 2 * STRIP, STRIP);
    printf("%d paths are wrong\n", failures);
    return failures > 0;
}
