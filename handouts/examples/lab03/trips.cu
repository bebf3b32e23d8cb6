/* What the bus costs: the same eight kernels, with a round trip for each or one for all. */
#include "buffers.h"
#include "cuda_check.h"
#include "lab_program.h"

enum { BLOCK = 256, STEPS = 8 };

typedef struct {
    float *on_host, *on_device;
    size_t count;
} Data;

__global__ void negate(float *numbers) {
    numbers[blockIdx.x * BLOCK + threadIdx.x] *= -1;
}

static void send(const Data *data) {
    size_t size = data->count * sizeof(float);
    CUDA_CHECK(cudaMemcpy(data->on_device, data->on_host, size, cudaMemcpyHostToDevice));
}

static void compute(const Data *data) {
    negate<<<data->count / BLOCK, BLOCK>>>(data->on_device);
    CUDA_CHECK_LAUNCH();
}

static void fetch(const Data *data) {
    size_t size = data->count * sizeof(float);
    CUDA_CHECK(cudaMemcpy(data->on_host, data->on_device, size, cudaMemcpyDeviceToHost));
}

static void commute(void *context) {
    const Data *data = (const Data *)context;
    for (int step = 0; step < STEPS; step++) {
        send(data);
        compute(data);
        fetch(data);
    }
}

static void stay(void *context) {
    const Data *data = (const Data *)context;
    send(data);
    for (int step = 0; step < STEPS; step++)
        compute(data);
    fetch(data);
}

static void measure(const char *name, TimedWork *work, Data *data) {
    double kernel_bytes = 2.0 * STEPS * (double)data->count * sizeof(float);
    ProgramStep step = {name, work, data, TIMER_WALL, 0, kernel_bytes, COUNTS_TRANSFERS};
    printf("%s, with %zu floats:\n", name, data->count);
    program_step_run(&step);
    program_step_print_cost(&step);
}

int main(void) {
    Data data = {};
    data.count = backend_is_simulator() ? 1024 : 1 << 24;
    data.on_host = (float *)host_array(data.count, sizeof(float));
    data.on_device = (float *)device_array(data.count, sizeof(float));
    for (size_t i = 0; i < data.count; i++)
        data.on_host[i] = 1;

    measure("commute", commute, &data);
    measure("stay", stay, &data);

    CUDA_CHECK(cudaFree(data.on_device));
    free(data.on_host);
}
