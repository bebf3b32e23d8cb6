/* Memory comes in 32-byte sectors. In an array of structs, half of each sector is imaginary parts,
 * which a kernel that wants the real parts fetches all the same. In planes nothing is wasted. */
#include "layouts.h"

#include "answer_check.h"
#include "buffers.h"
#include "complex_struct.h"
#include "cuda_check.h"
#include "lab_program.h"

enum { THREADS = 256 };

static __global__ void reals_from_structs(const Complex *values, float *out, size_t n) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = values[i].re;
}

static __global__ void reals_from_planes(ComplexPlanes values, float *out) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < values.n)
        out[i] = values.re[i];
}

/* The same numbers in both layouts, and room for their real parts, all in device memory. */
typedef struct {
    Complex *structs;
    ComplexPlanes planes;
    float *out;
    unsigned blocks;
} Layouts;

static void read_structs(void *context) {
    const Layouts *device = (const Layouts *)context;
    reals_from_structs<<<device->blocks, THREADS>>>(device->structs, device->out, device->planes.n);
    CUDA_CHECK_LAUNCH();
}

static void read_planes(void *context) {
    const Layouts *device = (const Layouts *)context;
    reals_from_planes<<<device->blocks, THREADS>>>(device->planes, device->out);
    CUDA_CHECK_LAUNCH();
}

static bool try_layout(const char *name, TimedWork *work, Layouts *device, const float *expected) {
    size_t n = device->planes.n;
    double useful_bytes = 2.0 * (double)n * sizeof(float);
    ProgramStep step = {name, work, device, TIMER_EVENTS, 0, useful_bytes, COUNTS_COALESCING};
    device_array_poison(device->out, n, sizeof(float));
    program_step_run(&step);

    float *out = (float *)host_array(n, sizeof(float));
    CUDA_CHECK(cudaMemcpy(out, device->out, n * sizeof(float), cudaMemcpyDeviceToHost));
    AnswerCheck check = {};
    for (size_t i = 0; i < n; i++)
        answer_compare(&check, out[i], expected[i], 0, "real part %zu", i);
    free(out);

    printf("Reading %zu real parts from %s:\n", n, name);
    bool right = answer_report(&check);
    program_step_print_cost(&step);
    return right;
}

bool compare_layouts(size_t n) {
    Complex *structs = (Complex *)host_array(n, sizeof(Complex));
    float *re = (float *)host_array(n, sizeof(float));
    for (size_t i = 0; i < n; i++) {
        structs[i].re = re[i] = (float)i;
        structs[i].im = -1.0f;
    }
    Layouts device = {};
    device.structs = (Complex *)device_array_from(structs, n, sizeof(Complex));
    device.planes.re = (float *)device_array_from(re, n, sizeof(float)); /* im is never read */
    device.planes.n = n;
    device.out = (float *)device_array(n, sizeof(float));
    device.blocks = (n + THREADS - 1) / THREADS;

    bool right = try_layout("an array of structs", read_structs, &device, re);
    right &= try_layout("planes", read_planes, &device, re);

    CUDA_CHECK(cudaFree(device.structs));
    CUDA_CHECK(cudaFree(device.planes.re));
    CUDA_CHECK(cudaFree(device.out));
    free(structs);
    free(re);
    return right;
}
