#include "base/alloc.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void *checked(void *memory) {
    if (!memory) {
        fputs("error: the simulator ran out of host memory [unsupported]\n", stderr);
        _exit(EXIT_FAILURE);
    }
    return memory;
}

void *must_calloc(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size));
}

void *must_calloc_aligned(size_t count, size_t size) {
    size_t bytes = round_up(count * size + 1, 64);
    return memset(checked(aligned_alloc(64, bytes)), 0, bytes);
}

char *must_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return checked(length < 0 ? NULL : text);
}

void *grown_by_one(void *items, size_t count, size_t size) {
    if ((count & (count - 1)) == 0)
        items = checked(reallocarray(items, count ? 2 * count : 1, size));
    memset((char *)items + count * size, 0, size);
    return items;
}
