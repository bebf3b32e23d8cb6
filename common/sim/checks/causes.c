#include "checks/causes.h"

#include <stdlib.h>

char *__cxa_demangle(const char *symbol, char *buffer, size_t *length, int *status);

static bool has_barrier(const Function *function) {
    for (size_t i = 0; i < function->code_count; i++)
        if (function->code[i].form.opcode == OP_BARRIER)
            return true;
    return false;
}

bool is_filled_in_part(const Region *region) {
    return region->filled_in_part && region->tags[region->part_bytes] == TAG_UNWRITTEN;
}

const char *cause_of_unwritten(const Cursor *cursor, const Region *region, uint64_t offset) {
    if (region->pitch && offset % region->pitch >= region->row_bytes)
        return "This is the padding after a row. Row y starts at (char *)base + y * pitch, not y "
               "widths from the start.";
    if (region->pitch)
        return "A pitched allocation starts as garbage. Fill it with cudaMemcpy2D or cudaMemset2D, "
               "since its rows lie a pitch apart.";
    if (is_filled_in_part(region))
        return "The size of a copy or a memset is in bytes: multiply the number of elements by "
               "sizeof their type. If a part was meant, fill the rest before it is read.";
    if (region->kind == REGION_SHARED && memchr(region->tags, TAG_DEFINED, region->size))
        return "Other cells were written, and this one was not, or not yet. Threads that a guard "
               "makes skip their store, or leave early, must store a neutral value instead; then "
               "all of them meet at __syncthreads(), outside the guard.";
    if (region->kind == REGION_STACK && cursor->launch->shared_count == 0 &&
        has_barrier(cursor->launch->request.kernel))
        return "Each thread has its own copy of a local array, whatever barriers there are. "
               "Declare it __shared__ if the block fills it together; otherwise give every element "
               "a value.";
    return NULL;
}

/* Whether a parameter is a reference, by the signature in the kernel's mangled name. */
static bool is_reference(const Function *kernel, size_t parameter) {
    char *signature =
        strncmp(kernel->name, "_Z", 2) == 0 ? __cxa_demangle(kernel->name, NULL, NULL, NULL) : NULL;
    size_t later = kernel->parameters.count - 1 - parameter;
    size_t end = signature ? strlen(signature) - 1 : 0;
    for (int depth = 0; later > 0 && end > 0;) {
        char each = signature[--end];
        depth += (each == ')' || each == '>') - (each == '(' || each == '<');
        later -= depth == 0 && each == ',';
    }
    bool found = end > 0 && signature[end - 1] == '&';
    free(signature);
    return found;
}

const char *cause_of_host_address(const Launch *launch, uint64_t address) {
    const Function *kernel = launch->request.kernel;
    size_t nearest = 0;
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        Slot slot = kernel->parameters.items[i];
        uint64_t argument = 0;
        if (slot.size == sizeof argument)
            memcpy(&argument, launch->arguments.bytes + slot.offset, sizeof argument);
        if (address - argument < least) {
            least = address - argument;
            nearest = i;
        }
    }
    enum { LARGEST_OBJECT = 1 << 16 };
    if (least < LARGEST_OBJECT && is_reference(kernel, nearest))
        return "The kernel takes a parameter by reference, which hands it the address of the "
               "host's variable. Pass it by value, or pass a pointer from cudaMalloc for a result.";
    return NULL;
}

const char *cause_of_overrun(const Region *region) {
    if (region->base == SHARED_BASE + window_address(DYNAMIC_WINDOW))
        return "Check the index, and that the launch's third argument gives the size in bytes.";
    if (region->kind == REGION_SHARED || region->kind == REGION_STACK)
        return "The index can be larger than the array allows, or negative.";
    if (region->pitch)
        return "A pitch counts bytes, so row y starts at (char *)base + y * pitch. Check that, and "
               "that threads past the last row have a guard.";
    return NULL;
}

const char *cause_of_misalignment(const Region *region, uint64_t address, unsigned size) {
    if (region->kind == REGION_SHARED && (address - region->base) % size == 0)
        return "A shared array is aligned only for its own type, and this one follows another. "
               "Declare it with the wider type, or with __align__(16).";
    return NULL;
}
