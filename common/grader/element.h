/* The type of an array's elements, as a row of numbers: one for a number, several for a struct. */
#ifndef ELEMENT_H
#define ELEMENT_H

#include <stdbool.h>
#include <stddef.h>

typedef enum { KIND_SIGNED, KIND_UNSIGNED, KIND_BOOL, KIND_REAL, KIND_STRUCT } Kind;

/* A member of a struct, which may be an array of numbers. */
typedef struct {
    const char *name;
    size_t offset, bytes;
    Kind kind;
    size_t number_bytes;
} Field;

typedef struct {
    const char *label; /* such as ".re" or ".position[2]"; "" for a plain number */
    size_t offset, bytes;
    Kind kind;
} Number;

typedef struct {
    size_t bytes;
    Number *numbers;
    size_t number_count;
} Element;

void describe_struct(const char *type, size_t bytes, const Field *fields, size_t count);

/* The type must be a number, or have been described. */
Element element_of(const char *type, Kind kind, size_t bytes);

/* An array's numbers are counted straight through its elements. A long double holds any of them. */
const Number *number_at(const Element *element, size_t index);
size_t offset_of(const Element *element, size_t index);
long double value_at(const Element *element, const void *array, size_t index);
void set_value(const Element *element, void *array, size_t index, long double value);

/* With all the digits that tell it from its neighbours. */
char *format_value(const Number *number, long double value);

#endif
