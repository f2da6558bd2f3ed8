// A pair lasts for as long as the boxes under which its parts are filed meet, so only a proxy that
// was filed anew has to look for new ones.
#include "engine/physics/physics_internal.h"

#include "engine/core/hash.h"

// A character that ends a step this near a surface is touching it.
#define TOUCH_DISTANCE 0.01

static bool same_parts(const pair *x, const pair *y)
{
    const physics_cell *c = &x->part_b.cell;
    const physics_cell *d = &y->part_b.cell;
    return x->a == y->a && x->b == y->b && c->col == d->col && c->row == d->row &&
           c->tile == d->tile;
}

// The slot that holds a pair of the same parts, or the free one where it belongs.
static int *slot_of(const physics *p, const pair *link)
{
    uint64_t cell = (uint64_t)link->part_b.cell.col << 32 | (uint32_t)link->part_b.cell.row;
    for (uint64_t i = hash_integer(hash_integer(cell, link->a), link->b);; i++) {
        int *slot = &p->pair_slots.items[i & (uint64_t)(p->pair_slots.count - 1)];
        if (!*slot || same_parts(&p->pairs.items[*slot - 1], link)) {
            return slot;
        }
    }
}

static void rebuild_slots(physics *p)
{
    int wanted = 64;
    while (wanted < 4 * p->pairs.count) {
        wanted *= 2;
    }
    p->pair_slots.count = 0;
    array_resize(p->memory, &p->pair_slots, wanted);
    for (int i = 0; i < p->pairs.count; i++) {
        *slot_of(p, &p->pairs.items[i]) = i + 1;
    }
}

static bool is_trigger(const physics *p, const proxy *shape, part other)
{
    return shape->trigger || part_surface(p, other).trigger;
}

// Solid shapes matter to each other only if one of them can be stopped.
static bool can_matter(const physics *p, const proxy *a, const proxy *b, bool trigger)
{
    return trigger || actor_of(p, a)->kind >= ACTOR_DYNAMIC ||
           actor_of(p, b)->kind >= ACTOR_DYNAMIC;
}

// NULL if the two cannot matter to each other.
static pair *find_or_add(physics *p, int index, part other)
{
    const proxy *a = &p->proxies.items[index];
    const proxy *b = &p->proxies.items[other.proxy];
    pair wanted = { a->owner, b->owner, index, other, is_trigger(p, a, other) };
    if (!can_matter(p, a, b, wanted.trigger)) {
        return NULL;
    }
    if (!other.cell.tile && a->owner > b->owner) {
        wanted = (pair){ b->owner, a->owner, other.proxy, { index }, wanted.trigger };
    }
    if (2 * p->pairs.count >= p->pair_slots.count) {
        rebuild_slots(p);
    }
    int *slot = slot_of(p, &wanted);
    if (!*slot) {
        array_push(p->memory, &p->pairs, wanted);
        *slot = p->pairs.count;
    }
    return &p->pairs.items[*slot - 1];
}

static bounds room_of(const physics *p, int index)
{
    return p->places.nodes.items[index].box;
}

static bool still_holds(const physics *p, const pair *link)
{
    const proxy *a = &p->proxies.items[link->proxy_a];
    const proxy *b = &p->proxies.items[link->part_b.proxy];
    bool with_tile = link->part_b.cell.tile != 0;
    if (a->owner != link->a || b->owner != link->b || a->kind == PROXY_MAP ||
        (b->kind == PROXY_MAP) != with_tile || !proxies_interact(a, b)) {
        return false;
    }
    bounds room = room_of(p, link->proxy_a);
    bool near = with_tile ? part_still_meets(p, link->part_b, room)
                          : bounds_meet(room, room_of(p, link->part_b.proxy));
    return near && is_trigger(p, a, link->part_b) == link->trigger &&
           can_matter(p, a, b, link->trigger);
}

void pairs_prune(physics *p)
{
    int before = p->pairs.count;
    for (int i = 0; i < p->pairs.count;) {
        pair *link = &p->pairs.items[i];
        if (still_holds(p, link)) {
            link->was_touching = link->touching;
            link->touching = link->struck = false;
            link->share = 0;
            i++;
        } else {
            events_queue_exit(p, link);
            *link = p->pairs.items[--p->pairs.count];
        }
    }
    if (p->pairs.count != before) {
        rebuild_slots(p);
    }
}

static void pair_with_tiles(physics *p, int index, int map_index)
{
    p->parts.count = 0;
    parts_add(p, map_index, room_of(p, index), p->memory, &p->parts);
    for (int i = 0; i < p->parts.count; i++) {
        find_or_add(p, index, p->parts.items[i]);
    }
}

static void find_pairs_of(physics *p, int index)
{
    const proxy *shape = &p->proxies.items[index];
    grid_search(&p->places, room_of(p, index), p->memory, &p->found);
    for (int i = 0; i < p->found.count; i++) {
        int other = p->found.items[i];
        const proxy *near = &p->proxies.items[other];
        // One that has yet to look will find this one.
        if (near->refiled || !proxies_interact(shape, near)) {
            continue;
        }
        if (shape->kind != PROXY_MAP && near->kind != PROXY_MAP) {
            find_or_add(p, index, (part){ other });
        } else if (shape->kind != PROXY_MAP) {
            pair_with_tiles(p, index, other);
        } else if (near->kind != PROXY_MAP) {
            pair_with_tiles(p, other, index);
        }
    }
}

void pairs_find_new(physics *p)
{
    for (int i = 0; i < p->refiled.count; i++) {
        proxy *shape = &p->proxies.items[p->refiled.items[i]];
        if (shape->owner) {
            find_pairs_of(p, p->refiled.items[i]);
        }
        shape->refiled = false;
    }
    p->refiled.count = 0;
}

void pairs_strike(physics *p, int index, part other, vec2 point, vec2 normal)
{
    pair *link = find_or_add(p, index, other);
    if (link && !link->struck) {
        link->struck = link->touching = true;
        link->point = point;
        link->normal = vec2_scale(normal, link->proxy_a == index ? 1 : -1);
    }
}

static void touch(pair *link, vec2 point, vec2 normal)
{
    link->touching = true;
    link->point = point;
    link->normal = normal;
}

static void touch_at(pair *link, const manifold *m)
{
    touch(link, vec2_scale(vec2_add(m->points[0], m->points[m->count - 1]), 0.5), m->normal);
}

static vec2 swept_travel(const actor *a)
{
    return vec2_sub(a->travel, a->written);
}

static void sense_trigger(const physics *p, pair *link, const proxy *a, const proxy *b)
{
    hull mover = proxy_hull(a);
    hull target = part_hull(p, link->part_b);
    manifold now = hull_collide(&target, &mover, -1e-6);
    if (now.count > 0) {
        touch_at(link, &now);
    }
    vec2 travel = vec2_sub(swept_travel(actor_of(p, a)), swept_travel(actor_of(p, b)));
    if (link->was_touching || (travel.x == 0 && travel.y == 0)) {
        return;
    }
    // Where it came in says more than where it has got to, and it may be out again already.
    hull_move(&mover, vec2_scale(travel, -1));
    manifold before = hull_collide(&target, &mover, -HULL_TOLERANCE);
    hull_hit hit;
    if (before.count > 0 && now.count == 0) {
        touch_at(link, &before);
    } else if (before.count == 0 && hull_cast(&mover, travel, &target, &hit)) {
        link->share = (float)hit.fraction;
        hull_move(&mover, vec2_scale(travel, hit.fraction));
        manifold first = hull_collide(&target, &mover, TOUCH_DISTANCE);
        touch(link, hull_support(&mover, vec2_scale(hit.normal, -1)), hit.normal);
        if (first.count > 0) {
            touch_at(link, &first);
        }
    }
}

static void sense_character(const physics *p, pair *link, const proxy *a, const proxy *b)
{
    manifold now = pair_collide(p, link, TOUCH_DISTANCE);
    bool on_top = manifold_separation(&now) > -TOUCH_DISTANCE;
    bool passing =
        (part_surface(p, link->part_b).one_way && !(on_top && proxy_faces_up(b, now.normal))) ||
        (a->one_way && !(on_top && proxy_faces_up(a, vec2_scale(now.normal, -1))));
    if (now.count > 0 && !passing) {
        touch_at(link, &now);
    }
}

void pairs_sense(physics *p)
{
    for (int i = 0; i < p->pairs.count; i++) {
        pair *link = &p->pairs.items[i];
        const proxy *a = &p->proxies.items[link->proxy_a];
        const proxy *b = &p->proxies.items[link->part_b.proxy];
        if (!link->trigger && (link->struck || (actor_of(p, a)->kind != ACTOR_CHARACTER &&
                                                actor_of(p, b)->kind != ACTOR_CHARACTER))) {
            continue;
        }
        if (a->owner == link->a && b->owner == link->b && pair_is_heard(p, link)) {
            (link->trigger ? sense_trigger : sense_character)(p, link, a, b);
        }
    }
}
