/* Making a parsed module runnable: addresses for its variables, and a function for each
 * instruction. */
#include "machine/execute.h"
#include "machine/settings.h"
#include "ptx/module.h"

#include "base/alloc.h"

#include <stdlib.h>

enum { MAX_WINDOWS = 1 << (32 - WINDOW_BITS) };

static uint64_t constant_value(Constant constant) {
    if (constant.function)
        return FUNCTION_BASE + 16 * (uint64_t)constant.function->number;
    if (!constant.variable)
        return constant.value;
    bool widens = constant.generic && constant.variable->space == SPACE_SHARED;
    return (widens ? SHARED_BASE : 0) + constant.variable->address + constant.value;
}

static bool names_shared(const Function *function, const Variable *variable) {
    for (size_t i = 0; i < function->shared_count; i++)
        if (function->shared[i] == variable)
            return true;
    return false;
}

/* ptxas packs a kernel's own shared variables first, in the order of their declarations, so each is
 * only as aligned as that leaves it. Where the others lie, or any under -G or after nvlink, is not
 * modelled: they stay aligned for every access. */
static void skew_shared_variables(const Module *module) {
    enum { WIDEST_ACCESS = 16 };
    const Function *kernel = NULL;
    uint64_t end = 0;
    for (size_t i = 0; i < module->variable_count; i++) {
        Variable *variable = module->variables[i];
        if (!variable->owner || !variable->owner->is_kernel || variable->alignment == 0 ||
            !names_shared(variable->owner, variable))
            continue;
        uint64_t start = variable->owner == kernel ? round_up(end, variable->alignment) : 0;
        variable->address += start % WIDEST_ACCESS;
        kernel = variable->owner;
        end = start + variable->size;
    }
}

static bool place_variable(LoadedModule *loaded, Variable *variable) {
    if (variable->space == SPACE_SHARED) {
        variable->address =
            window_address(variable->is_dynamic ? DYNAMIC_WINDOW : loaded->window_count++);
        return loaded->window_count <= MAX_WINDOWS && variable->size <= MAX_SHARED_BYTES;
    }
    RegionKind kind = variable->is_managed             ? REGION_MANAGED
                      : variable->space == SPACE_CONST ? REGION_CONSTANT
                                                       : REGION_VARIABLE;
    Region *region = region_create(kind, variable->size, NULL);
    if (region) {
        region->name = variable->name;
        variable->address = region->base;
    }
    return region != NULL;
}

void module_reset(const LoadedModule *loaded) {
    for (size_t i = 0; i < loaded->module->variable_count; i++) {
        const Variable *variable = loaded->module->variables[i];
        if (variable->space == SPACE_SHARED)
            continue;
        Region *region = region_in_reach(variable->address);
        if (!region || region->is_freed || region->base != variable->address ||
            region->size != variable->size)
            continue;
        memset(region->bytes, 0, region->size);
        memset(region->tags, TAG_DEFINED, region->size);
        for (size_t j = 0; j < variable->initializer_count; j++) {
            const Initializer *element = &variable->initializers[j];
            uint64_t value = constant_value(element->value) >> (8 * element->first_byte);
            memcpy(region->bytes + element->offset, &value, element->size);
        }
    }
}

static void execute_unsupported(Cursor *cursor) {
    report_unsupported_in_kernel(cursor, "the instruction", cursor->op->spelling);
}

static void bind_function(Function *function) {
    for (Instruction *op = function->code; op < function->code + function->code_count; op++) {
        if (op->form.opcode < OP_BRA)
            bind_instruction(op);
        if (!op->execute)
            op->execute = execute_unsupported;
        /* An atomic may take a lock, after which each store has to be looked at. */
        op->is_straight =
            op->form.opcode <= OP_ST && op->guard.kind == OPERAND_NONE && op[1].rank > op->rank;
        if (op > function->code)
            op[-1].shares_line = op->is_straight && !op->may_rejoin && op->place == op[-1].place;
    }
}

LoadedModule *module_load(Module *module) {
    LoadedModule *loaded = must_calloc(1, sizeof *loaded);
    *loaded = (LoadedModule){.module = module, .window_count = FIRST_STATIC_WINDOW};
    for (size_t i = 0; i < module->variable_count; i++) {
        if (!place_variable(loaded, module->variables[i])) {
            free(loaded);
            return NULL;
        }
    }
    if (!module->is_unoptimised && !module->is_relocatable)
        skew_shared_variables(module);
    module_reset(loaded);
    loaded->constants = must_calloc_aligned(module->constant_count, sizeof(Lanes));
    for (size_t i = 0; i < module->constant_count; i++)
        lanes_fill(&loaded->constants[i], constant_value(module->constants[i]));
    for (size_t i = 0; i < module->function_count; i++) {
        Function *function = module->functions[i];
        if (function->is_defined)
            bind_function(function);
        if (function->is_defined && function->is_kernel && !module->is_unoptimised)
            mark_invariants(function);
    }
    return loaded;
}

void module_free(LoadedModule *loaded) {
    timing_forget();
    ptx_free(loaded->module);
    free(loaded->constants);
    free(loaded);
}

static void add_shared(Launch *launch, SharedObject object) {
    if (launch->shared_slots[object.window])
        return;
    *APPEND(launch->shared, launch->shared_count) = object;
    launch->shared_slots[object.window] = (uint16_t)launch->shared_count;
    launch->static_shared += object.window >= FIRST_STATIC_WINDOW ? object.size : 0;
}

static void visit_function(Launch *launch, const Function *function, bool *visited) {
    const Module *module = launch->request.loaded->module;
    if (visited[function->number])
        return;
    visited[function->number] = true;
    launch->habits |= function->habits;
    launch->uses_cub_or_thrust |= function->uses_cub_or_thrust;
    for (size_t i = 0; i < function->shared_count; i++) {
        const Variable *variable = function->shared[i];
        uint64_t size = variable->is_dynamic ? launch->request.dynamic_shared : variable->size;
        uint64_t window = variable->address >> WINDOW_BITS;
        add_shared(launch, (SharedObject){variable->name, window, size,
                                          variable->address - window_address(window)});
    }
    for (const Instruction *op = function->code; op < function->code + function->code_count; op++) {
        if (op->call && op->call->callee)
            visit_function(launch, op->call->callee, visited);
        if (op->sources[0].kind != OPERAND_SPECIAL)
            continue;
        uint32_t special = op->sources[0].index;
        launch->reads_block_index |= special >= SPECIAL_CTAID_X && special <= SPECIAL_CTAID_Z;
        if (special == SPECIAL_RESERVED_SMEM)
            add_shared(launch,
                       (SharedObject){"reserved", RESERVED_WINDOW, RESERVED_SHARED_BYTES, 0});
    }
    for (size_t i = 0; function->calls_indirectly && i < module->function_count; i++)
        if (!module->functions[i]->is_kernel)
            visit_function(launch, module->functions[i], visited);
}

void lay_out_shared(Launch *launch) {
    const LoadedModule *loaded = launch->request.loaded;
    launch->shared_slots = must_calloc(loaded->window_count, sizeof *launch->shared_slots);
    bool *visited = must_calloc(loaded->module->function_count, sizeof *visited);
    visit_function(launch, launch->request.kernel, visited);
    free(visited);
}

uint64_t kernel_static_shared(const LoadedModule *loaded, const Function *kernel) {
    Launch launch = {.request = {.loaded = loaded, .kernel = kernel}};
    lay_out_shared(&launch);
    free(launch.shared);
    free(launch.shared_slots);
    return launch.static_shared;
}
