// The members of every entity.
#include "bindings/bind.h"

#include "engine/ecs/hierarchy.h"
#include "engine/ecs/labels.h"
#include "engine/ecs/transform.h"
#include "engine/game/registry.h"

static int destroy(lua_State *L)
{
    const entity_ref *ref = check_entity(L, 1);
    world_destroy(ref->home->w, ref->e);
    return 0;
}

static int add(lua_State *L)
{
    const entity_ref *ref = check_existing(L, 1);
    scratch *space = &vm_of(L)->g->space;
    scratch_mark mark = scratch_save(space);
    const component_type *type = ref->home->w->pools[check_component_name(L, 2)].type;
    value fields = check_object(L, 3, CONVERT_PLAIN);
    spawn_batch batch = { ref->home->w, space };
    bool fresh = !world_get(ref->home->w, ref->e, type);
    diag err;
    if (!spawn_component(&batch, ref->e, type, &fields, &err) || !spawn_finish(&batch, &err)) {
        spawn_undo(&batch);
        if (fresh) {
            world_remove(ref->home->w, ref->e, type);
        }
        raise_fault(L, &err);
    }
    behaviour_populate(L, ref->home, &batch);
    scratch_rewind(space, mark);
    lua_getfield(L, 1, type->name);
    return 1;
}

static int remove_component(lua_State *L)
{
    const entity_ref *ref = check_existing(L, 1);
    const component_type *type = ref->home->w->pools[check_component_name(L, 2)].type;
    if (type == &transform_type) {
        raise_error(L, "the transform cannot be removed");
    }
    world_remove(ref->home->w, ref->e, type);
    entity_drop_removed(L, ref->home, ref->e);
    return 0;
}

static int has_tag(lua_State *L)
{
    const entity_ref *ref = check_entity(L, 1);
    const char *tag = check_text(L, 2);
    lua_pushboolean(L, world_record(ref->home->w, ref->e) &&
                           labels_has_tag(ref->home->w, ref->e, tag));
    return 1;
}

static int add_tag(lua_State *L)
{
    const entity_ref *ref = check_existing(L, 1);
    labels_add_tag(ref->home->w, ref->e, check_text(L, 2));
    return 0;
}

static int remove_tag(lua_State *L)
{
    const entity_ref *ref = check_existing(L, 1);
    labels_remove_tag(ref->home->w, ref->e, check_text(L, 2));
    return 0;
}

static int children(lua_State *L)
{
    const entity_ref *ref = check_entity(L, 1);
    const world *w = ref->home->w;
    lua_Integer count = 0;
    lua_newtable(L);
    if (world_record(w, ref->e)) {
        world_each_child (w, ref->e, one) {
            if (world_is_alive(w, one)) {
                push_entity(L, ref->home, one);
                lua_rawseti(L, -2, ++count);
            }
        }
    }
    return 1;
}

static int child(lua_State *L)
{
    const entity_ref *ref = check_entity(L, 1);
    const world *w = ref->home->w;
    const char *name = check_text(L, 2);
    push_entity(L, ref->home,
                world_record(w, ref->e) ? hierarchy_find_child(w, ref->e, name) : ENTITY_NONE);
    return 1;
}

static int set_parent(lua_State *L)
{
    const entity_ref *ref = check_existing(L, 1);
    const entity_ref *parent = lua_toboolean(L, 2) ? check_existing(L, 2) : NULL;
    world *w = ref->home->w;
    if (parent && parent->home != ref->home) {
        raise_error(L, "an entity's parent must be in the same scene");
    }
    pose before = *transform_world(w, ref->e);
    diag err;
    if (!hierarchy_set_parent(w, ref->e, parent ? parent->e : ENTITY_NONE, &err)) {
        raise_fault(L, &err);
    }
    if (lua_isnoneornil(L, 3) || lua_toboolean(L, 3)) {
        transform_set_world(w, ref->e, before);
    }
    return 0;
}

static int teleport(lua_State *L)
{
    const entity_ref *ref = check_existing(L, 1);
    transform_teleport(ref->home->w, ref->e, check_point(L, 2));
    return 0;
}

const api_module entity_module = {
    "entity",
    "`self` is the entity: one table for each, holding its components, its scripts' properties and "
    "methods, and any field that a script sets. An absent component or unset field reads nil.",
    (const api_function[]){
        { "id: integer", NULL, "Counts up as entities are created, and is never reused." },
        { "name: string?", NULL, "As it was spawned." },
        { "alive: boolean", NULL,
          "False from the moment that it is destroyed or its scene is left." },
        { "parent: Entity?", NULL, "Nil for a root." },
        { "destroy()", destroy,
          "Destroys it and its children. Their components last until late in the tick." },
        { "add(component: string, fields?: table): Component", add,
          "Adds a component, or writes these fields of the one that it has." },
        { "remove(component: string)", remove_component, "Removes a component, if it has it." },
        { "has_tag(tag: string): boolean", has_tag,
          "Whether it has the tag. An entity that has been removed has none." },
        { "add_tag(tag: string)", add_tag, "Harmless if it has the tag." },
        { "remove_tag(tag: string)", remove_tag, "Harmless if it lacks the tag." },
        { "children(): Entity[]", children, "The living ones, oldest first." },
        { "child(name: string): Entity?", child, "The oldest living child with that name." },
        { "set_parent(parent?: Entity, keep_place?: boolean)", set_parent,
          "It stays where it is in the world; with `keep_place` false, it keeps its `transform` "
          "instead." },
        { "teleport(x: number, y: number)", teleport,
          "Moves it to a point in the world, and never draws it on the way there." },
        { "after(seconds: number, fn: function, options?: table): Task", task_after,
          "Calls `fn(self)` once that time has passed, and never in this tick. "
          "`{ unscaled = true }` ignores `game.time_scale`." },
        { "every(seconds: number, fn: function, options?: table): Task", task_every,
          "As `after`, again and again, with no drift. An interval of 0 is once a tick." },
        { "coroutine(fn: function, options?: table): Task", task_coroutine,
          "Runs `fn(self)` now, until it first calls `wait`. Options as for `after`." },
        { "tween(target: table|Component, fields: table, seconds: number, options?: table): Task",
          tween_create,
          "Moves numbers and colours of a component or table to these values. Options: `ease` "
          "(`linear`, "
          "or `in_`, `out_` or `in_out_` with `quad`, `cubic`, `sine`, `expo`, `back`, `elastic` "
          "or "
          "`bounce`), `delay`, `loop` (true, or a number of passes), `yoyo`, `unscaled`, "
          "`on_complete`." },
        { "on(event: string, fn: function): Task", task_on,
          "Calls `fn(...)` with the values of each `events.emit` of that name in its scene." },
        { 0 },
    },
};

void entity_open(lua_State *L)
{
    vm *v = vm_of(L);
    lua_newtable(L);
    for (const char *const *name = registry_member_names; *name; name++) {
        lua_pushboolean(L, true);
        lua_setfield(L, -2, *name);
    }
    api_register(L, entity_module.functions);
    for (int i = 0; v->g->context.types[i]; i++) {
        if (!v->g->context.types[i]->internal) {
            lua_pushinteger(L, i);
            lua_setfield(L, -2, v->g->context.types[i]->name);
        }
    }
    v->reserved = take_ref(L);
    entity_tables_open(L);
}
