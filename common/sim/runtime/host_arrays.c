/* How far ordinary host memory reaches, where that can be known: a block from malloc or `new`, a
 * static variable by the program's symbols, and a local one at least by its function's frame. */
#include "runtime/runtime.h"

#include "host/heap.h"
#include "machine/settings.h"

#include <elf.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/mman.h>
#include <unistd.h>
#include <unwind.h>

static const char *own_file(void) {
    static const char *image;
    int file = image ? -1 : open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
    if (file >= 0) {
        image = mmap(NULL, (size_t)lseek(file, 0, SEEK_END), PROT_READ, MAP_PRIVATE, file, 0);
        close(file);
    }
    return image == MAP_FAILED ? NULL : image;
}

/* Programs are linked without PIE, so a symbol's value is its address. */
static uint64_t room_in_variable(uint64_t address) {
    extern char end;
    const char *image = address < (uintptr_t)&end ? own_file() : NULL;
    if (!image)
        return 0;
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)image;
    const Elf64_Shdr *sections = (const Elf64_Shdr *)(image + header->e_shoff);
    for (const Elf64_Shdr *section = sections; section < sections + header->e_shnum; section++) {
        const Elf64_Sym *symbols = (const Elf64_Sym *)(image + section->sh_offset);
        size_t count = section->sh_type == SHT_SYMTAB ? section->sh_size / sizeof *symbols : 0;
        for (const Elf64_Sym *symbol = symbols; symbol < symbols + count; symbol++)
            if (ELF64_ST_TYPE(symbol->st_info) == STT_OBJECT &&
                address - symbol->st_value < symbol->st_size)
                return symbol->st_value + symbol->st_size - address;
    }
    return 0;
}

typedef struct {
    uint64_t address, room;
} FrameSearch;

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *frame, void *context) {
    FrameSearch *search = context;
    if (_Unwind_GetCFA(frame) <= search->address)
        return _URC_NO_REASON;
    search->room = _Unwind_GetCFA(frame) - search->address;
    return _URC_END_OF_STACK;
}

static uint64_t room_in_frame(uint64_t address) {
    FrameSearch search = {address, 0};
    if (address > (uintptr_t)__builtin_frame_address(0))
        _Unwind_Backtrace(visit_frame, &search);
    return search.room;
}

bool fits_host_array(const void *pointer, size_t bytes, const char *function, const char *role) {
    uint64_t address = (uintptr_t)pointer;
    if (settings()->has_remote_host)
        return true;
    HeapBlock block = heap_block_at(address);
    uint64_t exact = block.bytes ? block.start + block.bytes - address : room_in_variable(address);
    uint64_t room = exact ? exact : room_in_frame(address);
    if (room == 0 || bytes <= room)
        return true;
    if (finding_begin(FINDING_OUT_OF_BOUNDS, calling_place(),
                      "%s of %s is too small for the %zu bytes that the call needs", role, function,
                      bytes)) {
        finding_detail("it is %s, with %s%" PRIu64 " bytes from there on",
                       block.bytes ? "a host array from malloc or new"
                       : exact     ? "a static variable of the host"
                                   : "a local variable of the host",
                       exact ? "" : "fewer than ", room);
        finding_end("Usually a size is in elements where bytes are meant, or uses the wrong "
                    "sizeof, or &pointer stands for the pointer.");
    }
    return false;
}
