/* The type of an array's elements, as a row of numbers: one for a number, several for a struct. */
#ifndef ELEMENT_H
#define ELEMENT_H

#include "fields.h"

#include <stdbool.h>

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

/* The type must be a number, or have been described. */
Element element_of(const char *type, Kind kind, size_t bytes);

/* An array's numbers are counted straight through its elements. A long double holds any of them. */
const Number *number_at(const Element *element, size_t index);
size_t offset_of(const Element *element, size_t index);
size_t index_at(const Element *element, size_t offset); /* of the number that starts there */
long double value_at(const Element *element, const void *array, size_t index);
void set_value(const Element *element, void *array, size_t index, long double value);

/* From random_real() and random_bits(). Wide integers stay within a million, so that a reference
 * may add them up. */
void fill_randomly(const Element *element, void *array, size_t count);

/* With all the digits that tell it from its neighbours. */
char *format_value(const Number *number, long double value);

#endif
