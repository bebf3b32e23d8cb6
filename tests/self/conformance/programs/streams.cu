/* Right and wrong calls about streams, events, captures and stream-ordered memory. */
#include "calls.cuh"

static cudaStream_t stream, second;
static cudaEvent_t event;
static cudaGraph_t graph;
static cudaGraphExec_t runnable;
static cudaStreamCaptureStatus state;
static void *pointer;
static size_t size;
static float milliseconds;

__global__ void idle(void) {}

static void ignore(cudaStream_t, cudaError_t, void *) {}

static void prepare(void) {
    cudaStreamCreate(&stream);
    cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
    cudaEventCreate(&event);
    idle<<<1, 1>>>();
    cudaDeviceSynchronize();
}

static void arguments(void) {
    cudaEvent_t spare;
    prepare();
    CALL(cudaStreamGetFlags(stream, NULL));
    CALL(cudaStreamGetPriority(stream, NULL));
    CALL(cudaStreamIsCapturing(stream, NULL));
    CALL(cudaStreamDestroy(cudaStreamPerThread));
    CALL(cudaStreamWaitEvent(stream, event, 0x100));
    CALL(cudaStreamWaitEvent(stream, event, cudaEventWaitExternal));
    CALL(cudaEventRecordWithFlags(event, stream, 0x100));
    CALL(cudaEventRecordWithFlags(event, stream, cudaEventRecordExternal));
    CALL(cudaEventCreateWithFlags(&spare, cudaEventInterprocess));
    CALL(cudaLaunchHostFunc(stream, NULL, NULL));
    CALL(cudaStreamAddCallback(stream, NULL, NULL, 0));
    CALL(cudaStreamAddCallback(stream, ignore, NULL, 1));
    CALL(cudaStreamAttachMemAsync(stream, managed, 0, cudaMemAttachSingle));
    CALL(cudaStreamAttachMemAsync(stream, managed, 0, 0x100));
    CALL(cudaStreamAttachMemAsync(stream, managed, 4, cudaMemAttachGlobal));
    CALL(cudaStreamAttachMemAsync(NULL, managed, 0, cudaMemAttachSingle));
    CALL(cudaStreamAttachMemAsync(stream, device, 0, cudaMemAttachGlobal));
    CALL(cudaHostGetDevicePointer((void **)NULL, pinned, 0));
    CALL(cudaHostGetDevicePointer(&pointer, managed, 0));
    CALL(cudaHostRegister(pinned, BYTES, 0));
    CALL((cudaHostRegister(host + 64, 64, 0), cudaHostRegister(host, BYTES, 0)));
    CALL(cudaFreeAsync(managed, stream));
    CALL(cudaFreeAsync(NULL, stream));
    CALL(cudaFreeAsync(other, stream));
    CALL(cudaMalloc3D(NULL, make_cudaExtent(1, 1, 1)));
    CALL(cudaMemcpy3D(NULL));
    CALL(cudaMemcpyPeer(device, 1, device + 64, 0, 4));
    CALL(cudaDeviceGetDefaultMemPool(NULL, 0));
}

#if CUDART_VERSION >= 13000
static void advice(void) {
    const cudaMemLocation gpu = {cudaMemLocationTypeDevice, 0};
    const cudaMemLocation absent = {cudaMemLocationTypeDevice, 99};
    const cudaMemLocation nowhere = {cudaMemLocationTypeInvalid, 0};
    CALL(cudaMemPrefetchAsync(managed, BYTES, gpu, 0));
    CALL(cudaMemPrefetchAsync(managed, 0, gpu, 0));
    CALL(cudaMemPrefetchAsync(managed, BYTES + 1, gpu, 0));
    CALL(cudaMemPrefetchAsync(managed, BYTES, gpu, 1));
    CALL(cudaMemPrefetchAsync(managed, BYTES, absent, 0));
    CALL(cudaMemPrefetchAsync(managed, BYTES, nowhere, 0));
    CALL(cudaMemPrefetchAsync(device, BYTES, gpu, 0));
    CALL(cudaMemAdvise(managed, BYTES, cudaMemAdviseSetReadMostly, absent));
    CALL(cudaMemAdvise(managed, BYTES, cudaMemAdviseSetReadMostly, nowhere));
    CALL(cudaMemAdvise(managed, BYTES, cudaMemAdviseSetPreferredLocation, absent));
    CALL(cudaMemAdvise(managed, BYTES, (cudaMemoryAdvise)0, gpu));
    CALL(cudaMemAdvise(managed, 0, cudaMemAdviseSetReadMostly, gpu));
    CALL(cudaMemAdvise(managed, BYTES + 1, cudaMemAdviseSetReadMostly, gpu));
}
#endif

#define IN_CAPTURE(...)                                                                            \
    (cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal), CALL(__VA_ARGS__),               \
     show("the end after " #__VA_ARGS__, cudaStreamEndCapture(stream, &graph)))

static void fork_second(void) {
    cudaEventRecord(event, stream);
    cudaStreamWaitEvent(second, event);
    idle<<<1, 1, 0, second>>>();
}

static void captures(void) {
    prepare();
    CALL(cudaStreamBeginCapture(NULL, cudaStreamCaptureModeGlobal));
    CALL(cudaStreamBeginCapture(stream, (cudaStreamCaptureMode)3));
    CALL(cudaStreamEndCapture(stream, &graph));
    IN_CAPTURE(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    IN_CAPTURE(cudaStreamSynchronize(stream));
    VALUE(graph == NULL);
    IN_CAPTURE(cudaStreamQuery(stream));
    IN_CAPTURE(cudaStreamSynchronize(second));
    IN_CAPTURE(cudaStreamSynchronize(NULL));
    IN_CAPTURE(cudaDeviceSynchronize());
    IN_CAPTURE(cudaMalloc(&pointer, 4));
    IN_CAPTURE(cudaMallocHost(&pointer, 4));
    IN_CAPTURE(cudaFree(other));
    IN_CAPTURE(cudaMemcpy(host, device, 4, cudaMemcpyDefault));
    IN_CAPTURE(cudaMemset(device, 0, 4));
    IN_CAPTURE(cudaMemcpyAsync(host, device, 4, cudaMemcpyDefault, stream));
    IN_CAPTURE((idle<<<1, 1>>>(), cudaPeekAtLastError()));
    IN_CAPTURE((idle<<<1, 1, 0, second>>>(), cudaPeekAtLastError()));
    IN_CAPTURE((cudaStreamQuery(stream), cudaMemsetAsync(device, 0, 4, stream)));
    IN_CAPTURE(cudaStreamIsCapturing(NULL, &state));
    IN_CAPTURE((cudaEventRecord(event, second), cudaStreamWaitEvent(stream, event)));
    IN_CAPTURE((cudaEventRecord(event, stream), cudaEventSynchronize(event)));
    IN_CAPTURE((cudaEventRecord(event, stream), cudaEventQuery(event)));
    IN_CAPTURE((fork_second(), cudaSuccess));
    IN_CAPTURE((fork_second(), cudaStreamEndCapture(second, &graph)));
    IN_CAPTURE((fork_second(), cudaEventRecord(event, second), cudaStreamWaitEvent(stream, event)));
    CALL(cudaEventSynchronize(event));
    CALL(cudaEventElapsedTime(&milliseconds, event, event));
    CALL(cudaStreamWaitEvent(second, event));
    CALL(cudaGraphGetNodes(graph, NULL, &size));
    VALUE(size);
    CALL(cudaGraphInstantiate(NULL, graph, 0));
    CALL(cudaGraphInstantiate(&runnable, NULL, 0));
    CALL(cudaGraphInstantiate(&runnable, graph, 0));
    CALL(cudaGraphDestroy(graph));
    CALL(cudaGraphLaunch(runnable, NULL));
    CALL(cudaGraphLaunch(NULL, stream));
    CALL(cudaGraphExecDestroy(runnable));
    CALL(cudaGraphExecDestroy(NULL));
    CALL(cudaGraphDestroy(NULL));
}

int main(void) {
    GROUP(arguments);
#if CUDART_VERSION >= 13000
    GROUP(advice);
#endif
    GROUP(captures);
    return 0;
}
