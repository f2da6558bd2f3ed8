#include "bindings/bind.h"

static bool read_excluded(const value *item, physics_filter *filter, scratch *space, diag *err)
{
    bool single = item->kind != VALUE_LIST;
    entity *excluded = scratch_new(space, entity, single ? 1 : item->count);
    filter->exclude = excluded;
    filter->exclude_count = single ? 1 : item->count;
    for (int i = 0; i < filter->exclude_count; i++) {
        const value *one = single ? item : &item->items[i];
        if (one->kind != VALUE_ENTITY) {
            return value_mismatch(one, "exclude", "an entity or a list of them", err);
        }
        excluded[i] = one->handle;
    }
    return true;
}

static physics_filter check_filter(lua_State *L, int index)
{
    static const char *const keys[] = { "layers", "exclude", "triggers", NULL };
    game *g = vm_of(L)->g;
    value options = check_options(L, index, "a filter", keys);
    const value *layers = value_get(&options, "layers");
    const value *exclude = value_get(&options, "exclude");
    physics_filter filter = { 0 };
    uint32_t wanted = UINT32_MAX;
    diag err;
    if ((layers && !layers_read_mask(&g->source->layers, layers, "layers", &wanted, &err)) ||
        (exclude && !read_excluded(exclude, &filter, &g->space, &err)) ||
        !value_option_bool(&options, "triggers", &filter.triggers, &err)) {
        raise_fault(L, &err);
    }
    filter.skip_layers = ~wanted;
    return filter;
}

static int raycast(lua_State *L)
{
    stage *home = vm_stage(vm_of(L));
    scratch *space = &vm_of(L)->g->space;
    scratch_mark mark = scratch_save(space);
    vec2 from = check_point(L, 1);
    vec2 to = check_point(L, 3);
    physics_filter filter = check_filter(L, 5);
    physics_hit hit;
    if (physics_raycast(home->physics, from, to, &filter, &hit)) {
        lua_createtable(L, 0, hit.cell.tile ? 9 : 6);
        push_entity(L, home, hit.entity);
        lua_setfield(L, -2, "entity");
        set_number_field(L, "x", hit.point.x);
        set_number_field(L, "y", hit.point.y);
        set_number_field(L, "normal_x", hit.normal.x);
        set_number_field(L, "normal_y", hit.normal.y);
        set_number_field(L, "distance", hit.distance);
        set_cell_fields(L, home, hit.entity, hit.cell);
    } else {
        lua_pushnil(L);
    }
    scratch_rewind(space, mark);
    return 1;
}

static int overlap(lua_State *L, bool round)
{
    stage *home = vm_stage(vm_of(L));
    scratch *space = &vm_of(L)->g->space;
    scratch_mark mark = scratch_save(space);
    vec2 center = check_point(L, 1);
    double width = check_number(L, 3, 0, 1e12);
    double height = round ? 0 : check_number(L, 4, 0, 1e12);
    physics_filter filter = check_filter(L, round ? 4 : 5);
    rect box = { center.x - width / 2, center.y - height / 2, width, height };
    int count;
    const entity *found =
        round ? physics_overlap_circle(home->physics, center, width, &filter, space, &count)
              : physics_overlap_box(home->physics, box, &filter, space, &count);
    push_entities(L, home, found, count);
    scratch_rewind(space, mark);
    return 1;
}

static int overlap_box(lua_State *L)
{
    return overlap(L, false);
}

static int overlap_circle(lua_State *L)
{
    return overlap(L, true);
}

static int gravity(lua_State *L)
{
    return push_point(L, vm_stage(vm_of(L))->gravity);
}

static int set_gravity(lua_State *L)
{
    double x = check_number(L, 1, -1e9, 1e9);
    vm_stage(vm_of(L))->gravity = (vec2){ x, check_number(L, 2, -1e9, 1e9) };
    return 0;
}

const api_module physics_module = {
    "physics",
    "Queries see the world as it is at the call. A filter is `{ layers, exclude, triggers }`: the "
    "layers "
    "to look in, an entity or list of entities to pass over, and whether triggers count (false).",
    (const api_function[]){
        { "raycast(x1: number, y1: number, x2: number, y2: number, filter?: table): Hit?", raycast,
          "The first thing on the way: `entity`, `x`, `y`, `normal_x`, `normal_y`, `distance`, and "
          "for a "
          "tile `col`, `row` and `tile`. It skips shapes that hold its start, and meets one-way "
          "ones "
          "only from above." },
        { "overlap_box(x: number, y: number, width: number, height: number, filter?: table): "
          "Entity[]",
          overlap_box,
          "What overlaps a box centred on (x, y), oldest first. Touching is not overlapping." },
        { "overlap_circle(x: number, y: number, radius: number, filter?: table): Entity[]",
          overlap_circle, "The same, for a circle." },
        { "gravity(): number, number", gravity,
          "The running scene's, in pixels a second squared." },
        { "set_gravity(x: number, y: number)", set_gravity, "Changes it." },
        { 0 },
    },
};
