/* A program of scenarios runs the one that its argument names, and lists them all if it has none.
 *
 * A line that must be reported ends in a comment such as `// past_the_end: out-of-bounds`. Nothing
 * else may be reported, so a scenario with no such comment is right code. */
#ifndef SCENARIOS_H
#define SCENARIOS_H

#include "cuda_check.h"

#include <assert.h>
#include <stdint.h>
#include <string.h>

struct Scenario {
    const char *name;
    void (*run)(void);
    Scenario *next;

    static inline Scenario *first;
    Scenario(const char *name, void (*run)(void)) : name(name), run(run), next(first) {
        first = this;
    }
};

/* Host code. */
#define SCENARIO(name)                                                                             \
    static void run_##name(void);                                                                  \
    static Scenario listed_##name(#name, run_##name);                                              \
    static void run_##name(void)

enum { CELLS = 4096 };

static int *zeros, *garbage; /* CELLS each, on the device */

/* A kernel, which is given `cell`, all zero, and `fresh`, never written. */
#define KERNEL(name, blocks, threads)                                                              \
    __global__ void name(int *cell, int *fresh);                                                   \
    SCENARIO(name) {                                                                               \
        name<<<blocks, threads>>>(zeros, garbage);                                                 \
    }                                                                                              \
    __global__ void name([[maybe_unused]] int *cell, [[maybe_unused]] int *fresh)

#define ME ((int)threadIdx.x)
#define BLOCK ((int)blockIdx.x)

int main(int argc, char **argv) {
    CUDA_CHECK(cudaMalloc(&zeros, CELLS * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&garbage, CELLS * sizeof(int)));
    CUDA_CHECK(cudaMemset(zeros, 0, CELLS * sizeof(int)));
    for (const Scenario *scenario = Scenario::first; scenario; scenario = scenario->next)
        if (argc < 2)
            puts(scenario->name);
        else if (strcmp(argv[1], scenario->name) == 0)
            scenario->run();
    CUDA_CHECK(cudaFree(garbage));
    CUDA_CHECK(cudaFree(zeros));
    return 0;
}

#endif
