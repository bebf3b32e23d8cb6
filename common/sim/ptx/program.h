/* A decoded PTX module: what the parser makes and the machine runs. */
#ifndef SIM_PROGRAM_H
#define SIM_PROGRAM_H

#include "base/place.h"
#include "base/table.h"
#include "ptx/instruction.h"

typedef struct Function Function;
typedef struct Variable Variable;

/* A parameter's bytes: in the launch's arguments for a kernel, else in the function's frame. */
typedef struct {
    uint32_t offset, size;
} Slot;

typedef struct {
    Slot *items;
    size_t count;
} Slots;

struct CallSite {
    Function *callee; /* NULL when the call goes through a register */
    Slots arguments, results;
};

struct Function {
    char *name;
    uint32_t number; /* its index in the module */
    bool is_kernel, is_defined;
    bool is_exported; /* other files may name it */
    bool calls_indirectly;
    unsigned habits; /* see Habit */
    bool uses_cub_or_thrust;
    PlaceId place; /* its first line; NOWHERE if it is NVIDIA's */
    Slots parameters, results;
    uint32_t parameter_bytes; /* of a kernel */
    uint32_t max_threads;     /* from __launch_bounds__, or 0 */
    uint32_t register_count, frame_bytes;
    Instruction *code; /* ends with a return */
    size_t code_count;
    size_t body_start;      /* under -G, the first instruction after the prologue */
    uint32_t *jump_targets; /* the tables of brx.idx, back to back */
    size_t jump_target_count;
    Variable **shared; /* the shared variables that it names */
    size_t shared_count;
};

/* A number, or an address that is known only once the module is loaded. */
typedef struct {
    uint64_t value; /* added to the address, if there is one */
    const Variable *variable;
    const Function *function;
    bool generic; /* a shared variable's address as a generic pointer */
} Constant;

typedef struct {
    uint64_t offset;
    Constant value;
    uint8_t size, first_byte; /* which bytes of the value go there */
} Initializer;

struct Variable {
    char *name;
    Space space;
    uint64_t size;
    uint32_t alignment;
    const Function *owner; /* in whose body it is declared, or NULL */
    bool is_dynamic, is_managed, is_defined, is_exported;
    Initializer *initializers; /* what they leave out is 0 */
    size_t initializer_count;
    uint64_t address; /* given when the module is loaded */
};

/* Told each name that a function declares, with `family_size` as in %r<16>. A label's operand is of
 * no kind, and has the index of an instruction. */
typedef void NameListener(const Function *function, const char *name, size_t length,
                          Operand operand, uint32_t family_size);

typedef struct {
    NameListener *on_name; /* or NULL */
    Function **functions;
    size_t function_count;
    Variable **variables;
    size_t variable_count;
    Constant *constants;
    size_t constant_count;
    char **spellings; /* of its instructions, each kept once */
    size_t spelling_count;
    Table function_names, variable_names; /* name to index plus one */
    bool is_unoptimised;                  /* compiled with -G */
    bool is_relocatable;                  /* compiled with -rdc */
    char *error;                          /* why the text was refused, or NULL */
} Module;

void ptx_free(Module *module);

Function *ptx_function(const Module *module, const char *name, size_t length);
Variable *ptx_variable(const Module *module, const char *name, size_t length);

#endif
