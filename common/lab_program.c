#include "lab_program.h"

#include "arguments.h"
#include "cuda_check.h"
#include "not_started.h"

static double estimated_ms; /* of the latest step */

static const double simulated_instructions_per_minute = 60 * 5e6;

void program_print_backend(void) {
    int device;
    struct cudaDeviceProp properties;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaGetDeviceProperties(&properties, device));
    printf("Back end: %s. Device %d: %s, compute capability %d.%d\n",
           backend_is_simulator() ? "simulator (counts and estimates)" : "GPU", device,
           properties.name, properties.major, properties.minor);
}

void program_limit_size(const char *name, long long size, long long limit) {
    if (backend_is_simulator() && size > limit)
        refuse_input("%s is %lld, past the simulator's limit of %lld; a GPU can run it", name, size,
                     limit);
}

void program_limit_work(const char *sizes, double warp_instructions) {
    double minutes = warp_instructions / simulated_instructions_per_minute;
    if (backend_is_simulator() && minutes > 1)
        refuse_input("%s ask for about %.1f minutes of simulation, past the simulator's limit of "
                     "one minute; a GPU can run it",
                     sizes, minutes);
}

bool program_step_run(const ProgramStep *step) {
    fflush(stdout); /* what is known so far shows during a long call, and survives a crash */
    counts_reset();
    CUDA_CHECK(cudaDeviceSynchronize()); /* earlier work must not count */
    double start = backend_estimate_ms();
    step->work(step->context);
    CUDA_CHECK_LAUNCH(); /* in case the task did not look */
    CUDA_CHECK(cudaDeviceSynchronize());
    estimated_ms = backend_estimate_ms() - start;
    return !not_started_report(step->name);
}

void program_step_print_cost(const ProgramStep *step) {
    if (backend_is_simulator()) {
        counts_print(step->topics);
        printf("  estimated time on an %s: %.3g ms\n", backend_card(), estimated_ms);
        return;
    }
    double ms = timer_median_ms(step->clock, step->work, step->context);
    printf("  median time %.4g ms", ms);
    if (step->flops > 0)
        printf(", %.5g GFLOP/s", step->flops / ms / 1e6);
    else if (step->bytes > 0)
        printf(", %.5g GB/s", step->bytes / ms / 1e6);
    printf("%s\n", step->clock == TIMER_WALL ? " (the whole call: set-up and copies too)" : "");
}
