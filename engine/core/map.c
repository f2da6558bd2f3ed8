#include "engine/core/map.h"

#include "engine/core/hash.h"

// Open addressing with linear probing, never more than half full.
struct map_entry {
    const char *key; // NULL in a free entry.
    void *item;
    uint32_t hash;
};

static uint32_t hash_key(const char *key)
{
    return (uint32_t)hash_text(HASH_START, key);
}

// The entry that holds `key`, or the free one where it belongs.
static map_entry *probe(const map *table, const char *key, uint32_t hash)
{
    for (uint32_t i = hash;; i++) {
        map_entry *entry = &table->entries[i & (table->capacity - 1)];
        if (!entry->key || (entry->hash == hash && strcmp(entry->key, key) == 0)) {
            return entry;
        }
    }
}

static void grow(arena *memory, map *table)
{
    map grown = { .count = table->count, .capacity = table->capacity ? table->capacity * 2 : 8 };
    grown.entries = arena_alloc(memory, sizeof(map_entry) * grown.capacity);
    for (uint32_t i = 0; i < table->capacity; i++) {
        const map_entry *entry = &table->entries[i];
        if (entry->key) {
            *probe(&grown, entry->key, entry->hash) = *entry;
        }
    }
    map_free(memory, table);
    *table = grown;
}

void *map_get(const map *table, const char *key)
{
    return table->count ? probe(table, key, hash_key(key))->item : NULL;
}

void map_put(arena *memory, map *table, const char *key, void *item)
{
    if (table->count * 2 >= table->capacity) {
        grow(memory, table);
    }
    uint32_t hash = hash_key(key);
    map_entry *entry = probe(table, key, hash);
    table->count += !entry->key;
    *entry = (map_entry){ key, item, hash };
}

void map_remove(map *table, const char *key)
{
    map_entry *entry = table->count ? probe(table, key, hash_key(key)) : NULL;
    if (!entry || !entry->key) {
        return;
    }
    // Later entries that probed past the gap move back into it.
    uint32_t mask = table->capacity - 1;
    uint32_t gap = (uint32_t)(entry - table->entries);
    for (uint32_t i = (gap + 1) & mask; table->entries[i].key; i = (i + 1) & mask) {
        if (((i - table->entries[i].hash) & mask) >= ((i - gap) & mask)) {
            table->entries[gap] = table->entries[i];
            gap = i;
        }
    }
    table->entries[gap] = (map_entry){ 0 };
    table->count--;
}

void map_free(arena *memory, map *table)
{
    arena_free(memory, table->entries, sizeof(map_entry) * table->capacity);
    *table = (map){ 0 };
}
