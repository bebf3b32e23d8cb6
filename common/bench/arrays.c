/* A step's inputs and outputs, and how far its results are from the truth. */
#include "kernels.h"
#include "results.h"

#include "base/alloc.h"
#include "buffers.h"
#include "cuda_check.h"
#include "random.h"
#include "suite.h"

#include <err.h>
#include <float.h>
#include <math.h>
#include <string.h>

/* A size that takes more than this of the host's memory is not estimated. */
enum { MOST_BYTES_TO_ESTIMATE = 256 << 20 };

/* Nearly a PERIOD, and whole pages whatever the type, so that the simulator can map it. */
enum { PERIOD_IN_PAGES = 1 << 16 };

static bool step_is_on_host;
static Method step_method;
static Random numbers;
static void **host_arrays, **device_arrays, **pinned_arrays;
static size_t host_count, device_count, pinned_count, host_bytes;
static const void **partly_drawn;
static size_t partly_drawn_count;

void start_arrays(bool on_host, Method method, uint64_t seed) {
    while (pinned_count > 0)
        CUDA_CHECK(cudaHostUnregister(pinned_arrays[--pinned_count]));
    while (host_count > 0)
        free(host_arrays[--host_count]);
    while (device_count > 0)
        CUDA_CHECK(cudaFree(device_arrays[--device_count]));
    host_bytes = partly_drawn_count = 0;
    step_is_on_host = on_host;
    step_method = method;
    numbers = (Random){seed};
    if (is_estimating())
        sim_set_estimating(SIM_ESTIMATES_SAMPLED);
}

bool is_small_run(void) {
    return step_method == BY_COUNTING;
}

bool is_estimating(void) {
    return step_method == BY_ESTIMATING;
}

/* Its pages cost nothing until they are touched. */
static void *new_untouched(size_t count, size_t size) {
    return *APPEND(host_arrays, host_count) = must_calloc(count, size);
}

void *new_on_host(size_t count, size_t size) {
    host_bytes += count * size;
    if (is_estimating() && host_bytes > MOST_BYTES_TO_ESTIMATE)
        errx(EXIT_NO_ROOM, "this size takes too much memory to estimate");
    return new_untouched(count, size);
}

static void *new_on_device(size_t count, size_t size) {
    size_t free_bytes = 0, total_bytes = 0;
    CUDA_CHECK(cudaMemGetInfo(&free_bytes, &total_bytes));
    if (count * size > free_bytes / 2) /* the step may need as much again for itself */
        errx(EXIT_NO_ROOM, "the device has no room for this size");
    return *APPEND(device_arrays, device_count) = device_array(count, size);
}

static void *new_poisoned(bool on_host, size_t count, size_t size) {
    if (is_estimating())
        return new_untouched(count, size);
    if (on_host)
        return *APPEND(host_arrays, host_count) = host_array(count, size);
    void *array = new_on_device(count, size);
    device_array_poison(array, count, size);
    return array;
}

static void *new_for_sample(const void *values, size_t period, size_t count, size_t size) {
    for (size_t i = 0; i < partly_drawn_count; i++)
        period = partly_drawn[i] == values ? least(period, PERIOD) : period;
    void *array = new_on_device(count, size);
    if (values)
        sim_repeat_values(array, values, (period == PERIOD ? PERIOD_IN_PAGES : period) * size);
    return array;
}

void *new_array(bool on_host, const void *values, size_t period, size_t count, size_t size) {
    if (is_estimating() && !on_host)
        return new_for_sample(values, period, count, size);
    if (!values)
        return new_poisoned(on_host, count, size);
    char *array = on_host ? new_on_host(count, size) : new_on_device(count, size);
    size_t done = least(period, count);
    CUDA_CHECK(cudaMemcpy(array, values, done * size, cudaMemcpyDefault));
    for (; done < count; done *= 2)
        CUDA_CHECK(cudaMemcpy(array + done * size, array, least(done, count - done) * size,
                              cudaMemcpyDefault));
    return array;
}

void pin_array(void *array, size_t bytes) {
    CUDA_CHECK(cudaHostRegister(array, bytes, cudaHostRegisterMapped));
    *APPEND(pinned_arrays, pinned_count) = array;
}

void *new_output(size_t count, size_t size) {
    return new_array(step_is_on_host, NULL, 0, count, size);
}

void *new_input(const void *values, size_t period, size_t count, size_t size) {
    return new_array(step_is_on_host, values, period, count, size);
}

void *fetch(const void *array, size_t count, size_t size) {
    void *copy = new_on_host(count, size);
    CUDA_CHECK(cudaMemcpy(copy, array, count * size, cudaMemcpyDefault));
    return copy;
}

double random_value(double low, double high) {
    return random_between(&numbers, low, high);
}

/* These five are suite.h's, for a grader's `fill` and `reference`. */
uint64_t random_bits(void) {
    return random_next(&numbers);
}

double random_real(void) {
    return copysign(random_value(0.5, 2), random_value(-0.35, 0.65));
}

void *scratch_array(size_t count, size_t size) {
    return new_on_host(count, size);
}

double float_error(size_t operations) {
    return (double)operations / (2 / FLT_EPSILON - (double)operations);
}

double double_error(size_t operations) {
    return (double)operations / (2 / DBL_EPSILON - (double)operations);
}

float *random_floats(size_t count, double low, double high) {
    float *values = new_untouched(count, sizeof *values);
    if (is_estimating() && count > PERIOD) {
        *APPEND(partly_drawn, partly_drawn_count) = values;
        count = PERIOD;
    }
    for (size_t i = 0; i < count; i++)
        values[i] = (float)random_value(low, high);
    return values;
}

static float *uploaded(const float *values, size_t count) {
    float *copy = new_on_device(count, sizeof *copy);
    CUDA_CHECK(cudaMemcpy(copy, values, count * sizeof *copy, cudaMemcpyHostToDevice));
    return copy;
}

double largest_difference(const float *array, const float *expected, size_t period, size_t count) {
    float *largest = uploaded(&(float){0}, 1);
    find_largest_difference(step_is_on_host ? uploaded(array, count) : array,
                            uploaded(expected, least(period, count)), period, count, largest);
    return *(float *)fetch(largest, 1, sizeof *largest);
}

/* No element is near 0, so no column of a matrix goes unseen. */
double *random_probe(size_t count) {
    double *probe = new_on_host(count, sizeof *probe);
    for (size_t i = 0; i < count; i++)
        probe[i] = copysign(random_value(0.5, 1), random_value(-1, 1));
    return probe;
}

double *times_vector(const float *matrices, size_t rows, size_t columns, size_t count,
                     const double *vector) {
    double *product = new_on_host(rows * count, sizeof *product);
    for (size_t row = 0; row < rows * count; row++) {
        const double *part = vector + row / rows * columns;
        double sum = 0;
        for (size_t column = 0; column < columns; column++)
            sum += matrices[row * columns + column] * part[column];
        product[row] = sum;
    }
    return product;
}

double relative_distance(const double *got, const double *expected, size_t count) {
    double distance = 0, size = 0;
    for (size_t i = 0; i < count; i++) {
        distance += (got[i] - expected[i]) * (got[i] - expected[i]);
        size += expected[i] * expected[i];
    }
    return sqrt(distance / size);
}
