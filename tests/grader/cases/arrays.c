/* The arrays that a task is given. */
#include "cases/trial.h"

#include "base/alloc.h"
#include "cuda_check.h"

#include <math.h>
#include <string.h>
#include <sys/mman.h>

/* NaNs that no arithmetic makes from numbers. */
static const uint32_t FLOAT_POISON = 0x7FC0DEADU;
static const uint64_t DOUBLE_POISON = 0x7FF8DEADDEADDEADU;

enum { PAGE = 65536, MAX_ARRAYS = 16 };

static Array arrays[MAX_ARRAYS];
static size_t array_count;
static void **allocations;
static size_t allocation_count;

static void *for_this_try(size_t count, size_t size) {
    return *APPEND(allocations, allocation_count) = must_calloc(count, size);
}

double *new_values(size_t count) {
    return for_this_try(count, sizeof(double));
}

double *random_values(size_t count) {
    double *values = new_values(count);
    for (size_t i = 0; i < count; i++) {
        double size = random_between(&trial.random, 0.5, 2);
        values[i] = random_between(&trial.random, 0, 1) < 0.35 ? -size : size;
    }
    return values;
}

static size_t element_bytes(const Array *array) {
    return array->storage == DEVICE_DOUBLES ? sizeof(double) : sizeof(float);
}

static size_t bytes_of(const Array *array) {
    return array->count * element_bytes(array);
}

/* Ends where a page that faults begins, so that an overrun by the host is caught on its line. It
 * stays aligned to 8 bytes only if its size is a multiple of that, as an array of Complex is. */
static void *host_memory(size_t bytes) {
    size_t usable = round_up(bytes, PAGE);
    char *start =
        mmap(NULL, usable + PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        abort();
    mprotect(start + usable, PAGE, PROT_NONE);
    return start + usable - bytes;
}

static Array *new_array(const char *name, Storage storage, size_t count) {
    if (array_count == MAX_ARRAYS)
        abort();
    trial.progress->case_size += count;
    Array *array = &arrays[array_count++];
    *array = (Array){.name = name, .storage = storage, .count = count};
    return array;
}

static void place(Array *array, const void *contents) {
    size_t bytes = bytes_of(array);
    if (array->storage == HOST_FLOATS) {
        array->pointer = memcpy(host_memory(bytes), contents, bytes);
        sim_name_host(array->pointer, bytes, array->name);
        return;
    }
    /* An empty array still gets an address, with no room for an element. */
    CUDA_CHECK(cudaMalloc(&array->pointer, bytes ? bytes : 1));
    CUDA_CHECK(cudaMemcpy(array->pointer, contents, bytes, cudaMemcpyHostToDevice));
    sim_name_device(array->pointer, array->name);
}

Array *input_array(const char *name, Storage storage, double *values, size_t count) {
    Array *array = new_array(name, storage, count);
    array->before = values;
    float *floats = for_this_try(count, sizeof *floats);
    for (size_t i = 0; i < count && storage != DEVICE_DOUBLES; i++)
        values[i] = floats[i] = (float)values[i];
    place(array, storage == DEVICE_DOUBLES ? (void *)values : floats);
    return array;
}

static const void *poison_for(const Array *array) {
    return array->storage == DEVICE_DOUBLES ? (const void *)&DOUBLE_POISON : &FLOAT_POISON;
}

Array *output_array(const char *name, Storage storage, size_t count) {
    Array *array = new_array(name, storage, count);
    size_t size = element_bytes(array);
    char *poison = for_this_try(count, size);
    for (size_t i = 0; i < count; i++)
        memcpy(poison + i * size, poison_for(array), size);
    place(array, poison);
    sim_mark_unwritten(array->pointer);
    return array;
}

Contents read_back(const Array *array) {
    size_t size = element_bytes(array);
    char *raw = for_this_try(array->count, size);
    if (array->storage == HOST_FLOATS)
        memcpy(raw, array->pointer, bytes_of(array));
    else if (cudaMemcpy(raw, array->pointer, bytes_of(array), cudaMemcpyDeviceToHost) !=
             cudaSuccess)
        wrong_result("%s can no longer be read: it is the caller's, and must not be freed",
                     array->name);
    Contents contents = {new_values(array->count), for_this_try(array->count, sizeof(bool))};
    for (size_t i = 0; i < array->count; i++) {
        contents.values[i] = size == sizeof(double) ? ((double *)raw)[i] : ((float *)raw)[i];
        contents.untouched[i] = memcmp(raw + i * size, poison_for(array), size) == 0;
    }
    return contents;
}

void check_inputs_unchanged(void) {
    for (const Array *array = arrays; array < arrays + array_count; array++) {
        if (!array->before || array->may_change || trial.pass > PASS_AWKWARD)
            continue;
        const double *now = read_back(array).values;
        size_t i = 0;
        while (i < array->count && is_close(now[i], array->before[i], 0))
            i++;
        if (i < array->count)
            broken_rule("it changed its input: %s[%zu] was %.9g and is now %.9g", array->name, i,
                        array->before[i], now[i]);
    }
}

void release_arrays(void) {
    while (array_count > 0)
        if (arrays[--array_count].storage != HOST_FLOATS)
            cudaFree(arrays[array_count].pointer);
    cudaGetLastError(); /* the task may have freed one itself, which is reported */
    while (allocation_count > 0)
        free(allocations[--allocation_count]);
}
