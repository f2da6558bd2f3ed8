#include "engine/physics/physics_internal.h"

physics *physics_create(world *w)
{
    physics *p = arena_new(w->memory, physics);
    p->w = w;
    p->memory = p->places.memory = w->memory;
    p->colliders = world_pool(w, &collider_type);
    p->bodies = world_pool(w, &body_type);
    p->characters = world_pool(w, &character_type);
    p->tilemaps = world_pool(w, &tilemap_type);
    p->neighbours = arena_new(w->memory, index_list);
    p->solver = solver_create(w->memory);
    array_resize(p->memory, &p->actors, 1);
    array_resize(p->memory, &p->proxies, 1);
    return p;
}

void physics_destroy(physics *p)
{
    arena *memory = p->memory;
    array_free(memory, &p->mirrors);
    array_free(memory, &p->actors);
    array_free(memory, &p->footings);
    array_free(memory, &p->proxies);
    array_free(memory, &p->free_actors);
    array_free(memory, &p->free_proxies);
    array_free(memory, &p->refiled);
    array_free(memory, &p->pairs);
    array_free(memory, &p->pair_slots);
    array_free(memory, &p->events);
    array_free(memory, &p->event_order);
    array_free(memory, &p->found);
    array_free(memory, &p->parts);
    array_free(memory, p->neighbours);
    arena_free(memory, p->neighbours, sizeof *p->neighbours);
    grid_free(&p->places);
    solver_destroy(p->solver);
    arena_free(memory, p, sizeof *p);
}

void physics_step(physics *p, vec2 gravity, double dt)
{
    p->events.count = 0;
    physics_sync(p);
    if (dt < 1e-9) {
        return;
    }
    p->dt = dt;
    pairs_prune(p);
    solver_step(p, gravity);
    // Characters go last, so that they end the tick exactly on whatever carries them.
    physics_sync(p);
    walk_step(p, gravity);
    physics_sync(p);
    pairs_find_new(p);
    pairs_sense(p);
    events_finish(p);
    for (int i = 1; i < p->actors.count; i++) {
        p->actors.items[i].travel = p->actors.items[i].written = (vec2){ 0 };
    }
}

// NULL unless `e` has a dynamic body. `turning` is the torque of `push`, over the gyration.
static body *find_pushed(physics *p, entity e, vec2 push, const vec2 *point, double *turning)
{
    body *pushed = pool_get(p->bodies, e);
    *turning = 0;
    if (point && !pushed->fixed_rotation) {
        physics_sync(p);
        actor *a = &p->actors.items[mirror_find_actor(p, e)];
        if (a->owner) {
            actor_weigh(p, a);
            *turning = vec2_cross(vec2_sub(*point, actor_mass_center(a)), push) / a->gyration;
        }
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
        pushed->vx = confine_speed(pushed->vx + impulse.x / pushed->mass);
        pushed->vy = confine_speed(pushed->vy + impulse.y / pushed->mass);
        pushed->angular_velocity = confine_speed(pushed->angular_velocity + turning / pushed->mass);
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
