// Copies userdata and suspended coroutines byte for byte, and puts them back in the same place.
//
// Lua has no way to copy a coroutine, so its blocks are found by their addresses. They are the
// thread's own, those that it points to (its stack and its frames), and the chains of frames and
// open upvalues, whose links point both ways. From the first such copy the heap is frozen, so that
// all which those blocks point to stays where it is.
#include "bindings/embedded.h"

#include <string.h>

#include "bindings/bind.h"

// A copy is a string of these, each followed by the bytes.
typedef struct stretch {
    void *start;
    size_t size;
} stretch;

static void add_stretch(luaL_Buffer *copy, void *start, size_t size)
{
    luaL_addlstring(copy, (const char *)&(stretch){ start, size }, sizeof(stretch));
    luaL_addlstring(copy, start, size);
}

static char *word_at(heap_block block, size_t index)
{
    char *word;
    memcpy(&word, block.start + index * sizeof word, sizeof word);
    return word;
}

static bool points_into(heap_block from, heap_block to)
{
    for (size_t i = 0; i < from.size / sizeof(void *); i++) {
        if ((uintptr_t)word_at(from, i) - (uintptr_t)to.start < to.size) {
            return true;
        }
    }
    return false;
}

typedef ARRAY(heap_block) block_list;

static bool is_listed(const block_list *blocks, const char *start)
{
    int i = blocks->count - 1;
    while (i >= 0 && blocks->items[i].start != start) {
        i--;
    }
    return i >= 0;
}

static void add_coroutine(lua_State *L, lua_State *thread, luaL_Buffer *copy)
{
    lua_heap *heap = &vm_of(L)->heap;
    block_list blocks = { 0 };
    array_push(heap->memory, &blocks, heap_find_block(heap, lua_getextraspace(thread)));
    for (int i = 0; i < blocks.count; i++) {
        heap_block from = blocks.items[i];
        add_stretch(copy, from.start, from.size);
        // A stack is no link in a chain, and its unused part may hold any address at all.
        bool is_stack = from.size >= LUA_MINSTACK * sizeof(lua_Number) && i > 0;
        for (size_t word = 0; !is_stack && word < from.size / sizeof(void *); word++) {
            heap_block to = heap_find_block(heap, word_at(from, word));
            bool belongs =
                (to.kind == BLOCK_PLAIN && i == 0) ||
                ((to.kind == BLOCK_PLAIN || to.kind == BLOCK_UPVALUE) && points_into(to, from));
            if (belongs && !is_listed(&blocks, to.start)) {
                array_push(heap->memory, &blocks, to);
            }
        }
    }
    array_free(heap->memory, &blocks);
}

int memory_copy(lua_State *L)
{
    lua_State *thread = lua_tothread(L, 1);
    if (thread) {
        lua_gc(L, LUA_GCSTOP);
        vm_of(L)->heap.frozen = true;
    }
    luaL_Buffer copy;
    luaL_buffinit(L, &copy);
    if (thread) {
        add_coroutine(L, thread, &copy);
    } else if (lua_type(L, 1) == LUA_TUSERDATA) {
        add_stretch(&copy, lua_touserdata(L, 1), lua_rawlen(L, 1));
    } else if (to_entity(L, 1)) {
        add_stretch(&copy, (char *)to_entity(L, 1), sizeof(entity_ref));
    }
    luaL_pushresult(&copy);
    return 1;
}

int memory_restore(lua_State *L)
{
    size_t size;
    const char *copy = lua_tolstring(L, 1, &size);
    for (const char *end = copy + size; copy < end;) {
        stretch next;
        memcpy(&next, copy, sizeof next);
        memcpy(next.start, copy + sizeof next, next.size);
        copy += sizeof next + next.size;
    }
    return 0;
}
