/* The PTX that nvcc embedded, and the kernels and variables that it registered. A module is parsed
 * when it is first used. */
#include "runtime/hooks.h"
#include "runtime/runtime.h"

#include "base/alloc.h"
#include "ptx/module.h"

#include <stdio.h>
#include <stdlib.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter)

typedef struct {
    const uint8_t *const *fatbins; /* one for each file that was linked into it */
    size_t fatbin_count;
    LoadedModule *loaded;
} Binary;

typedef struct {
    Binary *binary;
    const void *host;
    const char *name;
    void **managed_pointer;
    Kernel kernel;
} Symbol;

static Binary **binaries;
static size_t binary_count;
static Symbol **symbols;
static size_t symbol_count;
static const char *unoptimised_path;

void sim_use_unoptimised(const char *ptx_path) {
    unoptimised_path = ptx_path;
}

void **__cudaRegisterFatBinary(void *wrapper) {
    const struct {
        int magic, version;
        const uint8_t *fatbin;
        const uint8_t *const *linked; /* after nvcc -dlink; ends with NULL */
    } *fields = wrapper;
    Binary *binary = must_calloc(1, sizeof *binary);
    bool is_linked = fields->version == 2;
    binary->fatbins = is_linked ? fields->linked : &fields->fatbin;
    binary->fatbin_count = 1;
    while (is_linked && fields->linked[binary->fatbin_count])
        binary->fatbin_count++;
    *APPEND(binaries, binary_count) = binary;
    return (void **)binary;
}

void __cudaRegisterFatBinaryEnd(void **handle) {}
void __cudaUnregisterFatBinary(void **handle) {}

static Symbol *add_symbol(void **handle, const void *host, const char *name) {
    Symbol *symbol = must_calloc(1, sizeof *symbol);
    *symbol = (Symbol){.binary = (Binary *)handle, .host = host, .name = name};
    return *APPEND(symbols, symbol_count) = symbol;
}

void __cudaRegisterFunction(void **handle, const char *host_function, char *device_function,
                            const char *name, int thread_limit, uint3 *thread, uint3 *block,
                            dim3 *block_shape, dim3 *grid_shape, int *warp_size) {
    add_symbol(handle, host_function, name);
}

void __cudaRegisterVar(void **handle, char *host_variable, char *device_address, const char *name,
                       int is_extern, size_t size, int is_constant, int is_global) {
    add_symbol(handle, host_variable, name);
}

void __cudaRegisterManagedVar(void **handle, void **host_pointer, char *device_address,
                              const char *name, int is_extern, size_t size, int is_constant,
                              int is_global) {
    add_symbol(handle, host_pointer, name)->managed_pointer = host_pointer;
}

// NOLINTEND(misc-unused-parameters,readability-non-const-parameter)

/* A fatbin is a header and a row of entries, each of which is a header and a payload. */
typedef struct {
    uint32_t magic;
    uint16_t version, header_bytes;
    uint64_t payload_bytes;
} FatbinHeader;

typedef struct {
    uint16_t kind, version;
    uint32_t header_bytes;
    uint64_t payload_bytes;
} FatbinEntry;

enum { ENTRY_PTX = 1 };

static void link_embedded(Module *module, const uint8_t *fatbin) {
    FatbinHeader header;
    memcpy(&header, fatbin, sizeof header);
    const uint8_t *end = fatbin + header.header_bytes + header.payload_bytes;
    for (const uint8_t *at = fatbin + header.header_bytes; at < end;) {
        FatbinEntry entry;
        memcpy(&entry, at, sizeof entry);
        const char *text = (const char *)at + entry.header_bytes;
        if (entry.kind == ENTRY_PTX) {
            ptx_link(module, text, strnlen(text, entry.payload_bytes));
            return;
        }
        at += entry.header_bytes + entry.payload_bytes;
    }
    finding_unsupported(calling_place(), "the simulator needs PTX, and this object holds none");
}

static Module *parse_embedded(const Binary *binary) {
    Module *module = ptx_parse("", 0);
    for (size_t i = 0; i < binary->fatbin_count && !module->error; i++)
        link_embedded(module, binary->fatbins[i]);
    return module;
}

static Module *parse_file(const char *path) {
    FILE *file = fopen(path, "r");
    char *text = NULL;
    size_t capacity = 0;
    ssize_t length = file ? getdelim(&text, &capacity, '\0', file) : -1;
    if (length < 0)
        finding_unsupported(NOWHERE, "the simulator cannot read %s", path);
    fclose(file);
    Module *module = ptx_parse(text, (size_t)length);
    free(text);
    return module;
}

static Region *variable_region(const Symbol *symbol) {
    const Variable *variable =
        ptx_variable(symbol->binary->loaded->module, symbol->name, strlen(symbol->name));
    return variable ? region_near(variable->address) : NULL;
}

static const LoadedModule *load(Binary *binary) {
    if (binary->loaded)
        return binary->loaded;
    Module *module = unoptimised_path ? parse_file(unoptimised_path) : parse_embedded(binary);
    if (module->error)
        finding_unsupported(calling_place(), "the simulator cannot read this module (%s)",
                            module->error);
    binary->loaded = module_load(module);
    if (!binary->loaded)
        finding_unsupported(calling_place(),
                            "this module's variables exceed the simulator's memory");
    watch_host_accesses();
    for (size_t i = 0; i < symbol_count; i++)
        if (symbols[i]->binary == binary && symbols[i]->managed_pointer)
            *symbols[i]->managed_pointer = as_pointer(variable_region(symbols[i])->base);
    return binary->loaded;
}

char __cudaInitModule(void **handle) {
    return (char)(load((Binary *)handle) != NULL);
}

static Symbol *find_symbol(const void *host) {
    for (size_t i = 0; i < symbol_count; i++) {
        Symbol *symbol = symbols[i];
        if (symbol->host == host || (symbol->managed_pointer && *symbol->managed_pointer == host)) {
            load(symbol->binary);
            return symbol;
        }
    }
    return NULL;
}

Kernel *find_kernel(const void *host_function) {
    Symbol *symbol = find_symbol(host_function);
    if (!symbol)
        return NULL;
    Kernel *kernel = &symbol->kernel;
    if (!kernel->loaded) {
        kernel->loaded = symbol->binary->loaded;
        kernel->function = ptx_function(kernel->loaded->module, symbol->name, strlen(symbol->name));
        kernel->name = readable_name(symbol->name);
    }
    return kernel->function && kernel->function->is_defined ? kernel : NULL;
}

Region *find_variable(const void *host_variable) {
    const Symbol *symbol = find_symbol(host_variable);
    return symbol ? variable_region(symbol) : NULL;
}

void reset_modules(void) {
    for (size_t i = 0; i < binary_count; i++)
        if (binaries[i]->loaded)
            module_reset(binaries[i]->loaded);
}
