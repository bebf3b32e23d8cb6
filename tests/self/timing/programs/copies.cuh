/* Copies: too few and too small blocks, narrow and wide accesses, strides and gathers. */
#include "launch.cuh"

__global__ void nothing(void) {}

__global__ void copy_each(float *to, const float *from, int n) {
    if (THREAD < n)
        to[THREAD] = from[THREAD];
}

template <typename T> __global__ void copy_as(T *to, const T *from, int n) {
    if (THREAD < n)
        to[THREAD] = from[THREAD];
}

__global__ void copy_in_grid_strides(float *to, const float *from, int n) {
    for (int i = THREAD; i < n; i += GRID_THREADS)
        to[i] = from[i];
}

__global__ void copy_chunks(float *to, const float *from, int chunk) {
    for (int i = THREAD * chunk; i < (THREAD + 1) * chunk; i++)
        to[i] = from[i];
}

/* Four loads are in flight before the first store. */
__global__ void copy_fours(float *__restrict__ to, const float *__restrict__ from) {
    unsigned first = blockIdx.x * 4 * THREADS + threadIdx.x;
    for (int i = 0; i < 4; i++)
        to[first + i * THREADS] = from[first + i * THREADS];
}

__global__ void read_strided(float *to, const float *from, int stride) {
    to[THREAD] = from[THREAD * stride];
}

__global__ void write_strided(float *to, const float *from, int stride) {
    to[THREAD * stride] = from[THREAD];
}

__global__ void gather(float *to, const float *from, const int *places) {
    to[THREAD] = from[places[THREAD]];
}

__global__ void scatter(float *to, const float *from, const int *places) {
    to[places[THREAD]] = from[THREAD];
}

struct Particle {
    float position[3], velocity[3], mass, charge;
};

__global__ void move_structs(Particle *particles, float step) {
    for (int axis = 0; axis < 3; axis++)
        particles[THREAD].position[axis] += step * particles[THREAD].velocity[axis];
}

__global__ void move_planes(float *positions, const float *velocities, int n, float step) {
    for (int axis = 0; axis < 3; axis++)
        positions[axis * n + THREAD] += step * velocities[axis * n + THREAD];
}

/* Shared memory that a block reserves and does not use keeps other blocks off its SM. */
static void launch_copy(const char *version, int n, int threads, int reserved = 0) {
    LAUNCH(version, FIT,
           copy_each<<<blocks(n, threads), threads, reserved>>>(zeros<float>(n), floats(n), n));
}

template <typename T> static void launch_copy_as(const char *version, int n) {
    int count = (int)(n * sizeof(float) / sizeof(T));
    LAUNCH(version, HELD_OUT,
           copy_as<<<blocks(count), THREADS>>>(zeros<T>(count), (T *)floats(n), count));
}

static void launch_grid_strides(const char *version, int n, int grid) {
    LAUNCH(version, HELD_OUT,
           copy_in_grid_strides<<<sized(grid, 2), THREADS>>>(zeros<float>(n), floats(n), n));
}

static void run_plain_copies(void) {
    job("nothing");
    LAUNCH("1-block", FIT, nothing<<<1, THREADS>>>());
    LAUNCH("64K-blocks", FIT, nothing<<<sized(64 * K, 4), THREADS>>>());

    job("copy-16M");
    int n = sized(16 * M, 4 * K);
    launch_copy("32-threads", n, 32);
    launch_copy("256-threads", n, 256);
    launch_copy("1024-threads", n, 1024);
    launch_copy("48KB-reserved", n, 128, 48 * K);
    launch_grid_strides("16-blocks", n, 16);
    launch_grid_strides("132-blocks", n, SMS);
    launch_grid_strides("1056-blocks", n, RESIDENT);
    launch_copy_as<char>("bytes", n);
    launch_copy_as<float4>("float4", n);
    LAUNCH("chunks", FIT, copy_chunks<<<blocks(n / 16), THREADS>>>(zeros<float>(n), floats(n), 16));
    LAUNCH("fours", FIT, copy_fours<<<blocks(n / 4), THREADS>>>(zeros<float>(n), floats(n)));

    job("copy-2M");
    n = sized(2 * M, K);
    launch_copy("256-threads", n, 256);
    launch_grid_strides("132-blocks", n, SMS);
    launch_copy_as<float4>("float4", n);
}

static void launch_strides(const char *read, const char *write, int stride) {
    int n = sized(2 * M, K);
    LAUNCH(read, FIT,
           read_strided<<<blocks(n), THREADS>>>(zeros<float>(n), floats(n * stride), stride));
    LAUNCH(write, HELD_OUT,
           write_strided<<<blocks(n), THREADS>>>(zeros<float>(n * stride), floats(n), stride));
}

static void launch_permutations(const char *read, const char *write, int n, int window) {
    LAUNCH(read, HELD_OUT,
           gather<<<blocks(n), THREADS>>>(zeros<float>(n), floats(n), shuffled(n, window)));
    LAUNCH(write, FIT,
           scatter<<<blocks(n), THREADS>>>(zeros<float>(n), floats(n), shuffled(n, window)));
}

static void run_copies(void) {
    run_plain_copies();

    job("strided-2M");
    launch_strides("read-2", "write-2", 2);
    launch_strides("read-8", "write-8", 8);
    launch_strides("read-32", "write-32", 32);

    job("permute-16M");
    int n = sized(16 * M, 2 * K);
    launch_permutations("gather-near", "scatter-near", n, K);
    launch_permutations("gather-far", "scatter-far", n, n);

    job("permute-1M");
    n = sized(M, K);
    launch_permutations("gather-far", "scatter-far", n, n);

    job("particles-4M");
    n = sized(4 * M, K);
    LAUNCH("structs", HELD_OUT,
           move_structs<<<blocks(n), THREADS>>>((Particle *)floats(8 * n), 0.5F));
    LAUNCH("planes", FIT,
           move_planes<<<blocks(n), THREADS>>>(floats(3 * n), floats(3 * n), n, 0.5F));
}
