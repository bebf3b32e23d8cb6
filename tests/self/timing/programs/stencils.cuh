/* Stencils in one, two and three dimensions. An input has a border, so no thread tests for edges,
 * and its rows are not aligned. */
#include "launch.cuh"

enum { BLUR_TAPS = 17, FILTER_SIDE = 7, PATCH = 16, MARCH = 16 };

__global__ void blur_directly(float *to, const float *from) {
    float sum = 0;
    for (int tap = 0; tap < BLUR_TAPS; tap++)
        sum += from[THREAD + tap];
    to[THREAD] = sum / BLUR_TAPS;
}

__global__ void blur_from_shared(float *to, const float *from) {
    __shared__ float window[THREADS + BLUR_TAPS - 1];
    window[threadIdx.x] = from[THREAD];
    if (threadIdx.x < BLUR_TAPS - 1)
        window[THREADS + threadIdx.x] = from[THREADS + THREAD];
    __syncthreads();
    float sum = 0;
    for (int tap = 0; tap < BLUR_TAPS; tap++)
        sum += window[threadIdx.x + tap];
    to[THREAD] = sum / BLUR_TAPS;
}

__global__ void relax_directly(float *to, const float *from, int n) {
    int pitch = n + 2;
    const float *centre = &from[(THREAD_Y + 1) * pitch + THREAD + 1];
    to[THREAD_Y * n + THREAD] = 0.25F * (centre[-1] + centre[1] + centre[-pitch] + centre[pitch]);
}

/* A thread walks down a column, and keeps what the next row needs in registers. */
__global__ void relax_marching(float *to, const float *from, int n) {
    int pitch = n + 2, top = (int)blockIdx.y * MARCH;
    const float *centre = &from[(top + 1) * pitch + THREAD + 1];
    float above = centre[-pitch], here = *centre;
    for (int row = top; row < top + MARCH; row++, centre += pitch) {
        float below = centre[pitch];
        to[row * n + THREAD] = 0.25F * (centre[-1] + centre[1] + above + below);
        above = here;
        here = below;
    }
}

__global__ void convolve_directly(float *to, const float *from, const float *weights, int n) {
    int pitch = n + FILTER_SIDE - 1;
    float sum = 0;
    for (int y = 0; y < FILTER_SIDE; y++)
        for (int x = 0; x < FILTER_SIDE; x++)
            sum += weights[y * FILTER_SIDE + x] * from[(THREAD_Y + y) * pitch + THREAD + x];
    to[THREAD_Y * n + THREAD] = sum;
}

__constant__ float constant_weights[FILTER_SIDE][FILTER_SIDE];

__global__ void convolve_patches(float *to, const float *from, int n) {
    enum { SIDE = PATCH + FILTER_SIDE - 1 };
    __shared__ float patch[SIDE][SIDE];
    int pitch = n + FILTER_SIDE - 1;
    for (unsigned y = threadIdx.y; y < SIDE; y += PATCH)
        for (unsigned x = threadIdx.x; x < SIDE; x += PATCH)
            patch[y][x] = from[(blockIdx.y * PATCH + y) * pitch + blockIdx.x * PATCH + x];
    __syncthreads();
    float sum = 0;
    for (int y = 0; y < FILTER_SIDE; y++)
        for (int x = 0; x < FILTER_SIDE; x++)
            sum += constant_weights[y][x] * patch[threadIdx.y + y][threadIdx.x + x];
    to[THREAD_Y * n + THREAD] = sum;
}

__global__ void diffuse_directly(float *to, const float *from, int n) {
    int pitch = n + 2, plane = pitch * pitch, z = (int)blockIdx.z;
    const float *centre = &from[(z + 1) * plane + (THREAD_Y + 1) * pitch + THREAD + 1];
    float around = centre[-1] + centre[1] + centre[-pitch] + centre[pitch];
    to[(z * n + THREAD_Y) * n + THREAD] =
        0.4F * *centre + 0.1F * (around + centre[-plane] + centre[plane]);
}

__global__ void diffuse_marching(float *to, const float *from, int n) {
    int pitch = n + 2, plane = pitch * pitch;
    const float *centre = &from[plane + (THREAD_Y + 1) * pitch + THREAD + 1];
    float behind = centre[-plane], here = *centre;
    for (int z = 0; z < n; z++, centre += plane) {
        float ahead = centre[plane];
        float around = centre[-1] + centre[1] + centre[-pitch] + centre[pitch];
        to[(z * n + THREAD_Y) * n + THREAD] = 0.4F * here + 0.1F * (around + behind + ahead);
        behind = here;
        here = ahead;
    }
}

static void run_relaxations(int n) {
    int cells = n * n, bordered = (n + 2) * (n + 2);
    auto launch_directly = [=](const char *version, dim3 block) {
        LAUNCH(version, HELD_OUT,
               relax_directly<<<square_grid(n, block), block>>>(zeros<float>(cells),
                                                                floats(bordered), n));
    };
    launch_directly("32x8", dim3(32, 8));
    launch_directly("8x8", dim3(8, 8));
    launch_directly("2x128", dim3(2, 128));
    LAUNCH("marching", FIT,
           relax_marching<<<square_grid(n, dim3(128, MARCH)), 128>>>(zeros<float>(cells),
                                                                     floats(bordered), n));
}

static void run_convolutions(int n) {
    int bordered = (n + FILTER_SIDE - 1) * (n + FILTER_SIDE - 1);
    dim3 block(PATCH, PATCH), grid = square_grid(n, block);
    LAUNCH("direct", HELD_OUT,
           convolve_directly<<<grid, block>>>(zeros<float>(n * n), floats(bordered),
                                              floats(FILTER_SIDE * FILTER_SIDE), n));
    LAUNCH("patches", FIT,
           CUDA_CHECK(cudaMemcpyToSymbol(constant_weights, floats(FILTER_SIDE * FILTER_SIDE),
                                         sizeof constant_weights, 0, cudaMemcpyDeviceToDevice)),
           convolve_patches<<<grid, block>>>(zeros<float>(n * n), floats(bordered), n));
}

static void run_diffusions(int n) {
    int cells = n * n * n, bordered = (n + 2) * (n + 2) * (n + 2);
    dim3 block(32, 8), face = square_grid(n, block), cube(face.x, face.y, n);
    LAUNCH("direct", FIT,
           diffuse_directly<<<cube, block>>>(zeros<float>(cells), floats(bordered), n));
    LAUNCH("marching", HELD_OUT,
           diffuse_marching<<<face, block>>>(zeros<float>(cells), floats(bordered), n));
}

static void run_stencils(void) {
    job("blur-16M");
    int n = sized(16 * M, K);
    LAUNCH("direct", FIT,
           blur_directly<<<blocks(n), THREADS>>>(zeros<float>(n), floats(n + BLUR_TAPS - 1)));
    LAUNCH("shared", HELD_OUT,
           blur_from_shared<<<blocks(n), THREADS>>>(zeros<float>(n), floats(n + BLUR_TAPS - 1)));

    job("relax-4096");
    run_relaxations(sized(4096, 128));
    job("convolve-2048");
    run_convolutions(sized(2048, 32));
    job("diffuse-256");
    run_diffusions(sized(256, 32));
}
