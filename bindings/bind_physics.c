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

static void push_hit(lua_State *L, stage *home, const physics_hit *hit)
{
    lua_createtable(L, 0, hit->cell.tile ? 9 : 6);
    push_entity(L, home, hit->entity);
    lua_setfield(L, -2, "entity");
    set_number_field(L, "x", hit->point.x);
    set_number_field(L, "y", hit->point.y);
    set_number_field(L, "normal_x", hit->normal.x);
    set_number_field(L, "normal_y", hit->normal.y);
    set_number_field(L, "distance", hit->distance);
    set_cell_fields(L, home, hit->entity, hit->cell);
}

// Casts `shape`, or else the colliders of `e`.
static int cast(lua_State *L, const hull *shape, entity e, vec2 step, int filter_index)
{
    stage *home = vm_stage(vm_of(L));
    scratch *space = &vm_of(L)->g->space;
    scratch_mark mark = scratch_save(space);
    physics_filter filter = check_filter(L, filter_index);
    physics_hit hit;
    if (shape ? physics_cast(home->physics, shape, step, &filter, &hit)
              : physics_cast_entity(home->physics, e, step, &filter, &hit)) {
        push_hit(L, home, &hit);
    } else {
        lua_pushnil(L);
    }
    scratch_rewind(space, mark);
    return 1;
}

// One with no size still finds what it lies inside.
#define LEAST_HALF 1e-5

static hull check_box(lua_State *L)
{
    vec2 center = check_point(L, 1);
    double width = check_number(L, 3, 0, 1e12), height = check_number(L, 4, 0, 1e12);
    return hull_box(center, (vec2){ max_of(width / 2, LEAST_HALF), max_of(height / 2, LEAST_HALF) },
                    (vec2){ 1, 0 });
}

static hull check_circle(lua_State *L)
{
    vec2 center = check_point(L, 1);
    return hull_circle(center, max_of(check_number(L, 3, 0, 1e12), LEAST_HALF));
}

static int raycast(lua_State *L)
{
    hull point = hull_circle(check_point(L, 1), 0);
    return cast(L, &point, ENTITY_NONE, vec2_sub(check_point(L, 3), point.points[0]), 5);
}

static int cast_box(lua_State *L)
{
    hull box = check_box(L);
    return cast(L, &box, ENTITY_NONE, check_point(L, 5), 7);
}

static int cast_circle(lua_State *L)
{
    hull circle = check_circle(L);
    circle.radius = circle.radius > 2 * HULL_TOLERANCE ? circle.radius : 0;
    return cast(L, &circle, ENTITY_NONE, check_point(L, 4), 6);
}

static int cast_entity(lua_State *L)
{
    check_kind(L, 1, to_entity(L, 1), "an entity");
    return cast(L, NULL, check_existing(L, 1)->e, check_point(L, 2), 4);
}

static int raycast_all(lua_State *L)
{
    stage *home = vm_stage(vm_of(L));
    scratch *space = &vm_of(L)->g->space;
    scratch_mark mark = scratch_save(space);
    vec2 from = check_point(L, 1);
    vec2 to = check_point(L, 3);
    physics_filter filter = check_filter(L, 5);
    int count;
    const physics_hit *hits = physics_raycast_all(home->physics, from, to, &filter, space, &count);
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        push_hit(L, home, &hits[i]);
        lua_rawseti(L, -2, i + 1);
    }
    scratch_rewind(space, mark);
    return 1;
}

static int overlap(lua_State *L, hull area, int filter_index)
{
    stage *home = vm_stage(vm_of(L));
    scratch *space = &vm_of(L)->g->space;
    scratch_mark mark = scratch_save(space);
    physics_filter filter = check_filter(L, filter_index);
    int count;
    const entity *found = physics_overlap(home->physics, &area, &filter, space, &count);
    push_entities(L, home, found, count);
    scratch_rewind(space, mark);
    return 1;
}

static int overlap_box(lua_State *L)
{
    return overlap(L, check_box(L), 5);
}

static int overlap_circle(lua_State *L)
{
    return overlap(L, check_circle(L), 4);
}

static int overlap_point(lua_State *L)
{
    return overlap(L, hull_circle(check_point(L, 1), LEAST_HALF), 3);
}

static int substeps(lua_State *L)
{
    physics *own = vm_stage(vm_of(L))->physics;
    if (!lua_isnoneornil(L, 1)) {
        physics_set_substeps(own, check_int(L, 1, 1, 64));
    }
    lua_pushinteger(L, physics_substeps(own));
    return 1;
}

static int gravity(lua_State *L)
{
    stage *current = vm_stage(vm_of(L));
    if (!lua_isnoneornil(L, 1) || !lua_isnoneornil(L, 2)) {
        double x = check_number(L, 1, -1e9, 1e9);
        current->gravity = (vec2){ x, check_number(L, 2, -1e9, 1e9) };
    }
    return push_point(L, current->gravity);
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
        { "raycast_all(x1: number, y1: number, x2: number, y2: number, filter?: table): Hit[]",
          raycast_all,
          "Each place where the line enters something, nearest first. Tiles that lie together are "
          "one thing." },
        { "cast_box(x: number, y: number, width: number, height: number, dx: number, dy: number, "
          "filter?: table): Hit?",
          cast_box,
          "The first thing that a box centred on (x, y) would run into on moving by (dx, dy), and "
          "the `distance` that it can go. Sliding along a surface is no hit; going deeper into one "
          "is, at 0." },
        { "cast_circle(x: number, y: number, radius: number, dx: number, dy: number, filter?: "
          "table): Hit?",
          cast_circle, "The same, for a circle." },
        { "cast(entity: Entity, dx: number, dy: number, filter?: table): Hit?", cast_entity,
          "The same, for an entity's own colliders and the layers that they meet." },
        { "overlap_point(x: number, y: number, filter?: table): Entity[]", overlap_point,
          "What lies at a point, oldest first." },
        { "overlap_box(x: number, y: number, width: number, height: number, filter?: table): "
          "Entity[]",
          overlap_box,
          "What overlaps a box centred on (x, y), oldest first. Touching is not overlapping." },
        { "overlap_circle(x: number, y: number, radius: number, filter?: table): Entity[]",
          overlap_circle, "The same, for a circle." },
        { "gravity(x?: number, y?: number): number, number", gravity,
          "Sets or reads the running scene's, in pixels a second squared." },
        { "substeps(count?: integer): integer", substeps,
          "Sets or reads how finely the scene's ticks are solved (4). Twice as many make contacts "
          "and joints four times as stiff." },
        { 0 },
    },
};
