#include "machine/cubin.h"

#include <elf.h>
#include <stdbool.h>
#include <string.h>

/* The section .nv.info is a row of these. In the sized format, `value` more bytes follow. */
typedef struct {
    uint8_t format, attribute;
    uint16_t value;
} Record;

enum { SECTION_INFO = SHT_LOPROC, FORMAT_SIZED = 4 };
enum { ATTRIBUTE_STACK_BYTES = 0x12, ATTRIBUTE_REGISTERS = 0x2F };

typedef struct {
    const uint8_t *bytes;
    size_t size;
} Bytes;

static bool read_at(Bytes from, uint64_t offset, void *to, size_t size) {
    if (offset > from.size || size > from.size - offset)
        return false;
    memcpy(to, from.bytes + offset, size);
    return true;
}

/* Empty if there is no such section. */
static Bytes section_at(Bytes file, uint32_t index, Elf64_Shdr *section) {
    Elf64_Ehdr header;
    *section = (Elf64_Shdr){0};
    if (!read_at(file, 0, &header, sizeof header) || index >= header.e_shnum ||
        !read_at(file, header.e_shoff + index * sizeof *section, section, sizeof *section) ||
        section->sh_offset > file.size || section->sh_size > file.size - section->sh_offset)
        return (Bytes){0};
    return (Bytes){file.bytes + section->sh_offset, section->sh_size};
}

static uint64_t key_of(const char *name, size_t most, uint8_t attribute) {
    return hash_mix(hash_text(name, strnlen(name, most)), attribute);
}

static void read_records(Table *kernels, Bytes records, Bytes symbols, Bytes names) {
    Record record;
    for (size_t at = 0; read_at(records, at, &record, sizeof record);) {
        struct {
            uint32_t symbol, amount;
        } about;
        Elf64_Sym symbol;
        at += sizeof record;
        if (record.format != FORMAT_SIZED)
            continue;
        if (record.value == sizeof about && read_at(records, at, &about, sizeof about) &&
            read_at(symbols, about.symbol * sizeof symbol, &symbol, sizeof symbol) &&
            symbol.st_name < names.size && about.amount > 0 &&
            about.amount != UINT32_MAX) /* the stack of a recursion */
            table_put(kernels,
                      key_of((const char *)names.bytes + symbol.st_name,
                             names.size - symbol.st_name, record.attribute),
                      about.amount);
        at += record.value;
    }
}

void cubin_read(Table *kernels, const uint8_t *bytes, size_t size) {
    Bytes file = {bytes, size};
    Elf64_Ehdr header;
    if (!read_at(file, 0, &header, sizeof header) || memcmp(header.e_ident, ELFMAG, SELFMAG) != 0)
        return;
    for (uint32_t index = 0; index < header.e_shnum; index++) {
        Elf64_Shdr section;
        Bytes records = section_at(file, index, &section);
        if (section.sh_type != SECTION_INFO || section.sh_info != 0) /* else one kernel's own */
            continue;
        Bytes symbols = section_at(file, section.sh_link, &section);
        read_records(kernels, records, symbols, section_at(file, section.sh_link, &section));
    }
}

Resources cubin_resources(const Table *kernels, const char *name) {
    size_t length = strlen(name);
    return (Resources){(uint32_t)table_get(kernels, key_of(name, length, ATTRIBUTE_REGISTERS)),
                       (uint32_t)table_get(kernels, key_of(name, length, ATTRIBUTE_STACK_BYTES))};
}
