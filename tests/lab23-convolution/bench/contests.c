/* Filtering a square image, at two radii. A copy of the image shows what no filter can beat. */
#include "bench.h"
#include "convolution.h"
#include "cuda_check.h"
#include "peers.h"

#include <math.h>

#pragma weak convolve_constant
#pragma weak convolve_tiled
#pragma weak convolve_fast
#pragma weak stencil_step
#pragma weak convolve_by_cudnn
#pragma weak convolve_by_npp

/* A whole reference would take longer than the benchmark, so this many rows are checked. */
enum { CHECKED_ROWS = 67 };

static int n, radius, unchecked_border;
static float *pixels, *filter, *image, *out;

static Work prepare(size_t size, int reach, size_t count) {
    size_t taps = (2 * (size_t)reach + 1) * (2 * (size_t)reach + 1);
    n = (int)size, radius = reach, unchecked_border = 0;
    pixels = random_floats(PERIOD, 0, 1);
    filter = random_floats(taps, -1, 1);
    image = new_input(pixels, PERIOD, count, sizeof *image);
    out = new_output(count, sizeof *out);
    return (Work){2 * (double)(taps * count), 2 * (double)(count * sizeof *out)};
}

static Work prepare_radius_1(size_t size) {
    return prepare(size, 1, size * size);
}

static Work prepare_radius_3(size_t size) {
    return prepare(size, 3, size * size);
}

static double pixel(int row, int col) {
    return row >= 0 && row < n && col >= 0 && col < n ? pixels[((size_t)row * n + col) % PERIOD]
                                                      : 0;
}

static double filtering_error(void) {
    int width = 2 * radius + 1, inner = n - 2 * unchecked_border, count = 0;
    double *got = new_on_host((size_t)CHECKED_ROWS * n, sizeof *got);
    double *due = new_on_host((size_t)CHECKED_ROWS * n, sizeof *due);
    for (int i = 0; i < CHECKED_ROWS && inner > 0; i++) {
        int row = unchecked_border + i * (inner - 1) / (CHECKED_ROWS - 1);
        const float *results = fetch(out + (size_t)row * n, (size_t)n, sizeof *out);
        for (int col = unchecked_border; col < n - unchecked_border; col++, count++) {
            got[count] = results[col];
            for (int tap = 0; tap < width * width; tap++)
                due[count] +=
                    filter[tap] * pixel(row - radius + tap / width, col - radius + tap % width);
        }
    }
    return count > 0 ? relative_distance(got, due, (size_t)count) : 0;
}

static void call_filter(Function function) {
    ((__typeof__(convolve_fast) *)function)(image, out, n, n, filter, radius);
}

static void call_npp(Function function) {
    unchecked_border = radius;
    call_filter(function);
}

static void copy_image(void) {
    CUDA_CHECK(cudaMemcpyAsync(out, image, (size_t)n * n * sizeof *out, cudaMemcpyDefault, NULL));
}

static void call_copy(Function function) {
    function();
}

static const float CENTRE = 0.4F, SIDE = 0.1F;

static Work prepare_cube(size_t size) {
    Work work = prepare(size, 0, size * size * size);
    return (Work){4 * work.flops, work.bytes};
}

static double stencil_error(void) {
    const size_t plane = (size_t)n * n, strides[] = {1, (size_t)n, plane};
    double *got = new_on_host(CHECKED_ROWS * (size_t)n, sizeof *got);
    double *due = new_on_host(CHECKED_ROWS * (size_t)n, sizeof *due);
    for (size_t i = 0, count = 0; i < CHECKED_ROWS; i++) {
        size_t row = i * (plane - 1) / (CHECKED_ROWS - 1);
        const float *results = fetch(out + row * n, (size_t)n, sizeof *out);
        for (size_t at = row * n; at < (row + 1) * n; at++, count++) {
            double sum = CENTRE * pixels[at % PERIOD];
            bool is_inner = true;
            for (const size_t *step = strides; step < strides + 3; step++) {
                is_inner &= at / *step % n != 0 && at / *step % n != (size_t)n - 1;
                sum += SIDE * (pixels[(at - *step) % PERIOD] + pixels[(at + *step) % PERIOD]);
            }
            got[count] = results[at % n];
            due[count] = is_inner ? sum : pixels[at % PERIOD];
        }
    }
    return relative_distance(got, due, CHECKED_ROWS * (size_t)n);
}

static void call_stencil(Function function) {
    ((__typeof__(stencil_step) *)function)(image, out, n, n, n, CENTRE, SIDE);
}

#define FILTERING                                                                                  \
    .sizes = {2048, 4096, 8192}, .simulator_size = 64, .largest = 32768, .measure = SHOW_BYTES,    \
    .error = filtering_error, .tolerance = 1e-5,                                                   \
    .steps = {{STEP(convolve_constant, "constant.cu", call_filter)},                               \
              {STEP(convolve_tiled, "tiled.cu", call_filter)},                                     \
              {STEP(convolve_fast, "fast.cu", call_filter)},                                       \
              {LIBRARY("cuDNN", convolve_by_cudnn, call_filter)},                                  \
              {LIBRARY("NPP", convolve_by_npp, call_npp)},                                         \
              {LIBRARY("a device copy", copy_image, call_copy), .is_yardstick = true}}

static const Contest contests[] = {
    {"lab23-convolution", "lab23-radius-1", "A 3 x 3 filter on n x n pixels", "n",
     .prepare = prepare_radius_1, FILTERING},
    {"lab23-convolution", "lab23-radius-3", "A 7 x 7 filter on n x n pixels", "n",
     .prepare = prepare_radius_3, FILTERING},
    {"lab23-convolution", "lab23-stencil", "A seven-point stencil on n x n x n points", "n",
     .sizes = {128, 256, 512}, .simulator_size = 32, .largest = 1024, .measure = SHOW_BYTES,
     .prepare = prepare_cube, .error = stencil_error, .tolerance = 1e-5,
     .steps = {{STEP(stencil_step, "stencil.cu", call_stencil)}}},
};

CONTESTS(contests)
