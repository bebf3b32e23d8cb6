#include "peers.h"

#include "buffers.h"
#include "convolution.h"
#include "cuda_check.h"

#include <algorithm>
#include <err.h>

#if __has_include(<cudnn.h>)
#include "bench/cudnn_check.h"

static struct {
    int rows, cols, radius;
    cudnnHandle_t handle;
    cudnnTensorDescriptor_t image;
    cudnnFilterDescriptor_t filter;
    cudnnConvolutionDescriptor_t convolution;
    cudnnConvolutionFwdAlgoPerf_t best;
    void *weights, *workspace;
} plan;

/* One image of one channel, by the quickest algorithm that cuDNN's own trials find. */
static void make_plan(int rows, int cols, const float *filter, int radius) {
    if (!plan.handle) {
        CUDNN_CHECK(cudnnCreate(&plan.handle));
        CUDNN_CHECK(cudnnCreateTensorDescriptor(&plan.image));
        CUDNN_CHECK(cudnnCreateFilterDescriptor(&plan.filter));
        CUDNN_CHECK(cudnnCreateConvolutionDescriptor(&plan.convolution));
    }
    int width = 2 * radius + 1, found = 0;
    CUDNN_CHECK(cudnnSetTensor4dDescriptor(plan.image, CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, 1, 1,
                                           rows, cols));
    CUDNN_CHECK(cudnnSetFilter4dDescriptor(plan.filter, CUDNN_DATA_FLOAT, CUDNN_TENSOR_NCHW, 1, 1,
                                           width, width));
    CUDNN_CHECK(cudnnSetConvolution2dDescriptor(plan.convolution, radius, radius, 1, 1, 1, 1,
                                                CUDNN_CROSS_CORRELATION, CUDNN_DATA_FLOAT));
    CUDNN_CHECK(cudnnSetConvolutionMathType(plan.convolution, CUDNN_FMA_MATH));
    CUDNN_CHECK(cudnnFindConvolutionForwardAlgorithm(
        plan.handle, plan.image, plan.filter, plan.convolution, plan.image, 1, &found, &plan.best));
    CUDA_CHECK(cudaFree(plan.weights));
    CUDA_CHECK(cudaFree(plan.workspace));
    plan.weights = device_array_from(filter, (size_t)width * width, sizeof *filter);
    plan.workspace = device_array(plan.best.memory + 1, 1);
    plan.rows = rows, plan.cols = cols, plan.radius = radius;
}

void convolve_by_cudnn(const float *image, float *out, int rows, int cols, const float *filter,
                       int radius) {
    if (rows != plan.rows || cols != plan.cols || radius != plan.radius)
        make_plan(rows, cols, filter, radius);
    const float one = 1, zero = 0;
    CUDNN_CHECK(cudnnConvolutionForward(plan.handle, &one, plan.image, image, plan.filter,
                                        plan.weights, plan.convolution, plan.best.algo,
                                        plan.workspace, plan.best.memory, &zero, plan.image, out));
}
#endif

#if __has_include(<nppi_filtering_functions.h>)
#include <nppi_filtering_functions.h>

static NppStreamContext default_stream_context(void) {
    NppStreamContext context = {};
    cudaDeviceProp card;
    CUDA_CHECK(cudaGetDevice(&context.nCudaDeviceId));
    CUDA_CHECK(cudaGetDeviceProperties(&card, context.nCudaDeviceId));
    context.nMultiProcessorCount = card.multiProcessorCount;
    context.nMaxThreadsPerMultiProcessor = card.maxThreadsPerMultiProcessor;
    context.nMaxThreadsPerBlock = card.maxThreadsPerBlock;
    context.nSharedMemPerBlock = card.sharedMemPerBlock;
    context.nCudaDevAttrComputeCapabilityMajor = card.major;
    context.nCudaDevAttrComputeCapabilityMinor = card.minor;
    return context;
}

void convolve_by_npp(const float *image, float *out, int rows, int cols, const float *filter,
                     int radius) {
    static const NppStreamContext context = default_stream_context();
    static void *weights;
    static int last_rows;
    int width = 2 * radius + 1, pitch = cols * (int)sizeof(float);
    if (rows != last_rows) {
        float flipped[MAX_WIDTH * MAX_WIDTH]; /* NPP flips its filter */
        std::reverse_copy(filter, filter + width * width, flipped);
        CUDA_CHECK(cudaFree(weights));
        weights = device_array_from(flipped, (size_t)width * width, sizeof *flipped);
        last_rows = rows;
    }
    NppStatus status = nppiFilterBorder_32f_C1R_Ctx(
        image, pitch, {cols, rows}, {0, 0}, out, pitch, {cols, rows}, (const float *)weights,
        {width, width}, {radius, radius}, NPP_BORDER_REPLICATE, context);
    if (status != NPP_SUCCESS)
        errx(EXIT_FAILURE, "nppiFilterBorder failed with status %d", status);
}
#endif
