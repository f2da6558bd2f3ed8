// The methods of the built-in components.
#include "bindings/bind.h"

#include "bindings/bind_audio.h"
#include "bindings/bind_effects.h"
#include "bindings/bind_nav.h"
#include "bindings/machines.h"
#include "engine/animation/animation.h"
#include "engine/ecs/transform.h"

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
    push_point(L, ends[1]);
    return 2 + push_point(L, ends[0]);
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

static void set_box_fields(lua_State *L, rect box)
{
    set_number_field(L, "x", box.x);
    set_number_field(L, "y", box.y);
    set_number_field(L, "width", box.width);
    set_number_field(L, "height", box.height);
}

static int slice(lua_State *L)
{
    const component_ref *ref = check_component(L, &animation_type, NULL);
    slice_key key;
    diag err;
    if (!animation_slice(ref->home->w, ref->e, check_text(L, 2), &key, &err)) {
        raise_fault(L, &err);
    }
    if (key.box.width == 0 || key.box.height == 0) {
        lua_pushnil(L);
        return 1;
    }
    lua_newtable(L);
    set_box_fields(L, key.box);
    if (key.has_pivot) {
        set_number_field(L, "pivot_x", key.pivot.x);
        set_number_field(L, "pivot_y", key.pivot.y);
    }
    if (key.center.width > 0) {
        lua_newtable(L);
        set_box_fields(L, key.center);
        lua_setfield(L, -2, "center");
    }
    lua_pushstring(L, key.data);
    lua_setfield(L, -2, "data");
    return 1;
}

#define METHODS(component, ...) \
    (&(const api_module){ (component), NULL, (const api_function[]){ __VA_ARGS__, { 0 } } })

const api_module *const component_modules[] = {
    METHODS("transform",
            { "to_world(x: number, y: number): number, number", to_world,
              "Where a point of the entity's own space is in the world." },
            { "to_local(x: number, y: number): number, number", to_local, "The reverse." }),
    METHODS("animation",
            { "play(clip: string, restart?: boolean)", play,
              "Starts a clip. The current one carries on instead, finished or not, "
              "unless `restart`." },
            { "slice(name: string): table?", slice,
              "One of Aseprite's slices in the frame that shows, in the entity's own space: `x`, "
              "`y`, `width`, `height`, and any `pivot_x`, `pivot_y`, `center` and `data`. Nil "
              "while it is absent." }),
    &tilemap_methods,
    &particles_methods,
    &shader_methods,
    &sound_methods,
    &agent_methods,
    &fsm_methods,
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
