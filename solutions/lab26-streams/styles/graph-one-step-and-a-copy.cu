/* The graph is one step and a copy back, so nothing is left over and nothing swaps. */
#include "cuda_check.h"
#include "streams.h"

__global__ void kernel(const float *in, float *inner, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        inner[i] = (in[i] + in[i + 2] + 2 * in[i + 1]) / 4;
}

void smooth_by_graph(float *series, int n, int steps) {
    if (n < 3)
        return;
    float *inner;
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t step;
    CUDA_CHECK(cudaMalloc(&inner, n * sizeof *inner));
    CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal));
    kernel<<<n / 128 + 1, 128, 0, stream>>>(series, inner, n - 2);
    CUDA_CHECK(
        cudaMemcpyAsync(series + 1, inner, (n - 2) * sizeof *inner, cudaMemcpyDefault, stream));
    CUDA_CHECK(cudaStreamEndCapture(stream, &graph));
    CUDA_CHECK(cudaGraphInstantiateWithFlags(&step, graph, 0));
    while (steps-- > 0)
        CUDA_CHECK(cudaGraphLaunch(step, 0));
    CUDA_CHECK(cudaFree(inner));
    CUDA_CHECK(cudaGraphExecDestroy(step));
    CUDA_CHECK(cudaGraphDestroy(graph));
    CUDA_CHECK(cudaStreamDestroy(stream));
}
