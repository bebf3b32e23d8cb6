#include "element.h"

#include "base/alloc.h"
#include "base/process.h"
#include "suite.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *type;
    Element element;
} Described;

static Described *structs;
static size_t struct_count;

static int compare_offsets(const void *left, const void *right) {
    size_t a = ((const Number *)left)->offset, b = ((const Number *)right)->offset;
    return (a > b) - (a < b);
}

void describe_struct(const char *type, size_t bytes, const StructField *fields, size_t count) {
    Element element = {.bytes = bytes};
    for (const StructField *field = fields; field < fields + count; field++) {
        if (field->kind == KIND_STRUCT)
            die("FIELDS(%s) takes numbers and arrays of them; list the members of %s, as in %s.x",
                type, field->name, field->name);
        size_t length = field->bytes / field->number_bytes;
        for (size_t i = 0; i < length; i++)
            *APPEND(element.numbers, element.number_count) =
                (Number){length > 1 ? must_format(".%s[%zu]", field->name, i)
                                    : must_format(".%s", field->name),
                         field->offset + i * field->number_bytes, field->number_bytes, field->kind};
    }
    if (element.numbers)
        qsort(element.numbers, element.number_count, sizeof(Number), compare_offsets);
    *APPEND(structs, struct_count) = (Described){type, element};
}

Element element_of(const char *type, Kind kind, size_t bytes) {
    Element element = {.bytes = bytes};
    if (kind != KIND_STRUCT) {
        *APPEND(element.numbers, element.number_count) = (Number){"", 0, bytes, kind};
        return element;
    }
    for (size_t i = 0; i < struct_count; i++)
        if (strcmp(structs[i].type, type) == 0 && structs[i].element.bytes == bytes)
            return structs[i].element;
    die("the grader must list the members of %s, as in FIELDS(%s, x, y)", type, type);
}

const Number *number_at(const Element *element, size_t index) {
    return &element->numbers[element->number_count == 1 ? 0 : index % element->number_count];
}

size_t offset_of(const Element *element, size_t index) {
    size_t whole = element->number_count == 1 ? index : index / element->number_count;
    return whole * element->bytes + number_at(element, index)->offset;
}

size_t index_at(const Element *element, size_t offset) {
    if (offset == 0)
        return 0;
    for (size_t i = 0; i < element->number_count; i++)
        if (element->numbers[i].offset == offset % element->bytes)
            return offset / element->bytes * element->number_count + i;
    die("the grader asks about a member that FIELDS does not list");
}

long double value_at(const Element *element, const void *array, size_t index) {
    const Number *number = number_at(element, index);
    const void *at = (const char *)array + offset_of(element, index);
    if (number->kind == KIND_REAL)
        return number->bytes == sizeof(float) ? *(const float *)at : *(const double *)at;
    uint64_t bits = 0;
    memcpy(&bits, at, number->bytes);
    size_t unused = 64 - 8 * number->bytes;
    if (number->kind == KIND_SIGNED)
        return (long double)((int64_t)(bits << unused) >> unused);
    return (long double)bits;
}

void set_value(const Element *element, void *array, size_t index, long double value) {
    const Number *number = number_at(element, index);
    void *at = (char *)array + offset_of(element, index);
    if (number->kind != KIND_REAL)
        memcpy(at, &(uint64_t){value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value},
               number->bytes);
    else if (number->bytes == sizeof(float))
        *(float *)at = (float)value;
    else
        *(double *)at = (double)value;
}

void fill_randomly(const Element *element, void *array, size_t count) {
    for (size_t i = 0; i < count * element->number_count; i++) {
        const Number *number = number_at(element, i);
        int64_t range = number->kind == KIND_BOOL ? 2
                        : number->bytes > 2       ? 1 << 20
                                                  : 1 << 8 * number->bytes;
        if (number->kind == KIND_REAL)
            set_value(element, array, i, random_real());
        else
            set_value(element, array, i,
                      (int64_t)(random_bits() % (uint64_t)range) -
                          (number->kind == KIND_SIGNED ? range / 2 : 0));
    }
}

char *format_value(const Number *number, long double value) {
    if (number->kind != KIND_REAL)
        return must_format("%.0Lf", value);
    return must_format("%.*Lg", number->bytes == sizeof(float) ? 9 : 17,
                       isnan(value) ? NAN : value);
}
