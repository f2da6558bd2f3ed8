// Stops a fast body at the first immovable thing on its way. It keeps its velocity, and the next
// step's contact deals with that.
#include "engine/physics/physics_internal.h"

// The share of `step` that `shape` can take towards `target`.
static double clear_share(const proxy *shape, vec2 step, const hull *target, vec2 *normal)
{
    // Shrunk, so that a body which rests a little deep in the floor is not stopped by it.
    double thinness = proxy_thinness(shape);
    double skin = min_of(thinness / 4, 0.5);
    hull mover = proxy_hull(shape);
    hull_shrink(&mover, skin);
    hull_hit hit;
    if (!hull_cast(&mover, step, target, &hit)) {
        return 1;
    }
    double closing = -vec2_dot(step, hit.normal);
    *normal = hit.normal;
    if (!hit.inside && hit.fraction * closing - skin > CONTACT_MARGIN / 2) {
        return hit.fraction - skin / closing;
    }
    // The solver has this contact, and may be tipping the body over it. Only its heart is stopped.
    mover = hull_circle(shape->center, thinness / 2);
    return hull_cast(&mover, step, target, &hit) ? hit.fraction : 1;
}

static double sweep_proxy(physics *p, const proxy *shape, vec2 step)
{
    double least = 1;
    parts_search(p, bounds_sweep(shape->box, step), GRID_IMMOVABLE, shape);
    for (int i = 0; i < p->parts.count; i++) {
        part piece = p->parts.items[i];
        const proxy *other = &p->proxies.items[piece.proxy];
        surface traits = part_surface(p, piece);
        if (traits.trigger) {
            continue;
        }
        hull target = part_hull(p, piece);
        vec2 normal = { 0 };
        vec2 relative = vec2_along(step, actor_of(p, other)->velocity,
                                   actor_of(p, other)->kind == ACTOR_KINEMATIC ? -p->dt : 0);
        double share = clear_share(shape, relative, &target, &normal);
        bool blocks = !traits.one_way || (share > 0 && proxy_faces_up(other, normal));
        // Stopping short is no help against something that is running into the body.
        least = blocks && vec2_dot(step, normal) < 0 ? min_of(least, share) : least;
    }
    return least;
}

double sweep_body(physics *p, const actor *a, vec2 step)
{
    double least = 1;
    for (int index = a->first_proxy; index; index = p->proxies.items[index].next) {
        const proxy *shape = &p->proxies.items[index];
        if (!shape->skin.trigger && !shape->skin.one_way && shape->kind != PROXY_MAP) {
            least = min_of(least, sweep_proxy(p, shape, step));
        }
    }
    return least;
}

static bool is_anything(void *context UNUSED, int id UNUSED)
{
    return true;
}

bool sweep_is_needed(const physics *p, const actor *a, vec2 step)
{
    bool near = false;
    for (int index = a->first_proxy; index && !near; index = p->proxies.items[index].next) {
        near = grid_any(&p->places, bounds_sweep(p->proxies.items[index].box, step), GRID_IMMOVABLE,
                        is_anything, NULL);
    }
    return near;
}
