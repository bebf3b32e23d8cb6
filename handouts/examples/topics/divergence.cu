/* The same work, shared out among the threads in several ways. */
#include "backend.h"
#include "buffers.h"
#include "cuda_check.h"

enum { THREADS = 256, ROUNDS = 100 };

/* Runs of `run` neighbouring threads take turns at two jobs. */
__global__ void two_jobs(float *results, unsigned run) {
    float x = (float)threadIdx.x;
    if (threadIdx.x / run % 2 == 0)
        for (int round = 0; round < ROUNDS; round++)
            x = 0.5F * x + 1;
    else
        for (int round = 0; round < ROUNDS; round++)
            x = fmaxf(x - 1, 0.25F * x);
    results[threadIdx.x] = x;
}

int main(void) {
    float *results = (float *)device_array(THREADS, sizeof(float));
    const unsigned runs[] = {1, 16, 32, 48};
    for (unsigned run : runs) {
        counts_reset();
        two_jobs<<<1, THREADS>>>(results, run);
        CUDA_CHECK_LAUNCH();
        CUDA_CHECK(cudaDeviceSynchronize());
        printf("Runs of %2u threads: %2.0f of 32 lanes are active\n", run,
               counts_summary().active_lanes);
    }
    CUDA_CHECK(cudaFree(results));
}
