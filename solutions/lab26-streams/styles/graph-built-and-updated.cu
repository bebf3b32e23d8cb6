/* A graph of one node, built by hand. Odd steps set its arguments, and even ones restore them. */
#include "cuda_check.h"
#include "streams.h"

__global__ void step(const float *in, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = i == 0 || i == n - 1 ? in[i] : (in[i - 1] + 2 * in[i] + in[i + 1]) / 4;
}

void smooth_by_graph(float *series, int n, int steps) {
    if (n == 0)
        return;
    float *spare;
    CUDA_CHECK(cudaMalloc(&spare, n * sizeof *spare));
    void *there[] = {&series, &spare, &n}, *back[] = {&spare, &series, &n};
    cudaKernelNodeParams launch = {(void *)step, dim3(n / 256 + 1), dim3(256), 0, there, NULL};
    cudaGraph_t graph;
    cudaGraphNode_t node;
    cudaGraphExec_t runnable;
    CUDA_CHECK(cudaGraphCreate(&graph, 0));
    CUDA_CHECK(cudaGraphAddKernelNode(&node, graph, NULL, 0, &launch));
    CUDA_CHECK(cudaGraphInstantiate(&runnable, graph, 0));

    launch.kernelParams = back;
    for (int i = 0; i < steps; i++) {
        cudaGraphExecUpdateResultInfo outcome;
        CUDA_CHECK(i % 2 ? cudaGraphExecKernelNodeSetParams(runnable, node, &launch)
                         : cudaGraphExecUpdate(runnable, graph, &outcome));
        CUDA_CHECK(cudaGraphLaunch(runnable, NULL));
    }
    if (steps % 2)
        CUDA_CHECK(cudaMemcpy(series, spare, n * sizeof *spare, cudaMemcpyDeviceToDevice));
    CUDA_CHECK(cudaGraphExecDestroy(runnable));
    CUDA_CHECK(cudaGraphDestroy(graph));
    CUDA_CHECK(cudaFree(spare));
}
