// Warnings, and the faults that a tolerant cache has gone past.
#include "engine/assets/assets_internal.h"

#include <stdarg.h>
#include <string.h>

// A small file could otherwise fill the terminal.
enum { NOTE_LIMIT = 10000 };

static void add_note(assets *cache, const diag *said, bool is_fault)
{
    char key[sizeof said->file + sizeof said->message + 32];
    int start = snprintf(key, sizeof key, "%s:%d:%d:", said->file, said->line, said->col);
    snprintf(key + start, sizeof key - (size_t)start, "%s", said->message);
    if (map_get(&cache->note_keys, key) || cache->notes.count >= NOTE_LIMIT * (1 + is_fault)) {
        return;
    }
    const char *kept = scratch_copy_text(&cache->space, key, strlen(key));
    const char *file =
        said->file[0] ? scratch_copy_text(&cache->space, said->file, strlen(said->file)) : NULL;
    map_put(cache->memory, &cache->note_keys, kept, cache);
    array_push(cache->memory, &cache->notes,
               (asset_note){ { file, said->line, said->col }, kept + start, is_fault });
}

void assets_warn(assets *cache, source_pos at, const char *format, ...)
{
    diag said;
    diag_set(&said, at, "%s", "");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(said.message, sizeof said.message, format, arguments);
    va_end(arguments);
    add_note(cache, &said, false);
}

bool assets_tolerate(assets *cache, const diag *fault)
{
    if (assets_are_tolerant(cache)) {
        add_note(cache, fault, true);
    }
    return assets_are_tolerant(cache);
}

bool assets_are_tolerant(const assets *cache)
{
    return cache && cache->tolerant;
}

void assets_become_tolerant(assets *cache)
{
    cache->tolerant = true;
}

const asset_note *assets_notes(const assets *cache, int *count)
{
    *count = cache->notes.count;
    return cache->notes.items;
}

bool assets_expect_keys(assets *cache, const value *item, const char *what, const char *const *keys,
                        diag *err)
{
    bool ok = value_expect_keys(item, what, keys, err);
    if (ok || !assets_are_tolerant(cache) || item->kind != VALUE_OBJECT) {
        return ok;
    }
    for (int i = 0; i < item->count; i++) {
        value one = { VALUE_OBJECT, 1, item->at, .members = &item->members[i] };
        if (!value_expect_keys(&one, what, keys, err)) {
            assets_tolerate(cache, err);
        }
    }
    return true;
}
