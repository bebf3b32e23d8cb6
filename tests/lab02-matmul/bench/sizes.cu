/* Times the two last challenges beside cuBLAS at every size in a range, and at some thin shapes, on
 * a GPU. It prints CSV. handouts/guide/benchmarks.md has the command. */
#include "bench/kernels.h"
#include "buffers.h"
#include "cuda_check.h"
#include "matmul.h"
#include "peers.h"
#include "random.h"
#include "timer.h"

#include <algorithm>
#include <vector>

enum { SMALLEST = 256, LARGEST = 2048, FLOATS = LARGEST * LARGEST, PASSES = 7 };
enum { EVICTING_BYTES = 256 << 20 };

typedef __typeof__(matmul_fast) Multiply;

typedef struct {
    Multiply *multiply;
    float *a, *b, *c, *expected, *difference;
    void *evictor;
    int n, m, p;
} Trial;

static void call(void *context) {
    const Trial *t = (const Trial *)context;
    t->multiply(t->a, t->b, t->c, t->n, t->m, t->p);
}

/* As in `make bench`, a call starts on an idle GPU with a cold cache, and is not the first. */
static double time_ms(Trial trial, Multiply *multiply, float *c) {
    trial.multiply = multiply, trial.c = c;
    call(&trial);
    device_array_poison(c, (size_t)trial.n * trial.p, sizeof *c);
    read_all(trial.evictor, EVICTING_BYTES);
    CUDA_CHECK(cudaDeviceSynchronize());
    return timer_once_ms(TIMER_EVENTS, call, &trial);
}

typedef struct {
    int n, m, p;
    double library_ms[PASSES], fast_ms[PASSES], tensor_ms[PASSES];
    float difference;
} Row;

static void compare(Trial trial, Row *row, int pass) {
    trial.n = row->n, trial.m = row->m, trial.p = row->p;
    size_t count = (size_t)row->n * row->p;
    CUDA_CHECK(cudaMemset(trial.difference, 0, sizeof(float)));
    row->library_ms[pass] = time_ms(trial, multiply_by_cublas, trial.expected);
    row->fast_ms[pass] = time_ms(trial, matmul_fast, trial.c);
    find_largest_difference(trial.c, trial.expected, count, count, trial.difference);
    row->tensor_ms[pass] = time_ms(trial, matmul_tensor, trial.c);
    find_largest_difference(trial.c, trial.expected, count, count, trial.difference);
    CUDA_CHECK(
        cudaMemcpy(&row->difference, trial.difference, sizeof(float), cudaMemcpyDeviceToHost));
}

static double median(double (&times)[PASSES]) {
    std::sort(times, times + PASSES);
    return times[PASSES / 2];
}

static float *random_matrix(uint64_t seed) {
    static float values[FLOATS];
    Random random = {seed};
    for (float &value : values)
        value = (float)random_between(&random, -1, 1);
    return (float *)device_array_from(values, FLOATS, sizeof(float));
}

int main(void) {
    Trial trial = {NULL, random_matrix(1), random_matrix(2)};
    trial.c = (float *)device_array(FLOATS, sizeof(float));
    trial.expected = (float *)device_array(FLOATS, sizeof(float));
    trial.difference = (float *)device_array(1, sizeof(float));
    trial.evictor = device_array(EVICTING_BYTES, 1);
    CUDA_CHECK(cudaMemset(trial.evictor, 0, EVICTING_BYTES));

    std::vector<Row> rows = {{16384, 256, 256},
                             {256, 256, 16384},
                             {512, 8192, 512},
                             {128, 16384, 128},
                             {2048, 128, 2048}};
    for (int n = SMALLEST; n <= LARGEST; n++)
        rows.push_back({n, n, n});
    /* A size's calls lie seconds apart, so that a busy moment of the host spoils only one. */
    for (int pass = 0; pass < PASSES; pass++)
        for (Row &row : rows)
            compare(trial, &row, pass);

    puts("n,m,p,cublas_ms,fast_ratio,tensor_ratio,largest_difference");
    for (Row &row : rows) {
        double library_ms = median(row.library_ms);
        printf("%d,%d,%d,%.4g,%.3f,%.3f,%.2g\n", row.n, row.m, row.p, library_ms,
               library_ms / median(row.fast_ms), library_ms / median(row.tensor_ms),
               row.difference);
    }
}
