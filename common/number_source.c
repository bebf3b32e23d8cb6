#include "number_source.h"

#include "buffers.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

bool source_open(NumberSource *source, const char *path, size_t most_values, NumberTable *table) {
    *table = (NumberTable){0};
    *source = (NumberSource){.path = path, .table = table, .most_values = most_values};
    source->line = host_array(source->line_room = 128, 1);
    source->file = fopen(path, "rb");
    return source->file ||
           source_fail(source, (FilePlace){0}, "cannot open it: %s", strerror(errno));
}

void source_close(NumberSource *source) {
    free(source->line);
    if (source->file)
        fclose(source->file);
}

bool source_fail(const NumberSource *source, FilePlace place, const char *format, ...) {
    char line[32] = "", column[32] = "", cause[400];
    if (place.line)
        snprintf(line, sizeof line, ":%zu", place.line);
    if (place.column)
        snprintf(column, sizeof column, " column %zu:", place.column);
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    snprintf(source->table->error, sizeof source->table->error, "%.500s%s:%s %s", source->path,
             line, column, cause);
    return false;
}

bool source_next_line(NumberSource *source) {
    FilePlace place = {++source->line_number, 0};
    size_t length = 0;
    int byte;
    while ((byte = getc(source->file)) != EOF && byte != '\n' && byte != '\r') {
        if (iscntrl(byte) && byte != '\t')
            return source_fail(source, place,
                               "byte 0x%02x is not plain text; unpack a compressed file, and save "
                               "a workbook or a UTF-16 file as CSV in UTF-8",
                               (unsigned)byte);
        if (length + 1 == source->line_room)
            source->line = host_array_resize(source->line, source->line_room *= 2, 1);
        source->line[length++] = (char)byte;
        if (length >= 3 && memcmp(source->line + length - 3, "\xe2\x88\x92", 3) == 0) {
            length -= 2;
            source->line[length - 1] = '-';
        }
        if (length == 3 && memcmp(source->line, "\xef\xbb\xbf", 3) == 0)
            length = 0;
    }
    if (byte == '\r' && (byte = getc(source->file)) != '\n')
        ungetc(byte, source->file);
    if (ferror(source->file))
        return source_fail(source, (FilePlace){0}, "cannot read it: %s", strerror(errno));
    source->line[length] = '\0';
    return byte != EOF || length > 0;
}

bool source_number(const NumberSource *source, FilePlace place, const char *text, double *value) {
    if (!cell_number(text, value))
        return source_fail(source, place,
                           "\"%s\" is not a number; write a finite one in plain characters, like "
                           "-1234.5 or 1.2e-3",
                           text);
    return !isinf((float)*value) ||
           source_fail(source, place, "\"%s\" is too large for a float, which ends at 3.4e38",
                       text);
}

bool source_check_grouping(const NumberSource *source, FilePlace place, const char *text) {
    return place.column == 1 || text[0] != '0' || !isdigit((unsigned char)text[1]) ||
           source_fail(source, place,
                       "\"%s\" looks like the end of the number before it; remove thousands "
                       "separators and leading zeros, and write decimals with a point",
                       text);
}

bool source_add_value(NumberSource *source, FilePlace place, double value) {
    NumberTable *table = source->table;
    if (source->values == source->most_values)
        return source_fail(source, place, "the file goes past the limit of %zu numbers",
                           source->most_values);
    if (source->values == source->value_room) {
        source->value_room = 2 * source->value_room + 16;
        table->values = host_array_resize(table->values, source->value_room, sizeof(float));
        table->doubles = host_array_resize(table->doubles, source->value_room, sizeof(double));
        table->lines = host_array_resize(table->lines, source->value_room, sizeof(size_t));
    }
    table->values[source->values] = (float)value;
    table->doubles[source->values++] = value;
    return true;
}

bool source_end_row(NumberSource *source, size_t line) {
    NumberTable *table = source->table;
    size_t length = source->values - table->rows * table->cols;
    if (table->rows > 0 && length != table->cols)
        return source_fail(source, (FilePlace){line, 0},
                           "this row has %zu number%s, but line %zu has %zu", length,
                           length == 1 ? "" : "s", table->lines[0], table->cols);
    table->cols = length;
    table->lines[table->rows++] = line;
    return true;
}
