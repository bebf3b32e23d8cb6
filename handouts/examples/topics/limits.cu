/* What holds a kernel back: too few warps, memory, or arithmetic. ARGS is occupancy or roofline. */
#include "backend.h"
#include "buffers.h"
#include "cuda_check.h"
#include "timer.h"

#include <string.h>

enum { BLOCK = 256, MOST_SHARED_KB = 64 };

/* A thread moves 8 bytes and does 2 * DEGREE flops. */
template <int DEGREE> __global__ void polynomial(const float *in, float *out) {
    size_t index = (size_t)blockIdx.x * BLOCK + threadIdx.x;
    float x = in[index], sum = 1;
#pragma unroll
    for (int power = 0; power < DEGREE; power++)
        sum = sum * x + 1;
    out[index] = sum;
}

typedef struct {
    float *in, *out;
    size_t count;
    size_t ballast; /* bytes of shared memory that each block claims and never uses */
} Trial;

template <int DEGREE> static void launch(void *context) {
    const Trial *trial = (const Trial *)context;
    polynomial<DEGREE><<<trial->count / BLOCK, BLOCK, trial->ballast>>>(trial->in, trial->out);
    CUDA_CHECK_LAUNCH();
}

template <int DEGREE> static void measure(Trial trial, size_t ballast_kb) {
    trial.ballast = 1024 * ballast_kb;
    double ms = timer_median_ms(TIMER_EVENTS, launch<DEGREE>, &trial);
    double giga_threads_per_second = (double)trial.count / (ms * 1e6);
    printf("degree %3d, %2zu KB: %4.0f GB/s, %5.0f GFLOP/s\n", DEGREE, ballast_kb,
           8 * giga_threads_per_second, 2 * DEGREE * giga_threads_per_second);
}

int main(int argc, char **argv) {
    /* A GPU needs more data than its caches hold. */
    Trial trial = {};
    trial.count = backend_is_simulator() ? 1 << 22 : 1 << 26;
    trial.in = (float *)device_array(trial.count, sizeof(float));
    trial.out = (float *)device_array(trial.count, sizeof(float));
    CUDA_CHECK(cudaMemset(trial.in, 0, trial.count * sizeof(float)));

    if (argc > 1 && strcmp(argv[1], "occupancy") == 0) {
        /* More than 48 KB must be asked for. */
        CUDA_CHECK(cudaFuncSetAttribute(polynomial<1>, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                        1024 * MOST_SHARED_KB));
        for (size_t ballast_kb = 0; ballast_kb <= MOST_SHARED_KB; ballast_kb += 16)
            measure<1>(trial, ballast_kb);
    } else {
        measure<1>(trial, 0);
        measure<4>(trial, 0);
        measure<16>(trial, 0);
        measure<64>(trial, 0);
        measure<256>(trial, 0);
    }
    CUDA_CHECK(cudaFree(trial.in));
    CUDA_CHECK(cudaFree(trial.out));
}
