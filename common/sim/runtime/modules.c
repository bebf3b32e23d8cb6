/* The code that nvcc embedded, and the kernels and variables that it registered. A module is parsed
 * when it is first used. */
#include "host/hooks.h"
#include "runtime/runtime.h"

#include "base/alloc.h"
#include "debug/debugger.h"
#include "machine/host.h"
#include "ptx/module.h"

#include <stdio.h>
#include <stdlib.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter)

typedef struct {
    const void *wrapper;
    LoadedModule *loaded;
    Table resources; /* see cubin.h */
} Binary;

typedef struct {
    Binary *binary;
    void *host; /* for a managed variable, where the program keeps its address */
    char *name;
    bool is_managed;
    uint64_t managed_address;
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

void *__cudaRegisterFatBinary(const void *wrapper) {
    debugger_connect();
    Binary *binary = must_calloc(1, sizeof *binary);
    binary->wrapper = wrapper;
    *APPEND(binaries, binary_count) = binary;
    return as_pointer(binary_count);
}

static Binary *binary_of(const void *handle) {
    return (uintptr_t)handle - 1 < binary_count ? binaries[(uintptr_t)handle - 1] : NULL;
}

void __cudaRegisterFatBinaryEnd(void *handle) {}
void __cudaUnregisterFatBinary(void *handle) {}

static void add_symbol(const void *handle, void *host, const char *name, bool is_managed) {
    if (!binary_of(handle) || !name)
        return;
    Symbol *symbol = must_calloc(1, sizeof *symbol);
    *symbol = (Symbol){binary_of(handle), host, must_format("%s", name), .is_managed = is_managed};
    *APPEND(symbols, symbol_count) = symbol;
}

void __cudaRegisterFunction(void *handle, void *host_function, void *unused, const char *name) {
    add_symbol(handle, host_function, name, false);
}

void __cudaRegisterVar(void *handle, void *host_variable, void *unused, const char *name) {
    add_symbol(handle, host_variable, name, false);
}

void __cudaRegisterManagedVar(void *handle, void *host_pointer, void *unused, const char *name) {
    add_symbol(handle, host_pointer, name, true);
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

enum { ENTRY_PTX = 1, ENTRY_CUBIN = 2, MAX_ENTRIES = 64, MAX_ENTRY_BYTES = 256 << 20 };

/* The first entry of a kind, with a zero after it; NULL if there is none. Free it. */
static void *fatbin_entry(const uint8_t *fatbin, uint16_t kind, size_t *size) {
    FatbinHeader header;
    host_read(&header, fatbin, sizeof header);
    uint64_t at = (uintptr_t)fatbin + header.header_bytes, end = at + header.payload_bytes;
    for (int count = 0; at < end && count < MAX_ENTRIES; count++) {
        FatbinEntry entry;
        host_read(&entry, as_pointer(at), sizeof entry);
        at += entry.header_bytes;
        if (entry.kind == kind && entry.payload_bytes <= MAX_ENTRY_BYTES) {
            void *payload = must_calloc(entry.payload_bytes + 1, 1);
            host_read(payload, as_pointer(at), entry.payload_bytes);
            *size = entry.payload_bytes;
            return payload;
        }
        at += entry.payload_bytes;
    }
    return NULL;
}

static void read_fatbin(Binary *binary, Module *module, const uint8_t *fatbin) {
    size_t size = 0;
    uint8_t *cubin = fatbin_entry(fatbin, ENTRY_CUBIN, &size);
    cubin_read(&binary->resources, cubin, size);
    free(cubin);
    if (!module)
        return;
    char *text = fatbin_entry(fatbin, ENTRY_PTX, &size);
    if (!text)
        finding_unsupported(calling_place(), "the simulator needs PTX, and this object holds none");
    ptx_link(module, text, strlen(text));
    free(text);
}

/* Notes the kernels' resources, and links their PTX into `module` unless that is NULL. */
static void read_embedded(Binary *binary, Module *module) {
    enum { LINKED = 2 };
    struct {
        int magic, version;
        const uint8_t *fatbin;
        const uint8_t *const *linked; /* after nvcc -dlink; ends with NULL */
    } wrapper;
    host_read(&wrapper, binary->wrapper, sizeof wrapper);
    if (wrapper.version != LINKED)
        read_fatbin(binary, module, wrapper.fatbin);
    while (wrapper.version == LINKED && module && !module->error) {
        module->is_relocatable = true;
        host_read(&wrapper.fatbin, wrapper.linked++, sizeof wrapper.fatbin);
        if (!wrapper.fatbin)
            break;
        read_fatbin(binary, module, wrapper.fatbin);
    }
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
    return variable && variable->space != SPACE_SHARED ? region_near(variable->address) : NULL;
}

static const LoadedModule *load(Binary *binary) {
    if (binary->loaded)
        return binary->loaded;
    Module *module = unoptimised_path ? parse_file(unoptimised_path) : ptx_parse("", 0);
    /* A grader's -G module stands in for the optimised code, and is held to that code's needs. */
    read_embedded(binary, unoptimised_path ? NULL : module);
    if (module->error)
        finding_unsupported(calling_place(), "the simulator cannot read this module (%s)",
                            module->error);
    binary->loaded = module_load(module);
    if (!binary->loaded)
        finding_unsupported(calling_place(),
                            "this module's variables exceed the simulator's memory");
    watch_host_accesses();
    for (size_t i = 0; i < symbol_count; i++) {
        Symbol *symbol = symbols[i];
        if (symbol->binary != binary || !symbol->is_managed || !variable_region(symbol))
            continue;
        symbol->managed_address = variable_region(symbol)->base;
        host_write(symbol->host, &symbol->managed_address, sizeof symbol->managed_address);
    }
    return binary->loaded;
}

char __cudaInitModule(void *handle) {
    return (char)(binary_of(handle) && load(binary_of(handle)));
}

static Symbol *find_symbol(const void *host) {
    for (size_t i = 0; host && i < symbol_count; i++) {
        Symbol *symbol = symbols[i];
        if (symbol->host == host || symbol->managed_address == (uintptr_t)host) {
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
        kernel->resources = cubin_resources(&symbol->binary->resources, symbol->name);
    }
    const Function *function = kernel->function;
    return function && function->is_defined && function->is_kernel ? kernel : NULL;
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

void forget_modules(void) {
    while (symbol_count > 0) {
        Symbol *symbol = symbols[--symbol_count];
        free(symbol->name);
        free(symbol);
    }
    while (binary_count > 0) {
        Binary *binary = binaries[--binary_count];
        if (binary->loaded)
            module_free(binary->loaded);
        table_clear(&binary->resources);
        free(binary);
    }
    unoptimised_path = NULL;
}
