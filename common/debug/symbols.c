#include "symbols.h"

#include "base/files.h"
#include "base/process.h"
#include "code.h"
#include "debug/addresses.h"
#include "entries.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

char *__cxa_demangle(const char *symbol, char *buffer, size_t *length, int *status);

enum { UNIT_ALIGNMENT = 1 << 16 };

static FILE *create(const char *path) {
    FILE *file = fopen(path, "w");
    if (!file)
        die("cannot write %s: %s", path, strerror(errno));
    return file;
}

static void finish(FILE *file) {
    if (fclose(file) != 0)
        die("cannot write the kernels' symbols: %s", strerror(errno));
}

/* From STEM.s to STEM.elf. */
static char *assemble(const char *stem, uint64_t address) {
    char *source = must_format("%s.s", stem), *object = must_format("%s.o", stem);
    char *result = must_format("%s.elf", stem);
    if (!run_program((char *[]){"as", source, "-o", object, NULL}) ||
        !run_program((char *[]){"ld", "-e0", must_format("-Ttext=%#" PRIx64, address), object, "-o",
                                result, NULL}))
        die("cannot make the kernels' symbols from %s", source);
    unlink(source);
    unlink(object);
    return result;
}

static char *translate_unit(const Unit *unit, const char *stem) {
    char *original_stem = must_format("%s-nvcc", stem);
    write_bytes(must_format("%s.s", original_stem), text_bytes(unit->sections));
    char *path = assemble(original_stem, 0);
    Dwarf *original = dwarf_begin(open(path, O_RDONLY | O_CLOEXEC), DWARF_C_READ);
    if (!original)
        die("cannot read nvcc's debug information in %s: %s", path, dwarf_errmsg(-1));
    unlink(path);
    FILE *out = create(must_format("%s.s", stem));
    write_entries(out, unit, original);
    write_code(out, unit);
    finish(out);
    return assemble(stem, unit->starts[0]);
}

/* The two compilers mangle a private name differently, so names are compared as they are read. */
static void write_stubs(FILE *out, const char *host_symbols, const Function *kernel,
                        uint64_t address) {
    const char *name =
        starts_with(kernel->name, "_Z") ? __cxa_demangle(kernel->name, NULL, NULL, NULL) : NULL;
    char *ending = must_format(" %s\n", name ? name : kernel->name);
    for (const char *at = host_symbols; (at = strstr(at, ending)); at++) {
        const char *line = at;
        while (line > host_symbols && line[-1] != '\n')
            line--;
        char *rest = NULL;
        Stub stub = {.start = strtoull(line, &rest, 16), .kernel = address};
        stub.end = stub.start + strtoull(rest, &rest, 16);
        if (rest + strlen(" T") == at)
            fwrite(&stub, sizeof stub, 1, out);
    }
}

static void write_facts(FILE *out, const Unit *unit, const Function *function) {
    CodeFact fact = {function_key(function), unit->starts[function->number]};
    fwrite(&fact, sizeof fact, 1, out);
    for (size_t i = 0; is_shown_function(function) && i < function->code_count; i++) {
        fact = (CodeFact){address_at(unit, (Label){function, i}),
                          (uint64_t)place_of(function->code[i].place).line};
        if (function->code[i].place)
            fwrite(&fact, sizeof fact, 1, out);
    }
}

/* In a program, each text of PTX lies unpacked and ends with a zero. */
static Strings find_texts(const char *path) {
    static const char START[] = "\n.version ";
    Strings texts = {0};
    Bytes file = read_bytes(path);
    const char *end = file.data + file.size;
    for (const char *at = file.data;
         at && (at = memmem(at, (size_t)(end - at), START, strlen(START))); at += strlen(at))
        if (strstr(at, ".debug_info"))
            add_string(&texts, at);
    return texts;
}

void write_symbols(const char *folder, const char *program, const char *holder) {
    const char *host_symbols =
        output_of((char *[]){"nm", "--demangle", "--print-size", (char *)program, NULL});
    if (!host_symbols)
        die("cannot list the symbols of %s", program);
    FILE *commands = create(path_in(folder, "symbols.gdb"));
    FILE *functions = create(path_in(folder, "functions")),
         *stubs = create(path_in(folder, "stubs"));
    Strings texts = find_texts(holder);
    uint64_t address = CODE_BASE;
    for (size_t i = 0; i < texts.count; i++) {
        Unit unit = read_unit(texts.items[i], address);
        fprintf(commands, "quietly add-symbol-file %s -readnow\n",
                translate_unit(&unit, must_format("%s/unit-%zu", folder, i)));
        for (size_t j = 0; j < unit.module->function_count; j++) {
            const Function *function = unit.module->functions[j];
            if (function->is_defined)
                write_facts(functions, &unit, function);
            if (function->is_kernel)
                write_stubs(stubs, host_symbols, function, unit.starts[j]);
        }
        address =
            round_up(unit.starts[unit.module->function_count], UNIT_ALIGNMENT) + UNIT_ALIGNMENT;
    }
    finish(commands);
    finish(functions);
    finish(stubs);
}
