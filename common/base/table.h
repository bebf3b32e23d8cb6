/* A hash table from 64-bit keys to 64-bit values. A zeroed Table is empty, and an absent key reads
 * as 0. */
#ifndef SIM_TABLE_H
#define SIM_TABLE_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key, value;
} TableEntry;

typedef struct {
    TableEntry *entries;
    size_t capacity, count;
} Table;

uint64_t table_get(const Table *table, uint64_t key);

/* `value` must not be 0. */
void table_put(Table *table, uint64_t key, uint64_t value);
void table_clear(Table *table);

static inline uint64_t hash_mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 29);
}

uint64_t hash_text(const char *text, size_t length);

#endif
