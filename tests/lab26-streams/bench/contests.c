/* y = a·x + y on pinned host vectors, and many small steps. The bus's own limit is a pair of bare
 * copies, one in each direction at once, which computes nothing and so is not checked. */
#include "../shared/saxpy.h"
#include "buffers.h"
#include "cuda_check.h"
#include "workload.h"

#include <stdlib.h>

#pragma weak saxpy_timed
#pragma weak saxpy_pipelined
#pragma weak saxpy_fast
#pragma weak smooth_by_graph

enum { CHUNKS = 16, SERIES_LENGTH = 4096 };

SIGNATURE(Adding, void, VECTORS);

static Adding adding(size_t n) {
    return (Adding){.a = 1.5F, .n = n};
}

static void add_case(Adding *p) {
    add_multiple(p->a, p->x, p->y, p->n);
}

static Smoothing smoothing(size_t steps) {
    return (Smoothing){.n = SERIES_LENGTH, .steps = (int)steps};
}

WORKLOAD(adding, Adding, .reference = add_case, .is_elementwise = true);
WORKLOAD(smoothing, Smoothing, .reference = smooth_case);

static void call_in_turn(Function function) {
    const Adding *p = workload_call;
    ((__typeof__(saxpy_timed) *)function)(p->a, p->x, p->y, p->n, (float[STAGE_COUNT]){0});
}

static void call_in_chunks(Function function) {
    const Adding *p = workload_call;
    ((__typeof__(saxpy_pipelined) *)function)(p->a, p->x, p->y, p->n, CHUNKS);
}

/* It allocates in the first call of a size, which is never timed. */
static void copy_both_ways(float a, const float *x, float *y, size_t n) {
    static cudaStream_t up, down;
    static float *arrival, *departure;
    static size_t room;
    (void)a;
    if (!up) {
        CUDA_CHECK(cudaStreamCreate(&up));
        CUDA_CHECK(cudaStreamCreate(&down));
    }
    if (room != n) {
        CUDA_CHECK(cudaFree(arrival));
        CUDA_CHECK(cudaFree(departure));
        arrival = device_array(n, sizeof *x), departure = device_array(n, sizeof *y);
        CUDA_CHECK(cudaMemsetAsync(departure, 1, n * sizeof *y, down));
        room = n;
    }
    CUDA_CHECK(cudaMemcpyAsync(arrival, x, n * sizeof *x, cudaMemcpyHostToDevice, up));
    CUDA_CHECK(cudaMemcpyAsync(y, departure, n * sizeof *y, cudaMemcpyDeviceToHost, down));
    CUDA_CHECK(cudaMemcpyAsync(arrival, x, n * sizeof *x, cudaMemcpyHostToDevice, up));
    CUDA_CHECK(cudaDeviceSynchronize());
}

static const Contest contests[] = {
    {"lab26-streams", "lab26-saxpy", "y = a x + y on n floats in pinned host memory", "n",
     .sizes = {1 << 21, 1 << 24, 1 << 27}, .simulator_size = 1 << 16, .largest = (size_t)1 << 31,
     .measure = SHOW_BYTES, .has_other_ceiling = true, OF_WORKLOAD(adding),
     .steps = {{STEP(saxpy_timed, "events.cu", call_in_turn)},
               {STEP(saxpy_pipelined, "pipeline.cu", call_in_chunks)},
               {STEP(saxpy_fast, "fast.cu", call_adding)},
               {LIBRARY("the bare copies", copy_both_ways, call_adding), .is_yardstick = true}}},
    {"lab26-streams", "lab26-steps", "Smoothing 4096 floats, step by step", "steps",
     .sizes = {100, 1000}, .simulator_size = 40, .largest = 100000, .measure = SHOW_TIME,
     .has_other_ceiling = true, OF_WORKLOAD(smoothing),
     .steps = {{STEP(smooth_by_graph, "graph.cu", call_smoothing)}}},
};

CONTESTS(contests)
