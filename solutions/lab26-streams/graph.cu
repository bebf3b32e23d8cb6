/* Many small steps, replayed from a graph.
 *
 * A step takes less time than the host needs to launch it. So BATCH steps are captured once, and
 * then one call launches them all. A graph keeps its kernels' arguments, and BATCH is even so that
 * each replay finds the series in the same array.
 */
#include "cuda_check.h"
#include "streams.h"

enum { THREADS = 256, BATCH = 20 };

__global__ void smooth_kernel(const float *in, float *out, int n) {
    int i = blockIdx.x * THREADS + threadIdx.x;
    if (i >= n)
        return;
    bool is_end = i == 0 || i == n - 1;
    out[i] = is_end ? in[i] : 0.25F * in[i - 1] + 0.5F * in[i] + 0.25F * in[i + 1];
}

/* After an odd number of steps, the result is in `spare`. */
static void launch_steps(float *series, float *spare, int n, int steps, cudaStream_t stream) {
    for (int step = 0; step < steps; step++) {
        float *in = step % 2 ? spare : series, *out = step % 2 ? series : spare;
        smooth_kernel<<<(n - 1) / THREADS + 1, THREADS, 0, stream>>>(in, out, n);
        CUDA_CHECK_LAUNCH();
    }
}

void smooth_by_graph(float *series, int n, int steps) {
    if (n == 0)
        return;
    size_t bytes = n * sizeof(float);
    float *spare;
    CUDA_CHECK(cudaMalloc(&spare, bytes));
    cudaStream_t stream; /* the default stream cannot be captured */
    CUDA_CHECK(cudaStreamCreate(&stream));

    cudaGraph_t graph;
    cudaGraphExec_t batch;
    CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    launch_steps(series, spare, n, BATCH, stream); /* recorded, and not run */
    CUDA_CHECK(cudaStreamEndCapture(stream, &graph));
    CUDA_CHECK(cudaGraphInstantiateWithFlags(&batch, graph, 0));

    for (int i = 0; i < steps / BATCH; i++)
        CUDA_CHECK(cudaGraphLaunch(batch, stream));
    launch_steps(series, spare, n, steps % BATCH, stream);
    if (steps % 2 == 1)
        CUDA_CHECK(cudaMemcpyAsync(series, spare, bytes, cudaMemcpyDeviceToDevice, stream));

    CUDA_CHECK(cudaStreamSynchronize(stream));
    CUDA_CHECK(cudaGraphExecDestroy(batch));
    CUDA_CHECK(cudaGraphDestroy(graph));
    CUDA_CHECK(cudaStreamDestroy(stream));
    CUDA_CHECK(cudaFree(spare));
}
