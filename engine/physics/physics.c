#include "engine/physics/physics_internal.h"

physics *physics_create(world *w)
{
    physics *p = arena_new(w->memory, physics);
    p->w = w;
    p->memory = p->places.memory = w->memory;
    p->colliders = world_pool(w, &collider_type);
    p->bodies = world_pool(w, &body_type);
    p->characters = world_pool(w, &character_type);
    p->glides = world_pool(w, &glide_type);
    p->tilemaps = world_pool(w, &tilemap_type);
    p->joints = world_pool(w, &joint_type);
    p->step = 1;
    p->least_substeps = PHYSICS_USUAL_SUBSTEPS;
    p->solver = solver_create(w->memory);
    array_resize(p->memory, &p->actors, 1);
    array_resize(p->memory, &p->notes, 1);
    array_resize(p->memory, &p->proxies, 1);
    return p;
}

void physics_destroy(physics *p)
{
    arena *memory = p->memory;
    for (int i = 0; i < p->proxies.count; i++) {
        hull *piece = p->proxies.items[i].piece;
        arena_free(memory, piece, piece ? sizeof *piece : 0);
    }
    for (int i = 0; i < ROLE_COUNT; i++) {
        array_free(memory, &p->cast[i]);
    }
    array_free(memory, &p->mirrors);
    array_free(memory, &p->actors);
    array_free(memory, &p->notes);
    array_free(memory, &p->footings);
    array_free(memory, &p->roles);
    array_free(memory, &p->proxies);
    array_free(memory, &p->free_actors);
    array_free(memory, &p->free_proxies);
    array_free(memory, &p->refiled);
    array_free(memory, &p->searched);
    array_free(memory, &p->pairs);
    array_free(memory, &p->contacts);
    array_free(memory, &p->details);
    array_free(memory, &p->pair_keys.entries);
    array_free(memory, &p->joined.entries);
    array_free(memory, &p->strikes);
    array_free(memory, &p->strike_keys.entries);
    array_free(memory, &p->resting);
    array_free(memory, &p->islands);
    array_free(memory, &p->events);
    array_free(memory, &p->partings);
    array_free(memory, &p->touches.entries);
    array_free(memory, &p->order);
    array_free(memory, &p->found);
    array_free(memory, &p->parts);
    grid_free(&p->places);
    solver_destroy(p->solver);
    arena_free(memory, p, sizeof *p);
}

static void forget_travel(physics *p, actor_role role)
{
    const index_list *movers = actors_in_role(p, role);
    for (int i = 0; i < movers->count; i++) {
        actor *a = &p->actors.items[movers->items[i]];
        a->travel = notes_of(p, a)->written = (vec2){ 0 };
        notes_of(p, a)->written_turn = 0;
    }
}

void physics_step(physics *p, vec2 gravity, double dt)
{
    p->events.count = 0;
    physics_sync(p);
    if (dt < 1e-9) {
        return;
    }
    if (!vec2_is_zero(vec2_sub(gravity, p->gravity))) {
        sleep_wake_all(p);
    }
    p->dt = dt;
    p->gravity = gravity;
    pairs_tidy(p);
    solver_step(p);
    // Characters go last, so that they end the tick exactly on whatever carries them.
    physics_sync(p);
    walk_step(p);
    physics_sync(p);
    pairs_find_new(p);
    sense_pairs(p);
    events_finish(p);
    sleep_settle(p);
    forget_travel(p, ROLE_KINEMATIC);
    forget_travel(p, ROLE_CHARACTER);
}

void physics_set_substeps(physics *p, int substeps)
{
    p->least_substeps = substeps;
}

int physics_substeps(const physics *p)
{
    return p->least_substeps;
}

physics_bulk physics_weigh(physics *p, entity e)
{
    physics_sync(p);
    const body *source = pool_get(p->bodies, e);
    actor *a = &p->actors.items[mirror_find_actor(p, e)];
    if (!a->owner) {
        return (physics_bulk){ source->mass,
                               1,
                               { transform_world(p->w, e)->x, transform_world(p->w, e)->y } };
    }
    if (!a->weighed) {
        actor_weigh(p, a);
    }
    return (physics_bulk){ a->mass > 0 ? a->mass : source->mass, a->gyration, a->center };
}

// NULL unless `e` has a dynamic body. `turning` is the torque of `push`, over the gyration.
static body *find_pushed(physics *p, entity e, vec2 push, const vec2 *point, double *turning)
{
    body *pushed = pool_get(p->bodies, e);
    *turning = 0;
    if (point && !pushed->fixed_rotation) {
        physics_bulk bulk = physics_weigh(p, e);
        *turning = vec2_cross(vec2_sub(*point, bulk.center), push) / bulk.gyration;
    }
    if (!vec2_is_zero(push)) {
        body_wake(p->w, e, pushed);
    }
    return pushed->type == BODY_DYNAMIC ? pushed : NULL;
}

static double confine_speed(double speed)
{
    return clamp(speed, -BODY_MAX_SPEED, BODY_MAX_SPEED);
}

void physics_apply_impulse(physics *p, entity e, vec2 impulse, const vec2 *point)
{
    double turning;
    body *pushed = find_pushed(p, e, impulse, point, &turning);
    if (pushed) {
        double mass = body_mass(p->w, e, pushed);
        pushed->vx = confine_speed(pushed->vx + impulse.x / mass);
        pushed->vy = confine_speed(pushed->vy + impulse.y / mass);
        pushed->angular_velocity = confine_speed(pushed->angular_velocity + turning / mass);
    }
}

void physics_apply_force(physics *p, entity e, vec2 force, const vec2 *point)
{
    double turning;
    body *pushed = find_pushed(p, e, force, point, &turning);
    if (pushed) {
        pushed->force = vec2_add(pushed->force, force);
        pushed->turning += turning;
    }
}

void physics_apply_torque(physics *p, entity e, double torque)
{
    double gyration = physics_weigh(p, e).gyration;
    body *turned = pool_get(p->bodies, e);
    if (turned->type == BODY_DYNAMIC && torque != 0) {
        body_wake(p->w, e, turned);
        turned->turning += torque / gyration;
    }
}
