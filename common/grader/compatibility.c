/* grader.h, over the same trials as suite.h. It is linked with any grader that defines TASK. */
#include "grader.h"

#include "cases/compare.h"
#include "cases/observe.h"
#include "cases/series.h"

#include <criterion/criterion.h>
#include <cuda_runtime_api.h>

static Array arrays[MAX_BUFFERS]; /* one for each buffer */
static size_t next_margin, next_prefix;
static void *reserved[MAX_BUFFERS];
static size_t reserved_count;
static SimWatch updates;

double *new_values(size_t count) {
    return scratch_array(count, sizeof(double));
}

double *random_values(size_t count) {
    double *values = new_values(count);
    for (size_t i = 0; i < count; i++)
        values[i] = random_real();
    return values;
}

static Element element_in(Storage storage) {
    return element_of("", storage == DEVICE_INTS ? KIND_SIGNED : KIND_REAL,
                      storage == DEVICE_DOUBLES ? sizeof(double) : sizeof(float));
}

static Array *new_array(const char *name, Storage storage, size_t count, void *contents) {
    Buffer wanted = {name, element_in(storage), count, storage == HOST_FLOATS, .before = contents};
    if (!wanted.on_host && reserved_count > 0) {
        wanted.pointer = reserved[--reserved_count];
        wanted.prefix = next_prefix;
        cudaMemset(wanted.pointer, 0, wanted.prefix);
    } else if (!wanted.on_host) {
        wanted.margin = next_margin;
        next_margin = 0;
    }
    const Buffer *buffer = place_buffer(wanted);
    Array *array = &arrays[buffer - buffers];
    *array = (Array){
        name, storage, count, buffer->pointer, .margin = buffer->margin, .prefix = buffer->prefix};
    return array;
}

Array *input_array(const char *name, Storage storage, double *values, size_t count) {
    Element element = element_in(storage);
    void *contents = scratch_array(count, element.bytes);
    for (size_t i = 0; i < count; i++) {
        set_value(&element, contents, i, values[i]);
        values[i] = (double)value_at(&element, contents, i);
    }
    Array *array = new_array(name, storage, count, contents);
    array->before = values;
    return array;
}

Array *output_array(const char *name, Storage storage, size_t count) {
    return new_array(name, storage, count, NULL);
}

void misalign_next_array(size_t bytes) {
    next_margin = bytes % MAX_MARGIN;
}

const char *shift_of(const Array *array) {
    static const char *const SHIFTS[] = {"", "+1", "+2", "+3"};
    return SHIFTS[array->margin / element_in(array->storage).bytes];
}

static bool has_room(size_t bytes) {
    const size_t left_for_others = (size_t)4 << 30;
    size_t free_bytes = 0, total_bytes = 0;
    return cudaMemGetInfo(&free_bytes, &total_bytes) == cudaSuccess &&
           free_bytes >= bytes + left_for_others;
}

/* The memory is taken at once, since other graders may be running on the same GPU. */
size_t lengthen_next_arrays(size_t count, size_t item_bytes) {
    const size_t zeros = ((size_t)1 << 31) - 1024, bytes = (zeros + 65536) * item_bytes;
    while (reserved_count < count && has_room((count - reserved_count) * bytes) &&
           cudaMalloc(&reserved[reserved_count], bytes) == cudaSuccess)
        reserved_count++;
    if (reserved_count < count) {
        while (reserved_count > 0)
            cudaFree(reserved[--reserved_count]);
        cudaGetLastError();
    }
    next_prefix = zeros * item_bytes;
    return reserved_count > 0 ? zeros : 0;
}

void before_call(void) {
    for (size_t i = 0; i < buffer_count; i++)
        buffers[i].may_change = arrays[i].may_change;
}

void after_call(void) {
    call_ends();
    updates = result_updates();
}

const SimWatch *watch_updates(const Array *array) {
    watch_output(array->pointer);
    return &updates;
}

void expect(Expectation expectation) {
    static Number parts[] = {{".re", 0, sizeof(double), KIND_REAL},
                             {".im", sizeof(double), sizeof(double), KIND_REAL}};
    Mistake mistakes[MAX_GUESSES];
    Expected expected = {&buffers[expectation.array - arrays],
                         expectation.is_complex ? (Element){2 * sizeof(double), parts, 2}
                                                : element_in(DEVICE_DOUBLES),
                         expectation.values,
                         expectation.tolerances,
                         expectation.columns,
                         mistakes,
                         0};
    for (const Guess *guess = expectation.guesses; guess < expectation.guesses + MAX_GUESSES;
         guess++)
        if (guess->values)
            mistakes[expected.mistake_count++] = (Mistake){guess->values, guess->cause};
    compare_output(&expected, NULL);
}

static const Case **chosen;

static void try_case(size_t index) {
    next_margin = reserved_count = 0;
    TASK.try_case(chosen[index]->sizes);
}

static Pass first_pass(size_t index) {
    return chosen[index]->flags & GPU_ONLY ? PASS_AGAIN : PASS_FIRST;
}

/* These contracts were written before a skipped barrier was an offence. */
static void try_cases(unsigned awkwardness) {
    Series series = {{TASK.takes_host_pointers, .may_call_libraries = TASK.may_call_libraries,
                      .may_download = TASK.may_call_libraries, .may_skip_barriers = true},
                     0,
                     try_case,
                     first_pass};
    for (const Case *candidate = TASK.cases; candidate < TASK.cases + TASK.case_count;
         candidate++) {
        if ((candidate->flags & AWKWARD) != awkwardness)
            continue;
        *APPEND(chosen, series.count) = candidate;
        series.terms.does_arithmetic |= (candidate->flags & PROBE) != 0;
    }
    run_series(&series);
}

Test(task, plain_sizes) {
    try_cases(PLAIN);
}

Test(task, awkward_sizes) {
    try_cases(AWKWARD);
}
