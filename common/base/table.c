#include "base/table.h"

#include "base/alloc.h"

#include <stdlib.h>

static TableEntry *slot_for(const Table *table, uint64_t key) {
    size_t slot = hash_mix(0, key) & (table->capacity - 1);
    while (table->entries[slot].value && table->entries[slot].key != key)
        slot = (slot + 1) & (table->capacity - 1);
    return &table->entries[slot];
}

uint64_t table_get(const Table *table, uint64_t key) {
    return table->capacity ? slot_for(table, key)->value : 0;
}

static void grow(Table *table) {
    Table old = *table;
    table->capacity = old.capacity ? 2 * old.capacity : 16;
    table->entries = must_calloc(table->capacity, sizeof *table->entries);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].value)
            *slot_for(table, old.entries[i].key) = old.entries[i];
    free(old.entries);
}

void table_put(Table *table, uint64_t key, uint64_t value) {
    if (2 * table->count >= table->capacity)
        grow(table);
    TableEntry *entry = slot_for(table, key);
    table->count += !entry->value;
    *entry = (TableEntry){key, value};
}

void table_clear(Table *table) {
    free(table->entries);
    *table = (Table){0};
}

uint64_t hash_text(const char *text, size_t length) {
    uint64_t hash = length;
    for (size_t i = 0; i < length; i++)
        hash = hash_mix(hash, (unsigned char)text[i]);
    return hash;
}
