/* The runtime's calls as a course uses them: streams, events, kinds of memory and queries. */
#include "cases.h"

#include <cooperative_groups.h>
#include <pthread.h>

enum { N = 512, BLOCK = 64 };

static __global__ void add_to_each(int *values, int amount) {
    values[blockIdx.x * blockDim.x + threadIdx.x] += amount;
}

static void note_last(void *values) {
    ((int *)values)[0] = ((int *)values)[N - 1];
}

CASE(streams_and_events) {
    enum { STREAMS = 2, PART = N / STREAMS };
    DeviceArray<int> array(N);
    cudaStream_t streams[STREAMS];
    cudaEvent_t marks[STREAMS];
    for (int i = 0; i < N; i++)
        array.copy[i] = i;
    for (size_t s = 0; s < STREAMS; s++) {
        int *host = array.copy + s * PART;
        int *device = array.at + s * PART;
        size_t bytes = PART * sizeof(int);
        EXPECT_OK(cudaStreamCreateWithFlags(&streams[s], cudaStreamNonBlocking));
        EXPECT_OK(cudaEventCreate(&marks[s]));
        if (s > 0)
            EXPECT_OK(cudaStreamWaitEvent(streams[s], marks[s - 1]));
        EXPECT_OK(cudaMemcpyAsync(device, host, bytes, cudaMemcpyHostToDevice, streams[s]));
        add_to_each<<<PART / BLOCK, BLOCK, 0, streams[s]>>>(device, 1000);
        EXPECT_OK(cudaMemcpyAsync(host, device, bytes, cudaMemcpyDefault, streams[s]));
        EXPECT_OK(cudaEventRecord(marks[s], streams[s]));
    }
    EXPECT_OK(cudaLaunchHostFunc(streams[1], note_last, array.copy));
    EXPECT_OK(cudaStreamSynchronize(streams[1]));
    float milliseconds = -1;
    EXPECT_OK(cudaEventQuery(marks[1]));
    EXPECT_OK(cudaEventElapsedTime(&milliseconds, marks[0], marks[1]));
    EXPECT(milliseconds > 0 && array.copy[1] == 1001 && array.copy[0] == 1000 + N - 1);
    for (int s = 0; s < STREAMS; s++) {
        EXPECT_OK(cudaEventDestroy(marks[s]));
        EXPECT_OK(cudaStreamDestroy(streams[s]));
    }
}

CASE(host_memory_in_kernels) {
    alignas(4096) static int registered[1024] = {5};
    int *mapped = NULL;
    int *seen_by_device = NULL;
    EXPECT_OK(cudaHostAlloc(&mapped, BLOCK * sizeof(int), cudaHostAllocMapped));
    memset(mapped, 0, BLOCK * sizeof(int));
    add_to_each<<<1, BLOCK>>>(mapped, 3);
    EXPECT_OK(cudaHostRegister(registered, sizeof registered, cudaHostRegisterMapped));
    EXPECT_OK(cudaHostGetDevicePointer(&seen_by_device, registered, 0));
    add_to_each<<<1, BLOCK>>>(seen_by_device, 4);
    EXPECT_OK(cudaDeviceSynchronize());
    EXPECT(mapped[BLOCK - 1] == 3 && registered[0] == 9 && registered[BLOCK] == 0);
    cudaPointerAttributes attributes;
    EXPECT_OK(cudaPointerGetAttributes(&attributes, mapped));
    EXPECT(attributes.type == cudaMemoryTypeHost);
    EXPECT_OK(cudaHostUnregister(registered));
    EXPECT_OK(cudaFreeHost(mapped));
}

static __global__ void number_cells(cudaPitchedPtr volume) {
    size_t row = threadIdx.z * volume.ysize + threadIdx.y;
    ((short *)((char *)volume.ptr + row * volume.pitch))[threadIdx.x] +=
        (short)(100 * threadIdx.z + 10 * threadIdx.y + threadIdx.x);
}

CASE(pitched_memory) {
    short cells[2][3][5];
    cudaMemcpy3DParms copy = {};
    copy.extent = make_cudaExtent(sizeof cells[0][0], 3, 2);
    copy.dstPtr = make_cudaPitchedPtr(cells, sizeof cells[0][0], 5, 3);
    copy.kind = cudaMemcpyDeviceToHost;
    EXPECT_OK(cudaMalloc3D(&copy.srcPtr, copy.extent));
    EXPECT_OK(cudaMemset3D(copy.srcPtr, 0, copy.extent));
    number_cells<<<1, dim3(5, 3, 2)>>>(copy.srcPtr);
    EXPECT_OK(cudaMemcpy3D(&copy));
    EXPECT(cells[1][2][4] == 124 && cells[0][1][3] == 13);
    EXPECT_OK(cudaMemcpy2D(cells[1], sizeof cells[0][0], copy.srcPtr.ptr, copy.srcPtr.pitch,
                           2 * sizeof(short), 3, cudaMemcpyDeviceToHost));
    EXPECT(cells[1][2][1] == 21 && cells[1][2][2] == 122);
    EXPECT_OK(cudaFree(copy.srcPtr.ptr));
}

static void *work_alone(void *total) {
    EXPECT_OK(cudaGetLastError());
    for (int round = 0; round < 20; round++) {
        int *values = NULL;
        int last = 0;
        EXPECT_OK(cudaMallocAsync(&values, N * sizeof(int), cudaStreamPerThread));
        EXPECT_OK(cudaMemsetAsync(values, 0, N * sizeof(int), cudaStreamPerThread));
        add_to_each<<<N / BLOCK, BLOCK, 0, cudaStreamPerThread>>>(values, *(int *)total + 1);
        EXPECT_OK(cudaMemcpy(&last, values + N - 1, sizeof last, cudaMemcpyDeviceToHost));
        EXPECT_OK(cudaFreeAsync(values, cudaStreamPerThread));
        *(int *)total = last;
    }
    return NULL;
}

CASE(host_threads) {
    pthread_t threads[3];
    int totals[3] = {100, 200, 300};
    EXPECT(cudaSetDevice(-1) == cudaErrorInvalidDevice); /* this thread's error alone */
    for (int i = 0; i < 3; i++)
        pthread_create(&threads[i], NULL, work_alone, &totals[i]);
    for (int i = 0; i < 3; i++) {
        pthread_join(threads[i], NULL);
        EXPECT(totals[i] == 100 * (i + 1) + 20);
    }
    EXPECT(cudaGetLastError() == cudaErrorInvalidDevice);
}

static pthread_barrier_t meeting;

static int after_meeting(int times) {
    for (int i = 0; i < times; i++)
        pthread_barrier_wait(&meeting);
    return 1;
}

static void *launch_two_blocks(void *values) {
    after_meeting(1);
    add_to_each<<<2, BLOCK>>>((int *)values, after_meeting(2));
    return NULL;
}

/* A launch's arguments are evaluated after its grid is noted, so these two overlap. */
CASE(each_host_thread_keeps_its_own_grid) {
    Buffer<int> mine(N);
    Buffer<int> theirs(N);
    pthread_t other;
    pthread_barrier_init(&meeting, NULL, 2);
    pthread_create(&other, NULL, launch_two_blocks, theirs.at);
    add_to_each<<<1, BLOCK>>>(mine.at, after_meeting(2));
    after_meeting(1);
    pthread_join(other, NULL);
    pthread_barrier_destroy(&meeting);
    EXPECT_OK(cudaDeviceSynchronize());
    EXPECT(mine.at[0] == 1 && mine.at[BLOCK] == 0 && theirs.at[BLOCK] == 1);
}

static void *count_devices(void *count) {
    EXPECT_OK(cudaGetDeviceCount((int *)count));
    return NULL;
}

static void wait_for_another_thread(void *count) {
    pthread_t other;
    pthread_create(&other, NULL, count_devices, count);
    pthread_join(other, NULL);
}

CASE(a_callback_leaves_the_runtime_to_other_threads) {
    int count = 0;
    EXPECT_OK(cudaLaunchHostFunc(NULL, wait_for_another_thread, &count));
    EXPECT_OK(cudaDeviceSynchronize());
    EXPECT(count > 0);
}

CASE(queries) {
    cudaDeviceProp device;
    int count = 0;
    int warp = 0;
    EXPECT_OK(cudaGetDeviceCount(&count));
    EXPECT(cudaSetDevice(count) == cudaErrorInvalidDevice && cudaGetLastError() != cudaSuccess);
    EXPECT_OK(cudaGetDeviceProperties(&device, 0));
    EXPECT_OK(cudaDeviceGetAttribute(&warp, cudaDevAttrWarpSize, 0));
    EXPECT(warp == 32 && device.major >= 8 && device.sharedMemPerBlock == 48 << 10);
    int blocks = 0;
    int threads = 0;
    EXPECT_OK(cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, add_to_each));
    EXPECT(blocks * threads == device.multiProcessorCount * device.maxThreadsPerMultiProcessor);
    size_t spare = 0;
    size_t total = 0;
    EXPECT_OK(cudaMemGetInfo(&spare, &total));
    EXPECT(spare > 0 && spare <= total && total == device.totalGlobalMem);
}

static __global__ void rotate(int *values, int rounds) {
    cooperative_groups::grid_group grid = cooperative_groups::this_grid();
    for (int round = 0; round < rounds; round++) {
        int taken = values[(grid.thread_rank() + BLOCK) % N];
        grid.sync();
        values[grid.thread_rank()] = taken;
        grid.sync();
    }
}

CASE(cooperative_launch) {
    Buffer<int> values(N);
    int rounds = 3;
    void *arguments[] = {&values.at, &rounds};
    values.at[4 * BLOCK + 1] = 7;
    EXPECT_OK(cudaLaunchCooperativeKernel((void *)rotate, N / BLOCK, BLOCK, arguments));
    cudaLaunchAttribute attribute = {};
    attribute.id = cudaLaunchAttributeCooperative;
    attribute.val.cooperative = 1;
    cudaLaunchConfig_t configuration = {N / BLOCK, BLOCK, 0, NULL, &attribute, 1};
    EXPECT_OK(cudaLaunchKernelEx(&configuration, rotate, values.at, 1));
    EXPECT_OK(cudaDeviceSynchronize());
    EXPECT(values.at[1] == 7 && values.at[4 * BLOCK + 1] == 0);
}

int main(int argc, char **argv) {
    return run_cases(argc, argv);
}
