#include "libraries/call.h"

#include "checks/counters.h"
#include "checks/work.h"
#include "machine/settings.h"
#include "timing/timeline.h"

#include <inttypes.h>

Call call_begin(const char *function, const void *handle, size_t element_bytes) {
    if (settings()->observer.library_called)
        settings()->observer.library_called(function);
    tally()->library_calls++;
    Call call = {.function = function,
                 .handle = handle_find(handle, function),
                 .element_bytes = element_bytes};
    call.state = !call.handle ? CALL_NO_HANDLE : has_fault() ? CALL_FAULTED : CALL_GOOD;
    if (is_good(&call) && settings()->schedule.idles)
        call.state = CALL_IDLE;
    if (is_good(&call)) {
        Trace trace = trace_here();
        Queue *queue = handle_queue(call.handle, function);
        work_begin(queue, function, WORK_CALL, &trace);
        timeline_begin_library_call(queue, function);
    }
    return call;
}

static Span device_span(const Call *call, const char *name, const void *pointer, size_t bytes) {
    region_in_reach((uintptr_t)pointer);
    Span span = find_span(pointer, bytes, call->function, name);
    if (span.kind != SPAN_HOST)
        return span;
    if (finding_begin(FINDING_HOST_POINTER, calling_place(), "%s of %s is %s", name, call->function,
                      pointer ? "in host memory" : "a null pointer"))
        finding_end(
            "The library's arrays, its workspace and devInfo must all come from cudaMalloc.");
    return (Span){.kind = SPAN_BAD};
}

/* On a GPU the call would return, and its kernel would fault. */
static Span usable_span(Call *call, const char *name, const void *pointer, size_t bytes) {
    if (!is_good(call) || bytes == 0)
        return (Span){0};
    Span span = device_span(call, name, pointer, bytes);
    if (span.kind == SPAN_BAD) {
        call->state = CALL_WILL_FAULT;
        defer_fault(cudaErrorIllegalAddress);
    }
    return span;
}

static void refuse_misaligned(Call *call, Matrix matrix) {
    if (finding_begin(FINDING_MISALIGNED, calling_place(),
                      "%s of %s is at an address that is not a multiple of %zu", matrix.name,
                      call->function, call->element_bytes))
        finding_end("An array that is cut out of a larger buffer must start at a multiple of its "
                    "elements' size.");
    call->state = CALL_WILL_FAULT;
    defer_fault(cudaErrorMisalignedAddress);
}

static Span matrix_span(Call *call, Matrix matrix) {
    require_valid(call, is_well_shaped(matrix));
    bool is_empty = matrix.rows <= 0 || matrix.columns <= 0;
    size_t elements = is_empty ? 0 : (size_t)((matrix.columns - 1) * matrix.stride + matrix.rows);
    if (is_good(call) && !is_empty && (uintptr_t)matrix.pointer % call->element_bytes)
        refuse_misaligned(call, matrix);
    return usable_span(call, matrix.name, matrix.pointer, elements * call->element_bytes);
}

typedef struct {
    size_t offset, bytes;
} Run;

static Run column_run(const Call *call, Matrix matrix, int64_t column) {
    int64_t first = matrix.part == LOWER ? column : matrix.part == BELOW_DIAGONAL ? column + 1 : 0;
    int64_t end = matrix.part == UPPER            ? column + 1
                  : matrix.part == ABOVE_DIAGONAL ? column
                                                  : matrix.rows;
    return (Run){(size_t)(column * matrix.stride + first) * call->element_bytes,
                 (size_t)(end - first) * call->element_bytes};
}

static void require_written(const Call *call, Matrix matrix, Span span) {
    for (int64_t column = 0; span.tags && !only_estimates() && column < matrix.columns; column++) {
        Run run = column_run(call, matrix, column);
        for (size_t at = run.offset; at < run.offset + run.bytes; at++) {
            if (span.tags[at] == TAG_DEFINED)
                continue;
            if (finding_begin(FINDING_UNINITIALIZED_READ, calling_place(),
                              "%s reads %s where nothing has been written", call->function,
                              matrix.name)) {
                finding_region(span.region, (uintptr_t)matrix.pointer + at);
                finding_end("A fresh allocation holds garbage, not zero: fill all of it, and give "
                            "a copy's size in bytes.");
            }
            return;
        }
    }
}

void *call_reads(Call *call, Matrix matrix) {
    Span span = matrix_span(call, matrix);
    for (int64_t column = 0; span.bytes && column < matrix.columns; column++) {
        Run run = column_run(call, matrix, column);
        timeline_count_bytes(run.bytes);
        if (!only_estimates())
            work_claims(span.region, (uintptr_t)matrix.pointer + run.offset, run.bytes, CLAIM_READ);
    }
    require_written(call, matrix, span);
    if (span.bytes && call->input_count < MAX_ARRAYS)
        call->inputs[call->input_count++] = (Input){matrix, call->element_bytes};
    return span.bytes;
}

/* Walks up both, since blocks of one larger matrix may interleave and yet share nothing. */
static bool overlap(const Call *call, Matrix one, Input other) {
    const Call others = {.element_bytes = other.element_bytes};
    for (int64_t i = 0, j = 0; i < one.columns && j < other.matrix.columns;) {
        Run first = column_run(call, one, i);
        Run second = column_run(&others, other.matrix, j);
        first.offset += (uintptr_t)one.pointer;
        second.offset += (uintptr_t)other.matrix.pointer;
        if (first.bytes == 0 || first.offset + first.bytes <= second.offset)
            i++;
        else if (second.bytes == 0 || second.offset + second.bytes <= first.offset)
            j++;
        else
            return true;
    }
    return false;
}

void call_keeps_apart(const Call *call, Matrix result, Input other) {
    if (is_good(call) && overlap(call, result, other) &&
        finding_begin(FINDING_GLOBAL_RACE, calling_place(), "%s writes %s over %s", call->function,
                      result.name, other.matrix.name))
        finding_end(
            "The library's threads store results while others still use the same memory. Give the "
            "result an array of its own.");
}

static void keep_from_inputs(const Call *call, Matrix result) {
    for (const Input *input = call->inputs; input < call->inputs + call->input_count; input++) {
        bool is_in_place = input->matrix.pointer == result.pointer &&
                           input->matrix.stride == result.stride &&
                           (call->is_elementwise || strcmp(input->matrix.name, result.name) == 0);
        if (!is_in_place)
            call_keeps_apart(call, result, *input);
    }
}

void *call_writes(Call *call, Matrix matrix, bool reads_first) {
    call->results[call->result_count++] = matrix;
    void *values = reads_first ? call_reads(call, matrix) : matrix_span(call, matrix).bytes;
    keep_from_inputs(call, matrix);
    return values;
}

void call_rescales(const Call *call, Matrix matrix, void *values, double factor) {
    for (int64_t column = 0; values && column < matrix.columns; column++) {
        Run run = column_run(call, matrix, column);
        for (size_t at = run.offset; at < run.offset + run.bytes; at += call->element_bytes) {
            void *element = (char *)values + at;
            set_element(call, element, 0, factor == 0 ? 0 : factor * element_at(call, element, 0));
        }
    }
}

void call_destroys(Call *call, Matrix matrix) {
    Span span = matrix_span(call, matrix);
    for (int64_t column = 0; span.tags && column < matrix.columns; column++) {
        Run run = column_run(call, matrix, column);
        memset(span.tags + run.offset, TAG_UNWRITTEN, run.bytes);
    }
}

void *call_fills(Call *call, const char *name, const void *pointer, size_t bytes) {
    Span span = usable_span(call, name, pointer, bytes);
    work_claims(span.region, (uintptr_t)pointer, bytes, CLAIM_WRITE);
    if (span.tags)
        memset(span.tags, TAG_DEFINED, bytes);
    return span.bytes;
}

const void *call_looks_up(Call *call, const char *name, const void *pointer, size_t bytes) {
    Span span = usable_span(call, name, pointer, bytes);
    const Call of_bytes = {.function = call->function, .element_bytes = 1};
    require_written(&of_bytes, whole(name, pointer, (int64_t)bytes, 1, (int64_t)bytes), span);
    return span.bytes;
}

const void *const *call_batch(Call *call, const void *pointers, int count) {
    require_valid(call, count >= 0);
    return call_looks_up(call, "the array of pointers", pointers, (size_t)count * sizeof(void *));
}

void call_needs_workspace(Call *call, const void *pointer, int64_t given_bytes,
                          size_t needed_bytes) {
    if (!is_good(call) || needed_bytes == 0)
        return;
    if (given_bytes >= (int64_t)needed_bytes) {
        device_span(call, "the workspace", pointer, (size_t)given_bytes);
    } else if (finding_begin(FINDING_OUT_OF_BOUNDS, calling_place(),
                             "%s is offered a workspace of %" PRId64 " bytes and needs %zu",
                             call->function, given_bytes, needed_bytes)) {
        finding_end("Each routine has its own bufferSize function, which must be asked.");
    }
}

bool call_computes(const Call *call, double flops, int64_t rows_in_turn) {
    if (is_good(call)) {
        timeline_count_flops(flops, call->element_bytes);
        timeline_count_rows_in_turn(rows_in_turn);
    }
    return is_good(call) && !only_estimates();
}

static void mark_written(Call *call, Matrix result) {
    Span span = matrix_span(call, result);
    for (int64_t column = 0; span.bytes && column < result.columns; column++) {
        Run run = column_run(call, result, column);
        timeline_count_bytes(run.bytes);
        if (only_estimates())
            continue;
        work_claims(span.region, (uintptr_t)result.pointer + run.offset, run.bytes, CLAIM_WRITE);
        if (span.tags)
            memset(span.tags + run.offset, TAG_DEFINED, run.bytes);
        if (settings()->spoils_arithmetic)
            memset(span.bytes + run.offset, GARBAGE_BYTE, run.bytes);
    }
}

CallState call_end(Call *call) {
    call->input_count = 0;
    while (call->result_count > 0)
        mark_written(call, call->results[--call->result_count]);
    return call->state;
}

cudaError_t library_create(void *handle, const char *noun) {
    if (device_status() == cudaSuccess)
        *(Handle **)handle = handle_create(noun);
    return device_status();
}

CallState library_destroy(const void *handle, const char *function) {
    Handle *found = handle_find(handle, function);
    if (found)
        found->is_destroyed = true;
    wait_for(NULL);
    return found ? CALL_GOOD : CALL_NO_HANDLE;
}

CallState library_set_stream(const void *handle, cudaStream_t stream, const char *function) {
    Handle *found = handle_find(handle, function);
    if (found)
        found->stream = stream;
    return found ? CALL_GOOD : CALL_NO_HANDLE;
}

CallState library_get_stream(const void *handle, cudaStream_t *stream, const char *function) {
    const Handle *found = handle_find(handle, function);
    if (found)
        *stream = found->stream;
    return found ? CALL_GOOD : CALL_NO_HANDLE;
}
