/* Allocation that cannot fail: with no host memory left, the process ends with a message. */
#ifndef SIM_ALLOC_H
#define SIM_ALLOC_H

#include <stddef.h>

void *must_calloc(size_t count, size_t size);
char *must_format(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Zeroed, and aligned for vector instructions. */
void *must_calloc_aligned(size_t count, size_t size);

/* Returns `items` with room for one more after `count`, which is zeroed. The capacity is implied
 * by the count, so an array may only grow through this function. */
void *grown_by_one(void *items, size_t count, size_t size);

/* Adds a zeroed element to a growing array and gives its address. */
#define APPEND(items, count)                                                                       \
    ((items) = grown_by_one(items, count, sizeof(__typeof__(*(items)))), &(items)[(count)++])

#define COUNT_OF(array) (sizeof(array) / sizeof(__typeof__((array)[0])))

static inline size_t round_up(size_t value, size_t step) {
    return (value + step - 1) / step * step;
}

#endif
