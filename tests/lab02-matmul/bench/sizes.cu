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

enum { SMALLEST = 256, LARGEST = 2048, FLOATS = LARGEST * LARGEST, RUNS = 5 };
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

/* As in `make bench`, each call starts on an idle GPU with a cold cache. */
static double median_ms(Trial trial, Multiply *multiply, float *c) {
    trial.multiply = multiply, trial.c = c;
    device_array_poison(c, (size_t)trial.n * trial.p, sizeof *c);
    call(&trial);
    double times[RUNS];
    for (double &ms : times) {
        read_all(trial.evictor, EVICTING_BYTES);
        CUDA_CHECK(cudaDeviceSynchronize());
        ms = timer_once_ms(TIMER_EVENTS, call, &trial);
    }
    std::sort(times, times + RUNS);
    return times[RUNS / 2];
}

static void compare(Trial trial, int n, int m, int p) {
    trial.n = n, trial.m = m, trial.p = p;
    double library_ms = median_ms(trial, multiply_by_cublas, trial.expected);
    printf("%d,%d,%d,%.4g", n, m, p, library_ms);
    CUDA_CHECK(cudaMemset(trial.difference, 0, sizeof(float)));
    for (Multiply *multiply : {matmul_fast, matmul_tensor}) {
        printf(",%.3f", library_ms / median_ms(trial, multiply, trial.c));
        find_largest_difference(trial.c, trial.expected, (size_t)n * p, (size_t)n * p,
                                trial.difference);
    }
    float difference = 0;
    CUDA_CHECK(cudaMemcpy(&difference, trial.difference, sizeof(float), cudaMemcpyDeviceToHost));
    printf(",%.2g\n", difference);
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

    puts("n,m,p,cublas_ms,fast_ratio,tensor_ratio,largest_difference");
    for (int n = SMALLEST; n <= LARGEST; n++)
        compare(trial, n, n, n);
    compare(trial, 16384, 256, 256);
    compare(trial, 256, 256, 16384);
    compare(trial, 512, 8192, 512);
    compare(trial, 128, 16384, 128);
    compare(trial, 2048, 128, 2048);
}
