// The methods of the built-in components.
#include "bindings/bind.h"

#include <limits.h>
#include <string.h>

#include "engine/animation/animation.h"
#include "engine/ecs/transform.h"
#include "engine/tilemap/tilemap.h"

static int to_world(lua_State *L)
{
    const component_ref *ref = check_component(L, &transform_type, NULL);
    return push_point(L, pose_to_world(transform_world(ref->home->w, ref->e), check_point(L, 2)));
}

static int to_local(lua_State *L)
{
    const component_ref *ref = check_component(L, &transform_type, NULL);
    return push_point(L, pose_to_local(transform_world(ref->home->w, ref->e), check_point(L, 2)));
}

static int play(lua_State *L)
{
    const component_ref *ref = check_component(L, &animation_type, NULL);
    diag err;
    if (!animation_play(ref->home->w, ref->e, check_text(L, 2), lua_toboolean(L, 3), &err)) {
        raise_fault(L, &err);
    }
    return 0;
}

static int apply(lua_State *L, void (*push)(physics *, entity, vec2, const vec2 *))
{
    const component_ref *ref = check_component(L, &body_type, NULL);
    vec2 strength = check_point(L, 2);
    bool off_center = !lua_isnoneornil(L, 4);
    vec2 point = off_center ? check_point(L, 4) : (vec2){ 0 };
    push(ref->home->physics, ref->e, strength, off_center ? &point : NULL);
    return 0;
}

static int apply_impulse(lua_State *L)
{
    return apply(L, physics_apply_impulse);
}

static int apply_force(lua_State *L)
{
    return apply(L, physics_apply_force);
}

static int apply_torque(lua_State *L)
{
    const component_ref *ref = check_component(L, &body_type, NULL);
    physics_apply_torque(ref->home->physics, ref->e, check_number(L, 2, -1e30, 1e30));
    return 0;
}

static int wake(lua_State *L)
{
    void *data;
    const component_ref *ref = check_component(L, &body_type, &data);
    body_wake(ref->home->w, ref->e, data);
    return 0;
}

static int inertia(lua_State *L)
{
    const component_ref *ref = check_component(L, &body_type, NULL);
    physics_bulk bulk = physics_weigh(ref->home->physics, ref->e);
    lua_pushnumber(L, bulk.mass * bulk.gyration);
    return 1;
}

static int center_of_mass(lua_State *L)
{
    const component_ref *ref = check_component(L, &body_type, NULL);
    return push_point(L, physics_weigh(ref->home->physics, ref->e).center);
}

static int anchors(lua_State *L)
{
    void *data;
    const component_ref *ref = check_component(L, &joint_type, &data);
    vec2 ends[2];
    joint_find_anchors(ref->home->w, ref->e, data, ends);
    return push_point(L, ends[1]) + push_point(L, ends[0]);
}

static int drop_through(lua_State *L)
{
    void *data;
    check_component(L, &character_type, &data);
    ((character *)data)->dropping = true;
    return 0;
}

static int shake(lua_State *L)
{
    void *data;
    check_component(L, &camera_type, &data);
    double strength = lua_isnoneornil(L, 2) ? 4 : check_number(L, 2, 0, 1e6);
    camera_shake(data, strength, lua_isnoneornil(L, 3) ? 0.3 : check_number(L, 3, 0, 1e6));
    return 0;
}

// A tilemap and one of its cells, from the first three arguments.
typedef struct cell_call {
    const component_ref *ref;
    const tilemap *grid;
    const tileset *set;
    int col, row;
} cell_call;

static cell_call check_cell(lua_State *L)
{
    void *data;
    cell_call call = { check_component(L, &tilemap_type, &data) };
    call.grid = data;
    call.set = assets_tileset(vm_of(L)->g->source->cache, call.grid->tileset);
    call.col = check_int(L, 2, -INT_MAX, INT_MAX);
    call.row = check_int(L, 3, -INT_MAX, INT_MAX);
    return call;
}

static int get_cell(lua_State *L)
{
    cell_call call = check_cell(L);
    const char *symbol = call.set->tiles[tilemap_cell(call.grid, call.col, call.row)].symbol;
    lua_pushstring(L, tilemap_holds(call.grid, call.col, call.row) ? symbol : NULL);
    return 1;
}

static void spawn_from_cells(lua_State *L, const component_ref *ref)
{
    scratch *space = &vm_of(L)->g->space;
    scratch_mark mark = scratch_save(space);
    spawn_batch batch = { ref->home->w, space };
    diag err;
    if (!spawn_from_tiles(&batch, ref->e, &err) || !spawn_finish(&batch, &err)) {
        spawn_undo(&batch);
        raise_fault(L, &err);
    }
    behaviour_populate(L, ref->home, &batch);
    scratch_rewind(space, mark);
}

static int set_cell(lua_State *L)
{
    cell_call call = check_cell(L);
    const char *symbol = lua_isnoneornil(L, 4) ? "." : check_text(L, 4);
    int number = tileset_find(call.set, symbol, strlen(symbol));
    if (number < 0) {
        diag err;
        tileset_no_such_tile(call.set, symbol, strlen(symbol), NOWHERE, &err);
        raise_fault(L, &err);
    }
    if (!tilemap_holds(call.grid, call.col, call.row)) {
        raise_error(L, "the cell (%d, %d) is outside this map, which is %d by %d and counts from 0",
                    call.col, call.row, call.grid->width, call.grid->height);
    }
    tilemap_set_cell(call.ref->home->w, call.ref->e, call.col, call.row, number);
    if (call.set->tiles[number].spawn.kind != VALUE_NULL) {
        spawn_from_cells(L, call.ref);
    }
    return 0;
}

static int tile_has_tag(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    check_text(L, 2);
    lua_getfield(L, 1, "tags");
    bool found = false;
    for (lua_Integer i = 1; !found && lua_geti(L, -1, i) != LUA_TNIL; i++, lua_pop(L, 1)) {
        found = lua_rawequal(L, 2, -1);
    }
    lua_pushboolean(L, found);
    return 1;
}

static void push_tile(lua_State *L, const tile *kind)
{
    static const char *const collisions[] = { "none", "solid", "one_way", "slope", "trigger" };
    lua_createtable(L, 0, 4);
    lua_pushstring(L, kind->symbol);
    lua_setfield(L, -2, "char");
    lua_pushstring(L, collisions[kind->collision]);
    lua_setfield(L, -2, "collision");
    push_value(L, NULL, &kind->tags, NULL, ENTITY_NONE);
    lua_setfield(L, -2, "tags");
    lua_pushcfunction(L, tile_has_tag);
    lua_setfield(L, -2, "has_tag");
}

void set_cell_fields(lua_State *L, const stage *home, entity tiles, physics_cell cell)
{
    const tilemap *grid = cell.tile ? world_get(home->w, tiles, &tilemap_type) : NULL;
    const tileset *set = grid ? assets_tileset(home->w->context->assets, grid->tileset) : NULL;
    if (set && cell.tile < set->tile_count) { // A callback may have replaced the tilemap.
        set_number_field(L, "col", cell.col);
        set_number_field(L, "row", cell.row);
        push_tile(L, &set->tiles[cell.tile]);
        lua_setfield(L, -2, "tile");
    }
}

static int get_tile(lua_State *L)
{
    cell_call call = check_cell(L);
    int number = tilemap_cell(call.grid, call.col, call.row);
    if (number) {
        push_tile(L, &call.set->tiles[number]);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static int cell_at(lua_State *L)
{
    void *data;
    const component_ref *ref = check_component(L, &tilemap_type, &data);
    double size = ((const tilemap *)data)->tile_size;
    vec2 local = pose_to_local(transform_world(ref->home->w, ref->e), check_point(L, 2));
    return push_point(L, (vec2){ floor(local.x / size), floor(local.y / size) });
}

static int cell_center(lua_State *L)
{
    cell_call call = check_cell(L);
    return push_point(L, tilemap_cell_center(call.ref->home->w, call.ref->e, call.col, call.row));
}

#define METHODS(component, ...) \
    (&(const api_module){ (component), NULL, (const api_function[]){ __VA_ARGS__, { 0 } } })

const api_module *const component_modules[] = {
    METHODS("transform",
            { "to_world(x: number, y: number): number, number", to_world,
              "Where a point of the entity's own space is in the world." },
            { "to_local(x: number, y: number): number, number", to_local, "The reverse." }),
    METHODS("animation", { "play(clip: string, restart?: boolean)", play,
                           "Starts a clip. The current one carries on instead, finished or not, "
                           "unless `restart`." }),
    METHODS("tilemap",
            { "get(col: integer, row: integer): string?", get_cell,
              "The character in a cell: `\".\"` if it is empty, and nil outside the map. Cells "
              "count from 0." },
            { "set(col: integer, row: integer, char: string)", set_cell,
              "Changes a cell. A tile that stands for a prefab spawns it." },
            { "tile(col: integer, row: integer): Tile?", get_tile,
              "Nil for an empty cell, or else `char`, `collision`, `tags` and `:has_tag(tag)`." },
            { "cell_at(x: number, y: number): integer, integer", cell_at,
              "The column and row at a point in the world, inside the map or not." },
            { "cell_center(col: integer, row: integer): number, number", cell_center,
              "In the world." }),
    METHODS(
        "body",
        { "apply_impulse(x: number, y: number, at_x?: number, at_y?: number)", apply_impulse,
          "Changes its velocity at once by the impulse over its mass, at a point in the world or "
          "else its centre." },
        { "apply_force(x: number, y: number, at_x?: number, at_y?: number)", apply_force,
          "Pushes it throughout the next physics step." },
        { "apply_torque(torque: number)", apply_torque,
          "Turns it, clockwise, throughout the next physics step." },
        { "inertia(): number", inertia,
          "Its moment of inertia, which follows from its mass and its colliders." },
        { "center_of_mass(): number, number", center_of_mass, "In the world." },
        { "wake()", wake, "Wakes it. Whatever changes it, or what it rests on, does so too." }),
    METHODS("joint", { "anchors(): number, number, number, number", anchors,
                       "Where its ends are in the world: on `body`, and then on `to`." }),
    METHODS("character", { "drop_through()", drop_through,
                           "Lets it fall through the one-way floor that it stands on." }),
    METHODS("camera",
            { "shake(strength?: number, seconds?: number)", shake,
              "Shakes the view by up to `strength` pixels (4), fading out over `seconds` (0.3)." }),
    NULL,
};
