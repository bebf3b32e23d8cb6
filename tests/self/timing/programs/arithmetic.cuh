/* Loops that leave global memory alone: chains on each pipe, lookups in shared and local memory,
 * and lanes that go different ways. Every kernel works on `values` in place. */
#include "launch.cuh"

enum { CHAINS = 8, LOOKUPS = 32 };

template <typename T> __global__ void multiply_add(T *values, int steps) {
    T x = values[THREAD];
    for (int step = 0; step < steps; step++)
        x = x * (T)0.99 + (T)0.01;
    values[THREAD] = x;
}

/* A thread works through its CHAINS values, ABREAST of them at a time. */
template <int ABREAST> __global__ void interleave(float *values, int steps) {
    for (int first = 0; first < CHAINS; first += ABREAST) {
        float x[ABREAST];
        for (int i = 0; i < ABREAST; i++)
            x[i] = values[(first + i) * GRID_THREADS + THREAD];
#pragma unroll 16
        for (int step = 0; step < steps; step++)
            for (int i = 0; i < ABREAST; i++)
                x[i] = x[i] * 0.99F + 0.01F;
        for (int i = 0; i < ABREAST; i++)
            values[(first + i) * GRID_THREADS + THREAD] = x[i];
    }
}

template <bool FAST> __global__ void sines(float *values, int steps) {
    float x = values[THREAD];
    for (int step = 0; step < steps; step++)
        x = 1 + (FAST ? __sinf(x) : sinf(x));
    values[THREAD] = x;
}

template <typename T, bool FAST> __global__ void sigmoids(T *values, int steps) {
    T x = values[THREAD];
    for (int step = 0; step < steps; step++)
        x = FAST ? __fdividef(1, 1 + __expf((float)-x)) : 1 / (1 + exp(-x));
    values[THREAD] = x;
}

/* With a MODULUS of 0, the compiler does not know the divisor. */
template <typename T, int MODULUS> __global__ void residues(int *values, int steps, T modulus) {
    T x = values[THREAD];
    for (int step = 0; step < steps; step++)
        x = (x * x + step) % (MODULUS ? MODULUS : modulus);
    values[THREAD] = (int)x;
}

__global__ void look_up_in_shared(float *values, int steps, int stride) {
    __shared__ float table[LOOKUPS * WARP];
    for (unsigned i = threadIdx.x; i < LOOKUPS * WARP; i += THREADS)
        table[i] = (float)i;
    __syncthreads();
    float x = values[THREAD];
    for (int step = 0; step < steps; step++)
        x += table[(threadIdx.x * stride + step) % (LOOKUPS * WARP)];
    values[THREAD] = x;
}

/* An index that is known only at run time puts the table in local memory. */
__global__ void look_up_in_local(float *values, int steps, int stride) {
    float x = values[THREAD], table[LOOKUPS];
    for (int i = 0; i < LOOKUPS; i++)
        table[i] = x * (float)i;
    for (int step = 0; step < steps; step++)
        x += table[(threadIdx.x * stride + step) % LOOKUPS];
    values[THREAD] = x;
}

/* Each `run` of neighbouring threads takes the same one of two loops. */
__global__ void branch(float *values, int steps, int run) {
    float x = values[THREAD];
    if (THREAD / run % 2) {
        for (int step = 0; step < steps; step++)
            x = x * 0.99F + 0.01F;
    } else {
        for (int step = 0; step < steps; step++)
            x = x * x + 0.1F * x * (1 - x);
    }
    values[THREAD] = x;
}

__global__ void loop_unevenly(float *values, const int *steps) {
    float x = values[THREAD];
    for (int left = steps[THREAD]; left > 0; left--)
        x = sqrtf(x + 1);
    values[THREAD] = x;
}

__global__ void mandelbrot(int *values, int n, int most_steps) {
    float real = 3 * (float)THREAD / (float)n - 2,
          imaginary = 3 * (float)THREAD_Y / (float)n - 1.5F;
    float x = 0, y = 0;
    int step = 0;
    for (; step < most_steps && x * x + y * y < 4; step++) {
        float next_x = x * x - y * y + real;
        y = 2 * x * y + imaginary;
        x = next_x;
    }
    values[THREAD_Y * n + THREAD] = step;
}

template <typename T>
static void launch_chain(const char *version, Set set, void (*kernel)(T *, int), int steps) {
    int n = sized(M, THREADS);
    LAUNCH(version, set, kernel<<<blocks(n), THREADS>>>(reals<T>(n), sized(steps, 20)));
}

template <typename T, int MODULUS> static void launch_residues(const char *version, T modulus) {
    int n = sized(M, THREADS);
    LAUNCH(version, HELD_OUT,
           residues<T, MODULUS><<<blocks(n), THREADS>>>(integers(n, K), sized(256, 20), modulus));
}

static void run_chains(void) {
    job("multiply-add-1M");
    launch_chain("float", FIT, multiply_add<float>, 2048);
    launch_chain("double", FIT, multiply_add<double>, 2048);

    job("sines-1M");
    launch_chain("precise", FIT, sines<false>, 256);
    launch_chain("fast", FIT, sines<true>, 256);

    job("sigmoids-1M");
    launch_chain("precise", HELD_OUT, sigmoids<float, false>, 256);
    launch_chain("fast", HELD_OUT, sigmoids<float, true>, 256);
    launch_chain("double", HELD_OUT, sigmoids<double, false>, 256);

    job("residues-1M");
    enum { PRIME = 65521 };
    launch_residues<unsigned, 0>("variable", PRIME);
    launch_residues<unsigned, PRIME>("constant", PRIME);

    /* One warp for each scheduler, so only a thread's own chains can hide latency. */
    job("few-chains");
    int grid = sized(SMS, 1), block = 4 * WARP, n = grid * block * CHAINS, steps = sized(8 * K, 20);
    LAUNCH("1-abreast", HELD_OUT, interleave<1><<<grid, block>>>(floats(n), steps));
    LAUNCH("2-abreast", HELD_OUT, interleave<2><<<grid, block>>>(floats(n), steps));
    LAUNCH("8-abreast", HELD_OUT, interleave<8><<<grid, block>>>(floats(n), steps));

    /* With one block too many, one multiprocessor has twice the work. */
    job("last-wave");
    block = sized(K, WARP);
    LAUNCH("132-blocks", FIT, multiply_add<<<grid, block>>>(floats(grid * block), steps));
    grid++;
    LAUNCH("133-blocks", FIT, multiply_add<<<grid, block>>>(floats(grid * block), steps));
}

static void run_arithmetic(void) {
    run_chains();

    int n = sized(M, THREADS), grid = blocks(n), steps = sized(256, 20);
    job("lookups-1M");
    LAUNCH("shared-stride-1", FIT, look_up_in_shared<<<grid, THREADS>>>(floats(n), steps, 1));
    LAUNCH("shared-stride-16", FIT, look_up_in_shared<<<grid, THREADS>>>(floats(n), steps, 16));
    LAUNCH("local-together", HELD_OUT, look_up_in_local<<<grid, THREADS>>>(floats(n), steps, 0));
    LAUNCH("local-apart", HELD_OUT, look_up_in_local<<<grid, THREADS>>>(floats(n), steps, 8));

    job("branches-1M");
    LAUNCH("by-lane", HELD_OUT, branch<<<grid, THREADS>>>(floats(n), 4 * steps, 1));
    LAUNCH("by-warp", HELD_OUT, branch<<<grid, THREADS>>>(floats(n), 4 * steps, WARP));

    /* One loop in 16 is long. */
    job("uneven-loops-1M");
    auto scattered = [=](int i) { return drawn(i, 16) ? steps / 16 : 2 * steps; };
    auto sorted = [=](int i) { return i < n - n / 16 ? steps / 16 : 2 * steps; };
    LAUNCH("scattered", FIT,
           loop_unevenly<<<grid, THREADS>>>(floats(n), tabulated<int>(n, scattered)));
    LAUNCH("sorted", FIT, loop_unevenly<<<grid, THREADS>>>(floats(n), tabulated<int>(n, sorted)));

    job("mandelbrot-2048");
    int side = sized(2048, 32);
    auto launch_mandelbrot = [=](const char *version, dim3 block) {
        LAUNCH(version, FIT,
               mandelbrot<<<square_grid(side, block), block>>>(zeros<int>(side * side), side,
                                                               2 * steps));
    };
    launch_mandelbrot("4x4", dim3(4, 4));
    launch_mandelbrot("16x16", dim3(16, 16));
}
