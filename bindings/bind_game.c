// The modules about the game as a whole: game, view and data.
#include "bindings/bind.h"

#include <string.h>

#define FASTEST_TIME 100

static bool key_is(lua_State *L, const char *name)
{
    return lua_type(L, 2) == LUA_TSTRING && strcmp(lua_tostring(L, 2), name) == 0;
}

static int read_game(lua_State *L)
{
    const game *g = vm_of(L)->g;
    if (key_is(L, "state")) {
        push_ref(L, vm_of(L)->state);
    } else if (key_is(L, "tick")) {
        lua_pushinteger(L, g->tick);
    } else if (key_is(L, "time")) {
        push_number(L, g->time.now);
    } else if (key_is(L, "time_scale")) {
        push_number(L, g->time_scale);
    } else if (key_is(L, "tick_rate")) {
        lua_pushinteger(L, g->source->tick_rate);
    } else {
        api_no_such_member(L, &game_module, 2);
    }
    return 1;
}

static int write_game(lua_State *L)
{
    vm *v = vm_of(L);
    if (key_is(L, "time_scale")) {
        value item = to_value(L, 3, CONVERT_PLAIN);
        diag err;
        if (!value_read_number(&item, "game.time_scale", 0, FASTEST_TIME, &v->g->time_scale,
                               &err)) {
            raise_fault(L, &err);
        }
    } else if (key_is(L, "state") && lua_istable(L, 3)) {
        lua_rawseti(L, LUA_REGISTRYINDEX, v->state);
    } else if (key_is(L, "state")) {
        raise_error(L, "game.state must be a table, got %s", luaL_typename(L, 3));
    } else {
        raise_error(L, "game.%s cannot be assigned (keep your own values in game.state)",
                    push_text(L, 2));
    }
    return 0;
}

static int quit(lua_State *L)
{
    game *g = vm_of(L)->g;
    g->exit_status = lua_isnoneornil(L, 1) ? 0 : check_int(L, 1, 0, 255);
    g->quitting = true;
    return 0;
}

const api_module game_module = {
    "game",
    "What outlives every scene.",
    (const api_function[]){
        { "tick: integer", NULL, "The number of the running tick, from 1." },
        { "tick_rate: integer", NULL, "Ticks in a second." },
        { "time: number", NULL, "The sum of every `dt` so far." },
        { "time_scale: number", NULL,
          "Multiplies `dt`, from 0 to 100. At 0, input and `update(0)` go on while physics "
          "rests." },
        { "state: table", NULL, "Yours, for whatever must pass from one scene to the next." },
        { "quit(status?: integer)", quit, "Ends the program after this tick." },
        { 0 },
    },
};

void game_open(lua_State *L)
{
    static const luaL_Reg events[] = { { "__index", read_game },
                                       { "__newindex", write_game },
                                       { 0 } };
    lua_newtable(L);
    vm_of(L)->state = take_ref(L);
    lua_getglobal(L, game_module.name);
    lua_getmetatable(L, -1);
    luaL_setfuncs(L, events, 0);

    lua_pop(L, 2);
}

static const camera_state *camera_of(lua_State *L)
{
    return &vm_stage(vm_of(L))->camera;
}

static int size(lua_State *L)
{
    return push_point(L, camera_of(L)->view_size);
}

static int visible_bounds(lua_State *L)
{
    rect seen = camera_visible_rect(camera_of(L));
    push_point(L, (vec2){ seen.x, seen.y });
    return 2 + push_point(L, (vec2){ seen.width, seen.height });
}

static int to_world(lua_State *L)
{
    return push_point(L, camera_view_to_world(camera_of(L), check_point(L, 1)));
}

static int from_world(lua_State *L)
{
    return push_point(L, camera_world_to_view(camera_of(L), check_point(L, 1)));
}

static int fullscreen(lua_State *L)
{
    input_state *input = &vm_of(L)->g->input;
    if (!lua_isnoneornil(L, 1)) {
        check_kind(L, 1, lua_isboolean(L, 1), "true or false");
        input->fullscreen = lua_toboolean(L, 1);
    }
    lua_pushboolean(L, input->fullscreen);
    return 1;
}

const api_module view_module = {
    "view",
    "What the camera showed at the end of the last tick, less any shake.",
    (const api_function[]){
        { "size(): number, number", size, "The view's width and height, as game.json has them." },
        { "bounds(): number, number, number, number", visible_bounds,
          "The left, top, width and height of the part of the world that it shows." },
        { "to_world(x: number, y: number): number, number", to_world, "From a point in the view." },
        { "from_world(x: number, y: number): number, number", from_world,
          "To a point in the view." },
        { "fullscreen(on?: boolean): boolean", fullscreen,
          "Sets or reads whether the window fills the screen." },
        { 0 },
    },
};

static const void *check_file(lua_State *L, asset_kind kind)
{
    assets *cache = vm_of(L)->g->source->cache;
    diag err;
    module_note_need(L, check_text(L, 1));
    asset_id id = assets_load(cache, kind, lua_tostring(L, 1), NOWHERE, &err);
    if (!id) {
        raise_fault(L, &err);
    }
    return assets_get(cache, id, kind);
}

static int read_json(lua_State *L)
{
    push_value(L, NULL, check_file(L, ASSET_JSON), NULL, ENTITY_NONE);
    return 1;
}

static int read_text(lua_State *L)
{
    const file_data *file = check_file(L, ASSET_TEXT);
    lua_pushlstring(L, file->bytes, file->size);
    return 1;
}

static int exists(lua_State *L)
{
    lua_pushboolean(L, assets_exists(vm_of(L)->g->source->cache, check_text(L, 1)));
    return 1;
}

const api_module data_module = {
    "data",
    "Reads the game's own files.",
    (const api_function[]){
        { "json(path: string): any", read_json, "A JSON file, as new tables. `null` is nil." },
        { "text(path: string): string", read_text, "Any file, byte for byte." },
        { "exists(path: string): boolean", exists, "Whether the game has this file." },
        { 0 },
    },
};
