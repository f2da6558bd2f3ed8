// Tells whether triggers and characters touch, which is of interest only to scripts.
#include "engine/physics/physics_internal.h"

// A character that ends a step this near a surface is touching it.
#define TOUCH_DISTANCE 0.01

void sense_strike(physics *p, int index, part other, vec2 point, vec2 normal)
{
    uint64_t key = pairs_include(p, index, other);
    int *place = key ? key_table_add(p->memory, &p->strike_keys, key) : NULL;
    if (place && !*place) {
        bool older =
            other.cell.tile || p->proxies.items[index].owner < p->proxies.items[other.proxy].owner;
        array_push(p->memory, &p->strikes, (strike){ point, vec2_scale(normal, older ? 1 : -1) });
        *place = p->strikes.count;
    }
}

static void touch(physics *p, int index, vec2 point, vec2 normal)
{
    p->pairs.items[index].touching = true;
    p->details.items[index].point = point;
    p->details.items[index].normal = normal;
}

static void touch_at(physics *p, int index, const manifold *m)
{
    if (m->count > 0) {
        touch(p, index, manifold_middle(m), m->normal);
    }
}

static vec2 swept_travel(const physics *p, const proxy *shape)
{
    return vec2_sub(actor_of(p, shape)->travel, p->notes.items[shape->actor].written);
}

static void sense_trigger(physics *p, int index, const proxy *a, const proxy *b)
{
    hull mover = proxy_hull(a);
    hull target = part_hull(p, pair_part_b(p, index));
    manifold now = hull_collide(&target, &mover, -1e-6);
    touch_at(p, index, &now);
    p->details.items[index].share = 0;
    vec2 travel = vec2_sub(swept_travel(p, a), swept_travel(p, b));
    if (p->pairs.items[index].was_touching || vec2_is_zero(travel)) {
        return;
    }
    // Where it came in says more than where it has got to, and it may be out again already.
    hull_move(&mover, vec2_scale(travel, -1));
    manifold before = hull_collide(&target, &mover, -HULL_TOLERANCE);
    hull_hit hit;
    if (before.count > 0 && now.count == 0) {
        touch_at(p, index, &before);
    } else if (before.count == 0 && hull_cast(&mover, travel, &target, &hit)) {
        p->details.items[index].share = (float)hit.fraction;
        hull_move(&mover, vec2_scale(travel, hit.fraction));
        touch(p, index, hull_touch_point(&mover, &target, hit.normal), hit.normal);
    }
}

static void sense_character(physics *p, int index, const proxy *a, const proxy *b)
{
    const int *struck = key_table_find(&p->strike_keys, p->details.items[index].key);
    if (struck) {
        touch(p, index, p->strikes.items[*struck - 1].point, p->strikes.items[*struck - 1].normal);
        return;
    }
    manifold now = pair_collide(p, index, (vec2){ 0 }, TOUCH_DISTANCE);
    bool on_top = manifold_separation(&now) > -TOUCH_DISTANCE;
    bool passing = (part_surface(p, pair_part_b(p, index)).one_way &&
                    !(on_top && proxy_faces_up(b, now.normal))) ||
                   (a->skin.one_way && !(on_top && proxy_faces_up(a, vec2_scale(now.normal, -1))));
    if (!passing && !proxies_are_joined(p, a, b)) {
        touch_at(p, index, &now);
    }
}

void sense_pairs(physics *p)
{
    for (int i = 0; i < p->pairs.count; i++) {
        const pair *link = &p->pairs.items[i];
        if (!link->sensed) {
            continue;
        }
        const pair_details *about = &p->details.items[i];
        const proxy *a = &p->proxies.items[link->proxy_a];
        const proxy *b = &p->proxies.items[link->proxy_b];
        if (a->owner == about->a && b->owner == about->b && pair_is_heard(p, about)) {
            (link->trigger ? sense_trigger : sense_character)(p, i, a, b);
        }
    }
    p->strikes.count = 0;
    key_table_clear(&p->strike_keys);
}
