// Lua's memory. Each table, function, userdata and coroutine has a serial just before its block,
// which orders objects as keys where Lua's own order would follow their addresses.
//
// An entity's table has a badge before that, which says what it stands for.
//
// Only the order of serials is the same in every run, since caches take some too.
#pragma once

#include <lua.h>

#include "bindings/footprint.h"
#include "engine/core/array.h"
#include "engine/core/diag.h"

struct vm;

typedef enum block_kind {
    BLOCK_OTHER,
    BLOCK_PLAIN, // No object: a stack, a call's frame, a table's contents and so on.
    BLOCK_UPVALUE,
    BLOCK_THREAD,
} block_kind;

typedef struct heap_block {
    char *start;
    size_t size;
    block_kind kind;
} heap_block;

typedef struct lua_heap {
    arena *memory;
    uint64_t last_serial;
    size_t userdata_offset; // From the start of its block to what it holds.
    bool badge_wanted;      // For the next table.
    footprint_log allocations;

    size_t refused; // The size of the allocation that failed and has not been granted since, or 0.
    source_pos refused_at;
    bool resizing; // Lua is moving a block, perhaps its stack, which must not be walked meanwhile.
    size_t collected_at; // The bytes in use after the last collection for the memory limit.

    // For tests, whose snapshots copy coroutines block by block.
    bool keeps_ledger;
    ARRAY(uint32_t) ledger; // For every 16 bytes, the size and kind of the block that starts there.
    bool frozen;            // Nothing is collected, and no block is used again.
} lua_heap;

// Makes the main thread of a VM, whose `heap.memory` is set. NULL if there is no room.
lua_State *heap_open(struct vm *v);

// Of a table, function, userdata or thread.
uint64_t heap_serial(lua_State *L, int index);

enum { HEAP_BADGE_SIZE = 32 };
// Pushes a table with room for `fields`, and returns its badge to be filled in. `serial` was taken
// for it earlier, or is 0.
void *heap_push_badged(lua_State *L, int fields, uint64_t serial);

// Of the table at this address; NULL if it has none. The word before a block is twice its serial,
// plus one for a badge.
static inline void *heap_badge_of(const void *table)
{
    uint64_t *mark = (uint64_t *)table - 1;
    return *mark & 1 ? (char *)mark - HEAP_BADGE_SIZE : NULL;
}

// A C function with no upvalues has no block, so the one on top of the stack is listed instead.
void heap_number_function(lua_State *L);

// Abandons the game if Lua was refused memory and did not ask again. Its string buffers raise an
// error instead, which a script must not catch: whether they fit depends on the garbage.
void heap_insist(struct vm *v);
// A full collection, unless the heap is frozen.
void heap_collect(lua_State *L);
// Lua lets its garbage grow as large as what it keeps, which near the limit would leave the
// engine's own allocations no room. Call it once in a tick.
void heap_collect_near_limit(lua_State *L);

// The block that starts at `address`, by the ledger. Any other address gives BLOCK_OTHER.
heap_block heap_find_block(const lua_heap *heap, void *address);
