/* How a declaration describes its types. It stands apart from element.h, whose names a lab may want
 * for itself. */
#ifndef FIELDS_H
#define FIELDS_H

#include <stddef.h>

typedef enum { KIND_SIGNED, KIND_UNSIGNED, KIND_BOOL, KIND_REAL, KIND_STRUCT } Kind;

/* A member of a struct, which may be an array of numbers. */
typedef struct {
    const char *name;
    size_t offset, bytes;
    Kind kind;
    size_t number_bytes;
} StructField;

void describe_struct(const char *type, size_t bytes, const StructField *fields, size_t count);

#endif
