// The module `nav`, and the methods of an agent.
#include "bindings/bind_nav.h"

#include "engine/navigation/agent.h"
#include "engine/navigation/route.h"

static bool read_map(const world *w, const value *item, entity *out, diag *err)
{
    if (item && (item->kind != VALUE_ENTITY || !world_is_alive(w, item->handle) ||
                 !world_get(w, item->handle, &tilemap_type))) {
        return diag_fail(err, NOWHERE, "map must be a living entity of this scene, with a tilemap");
    }
    *out = item ? item->handle : ENTITY_NONE;
    return true;
}

static navigator check_navigator(lua_State *L, const value *options)
{
    stage *home = vm_stage(vm_of(L));
    nav_profile profile = { .costs = value_get(options, "costs"), .diagonal = true };
    navigator found;
    diag err;
    navigation_begin(&home->paths, home->w);
    if (!read_map(home->w, value_get(options, "map"), &profile.map, &err) ||
        !terrain_check_costs(profile.costs, "costs", &err) ||
        !value_option_number(options, "radius", 0, 1e6, &profile.radius, &err) ||
        !value_option_bool(options, "diagonal", &profile.diagonal, &err) ||
        !navigation_prepare(&home->paths, home->w, &profile, &vm_of(L)->g->space, &found, &err)) {
        raise_fault(L, &err);
    }
    return found;
}

static void push_route(lua_State *L, const route *way)
{
    lua_createtable(L, way->count, 0);
    for (int i = 0; i < way->count; i++) {
        lua_createtable(L, 0, 2);
        set_number_field(L, "x", way->points[i].x);
        set_number_field(L, "y", way->points[i].y);
        lua_rawseti(L, -2, i + 1);
    }
    push_number(L, way->cost);
}

static int path(lua_State *L)
{
    static const char *const keys[] = { "radius", "costs", "diagonal", "smooth", "map", NULL };
    scratch *space = &vm_of(L)->g->space;
    scratch_mark mark = scratch_save(space);
    vec2 from = check_point(L, 1);
    vec2 to = check_point(L, 3);
    value options = check_options(L, 5, "the options of a path", keys);
    navigator finder = check_navigator(L, &options);
    bool smooth = finder.ways == GRAPH_ANY_WAY;
    diag err;
    if (!value_option_bool(&options, "smooth", &smooth, &err)) {
        raise_fault(L, &err);
    }
    route way;
    bool found = route_find(&finder, from, to, smooth, space, &way);
    found ? push_route(L, &way) : lua_pushnil(L);
    scratch_rewind(space, mark);
    return 1 + found;
}

static int direction(lua_State *L)
{
    static const char *const keys[] = { "radius", "costs", "diagonal", "map", NULL };
    scratch *space = &vm_of(L)->g->space;
    scratch_mark mark = scratch_save(space);
    vec2 from = check_point(L, 1);
    vec2 to = check_point(L, 3);
    value options = check_options(L, 5, "the options of a direction", keys);
    navigator finder = check_navigator(L, &options);
    scratch_rewind(space, mark);
    vec2 way;
    double cost;
    if (!route_direction(&finder, from, to, &way, &cost)) {
        lua_pushnil(L);
        return 1;
    }
    push_point(L, way);
    push_number(L, cost);
    return 3;
}

const api_module nav_module = {
    "nav",
    "[Finds ways](navigation.md) over the scene's tilemaps as they are at the call. Options: "
    "`radius` (0), `costs`, `diagonal` (true) and `map`, as for an `agent`.",
    (const api_function[]){
        { "path(x1: number, y1: number, x2: number, y2: number, options?: table): {x: number, y: "
          "number}[]?, number?",
          path,
          "The points of the cheapest way, both ends included, and its cost. Nil if there is none, "
          "or an end is in a wall or off the map. With `smooth = false` it has the centre of every "
          "cell on the way." },
        { "direction(x: number, y: number, goal_x: number, goal_y: number, options?: table): "
          "number?, number?, number?",
          direction,
          "Which way to go, as a vector of length 1 or at the goal 0, and the cost from here. Nil "
          "if there is no way. Calls with one goal share a flow field." },
        { 0 },
    },
};

static int move_to(lua_State *L)
{
    void *data;
    check_component(L, &agent_type, &data);
    agent_move_to(data, check_point(L, 2));
    return 0;
}

static int stop(lua_State *L)
{
    void *data;
    const component_ref *ref = check_component(L, &agent_type, &data);
    agent_stop(ref->home->w, ref->e, data);
    return 0;
}

const api_module agent_methods = {
    "agent",
    NULL,
    (const api_function[]){
        { "move_to(x: number, y: number)", move_to,
          "Sets its `destination`, in place of any target." },
        { "stop()", stop, "Drops its target or its destination, and halts it." },
        { 0 },
    },
};
