// The methods of a tilemap.
#include "bindings/bind.h"

#include <limits.h>
#include <string.h>

#include "engine/core/sort.h"
#include "engine/ecs/hierarchy.h"
#include "engine/ecs/labels.h"
#include "engine/tilemap/imported.h"
#include "engine/tilemap/map_object.h"

// A tilemap and one of its cells, from the first three arguments.
typedef struct cell_call {
    const component_ref *ref;
    const tilemap *grid;
    int col, row;
} cell_call;

static cell_call check_cell(lua_State *L)
{
    void *data;
    cell_call call = { check_component(L, &tilemap_type, &data) };
    call.grid = data;
    call.col = check_int(L, 2, -INT_MAX, INT_MAX);
    call.row = check_int(L, 3, -INT_MAX, INT_MAX);
    return call;
}

// A map or a group stands for the top layer in it that has something in this cell.
static const tilemap *find_top(const world *w, entity e, int col, int row)
{
    const tilemap *own = world_get(w, e, &tilemap_type), *top = NULL;
    if (!own || own->cells || own->tileset) {
        return own && tilemap_cell(own, col, row) ? own : NULL;
    }
    world_each_child (w, e, child) {
        const tilemap *found = world_is_alive(w, child) ? find_top(w, child, col, row) : NULL;
        top = found && found->map == own->map && (!top || found->part > top->part) ? found : top;
    }
    return top;
}

static int get_cell(lua_State *L)
{
    cell_call call = check_cell(L);
    const tilemap *top = find_top(call.ref->home->w, call.ref->e, call.col, call.row);
    int cell = top ? tilemap_cell(top, call.col, call.row) : 0;
    if (!top && !tilemap_holds(call.grid, call.col, call.row)) {
        lua_pushnil(L);
    } else if (call.grid->map) {
        lua_pushinteger(L, cell >> CELL_SHIFT);
    } else {
        lua_pushstring(
            L, assets_tileset(vm_of(L)->g->source->cache, call.grid->tileset)->tiles[cell].symbol);
    }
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

static int check_symbol(lua_State *L, const tileset *set)
{
    const char *symbol = lua_isnoneornil(L, 4) ? "." : check_text(L, 4);
    int number = tileset_find(set, symbol, strlen(symbol));
    if (number < 0) {
        diag err;
        tileset_no_such_tile(set, symbol, strlen(symbol), NOWHERE, &err);
        raise_fault(L, &err);
    }
    return number;
}

static int check_numbered_tile(lua_State *L, const tilemap *grid)
{
    if (!grid->part || !grid->part->grid) {
        raise_error(L, "this has no cells of its own: set those of a tile layer, as in "
                       "map.tilemap:find_layer(name).tilemap:set(...)");
    }
    int cell = lua_isnoneornil(L, 4) ? 0 : check_int(L, 4, 0, LEVEL_TILE_LIMIT) << CELL_SHIFT;
    if (cell && !level_tile_of(grid->part->grid->palette, (uint32_t)cell)) {
        raise_error(L, "this layer has no tile number %d", cell >> CELL_SHIFT);
    }
    return cell;
}

static int set_cell(lua_State *L)
{
    cell_call call = check_cell(L);
    const tilemap *grid = call.grid;
    const tileset *set =
        grid->tileset ? assets_tileset(vm_of(L)->g->source->cache, grid->tileset) : NULL;
    int cell = set ? check_symbol(L, set) : check_numbered_tile(L, grid);
    if (!tilemap_holds(grid, call.col, call.row)) {
        raise_error(
            L, "the cell (%d, %d) is outside this map, which is %d by %d and counts from (%d, %d)",
            call.col, call.row, grid->width, grid->height, grid->first_col, grid->first_row);
    }
    tilemap_set_cell(call.ref->home->w, call.ref->e, call.col, call.row, cell);
    if (set && set->tiles[cell].spawn.kind != VALUE_NULL) {
        spawn_from_cells(L, call.ref);
    }
    return 0;
}

int tile_has_tag(lua_State *L)
{
    lua_settop(L, 2);
    check_self(L, lua_istable(L, 1) && lua_getfield(L, 1, "tags") == LUA_TTABLE, "a tile");
    check_text(L, 2);
    bool found = false;
    for (lua_Integer i = 1; !found && lua_geti(L, -1, i) != LUA_TNIL; i++, lua_pop(L, 1)) {
        found = lua_rawequal(L, 2, -1);
    }
    lua_pushboolean(L, found);
    return 1;
}

static void set_field(lua_State *L, const char *key, value item)
{
    push_value(L, NULL, &item, NULL, ENTITY_NONE);
    lua_setfield(L, -2, key);
}

static void begin_tile(lua_State *L, tile_collision collision, const value *tags)
{
    static const char *const collisions[] = { "none", "solid", "one_way", "slope", "trigger" };
    lua_createtable(L, 0, 4);
    set_field(L, "collision", VALUE_OF_TEXT(collisions[collision]));
    set_field(L, "tags", *tags);
    lua_pushcfunction(L, tile_has_tag);
    lua_setfield(L, -2, "has_tag");
}

// Pushes nothing if there is no such tile, as when a callback has replaced the tilemap.
static bool push_tile(lua_State *L, const tilemap *grid, int cell)
{
    const tileset *set =
        grid->tileset ? assets_tileset(vm_of(L)->g->source->cache, grid->tileset) : NULL;
    if (set && cell < set->tile_count) {
        begin_tile(L, set->tiles[cell].collision, &set->tiles[cell].tags);
        set_field(L, "char", VALUE_OF_TEXT(set->tiles[cell].symbol));
        return true;
    }
    const level_tile *kind =
        !set && grid->cells ? level_tile_of(grid->part->grid->palette, (uint32_t)cell) : NULL;
    if (kind) {
        begin_tile(L, grid->collisions ? grid->collisions[cell >> CELL_SHIFT] : TILE_PASSABLE,
                   &kind->tags);
        set_number_field(L, "number", cell >> CELL_SHIFT);
        set_field(L, "class", kind->class ? VALUE_OF_TEXT(kind->class) : VALUE_OF_NULL);
        set_field(L, "properties", kind->properties);
        set_field(L, "flip_x", VALUE_OF_BOOL(cell & CELL_FLIP_X));
        set_field(L, "flip_y", VALUE_OF_BOOL(cell & CELL_FLIP_Y));
        set_field(L, "flip_diagonal", VALUE_OF_BOOL(cell & CELL_SWAP));
    }
    return kind != NULL;
}

void set_cell_fields(lua_State *L, const stage *home, entity tiles, physics_cell cell)
{
    const tilemap *grid = cell.tile ? world_get(home->w, tiles, &tilemap_type) : NULL;
    if (grid && push_tile(L, grid, cell.tile)) {
        lua_setfield(L, -2, "tile");
        set_number_field(L, "col", cell.col);
        set_number_field(L, "row", cell.row);
    }
}

static int get_tile(lua_State *L)
{
    cell_call call = check_cell(L);
    const tilemap *top = find_top(call.ref->home->w, call.ref->e, call.col, call.row);
    if (!top || !push_tile(L, top, tilemap_cell(top, call.col, call.row))) {
        lua_pushnil(L);
    }
    return 1;
}

static int find_cell(lua_State *L)
{
    void *data;
    const component_ref *ref = check_component(L, &tilemap_type, &data);
    vec2 local = pose_to_local(transform_world(ref->home->w, ref->e), check_point(L, 2));
    return push_point(L, cell_at(&((const tilemap *)data)->layout, local));
}

static int cell_center(lua_State *L)
{
    cell_call call = check_cell(L);
    return push_point(L, tilemap_cell_center(call.ref->home->w, call.ref->e, call.col, call.row));
}

// A layer that a reload has added is the youngest, wherever it lies.
static void order_layers(const world *w, const level_map *source, entity *layers, int count)
{
    for (int i = 0, placed = 0; i < source->item_count && placed < count; i++) {
        for (int j = placed; source->items[i].kind != ITEM_OBJECT && j < count; j++) {
            entity one = layers[j];
            const char *id = ((const map_object *)world_get(w, one, &map_object_type))->id;
            if (id && strcmp(id, source->items[i].id) == 0) {
                layers[j] = layers[placed];
                layers[placed++] = one;
                break;
            }
        }
    }
}

// Lists the layers of the map that is the first argument from the bottom, or else its objects,
// oldest first.
static entity *list_parts(lua_State *L, bool objects, const char *name, int *count)
{
    const component_ref *ref = check_component(L, &tilemap_type, NULL);
    const world *w = ref->home->w;
    const pool *all = world_pool(w, &map_object_type);
    entity *found = scratch_new(&vm_of(L)->g->space, entity, all->count);
    *count = 0;
    for (int i = 0; i < all->count; i++) {
        const map_object *one = pool_at(all, i);
        const char *own = objects ? one->layer : labels_name(w, all->entities[i]);
        if (one->map == ref->e && world_is_alive(w, all->entities[i]) &&
            (objects ? one->shape != OBJECT_NONE : one->shape == OBJECT_NONE && own) &&
            (!name || (own && strcmp(own, name) == 0))) {
            found[(*count)++] = all->entities[i];
        }
    }
    sort_integers(found, *count);
    asset_id id = ((const tilemap *)world_get(w, ref->e, &tilemap_type))->map;
    if (!objects && id) {
        order_layers(w, assets_level(w->context->assets, id), found, *count);
    }
    return found;
}

static int push_parts(lua_State *L, bool objects, const char *name, bool first_only)
{
    scratch_mark mark = scratch_save(&vm_of(L)->g->space);
    int count;
    const entity *found = list_parts(L, objects, name, &count);
    stage *home = check_component(L, &tilemap_type, NULL)->home;
    if (first_only) {
        push_entity(L, home, count > 0 ? found[0] : ENTITY_NONE);
    } else {
        push_entities(L, home, found, count);
    }
    scratch_rewind(&vm_of(L)->g->space, mark);
    return 1;
}

static int find_layer(lua_State *L)
{
    return push_parts(L, false, check_text(L, 2), true);
}

static int list_layers(lua_State *L)
{
    return push_parts(L, false, NULL, false);
}

static int list_objects(lua_State *L)
{
    return push_parts(L, true, lua_isnoneornil(L, 2) ? NULL : check_text(L, 2), false);
}

static int find_object(lua_State *L)
{
    const component_ref *ref = check_component(L, &tilemap_type, NULL);
    push_entity(L, ref->home, map_object_find(ref->home->w, ref->e, check_words(L, 2)));
    return 1;
}

const api_module tilemap_methods = {
    "tilemap",
    NULL,
    (const api_function[]){
        { "get(col: integer, row: integer): any", get_cell,
          "The character in a cell, which is `\".\"` if it is empty. In an editor's map it is the "
          "tile's number, or 0. Nil outside the map. Cells count from 0." },
        { "set(col: integer, row: integer, tile?: string|integer)", set_cell,
          "Changes a cell. A tile that stands for a prefab spawns it." },
        { "tile(col: integer, row: integer): Tile?", get_tile,
          "Nil for an empty cell, or else `char`, `collision`, `tags` and `:has_tag(tag)`. In an "
          "editor's map it has a `number` for its `char`, and `class`, `properties`, `flip_x`, "
          "`flip_y` and `flip_diagonal`." },
        { "cell_at(x: number, y: number): integer, integer", find_cell,
          "The column and row at a point in the world, inside the map or not." },
        { "cell_center(col: integer, row: integer): number, number", cell_center, "In the world." },
        { "find_layer(name: string): Entity?", find_layer,
          "A layer of an editor's map, or a level of a world." },
        { "list_layers(): Entity[]", list_layers, "All of those, from the bottom." },
        { "find_object(id: string|integer): Entity?", find_object,
          "By Tiled's id, or LDtk's iid." },
        { "list_objects(layer?: string): Entity[]", list_objects,
          "The living ones, of one layer or of all." },
        { 0 },
    },
};
