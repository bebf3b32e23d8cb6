#include "base/trace.h"

#include "base/alloc.h"
#include "base/table.h"

#include <execinfo.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>
#include <unistd.h>

static const char *other_program;
static const Trace *other_trace;

void trace_stand_in(const char *program, const Trace *trace) {
    other_program = program;
    other_trace = trace;
}

Trace trace_here(void) {
    if (other_trace)
        return *other_trace;
    Trace trace = {0};
    trace.depth = backtrace(trace.returns, TRACE_DEPTH);
    return trace;
}

Trace trace_interrupted(const void *context) {
    const mcontext_t *machine = &((const ucontext_t *)context)->uc_mcontext;
#ifdef __aarch64__
    uintptr_t interrupted = machine->pc;
#else
    uintptr_t interrupted = (uintptr_t)machine->gregs[REG_RIP];
#endif
    Trace trace = trace_here();
    for (int i = 0; i < trace.depth; i++) {
        if ((uintptr_t)trace.returns[i] == interrupted) {
            /* Unlike a return address, this one is not past its instruction. */
            trace.returns[i] = (char *)trace.returns[i] + 1;
            trace.depth -= i;
            memmove(trace.returns, trace.returns + i, (size_t)trace.depth * sizeof(void *));
            break;
        }
    }
    return trace;
}

static FILE *run_addr2line(const Trace *trace) {
    char command[128 + 20 * TRACE_DEPTH];
    const char *program = other_program ? "\"$TRACED\"" : "/proc/$PPID/exe";
    if (other_program) /* by the environment, since a path may hold anything */
        setenv("TRACED", other_program, 1);
    size_t length =
        (size_t)snprintf(command, sizeof command, "addr2line -f -i -e %s 2>/dev/null", program);
    for (int i = 0; i < trace->depth; i++)
        length += (size_t)snprintf(command + length, sizeof command - length, " %p",
                                   (void *)((char *)trace->returns[i] - 1));
    return popen(command, "r");
}

/* addr2line prints two lines a frame: the function, then "file:line". */
static PlaceId first_users_frame(FILE *frames) {
    char *function = NULL;
    char *file = NULL;
    size_t function_size = 0;
    size_t file_size = 0;
    PlaceId place = NOWHERE;
    bool after_stub = false;
    while (getline(&function, &function_size, frames) > 0 &&
           getline(&file, &file_size, frames) > 0) {
        /* A launch passes through nvcc's stub and a wrapper that bears the kernel's own line. */
        bool is_wrapper = after_stub;
        after_stub = strstr(function, "_device_stub_") != NULL;
        char *colon = strrchr(file, ':');
        int line = colon ? (int)strtol(colon + 1, NULL, 10) : 0;
        if (place != NOWHERE || is_wrapper || after_stub || line <= 0)
            continue;
        *colon = '\0';
        if (!is_users_file(file) || strstr(file, "common/sim/") || strstr(file, "common/base/") ||
            strstr(file, "/libsanitizer/"))
            continue;
        place = place_intern(file, line);
        if (strncmp(place_of(place).file, "common/", strlen("common/")) == 0)
            place = NOWHERE; /* a helper's caller says more than the helper */
    }
    free(function);
    free(file);
    return place;
}

PlaceId trace_place(const Trace *trace) {
    static Table known; /* holds the place plus one */
    if (trace->depth == 0)
        return NOWHERE;
    uint64_t key = hash_text((const char *)trace->returns, (size_t)trace->depth * sizeof(void *));
    if (!table_get(&known, key)) {
        FILE *frames = run_addr2line(trace);
        if (!frames)
            return NOWHERE;
        table_put(&known, key, first_users_frame(frames) + 1U);
        pclose(frames);
    }
    return (PlaceId)table_get(&known, key) - 1;
}
