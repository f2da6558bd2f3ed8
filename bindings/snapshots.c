// Snapshots for tests. The game's arena is copied whole, and Lua's objects by lua/snapshot.lua.
#include "bindings/bind.h"

#include "bindings/embedded.h"

// In the private table.
#define SNAPSHOTS "snapshots"
#define LATEST_SNAPSHOT "latest snapshot"
#define HANDLES "handles"

void snapshots_open(lua_State *L)
{
    embedded_push_private(L);
    push_weak_table(L, "k");
    lua_setfield(L, -2, SNAPSHOTS);
    push_weak_table(L, "k");
    lua_setfield(L, -2, HANDLES);
    lua_pop(L, 1);
}

void handle_list(lua_State *L, handle_kind kind)
{
    if (vm_of(L)->lists_handles) {
        luaL_checkstack(L, 4, NULL);
        embedded_push_private(L);
        lua_getfield(L, -1, HANDLES);
        lua_pushvalue(L, -3);
        lua_pushinteger(L, kind);
        lua_rawset(L, -3);
        lua_pop(L, 2);
    }
}

void *handle_create(lua_State *L, size_t size, handle_kind kind)
{
    void *handle = lua_newuserdatauv(L, size, 0);
    handle_list(L, kind);
    return handle;
}

static void void_later_handles(lua_State *L)
{
    const vm *v = vm_of(L);
    const uint64_t last[] = {
        [HANDLE_ENTITY] = ((v->g->context.last_id + 1) << ENTITY_SLOT_BITS) - 1,
        [HANDLE_TASK] = v->last_serial,
        [HANDLE_VOICE] = v->g->sound.last_id,
    };
    embedded_push_private(L);
    lua_getfield(L, -1, HANDLES);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        entity_ref *ref = to_entity(L, -2);
        uint64_t *number = ref ? &ref->e : lua_touserdata(L, -2);
        *number |= (uint64_t)(*number > last[lua_tointeger(L, -1)]) << 63;
    }
    lua_pop(L, 2);
}

// Or an entity would get a second table after a restore, while the test still held the first.
static void make_entity_tables(lua_State *L, stage *home)
{
    for (int slot = 1; slot < home->w->records.count; slot++) {
        push_entity(L, home, home->w->records.items[slot].handle);
        lua_pop(L, 1);
    }
}

// A snapshot is an empty table to the test. In the private table it leads to a copy of the game's
// arena, and to one of Lua's objects.
int snapshot_take(lua_State *L)
{
    game *g = vm_of(L)->g;
    vm_of(L)->lists_handles = true;
    game_make_stages(g);
    for (int i = 0; i < g->depth; i++) {
        make_entity_tables(L, g->stack[i]);
    }
    lua_settop(L, 0);
    embedded_push_private(L);
    lua_newtable(L);
    lua_getfield(L, 1, SNAPSHOTS);
    lua_pushvalue(L, 2);
    lua_createtable(L, 2, 0);
    embedded_call(L, "snapshot", "take", 0, 1);
    lua_rawseti(L, -2, 2);
    arena_save_image(g->memory, lua_newuserdatauv(L, arena_image_size(g->memory), 0));
    lua_rawseti(L, -2, 1);
    lua_rawset(L, 3);
    lua_pushvalue(L, 2);
    lua_setfield(L, 1, LATEST_SNAPSHOT);
    lua_settop(L, 2);
    return 1;
}

int snapshot_restore(lua_State *L)
{
    vm *v = vm_of(L);
    lua_settop(L, 1);
    embedded_push_private(L);
    lua_getfield(L, 2, SNAPSHOTS);
    if (lua_isnil(L, 1)) {
        lua_getfield(L, 2, LATEST_SNAPSHOT);
    } else {
        lua_pushvalue(L, 1);
    }
    if (lua_rawget(L, 3) == LUA_TNIL) {
        raise_error(L, lua_isnil(L, 1) ? "there is nothing to restore: call t.snapshot() first"
                                       : "t.restore takes what t.snapshot() returned, or nothing");
    }
    lua_rawgeti(L, 4, 2);
    embedded_call(L, "snapshot", "is_running", 1, 1);
    if (lua_toboolean(L, -1)) {
        raise_error(L, "a snapshot cannot be restored from inside a coroutine that it holds");
    }
    for (int i = 0; i < v->g->depth; i++) {
        entity_take_off_shells(L, v->g->stack[i]);
    }
    lua_rawgeti(L, 4, 1);
    const vm now = *v;
    game_restore(v->g, lua_touserdata(L, -1));
    v->heap = now.heap; // These are about the test, which goes on.
    v->running = now.running;
    v->closing = now.closing;
    void_later_handles(L);
    lua_rawgeti(L, 4, 2);
    embedded_call(L, "snapshot", "restore", 1, 0);
    return 0;
}
