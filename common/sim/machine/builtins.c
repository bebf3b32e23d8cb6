/* The functions that a kernel calls and no module defines. */
#include "machine/execute.h"
#include "machine/services.h"
#include "machine/settings.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_ARGUMENTS = 5 };

typedef uint64_t Builtin(const Cursor *cursor, unsigned lane, const uint64_t *arguments);

static uint64_t call_vprintf(const Cursor *cursor, unsigned lane, const uint64_t *arguments) {
    return (uint64_t)device_printf(cursor, lane, arguments[0], arguments[1]);
}

/* Prints as a GPU does, though for the first failing thread only. */
static uint64_t call_assertfail(const Cursor *cursor, unsigned lane, const uint64_t *arguments) {
    char *message = device_string(cursor, lane, arguments[0]);
    char *file = device_string(cursor, lane, arguments[1]);
    char *function = device_string(cursor, lane, arguments[3]);
    Dim block = cursor->warp->block->index;
    Dim thread = unflatten(thread_of(cursor->warp, lane), cursor->launch->request.block);
    device_complain("%s:%d: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n",
                    file, (int)arguments[2], function, block.x, block.y, block.z, thread.x,
                    thread.y, thread.z, message);
    if (settings()->observer.assertion_failed)
        settings()->observer.assertion_failed(message, file, (int)arguments[2]);
    free(message);
    free(file);
    free(function);
    if (cursor->launch->is_debugged)
        debugger_thread_failed(cursor, lane);
    cursor->launch->fault = FAULT_ASSERTION;
    return 0;
}

static uint64_t call_malloc(const Cursor *cursor, unsigned lane, const uint64_t *arguments) {
    (void)cursor;
    (void)lane;
    uint64_t size = arguments[0];
    uint64_t limit = device_limits()->heap_bytes;
    bool fits = size <= limit && *heap_in_use() <= limit - size;
    const Region *region = fits ? region_create(REGION_HEAP, size, NULL) : NULL;
    *heap_in_use() += region ? size : 0;
    return region ? region->base : 0;
}

static uint64_t call_free(const Cursor *cursor, unsigned lane, const uint64_t *arguments) {
    Region *region = region_near(arguments[0]);
    if (region && region->kind == REGION_HEAP && region->base == arguments[0] &&
        !region->is_freed) {
        *heap_in_use() -= region->size;
        region_free(region);
    } else if (arguments[0]) {
        report_bad_heap_free(cursor, lane, region);
    }
    return 0;
}

static Builtin *find_builtin(const char *name) {
    static const struct {
        const char *name;
        Builtin *call;
    } BUILTINS[] = {{"vprintf", call_vprintf},
                    {"__assertfail", call_assertfail},
                    {"malloc", call_malloc},
                    {"__nv_aligned_device_malloc_impl", call_malloc},
                    {"free", call_free}};
    for (size_t i = 0; i < sizeof BUILTINS / sizeof BUILTINS[0]; i++)
        if (strcmp(BUILTINS[i].name, name) == 0)
            return BUILTINS[i].call;
    return NULL;
}

static size_t scalar_size(Slot slot) {
    return slot.size < sizeof(uint64_t) ? slot.size : sizeof(uint64_t);
}

void execute_builtin(const Cursor *cursor, const Function *callee) {
    const CallSite *call = cursor->op->call;
    Builtin *builtin = find_builtin(callee->name);
    if (!builtin)
        report_unsupported_in_kernel(cursor,
                                     strstr(callee->name, "cudaCDP")
                                         ? "dynamic parallelism, with its function"
                                         : "the device function",
                                     callee->name);
    Region *stack = &cursor->warp->stack;
    FOR_EACH_LANE (lane, cursor->lanes) {
        uint64_t arguments[MAX_ARGUMENTS] = {0};
        for (size_t i = 0; i < call->arguments.count && i < MAX_ARGUMENTS; i++)
            if (call->arguments.items[i].size)
                memcpy(&arguments[i], slot_bytes(cursor, lane, call->arguments.items[i]),
                       scalar_size(call->arguments.items[i]));
        uint64_t result = builtin(cursor, lane, arguments);
        if (cursor->launch->fault)
            return;
        if (call->results.count == 0 || call->results.items[0].size == 0)
            continue;
        Slot slot = call->results.items[0];
        uint8_t *bytes = slot_bytes(cursor, lane, slot);
        memcpy(bytes, &result, scalar_size(slot));
        memset(stack->tags + (bytes - stack->bytes), TAG_DEFINED, slot.size);
    }
}
