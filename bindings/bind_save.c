#include "bindings/bind.h"

#include <string.h>

#include "bindings/embedded.h"
#include "bindings/save_data.h"

static const char *check_slot(lua_State *L)
{
    const char *slot = lua_isinteger(L, 1) ? lua_tostring(L, 1) : check_text(L, 1);
    const char *flaw =
        strlen(slot) < lua_rawlen(L, 1) ? "it holds a control character" : saves_name_flaw(slot);
    if (flaw) {
        raise_error(L, "'%.80s' is no name for a save: %s", slot, flaw);
    }
    return slot;
}

// The disk is not left halfway, even for a script that has run out of time.
static save_state *shelter(lua_State *L, bool sheltered)
{
    vm_of(L)->watch->sheltered = sheltered;
    return &vm_of(L)->g->saves;
}

static int store(lua_State *L, const char *slot, file_data data)
{
    const char *problem = saves_write(shelter(L, true), slot, data);
    shelter(L, false);
    lua_pushboolean(L, !problem);
    if (problem) {
        lua_pushstring(L, problem);
    }
    return problem ? 2 : 1;
}

static int write_slot(lua_State *L)
{
    const char *slot = check_slot(L);
    check_kind(L, 2, lua_istable(L, 2), "a table");
    return store(L, slot, save_data_encode(L, 2));
}

static int delete_slot(lua_State *L)
{
    return store(L, check_slot(L), (file_data){ 0 });
}

static int read_slot(lua_State *L)
{
    const char *slot = check_slot(L);
    save_contents found = saves_read(shelter(L, true), slot);
    shelter(L, false);
    if (vm_of(L)->g->context.reloadable) { // A file that is run again reads what it read at first.
        lua_pushstring(L, slot);
        lua_pushlstring(L, found.data.bytes, found.data.size);
        embedded_call(L, "reload", "answer", 2, 1);
        found.data.bytes = lua_tolstring(L, -1, &found.data.size);
    }
    if (found.data.size == 0) {
        lua_pushnil(L);
    } else if (!save_data_decode(L, found.data)) {
        lua_pushnil(L);
        lua_pushfstring(L, "the save '%s' is damaged", slot);
        return 2;
    }
    if (found.problem) {
        lua_pushstring(L, found.problem);
    }
    return found.problem ? 2 : 1;
}

static int list_slots(lua_State *L)
{
    scratch *space = &vm_of(L)->g->space;
    scratch_mark mark = scratch_save(space);
    int count;
    const char **names = saves_list(shelter(L, true), space, &count);
    shelter(L, false);
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushstring(L, names[i]);
        lua_rawseti(L, -2, i + 1);
    }
    scratch_rewind(space, mark);
    return 1;
}

const api_module save_module = {
    "save",
    "Keeps tables between runs, in named slots. [Saves](saves.md) says where, and what survives a "
    "crash.",
    (const api_function[]){
        { "write(slot: string, data: table): boolean, string?", write_slot,
          "Stores booleans, numbers, strings and tables, and returns once they are on the disk. "
          "If it cannot, it gives false and the reason, and the slot keeps what it had." },
        { "read(slot: string): table?, string?", read_slot,
          "The table, or nil if there is none. A second result says that the save is damaged, "
          "when the table is the one saved before it, or that a newer engine wrote it." },
        { "list(): string[]", list_slots, "The names of the slots, sorted." },
        { "delete(slot: string): boolean, string?", delete_slot,
          "Removes a slot, if there is one. Its results are those of `write`." },
        { 0 },
    },
};
