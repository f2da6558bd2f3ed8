#include "engine/physics/key_table.h"

#include <stdbool.h>

#include "engine/core/prefetch.h"

enum { ENTRIES_A_SEARCH = 64 };

static uint32_t home_of(const key_table *table, uint64_t key)
{
    return (uint32_t)(key >> 32) & (uint32_t)(table->entries.count - 1);
}

static key_entry *probe(const key_table *table, uint64_t key)
{
    uint32_t i = home_of(table, key);
    while (table->entries.items[i].key && table->entries.items[i].key != key) {
        i = (i + 1) & (uint32_t)(table->entries.count - 1);
    }
    return &table->entries.items[i];
}

int *key_table_find(const key_table *table, uint64_t key)
{
    key_entry *entry = table->count ? probe(table, key) : NULL;
    return entry && entry->key ? &entry->number : NULL;
}

static void grow(arena *memory, key_table *table)
{
    key_table old = *table;
    int size = old.entries.count ? 2 * old.entries.count : 64;
    *table = (key_table){ { arena_alloc(memory, sizeof(key_entry) * (size_t)size), size, size },
                          old.count };
    for (int i = 0; i < old.entries.count; i++) {
        if (old.entries.items[i].key) {
            *probe(table, old.entries.items[i].key) = old.entries.items[i];
        }
    }
    array_free(memory, &old.entries);
}

int *key_table_add(arena *memory, key_table *table, uint64_t key)
{
    if (2 * table->count >= table->entries.count) {
        grow(memory, table);
    }
    key_entry *entry = probe(table, key);
    table->count += !entry->key;
    entry->key = key;
    return &entry->number;
}

void key_table_remove(key_table *table, uint64_t key)
{
    // Later entries that probed past the gap move back into it.
    key_entry *entries = table->entries.items;
    uint32_t mask = (uint32_t)table->entries.count - 1;
    uint32_t gap = (uint32_t)(probe(table, key) - entries);
    for (uint32_t i = (gap + 1) & mask; entries[i].key; i = (i + 1) & mask) {
        bool passed = ((i - home_of(table, entries[i].key)) & mask) >= ((i - gap) & mask);
        entries[gap] = passed ? entries[i] : entries[gap];
        gap = passed ? i : gap;
    }
    entries[gap] = (key_entry){ 0 };
    table->count--;
}

void key_table_clear(key_table *table)
{
    array_zero(table->entries.items, sizeof(key_entry), 0, table->count ? table->entries.count : 0);
    table->count = 0;
}

void key_table_warm(const key_table *table, int searches)
{
    if (searches * ENTRIES_A_SEARCH > table->entries.count && table->count > 0) {
        prefetch(table->entries.items, sizeof(key_entry) * (size_t)table->entries.count);
    }
}
