/* The launches whose times on real GPUs are kept in ../recorded/. The kernels are in headers, a
 * family each, since every .cu file costs the compiler and the linter seconds. */
#include "arguments.h"
#include "timer.h"

#include "applications.cuh"
#include "arithmetic.cuh"
#include "atomics.cuh"
#include "copies.cuh"
#include "fast_products.cuh"
#include "habits.cuh"
#include "irregular.cuh"
#include "matrices.cuh"
#include "products.cuh"
#include "reductions.cuh"
#include "small.cuh"
#include "stencils.cuh"

#include <fnmatch.h>
#include <string.h>

static const char HELP[] =
    "usage: launches [--list] [--small] [PATTERN]\n"
    "       launches --transfers [--small]\n"
    "Makes the launches whose JOB/VERSION matches the shell pattern, those of the set that it\n"
    "names, or all of them, and prints the job, version and set of each.\n"
    "  --list       launch nothing\n"
    "  --small      use sizes that suit the simulator, not those that were recorded\n"
    "  --transfers  time copies between host and device, and empty launches\n";

enum { MAX_ARRAYS = 16, MAX_NAME = 100, MOST_STREAMS = 8 };

static const char *const SETS[] = {"fit", "held-out", "fresh"};

static bool only_list, is_small;
static const char *pattern = "*", *current_job;
static int selected_count;
static void *arrays[MAX_ARRAYS];
static int array_count;

static void job(const char *name) {
    current_job = name;
}

static int sized(int recorded, int small) {
    return is_small ? small : recorded;
}

static bool begin_launch(const char *version, Set set) {
    char name[MAX_NAME];
    snprintf(name, sizeof name, "%s/%s", current_job, version);
    if (fnmatch(pattern, name, FNM_EXTMATCH) != 0 && fnmatch(pattern, SETS[set], FNM_EXTMATCH) != 0)
        return false;
    selected_count++;
    printf("%s\t%s\t%s\n", current_job, version, SETS[set]);
    return !only_list;
}

static void end_launch(void) {
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaDeviceSynchronize());
    while (array_count > 0)
        CUDA_CHECK(cudaFree(arrays[--array_count]));
}

static void *device_array(size_t bytes) {
    if (array_count == MAX_ARRAYS) {
        fprintf(stderr, "error: a launch of %s has over %d arrays\n", current_job, MAX_ARRAYS);
        exit(1);
    }
    CUDA_CHECK(cudaMalloc(&arrays[array_count], bytes));
    return arrays[array_count++];
}

struct Transfer {
    void *to;
    const void *from;
    int bytes;
    cudaMemcpyKind direction;
};

static void transfer(void *context) {
    const Transfer *copy = (const Transfer *)context;
    CUDA_CHECK(cudaMemcpy(copy->to, copy->from, copy->bytes, copy->direction));
}

static void launch_nothing(void *count) {
    for (int i = 0; i < *(const int *)count; i++)
        nothing<<<1, WARP>>>();
    CUDA_CHECK_LAUNCH();
}

struct Pipeline {
    char *device, *pinned;
    int bytes, stream_count;
    cudaStream_t streams[MOST_STREAMS];
};

/* Each stream takes its part of an array up, through a kernel and down again. */
static void run_pipeline(void *context) {
    const Pipeline *pipeline = (const Pipeline *)context;
    size_t part = pipeline->bytes / pipeline->stream_count;
    for (int i = 0; i < pipeline->stream_count; i++) {
        char *device = pipeline->device + i * part, *host = pipeline->pinned + i * part;
        cudaStream_t stream = pipeline->streams[i];
        CUDA_CHECK(cudaMemcpyAsync(device, host, part, cudaMemcpyHostToDevice, stream));
        multiply_add<<<blocks((int)(part / sizeof(float))), THREADS, 0, stream>>>((float *)device,
                                                                                  sized(2 * K, 4));
        CUDA_CHECK(cudaMemcpyAsync(host, device, part, cudaMemcpyDeviceToHost, stream));
    }
    CUDA_CHECK_LAUNCH();
}

static void print_times(const char *name, int amount, TimedWork *work, void *context) {
    double by_events = timer_median_ms(TIMER_EVENTS, work, context);
    double by_host = timer_median_ms(TIMER_WALL, work, context);
    printf("%s\t%d\t%.0f\t%.0f\n", name, amount, by_events * 1e6, by_host * 1e6);
}

static void time_copies(const char *name, Transfer largest) {
    Transfer copy = largest;
    for (int bytes = 4 * K; bytes <= largest.bytes; bytes *= 4) {
        copy.bytes = bytes;
        print_times(name, bytes, transfer, &copy);
    }
}

static void time_pipelines(Pipeline pipeline) {
    for (cudaStream_t &stream : pipeline.streams)
        CUDA_CHECK(cudaStreamCreate(&stream));
    for (int count = 1; count <= MOST_STREAMS; count *= 2) {
        pipeline.stream_count = count;
        print_times("streams", count, run_pipeline, &pipeline);
    }
    for (cudaStream_t stream : pipeline.streams)
        CUDA_CHECK(cudaStreamDestroy(stream));
}

static void time_transfers(void) {
    int bytes = sized(256 * M, 16 * K);
    char *device = zeros<char>(bytes), *pageable = new char[bytes], *pinned = NULL;
    CUDA_CHECK(cudaMallocHost(&pinned, bytes));
    memset(pageable, 1, bytes); /* untouched pages would all be the same one */
    memset(pinned, 1, bytes);

    puts("work\tamount\tevents_ns\thost_ns");
    time_copies("pageable-to-device", {device, pageable, bytes, cudaMemcpyHostToDevice});
    time_copies("device-to-pageable", {pageable, device, bytes, cudaMemcpyDeviceToHost});
    time_copies("pinned-to-device", {device, pinned, bytes, cudaMemcpyHostToDevice});
    time_copies("device-to-pinned", {pinned, device, bytes, cudaMemcpyDeviceToHost});
    time_copies("within-device", {zeros<char>(bytes), device, bytes, cudaMemcpyDeviceToDevice});
    time_pipelines({device, pinned, sized(32 * M, 8 * K), 0, {}});
    for (int count = 1; count <= sized(1000, 1); count *= 10)
        print_times("empty-launches", count, launch_nothing, &count);

    delete[] pageable;
    CUDA_CHECK(cudaFreeHost(pinned));
    end_launch();
}

int main(int argc, char **argv) {
    Arguments arguments = arguments_start(argc, argv, HELP);
    is_small = arguments_take_flag(&arguments, "--small");
    if (arguments_take_flag(&arguments, "--transfers")) {
        arguments_expect_at_most(&arguments, 0);
        time_transfers();
        return 0;
    }
    only_list = arguments_take_flag(&arguments, "--list");
    arguments_expect_at_most(&arguments, 1);
    if (arguments.count == 1)
        pattern = arguments.words[0];

    run_copies();
    run_matrices();
    run_reductions();
    run_atomics();
    run_stencils();
    run_products();
    run_arithmetic();
    run_irregular();
    run_fast_products();
    run_small();
    run_applications();
    run_habits();
    if (selected_count == 0)
        refuse_input("no launch matches %s; --list shows them", pattern);
    return 0;
}
