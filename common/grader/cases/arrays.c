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

/* How the next device arrays are to be placed. */
enum { MAX_MARGIN = 16, MARGIN_BYTE = 0xA5 };
static size_t next_margin, next_prefix;
static void *reserved[MAX_ARRAYS];
static size_t reserved_count;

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

void misalign_next_array(size_t bytes) {
    next_margin = bytes % MAX_MARGIN;
}

const char *shift_of(const Array *array) {
    static const char *const SHIFTS[] = {"", "+1", "+2", "+3"};
    return SHIFTS[array->margin / element_bytes(array)];
}

static void release_reserved(void) {
    while (reserved_count > 0)
        cudaFree(reserved[--reserved_count]);
    cudaGetLastError();
}

static bool has_room(size_t bytes) {
    const size_t left_for_others = (size_t)4 << 30;
    size_t free_bytes = 0, total_bytes = 0;
    CUDA_CHECK(cudaMemGetInfo(&free_bytes, &total_bytes));
    return free_bytes >= bytes + left_for_others;
}

/* The memory is taken at once, since other graders may be running on the same GPU. */
size_t lengthen_next_arrays(size_t count, size_t item_bytes) {
    const size_t zeros = ((size_t)1 << 31) - 1024, bytes = (zeros + 65536) * item_bytes;
    while (reserved_count < count && has_room((count - reserved_count) * bytes) &&
           cudaMalloc(&reserved[reserved_count], bytes) == cudaSuccess)
        reserved_count++;
    if (reserved_count < count)
        release_reserved();
    next_prefix = zeros * item_bytes;
    return reserved_count > 0 ? zeros : 0;
}

static char *allocation_of(const Array *array) {
    return (char *)array->pointer - array->margin;
}

static char *values_of(const Array *array) {
    return (char *)array->pointer + array->prefix;
}

static void allocate_on_device(Array *array) {
    if (reserved_count > 0) {
        array->pointer = reserved[--reserved_count];
        array->prefix = next_prefix;
        CUDA_CHECK(cudaMemset(array->pointer, 0, array->prefix));
        return;
    }
    array->margin = next_margin;
    next_margin = 0;
    /* An empty array still gets an address, with no room for an element. */
    size_t bytes = array->margin + bytes_of(array);
    char *allocation = NULL;
    CUDA_CHECK(cudaMalloc((void **)&allocation, bytes_of(array) ? bytes : bytes + 1));
    if (bytes == 0)
        sim_mark_empty(allocation);
    if (array->margin > 0)
        CUDA_CHECK(cudaMemset(allocation, MARGIN_BYTE, array->margin));
    array->pointer = allocation + array->margin;
}

static void place(Array *array, const void *contents) {
    size_t bytes = bytes_of(array);
    if (array->storage == HOST_FLOATS) {
        array->pointer = memcpy(host_memory(bytes), contents, bytes);
        sim_name_host(array->pointer, bytes, array->name);
        return;
    }
    allocate_on_device(array);
    CUDA_CHECK(cudaMemcpy(values_of(array), contents, bytes, cudaMemcpyHostToDevice));
    sim_name_device(allocation_of(array), array->name);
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
    sim_mark_unwritten(allocation_of(array));
    return array;
}

static double value_at(const Array *array, const void *raw, size_t i) {
    switch (array->storage) {
    case DEVICE_DOUBLES: return ((const double *)raw)[i];
    case DEVICE_INTS: return ((const int *)raw)[i];
    default: return ((const float *)raw)[i];
    }
}

Contents read_back(const Array *array) {
    size_t size = element_bytes(array);
    char *raw = for_this_try(array->count, size);
    if (array->storage == HOST_FLOATS)
        memcpy(raw, array->pointer, bytes_of(array));
    else if (cudaMemcpy(raw, values_of(array), bytes_of(array), cudaMemcpyDeviceToHost) !=
             cudaSuccess)
        wrong_result("%s can no longer be read: it is the caller's, and must not be freed",
                     array->name);
    Contents contents = {new_values(array->count), for_this_try(array->count, sizeof(bool))};
    for (size_t i = 0; i < array->count; i++) {
        contents.values[i] = value_at(array, raw, i);
        contents.untouched[i] = memcmp(raw + i * size, poison_for(array), size) == 0;
    }
    return contents;
}

static void check_margin(const Array *array) {
    unsigned char now[MAX_MARGIN], before[MAX_MARGIN];
    memset(before, MARGIN_BYTE, sizeof before);
    if (cudaMemcpy(now, allocation_of(array), array->margin, cudaMemcpyDeviceToHost) ==
            cudaSuccess &&
        memcmp(now, before, array->margin) != 0)
        wrong_result(
            "it wrote to the memory just before %s, which starts %zu bytes after a multiple of 16",
            array->name, array->margin);
}

void check_inputs_unchanged(void) {
    for (const Array *array = arrays; array < arrays + array_count; array++) {
        if (array->margin > 0 && trial.pass <= PASS_AWKWARD)
            check_margin(array);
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
            cudaFree(allocation_of(&arrays[array_count]));
    release_reserved();
    next_margin = 0;
    cudaGetLastError(); /* the task may have freed one itself, which is reported */
    while (allocation_count > 0)
        free(allocations[--allocation_count]);
}
