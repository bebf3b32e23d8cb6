/* printf in a kernel. Its arguments come packed in a buffer, each aligned to its size. */
#include "machine/execute.h"

#include "base/alloc.h"
#include "machine/progress.h"
#include "machine/services.h"
#include "machine/settings.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>

enum { MAX_FIELD_WIDTH = 4096 };

static FILE *held;

static ssize_t pass_on(void *cookie, const char *text, size_t length) {
    (void)cookie;
    progress_erase();
    if (!settings()->observer.printed)
        return (ssize_t)fwrite(text, 1, length, stdout);
    settings()->observer.printed(text, length);
    return (ssize_t)length;
}

/* A stream of its own, so that exit() and fflush(NULL) let go of the text as well. */
static FILE *held_output(void) {
    static char buffer[1 << 20];
    if (!held) {
        held = fopencookie(NULL, "w", (cookie_io_functions_t){.write = pass_on});
        setvbuf(held, buffer, _IOFBF, sizeof buffer);
    }
    return held;
}

void device_output_flush(void) {
    if (held)
        fflush(held);
}

bool device_output_is_held(void) {
    return held && __fpending(held) > 0;
}

void device_output_discard(void) {
    if (held)
        __fpurge(held);
}

void device_complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    progress_erase();
    device_output_flush();
    fflush(stdout);
    vfprintf(settings()->observer.printed ? held_output() : stderr, format, arguments);
    va_end(arguments);
}

typedef struct {
    const Cursor *cursor;
    unsigned lane;
    const uint8_t *bytes;
    uint64_t size, used;
    int count;
} Arguments;

char *device_string(const Cursor *cursor, unsigned lane, uint64_t address) {
    uint64_t available = 0;
    const char *text = (const char *)readable_bytes(cursor, lane, address, &available);
    return text ? must_format("%.*s", (int)strnlen(text, available), text) : must_format("(null)");
}

static uint64_t next_argument(Arguments *arguments, size_t size) {
    uint64_t value = 0;
    arguments->used = round_up(arguments->used, size) + size;
    if (arguments->bytes && arguments->used <= arguments->size)
        memcpy(&value, arguments->bytes + arguments->used - size, size);
    arguments->count++;
    return value;
}

/* A width or a precision: digits, or * for an argument. */
static int field_number(const char **format, Arguments *arguments) {
    long number = 0;
    if (**format == '*') {
        number = (int32_t)next_argument(arguments, 4);
        ++*format;
    } else if (**format >= '0' && **format <= '9') {
        char *end = NULL;
        number = strtol(*format, &end, 10);
        *format = end;
    }
    return labs(number) > MAX_FIELD_WIDTH ? MAX_FIELD_WIDTH : (int)number;
}

static int print_value(const char *flags, int width, int precision, const char *length,
                       char conversion, Arguments *arguments) {
    bool is_long = strpbrk(length, "lzjt") != NULL;
    bool is_integer = strchr("diouxX", conversion) != NULL;
    char format[32];
    snprintf(format, sizeof format, "%%%s*.*%s%c", flags,
             !is_integer        ? ""
             : is_long          ? "ll"
             : length[0] == 'h' ? length
                                : "",
             conversion);
    if (conversion == 's') {
        char *text = device_string(arguments->cursor, arguments->lane, next_argument(arguments, 8));
        int printed = fprintf(held_output(), format, width, precision, text);
        free(text);
        return printed;
    }
    if (conversion == 'p' || (is_integer && is_long))
        return fprintf(held_output(), format, width, precision, next_argument(arguments, 8));
    if (is_integer || conversion == 'c')
        return fprintf(held_output(), format, width, precision,
                       (uint32_t)next_argument(arguments, 4));
    return fprintf(held_output(), format, width, precision, as_f64(next_argument(arguments, 8)));
}

/* Prints the conversion that starts at `*format`, and moves past it. */
static int print_conversion(const char **format, Arguments *arguments) {
    const char *start = (*format)++;
    char flags[8];
    char length[3];
    snprintf(flags, sizeof flags, "%.*s", (int)strspn(*format, "-+ #0"), *format);
    *format += strlen(flags);
    int width = field_number(format, arguments);
    int precision = -1;
    if (**format == '.') {
        ++*format;
        precision = field_number(format, arguments);
    }
    snprintf(length, sizeof length, "%.*s", (int)strspn(*format, "hlzjt"), *format);
    *format += strlen(length);
    char conversion = **format;
    *format += conversion != '\0';
    if (conversion == '%')
        return fprintf(held_output(), "%%");
    if (!conversion || !strchr("diouxXcspeEfFgGaA", conversion))
        return fprintf(held_output(), "%.*s", (int)(*format - start), start);
    return print_value(flags, width, precision, length, conversion, arguments);
}

int device_printf(const Cursor *cursor, unsigned lane, uint64_t format, uint64_t arguments) {
    Launch *launch = cursor->launch;
    /* A GPU's buffer is finite too, and an endless loop must not fill the disk. */
    size_t limit = device_limits()->print_bytes;
    if (format == 0 || launch->printed > limit)
        return -1;
    Arguments packed = {.cursor = cursor, .lane = lane};
    packed.bytes = readable_bytes(cursor, lane, arguments, &packed.size);
    char *text = device_string(cursor, lane, format);
    for (const char *rest = text; *rest;) {
        int plain = (int)strcspn(rest, "%");
        int printed =
            plain ? fprintf(held_output(), "%.*s", plain, rest) : print_conversion(&rest, &packed);
        rest += plain;
        launch->printed += printed > 0 ? (uint64_t)printed : 0;
    }
    free(text);
    if (launch->printed > limit)
        fprintf(held_output(), "\n(this kernel has printed %zu bytes; the rest is dropped)\n",
                limit);
    return packed.count;
}
