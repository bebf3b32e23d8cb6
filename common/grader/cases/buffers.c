#include "cases/buffers.h"

#include "backend.h"
#include "base/process.h"
#include "cases/calls.h"
#include "cases/trial.h"
#include "sim.h"

#include <cuda_runtime_api.h>

enum { MARGIN_BYTE = 0xA5 };

Buffer buffers[MAX_BUFFERS];
size_t buffer_count;

bool is_vast(size_t count) {
    return count >> 31 != 0;
}

size_t numbers_in(const Buffer *buffer) {
    return buffer->count * buffer->element.number_count;
}

size_t bytes_in(const Buffer *buffer) {
    return buffer->count * buffer->element.bytes;
}

bool is_as_before(const Buffer *buffer, size_t number) {
    size_t at = offset_of(&buffer->element, number);
    return memcmp((char *)buffer->after + at, (char *)buffer->before + at,
                  number_at(&buffer->element, number)->bytes) == 0;
}

/* For reals, NaNs that no arithmetic makes. An integer's may be right by chance, but not twice. */
static void *poison_for(const Buffer *buffer) {
    static const uint32_t FLOAT_POISON = 0x7FC0DEADU;
    static const uint64_t DOUBLE_POISON = 0x7FF8DEADDEADDEADU;
    const Element *element = &buffer->element;
    char *poison = scratch_array(buffer->count + 1, element->bytes);
    memset(poison, trial.pass == PASS_AGAIN ? 0x5A : 0xA5, element->bytes);
    for (const Number *n = element->numbers; n < element->numbers + element->number_count; n++)
        if (n->kind == KIND_REAL)
            memcpy(poison + n->offset,
                   n->bytes == sizeof(float) ? (const void *)&FLOAT_POISON : &DOUBLE_POISON,
                   n->bytes);
    for (size_t done = element->bytes, all = bytes_in(buffer); done < all; done *= 2)
        memcpy(poison + done, poison, done < all - done ? done : all - done);
    return poison;
}

/* On a GPU the runtime is the task's, which may have spoilt it. */
static void require_success(cudaError_t status, const char *call) {
    if (status == cudaSuccess)
        return;
    add_failure(COST_RESULT,
                must_format("the grader's own %s failed with %s (%s)", call,
                            cudaGetErrorName(status), cudaGetErrorString(status)),
                NULL);
    abandon_session((Ending){.kind = ENDED_BY_GRADER});
}

static char *allocation_of(const Buffer *buffer) {
    return (char *)buffer->pointer - buffer->margin;
}

static void allocate_on_device(Buffer *buffer) {
    /* An empty array still gets an address, with no room for an element. */
    size_t bytes = buffer->margin + bytes_in(buffer);
    char *allocation = NULL;
    require_success(cudaMalloc((void **)&allocation, bytes + (buffer->count == 0)), "cudaMalloc");
    if (bytes == 0)
        sim_mark_empty(allocation);
    if (buffer->margin > 0)
        require_success(cudaMemset(allocation, MARGIN_BYTE, buffer->margin), "cudaMemset");
    buffer->pointer = allocation + buffer->margin;
}

Buffer *place_buffer(Buffer wanted) {
    if (buffer_count == MAX_BUFFERS)
        die("a case may have at most %d arrays", MAX_BUFFERS);
    Buffer *buffer = &buffers[buffer_count++];
    *buffer = wanted;
    trial.try.size += numbers_in(buffer);
    if (is_vast(buffer->count)) {
        buffer->pointer =
            (char *)sim_vast_array(buffer->margin + bytes_in(buffer)) + buffer->margin;
        sim_name_device(buffer->pointer, buffer->name);
        return buffer;
    }
    buffer->is_input = buffer->before != NULL;
    if (trial.pass == PASS_TIMED && !buffer->on_host) {
        allocate_on_device(buffer);
        sim_repeat_values(buffer->pointer, buffer->before, buffer->is_input ? bytes_in(buffer) : 0);
        return buffer;
    }
    buffer->before = buffer->before ? buffer->before : poison_for(buffer);
    if (buffer->on_host) {
        buffer->pointer = memcpy(host_memory(bytes_in(buffer)), buffer->before, bytes_in(buffer));
        buffer->is_pinned &= buffer->count > 0;
        if (!buffer->is_pinned) {
            sim_name_host(buffer->pointer, bytes_in(buffer), buffer->name);
            return buffer;
        }
        require_success(cudaHostRegister(buffer->pointer, bytes_in(buffer), cudaHostRegisterMapped),
                        "cudaHostRegister");
        sim_name_device(buffer->pointer, buffer->name);
        return buffer;
    }
    if (!buffer->pointer)
        allocate_on_device(buffer);
    require_success(cudaMemcpy((char *)buffer->pointer + buffer->prefix, buffer->before,
                               bytes_in(buffer), cudaMemcpyHostToDevice),
                    "cudaMemcpy");
    sim_name_device(allocation_of(buffer), buffer->name);
    if (!buffer->is_input)
        sim_mark_unwritten(allocation_of(buffer));
    return buffer;
}

void send_host_buffers(void) {
    for (const Buffer *buffer = buffers; buffer < buffers + buffer_count; buffer++)
        if (buffer->on_host)
            task_write(buffer->pointer, buffer->pointer, bytes_in(buffer));
}

void take_back_pinned_buffers(void) {
    for (Buffer *buffer = buffers; buffer < buffers + buffer_count; buffer++) {
        if (!buffer->is_pinned)
            continue;
        sim_hand_back(buffer->pointer, bytes_in(buffer));
        read_back(buffer);
    }
}

void read_back(Buffer *buffer) {
    if (buffer->on_host && !buffer->after)
        task_read(buffer->after = buffer->pointer, buffer->pointer, bytes_in(buffer));
    if (buffer->on_host || !buffer->pointer)
        return;
    buffer->after =
        buffer->after ? buffer->after : scratch_array(buffer->count, buffer->element.bytes);
    if (cudaMemcpy(buffer->after, (char *)buffer->pointer + buffer->prefix, bytes_in(buffer),
                   cudaMemcpyDeviceToHost) != cudaSuccess &&
        is_ordinary_pass())
        add_failure(
            COST_RESULT,
            must_format("%s can no longer be read: it is the caller's, and must not be freed",
                        buffer->name),
            NULL);
}

static void check_margin(const Buffer *buffer) {
    unsigned char now[MAX_MARGIN], before[MAX_MARGIN];
    memset(before, MARGIN_BYTE, sizeof before);
    if (cudaMemcpy(now, allocation_of(buffer), buffer->margin, cudaMemcpyDeviceToHost) ==
            cudaSuccess &&
        memcmp(now, before, buffer->margin) != 0)
        add_failure(COST_RESULT,
                    must_format("it wrote to the memory just before %s, which starts %zu bytes "
                                "after a multiple of 16",
                                buffer->name, buffer->margin),
                    NULL);
}

static void check_unchanged(const Buffer *buffer) {
    size_t i = memcmp(buffer->after, buffer->before, bytes_in(buffer)) ? 0 : numbers_in(buffer);
    while (i < numbers_in(buffer) && is_as_before(buffer, i))
        i++;
    if (i == numbers_in(buffer) || trial.try.failures[COST_RESULT])
        return;
    const Element *element = &buffer->element;
    const Number *number = number_at(element, i);
    add_failure(COST_RULE,
                must_format("it changed its input: %s[%zu]%s was %s and is now %s", buffer->name,
                            i / element->number_count, number->label,
                            format_value(number, value_at(element, buffer->before, i)),
                            format_value(number, value_at(element, buffer->after, i))),
                NULL);
}

void check_inputs_unchanged(void) {
    for (Buffer *buffer = buffers; buffer < buffers + buffer_count; buffer++) {
        if (buffer->margin > 0)
            check_margin(buffer);
        if (buffer->is_input && !buffer->may_change) {
            read_back(buffer);
            check_unchanged(buffer);
        }
    }
}

void release_buffers(bool has_task) {
    for (; buffer_count > 0; buffer_count--) {
        const Buffer *buffer = &buffers[buffer_count - 1];
        if (has_task && buffer->is_pinned)
            cudaHostUnregister(buffer->pointer);
        if (has_task && !buffer->on_host)
            cudaFree(allocation_of(buffer));
    }
    if (has_task) /* it may have freed one itself, which is reported */
        cudaGetLastError();
    release_host_memory();
}
