#include "bindings/bind.h"

#include <string.h>

// Blocks of the arena are aligned to 16 bytes, so an address shows whether a serial precedes it.
enum { SERIAL_SIZE = sizeof(uint64_t), GRAIN = 16 };

// What Lua passes as the old size of a new upvalue.
enum { UPVALUE_TAG = LUA_NUMTYPES };

// In the registry: the serials of C functions.
static const char functions_key;

static size_t header_of(const void *block)
{
    return !((uintptr_t)block & SERIAL_SIZE) ? 0
           : heap_badge_of(block)            ? SERIAL_SIZE + HEAP_BADGE_SIZE
                                             : SERIAL_SIZE;
}

static size_t header_for(const lua_heap *heap, size_t tag)
{
    return tag < LUA_TTABLE || tag > LUA_TTHREAD ? 0
           : heap->badge_wanted                  ? SERIAL_SIZE + HEAP_BADGE_SIZE
                                                 : SERIAL_SIZE;
}

// The first refusal makes Lua collect its garbage and ask again. The second abandons the game,
// which would otherwise limp on with no room for the engine's own work.
COLD static void *refuse(vm *v, void *block, size_t old_size, size_t new_size)
{
    lua_heap *heap = &v->heap;
    if (heap->refused || heap->frozen) {
        heap->resizing = block != NULL;
        return arena_resize(heap->memory, block, old_size, new_size);
    }
    heap->refused = new_size;
    heap->refused_at = v->main && (!block || LUA_VERSION_RELEASE_NUM < 50406)
                           ? fault_position(v->running)
                           : NOWHERE;
    return NULL;
}

void heap_insist(vm *v)
{
    if (v->heap.refused && v->g->escape) {
        diag fault;
        game_describe_memory_limit(v->g, v->heap.refused_at, &fault);
        game_abandon(v->g, &fault);
    }
}

// For a new block, `old_size` is the type of the object that it will hold.
static void *allocate(void *context, void *block, size_t old_size, size_t new_size)
{
    vm *v = context;
    lua_heap *heap = &v->heap;
    size_t header = block ? header_of(block) : header_for(heap, old_size);
    char *start = block ? (char *)block - header : NULL;
    old_size = block ? old_size + header : 0;
    if (new_size == 0) {
        arena_free(heap->memory, start, old_size);
        return NULL;
    }
    new_size += header;
    char *resized = arena_try_resize(heap->memory, start, old_size, new_size);
    if (!resized) {
        return refuse(v, start, old_size, new_size);
    }
    if (heap->refused && heap->refused != new_size) {
        heap_insist(v);
    }
    heap->refused = 0;
    footprint_record(&heap->allocations, resized, new_size);
    if (header) {
        *(uint64_t *)(resized + header - SERIAL_SIZE) =
            ++heap->last_serial << 1 | heap->badge_wanted;
        heap->badge_wanted = false;
    }
    return resized + header;
}

static size_t ledger_index(const lua_heap *heap, const void *address)
{
    return ((uintptr_t)address - (uintptr_t)heap->memory) / GRAIN;
}

static void enter_in_ledger(lua_heap *heap, void *block, size_t size, block_kind kind)
{
    int index = (int)ledger_index(heap, block);
    if (index >= heap->ledger.count) {
        array_resize(heap->memory, &heap->ledger, index + 1);
    }
    heap->ledger.items[index] = size < 1U << 30 ? (uint32_t)size << 2 | kind : 0;
}

static void *allocate_with_ledger(void *context, void *block, size_t old_size, size_t new_size)
{
    lua_heap *heap = &((vm *)context)->heap;
    size_t tag = block ? 0 : old_size;
    void *resized = NULL;
    if (!heap->frozen || !block) {
        resized = allocate(context, block, old_size, new_size);
    } else if (new_size > 0) {
        resized = memcpy(allocate(context, NULL, 0, new_size), block,
                         old_size < new_size ? old_size : new_size);
    }
    if (block && !heap->frozen && (resized || new_size == 0)) {
        enter_in_ledger(heap, block, 0, BLOCK_OTHER);
    }
    if (resized && tag == LUA_TTHREAD) {
        memset(resized, 0, new_size); // So that none of it looks like an address by chance.
    }
    if (resized) {
        enter_in_ledger(heap, resized, new_size,
                        tag == 0             ? BLOCK_PLAIN
                        : tag == UPVALUE_TAG ? BLOCK_UPVALUE
                        : tag == LUA_TTHREAD ? BLOCK_THREAD
                                             : BLOCK_OTHER);
    }
    return resized;
}

heap_block heap_find_block(const lua_heap *heap, void *address)
{
    size_t index = ledger_index(heap, address);
    uint32_t entry = index < (size_t)heap->ledger.count ? heap->ledger.items[index] : 0;
    heap_block found = { address, entry >> 2, (block_kind)(entry & 3) };
    size_t header = found.kind == BLOCK_THREAD ? SERIAL_SIZE : 0;
    return (uintptr_t)address % GRAIN == header ? found : (heap_block){ 0 };
}

static int prepare(lua_State *L)
{
    lua_heap *heap = &vm_of(L)->heap;
    const footprint_log *log = &heap->allocations;
    uint32_t next = log->count % FOOTPRINT_LOG_SIZE;
    const char *payload = lua_newuserdatauv(L, 1, 0);
    heap->userdata_offset = (size_t)(payload - log->blocks[next].start) - SERIAL_SIZE;
    lua_newtable(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &functions_key);
    return 0;
}

lua_State *heap_open(vm *v)
{
    v->heap.allocations.base = (const char *)v->heap.memory;
    lua_State *L = lua_newstate(v->heap.keeps_ledger ? allocate_with_ledger : allocate, v);
    if (L) {
        *(vm **)lua_getextraspace(L) = v;
        lua_pushcfunction(L, prepare);
    }
    return L && lua_pcall(L, 0, 0, 0) == LUA_OK ? L : NULL;
}

static uint64_t serial_of_function(lua_State *L, int index)
{
    index = lua_absindex(L, index);
    luaL_checkstack(L, 4, NULL);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &functions_key);
    lua_pushvalue(L, index);
    if (lua_rawget(L, -2) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_pushinteger(L, (lua_Integer)++vm_of(L)->heap.last_serial);
        lua_pushvalue(L, index);
        lua_pushvalue(L, -2);
        lua_rawset(L, -4);
    }
    uint64_t serial = (uint64_t)lua_tointeger(L, -1);
    lua_pop(L, 2);
    return serial;
}

void heap_number_function(lua_State *L)
{
    heap_serial(L, -1);
}

uint64_t heap_serial(lua_State *L, int index)
{
    const lua_heap *heap = &vm_of(L)->heap;
    const char *block = lua_topointer(L, index);
    switch (lua_type(L, index)) {
    case LUA_TTABLE:
        break;
    case LUA_TTHREAD:
        block = lua_getextraspace(lua_tothread(L, index));
        break;
    case LUA_TUSERDATA: // None that a script can see has user values, which would move its payload.
        block -= heap->userdata_offset;
        break;
    default:
        if (!arena_holds(heap->memory, block)) {
            return serial_of_function(L, index);
        }
    }
    return *(const uint64_t *)(block - SERIAL_SIZE) >> 1;
}

void *heap_push_badged(lua_State *L, int fields, uint64_t serial)
{
    vm_of(L)->heap.badge_wanted = true;
    lua_createtable(L, 0, fields);
    uint64_t *table = (uint64_t *)lua_topointer(L, -1);
    table[-1] = serial ? serial << 1 | 1 : table[-1];
    return heap_badge_of(table);
}

void heap_collect(lua_State *L)
{
    if (!vm_of(L)->heap.frozen) {
        lua_gc(L, LUA_GCCOLLECT);
    }
}

void heap_collect_near_limit(lua_State *L)
{
    lua_heap *heap = &vm_of(L)->heap;
    size_t limit = arena_limit(heap->memory);
    size_t live = arena_live_bytes(heap->memory);
    heap->collected_at = live < heap->collected_at ? live : heap->collected_at;
    if (live > limit / 2 && live - heap->collected_at > limit / 16) {
        heap_collect(L);
        heap->collected_at = arena_live_bytes(heap->memory);
    }
}
