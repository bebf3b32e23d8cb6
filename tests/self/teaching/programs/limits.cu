/* Programs that must stop: `limits NAME` runs one, and says so if it gets to the end. */
#include "cases.h"

#include <assert.h>
#include <cuda.h>

static __global__ void paint(cudaSurfaceObject_t surface) {
    asm volatile("sust.b.1d.b32.trap [%0, {0}], {1};" ::"l"(surface));
}

CASE(surfaces) {
    paint<<<1, 1>>>(0);
}

static __global__ void sample(cudaTextureObject_t texture, float *out) {
    *out = tex2DLod<float>(texture, 0, 0, 1);
}

CASE(mipmaps) {
    DeviceArray<float> out(1);
    sample<<<1, 1>>>(0, out.at);
}

CASE(graphs) {
    cudaGraph_t graph;
    cudaGraphCreate(&graph, 0);
    cudaGraphDebugDotPrint(graph, "graph.dot", 0);
}

/* A template's lines are described apart from the rest of its file's. */
template <unsigned FLAGS> void start_driver(void) {
    cuInit(FLAGS);
}

CASE(driver) {
    start_driver<0>();
}

static __global__ void insist(void) {
    assert(threadIdx.x != 3);
}

CASE(assertion) {
    insist<<<1, 4>>>();
    printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}

static __device__ __noinline__ int descend(int n) {
    volatile int kept = n;
    return n ? descend(n + 1) + kept : 0;
}

static __global__ void never_return(int *out) {
    *out = descend(1);
}

CASE(endless_recursion) {
    DeviceArray<int> out(1);
    never_return<<<1, 1>>>(out.at);
}

CASE(oversized_cooperative_grid) {
    cudaLaunchCooperativeKernel((void *)insist, 100000, 1, NULL);
}

int main(int argc, char **argv) {
    return run_cases(argc, argv);
}
