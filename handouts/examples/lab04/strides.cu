/* What the same number of loads costs as their addresses spread out. */
#include "buffers.h"
#include "cuda_check.h"
#include "lab_program.h"

enum { BLOCK = 256, WIDEST = 32 };

/* Every thread loads one float and stores one. Only the loads' addresses vary. */
__global__ void gather(const float *from, float *to, size_t stride, size_t offset) {
    size_t index = blockIdx.x * BLOCK + threadIdx.x;
    to[index] = from[index * stride + offset];
}

typedef struct {
    float *from, *to;
    size_t count, stride, offset;
} Trial;

static void launch(void *context) {
    const Trial *trial = (const Trial *)context;
    gather<<<trial->count / BLOCK, BLOCK>>>(trial->from, trial->to, trial->stride, trial->offset);
    CUDA_CHECK_LAUNCH();
}

static void measure(Trial trial, size_t stride, size_t offset) {
    trial.stride = stride;
    trial.offset = offset;
    double useful_bytes = 2.0 * (double)trial.count * sizeof(float);
    ProgramStep step = {"gather", launch, &trial, TIMER_EVENTS, 0, useful_bytes, COUNTS_COALESCING};
    printf("Stride %zu, offset %zu:\n", stride, offset);
    program_step_run(&step);
    program_step_print_cost(&step);
}

int main(void) {
    /* A GPU needs more data than its caches hold. The simulator counts the same at any size. */
    Trial trial = {};
    trial.count = backend_is_simulator() ? 1024 : 1 << 23;
    trial.from = (float *)device_array(trial.count * WIDEST, sizeof(float));
    trial.to = (float *)device_array(trial.count, sizeof(float));
    CUDA_CHECK(cudaMemset(trial.from, 0, trial.count * WIDEST * sizeof(float)));

    measure(trial, 1, 0);
    measure(trial, 1, 1);
    measure(trial, 2, 0);
    measure(trial, 8, 0);
    measure(trial, WIDEST, 0);
    measure(trial, 0, 0);

    CUDA_CHECK(cudaFree(trial.from));
    CUDA_CHECK(cudaFree(trial.to));
}
