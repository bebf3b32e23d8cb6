/* A kernel as gdb sees it: a thread of the host's own architecture, whose code and stack lie at
 * addresses that nothing else uses. The simulator answers for them, and common/debug/ describes
 * them in DWARF. */
#ifndef SIM_ADDRESSES_H
#define SIM_ADDRESSES_H

#include "machine/memory.h"
#include "ptx/program.h"

#include <string.h>

/* Names the socket at which common/debug/ waits for the simulator. */
#define DEBUGGER_VARIABLE "SIM_DEBUGGER"

/* A message from the simulator that answers no request starts with this. */
enum { STOP_MARK = '%', MESSAGE_BYTES = 1 << 16 };

#define CODE_BASE ((uint64_t)0x170000000000)
#define INDEX_BASE ((uint64_t)0x180000000000)    /* threadIdx, blockIdx, blockDim and gridDim */
#define VARIABLE_BASE ((uint64_t)0x190000000000) /* a pointer to each of a module's variables */
#define STACK_BASE ((uint64_t)0x1A0000000000)
#define STACK_TOP ((uint64_t)0x1B0000000000)

/* A thread stands before an instruction, has begun it, or has just come back from it, a call. */
enum { PC_BEGUN = 1, PC_RETURNED = 2, INSTRUCTION_BYTES = 4 };

/* From a frame's stack pointer, where its return address is. */
enum {
    FRAME_ARGUMENTS = 1 << 12, /* the kernel's */
    FRAME_LOCALS = 1 << 20,
    FRAME_REGISTERS = 1 << 21,
    FRAME_BYTES = 1 << 24,
};

/* The stack pointer has the same number in DWARF and in gdb's protocol. */
#ifdef __aarch64__
enum { SP_REGISTER = 31, PC_REGISTER = 32, RETURN_COLUMN = 30 };
#else
enum { SP_REGISTER = 7, PC_REGISTER = 16, RETURN_COLUMN = 16 };
#endif

/* The kinds of gdb's Z packets, and one of ours: a step from the host into a kernel. */
typedef enum {
    POINT_BREAK,
    POINT_HARDWARE_BREAK,
    POINT_WRITE,
    POINT_READ,
    POINT_ACCESS,
    POINT_ENTRY,
} PointKind;

/* A file of these gives the address for each function_key(), and the line for each address. */
typedef struct {
    uint64_t key, value;
} CodeFact;

static inline uint64_t function_key(const Function *function) {
    Place place = place_of(function->place);
    uint64_t key = hash_mix(hash_text(function->name, strlen(function->name)),
                            hash_text(place.file, strlen(place.file)));
    return hash_mix(key, function->code_count);
}

/* The prologue takes no room, so a thread is first seen with its arguments in place. */
static inline uint64_t code_offset(const Function *function, size_t index) {
    return index > function->body_start ? (index - function->body_start) * INSTRUCTION_BYTES : 0;
}

static inline uint64_t variable_pointer(const Variable *variable) {
    uint32_t key = (uint32_t)hash_text(variable->name, strlen(variable->name));
    return VARIABLE_BASE + key * sizeof(uint64_t);
}

/* NVIDIA's functions, such as atomicAdd, are a single step. */
static inline bool is_shown_function(const Function *function) {
    return function->is_kernel || function->place != NOWHERE;
}

#endif
