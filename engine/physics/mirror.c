// Keeps actors and proxies in step with the components that they mirror.
#include "engine/physics/physics_internal.h"

#include "engine/core/maths.h"
#include "engine/ecs/hierarchy.h"

// A proxy is filed with room for this many steps at its speed, so that it is seldom filed again.
enum { STEPS_AHEAD = 8 };
#define MOST_ROOM_AHEAD 24.0
// A kinematic body that is written further than this in one step has jumped, and pushes nothing.
#define LONGEST_WRITTEN_MOVE 64.0

int mirror_find_actor(const physics *p, entity e)
{
    uint32_t slot = entity_slot(e);
    bool known = slot < (uint32_t)p->mirrors.count && p->mirrors.items[slot].owner == e;
    return known ? p->mirrors.items[slot].actor : 0;
}

// Sets the proxy's box, and files it anew if it has outgrown its room or `always`.
static void file_proxy(physics *p, int index, bool always)
{
    proxy *shape = &p->proxies.items[index];
    const actor *a = actor_of(p, shape);
    shape->box = proxy_bounds(p, shape);
    vec2 step = vec2_scale(a->velocity, p->dt);
    bounds needed = bounds_grow(shape->box, CONTACT_MARGIN / 2);
    needed = bounds_sweep(needed, vec2_scale(a->travel, -1)); // For what is swept.
    needed = bounds_sweep(needed,
                          a->kind == ACTOR_KINEMATIC ? step : vec2_confine(step, MOST_LOOKAHEAD));
    if (!always) {
        bounds room = p->places.nodes.items[index].box;
        if (bounds_hold(room, needed) &&
            bounds_side(room) < bounds_side(needed) + 4 * MOST_ROOM_AHEAD) {
            return;
        }
    }
    vec2 ahead = vec2_confine(vec2_scale(step, STEPS_AHEAD), MOST_ROOM_AHEAD);
    grid_put(&p->places, index, bounds_sweep(bounds_grow(needed, shape->actor ? 1 : 0), ahead));
    if (!shape->refiled) {
        shape->refiled = true;
        array_push(p->memory, &p->refiled, index);
    }
}

void actor_refile(physics *p, const actor *a)
{
    for (int index = a->first_proxy; index; index = p->proxies.items[index].next) {
        file_proxy(p, index, false);
    }
}

static void set_pose(actor *a, vec2 position, double rotation)
{
    if (rotation != a->rotation) {
        a->rotation = rotation;
        a->turn = vec2_from_angle(rotation);
    }
    a->position = position;
}

static void remember_transform(actor *a, const transform *t)
{
    a->own_x = t->x;
    a->own_y = t->y;
    a->own_rotation = t->rotation;
}

void actor_place(physics *p, actor *a, vec2 position, double rotation)
{
    position = vec2_confine(position, TRANSFORM_MAX_COORDINATE);
    a->travel = vec2_add(a->travel, vec2_sub(position, a->position));
    set_pose(a, position, rotation);
    transform *t = transform_of(p->w, a->owner);
    transform_place(p->w, a->owner, t, position, rotation);
    remember_transform(a, t);
    for (int index = a->first_proxy; index; index = p->proxies.items[index].next) {
        proxy *shape = &p->proxies.items[index];
        shape->center = vec2_add(position, vec2_rotate(shape->own_center, a->turn));
        shape->turn = vec2_rotate(shape->own_turn, a->turn);
        file_proxy(p, index, shape->kind == PROXY_MAP);
    }
}

void actor_weigh(physics *p, actor *a)
{
    if (a->weighed) {
        return;
    }
    double area = 0;
    double inertia = 0; // About the entity, at a density of 1.
    vec2 moment = { 0 };
    a->thinness = 0;
    for (int index = a->first_proxy; index; index = p->proxies.items[index].next) {
        const proxy *shape = &p->proxies.items[index];
        if (!shape->trigger && shape->kind != PROXY_MAP) {
            bool round = shape->kind == PROXY_CIRCLE;
            double own = shape->half.x * shape->half.y * (round ? MATHS_PI : 4);
            double spread = vec2_dot(shape->half, shape->half) / (round ? 4 : 3);
            double thinness = min_of(shape->half.x, shape->half.y);
            area += own;
            moment = vec2_along(moment, shape->own_center, own);
            inertia += own * (spread + vec2_dot(shape->own_center, shape->own_center));
            a->thinness = a->thinness > 0 ? min_of(a->thinness, thinness) : thinness;
        }
    }
    a->mass_center = area > 0 ? vec2_scale(moment, 1 / area) : moment;
    a->gyration =
        area > 0 ? max_of(inertia / area - vec2_dot(a->mass_center, a->mass_center), 1e-6) : 1;
    a->weighed = true;
}

static void join_actor(physics *p, int index, int wanted)
{
    proxy *shape = &p->proxies.items[index];
    if (shape->actor) {
        actor *old = actor_of(p, shape);
        int *link = &old->first_proxy;
        while (*link != index) {
            link = &p->proxies.items[*link].next;
        }
        *link = shape->next;
        old->weighed = false;
    }
    shape->actor = wanted;
    shape->next = actor_of(p, shape)->first_proxy;
    if (wanted) {
        actor_of(p, shape)->first_proxy = index;
    }
}

static void drop_proxy(physics *p, int *index)
{
    if (*index) {
        join_actor(p, *index, 0);
        grid_remove(&p->places, *index);
        p->proxies.items[*index].owner = ENTITY_NONE;
        array_push(p->memory, &p->free_proxies, *index);
        *index = 0;
    }
}

// Whatever lies under `e` may now belong to another actor.
static void note_descendants(world *w, entity e)
{
    world_each_child (w, e, child) {
        world_note_change(w, child);
        note_descendants(w, child);
    }
}

static void drop_actor(physics *p, mirror *m)
{
    actor *a = &p->actors.items[m->actor];
    if (!m->actor) {
        return;
    }
    while (a->first_proxy) {
        join_actor(p, a->first_proxy, 0);
    }
    if (world_is_alive(p->w, m->owner)) {
        note_descendants(p->w, m->owner);
    }
    *a = (actor){ 0 };
    array_push(p->memory, &p->free_actors, m->actor);
    m->actor = 0;
}

static actor_kind kind_of(const physics *p, entity e)
{
    const body *mover = pool_get(p->bodies, e);
    if (mover) {
        return mover->type == BODY_DYNAMIC ? ACTOR_DYNAMIC : ACTOR_KINEMATIC;
    }
    return pool_get(p->characters, e) ? ACTOR_CHARACTER : ACTOR_STATIC;
}

static void add_actor(physics *p, mirror *m, actor_kind kind)
{
    m->actor =
        p->free_actors.count ? p->free_actors.items[--p->free_actors.count] : p->actors.count;
    if (m->actor == p->actors.count) {
        (void)array_add(p->memory, &p->actors);
    }
    p->actors.items[m->actor] = (actor){ .owner = m->owner, .kind = kind, .turn = { 1, 0 } };
    if (kind == ACTOR_CHARACTER) {
        array_resize(p->memory, &p->footings, p->actors.count);
        p->footings.items[m->actor] = (footing){ 0 };
    }
    note_descendants(p->w, m->owner);
}

static void sync_actor(physics *p, mirror *m, actor_kind kind)
{
    bool fresh = p->actors.items[m->actor].kind != kind;
    if (fresh) {
        drop_actor(p, m);
    }
    if (kind == ACTOR_STATIC) {
        return;
    }
    if (fresh) {
        add_actor(p, m, kind);
    }
    actor *a = &p->actors.items[m->actor];
    const pose *now = transform_world(p->w, m->owner);
    transform *t = transform_of(p->w, m->owner);
    entity parent = hierarchy_parent(p->w, m->owner);
    if (!fresh && kind != ACTOR_KINEMATIC && parent && parent == a->parent && t->x == a->own_x &&
        t->y == a->own_y && t->rotation == a->own_rotation) {
        transform_place(p->w, m->owner, t, a->position, a->rotation); // Only its parent moved.
    } else {
        bool jumped = fresh || (t->snapped && t->moved_tick == p->w->tick);
        vec2 position = { now->x, now->y };
        vec2 move = vec2_sub(position, a->position);
        if (kind == ACTOR_KINEMATIC && !jumped && vec2_length(move) <= LONGEST_WRITTEN_MOVE) {
            a->travel = vec2_add(a->travel, move);
            a->written = vec2_add(a->written, move);
        }
        set_pose(a, position, now->rotation);
    }
    a->parent = parent;
    remember_transform(a, t);
}

static int find_owning_actor(const physics *p, entity e)
{
    while (e && !mirror_find_actor(p, e)) {
        e = hierarchy_parent(p->w, e);
    }
    return e ? mirror_find_actor(p, e) : 0;
}

// `wanted` has its owner, shape and surface; the rest is filled in here.
static void sync_proxy(physics *p, int *index, proxy wanted, int layer, double rotation)
{
    if (!*index) {
        *index = p->free_proxies.count ? p->free_proxies.items[--p->free_proxies.count]
                                       : p->proxies.count;
        array_resize(p->memory, &p->proxies, p->proxies.count + (*index == p->proxies.count));
    }
    proxy *shape = &p->proxies.items[*index];
    int owning = find_owning_actor(p, wanted.owner);
    wanted.layer_bit = 1U << layer;
    wanted.ignored |= p->w->context->layers->ignored[layer];
    bool altered = shape->owner != wanted.owner || shape->actor != owning ||
                   shape->trigger != wanted.trigger || shape->layer_bit != wanted.layer_bit ||
                   shape->ignored != wanted.ignored || wanted.kind == PROXY_MAP;
    if (shape->actor != owning) {
        join_actor(p, *index, owning);
    }
    wanted.actor = owning;
    wanted.next = shape->next;
    wanted.refiled = shape->refiled;
    wanted.turn = vec2_from_angle(rotation);
    if (owning) {
        actor *a = &p->actors.items[owning];
        wanted.own_center = vec2_unrotate(vec2_sub(wanted.center, a->position), a->turn);
        wanted.own_turn = vec2_from_angle(rotation - a->rotation);
        a->weighed = false;
    }
    *shape = wanted;
    file_proxy(p, *index, altered);
}

static void sync_collider(physics *p, mirror *m, const collider *source, const pose *at)
{
    vec2 scale = { fabs(at->scale_x), fabs(at->scale_y) };
    double radius = source->radius * max_of(scale.x, scale.y);
    bool round = source->shape == COLLIDER_CIRCLE;
    proxy wanted = {
        .owner = m->owner,
        .kind = round ? PROXY_CIRCLE : PROXY_BOX,
        .trigger = source->trigger,
        .one_way = source->one_way,
        .ignored = source->ignore,
        .center = pose_to_world(at, (vec2){ source->offset_x, source->offset_y }),
        .half = round ? (vec2){ radius, radius }
                      : (vec2){ source->width * scale.x / 2, source->height * scale.y / 2 },
        .friction = source->friction,
        .restitution = source->restitution,
    };
    sync_proxy(p, &m->collider, wanted, source->layer, at->rotation);
}

static void forget(physics *p, mirror *m)
{
    drop_proxy(p, &m->collider);
    drop_proxy(p, &m->map);
    drop_actor(p, m);
    m->owner = ENTITY_NONE;
}

static void sync_entity(physics *p, entity e)
{
    int slot = (int)entity_slot(e);
    entity known = slot < p->mirrors.count ? p->mirrors.items[slot].owner : ENTITY_NONE;
    if (known && !world_is_alive(p->w, known)) {
        forget(p, &p->mirrors.items[slot]);
    }
    const collider *shape = pool_get(p->colliders, e);
    const tilemap *tiles = pool_get(p->tilemaps, e);
    actor_kind kind = kind_of(p, e);
    if ((!shape && !tiles && kind == ACTOR_STATIC && known != e) || !world_is_alive(p->w, e)) {
        return;
    }
    if (slot >= p->mirrors.count) {
        array_resize(p->memory, &p->mirrors, slot + 1);
    }
    mirror *m = &p->mirrors.items[slot];
    m->owner = e;
    sync_actor(p, m, kind);
    const pose *at = transform_world(p->w, e);
    bool has_size = fabs(at->scale_x) > 1e-9 && fabs(at->scale_y) > 1e-9;
    if (shape && has_size) {
        sync_collider(p, m, shape, at);
    } else {
        drop_proxy(p, &m->collider);
    }
    if (tiles && has_size) {
        proxy wanted = { .owner = e,
                         .kind = PROXY_MAP,
                         .center = { at->x, at->y },
                         .half = { at->scale_x, at->scale_y } };
        sync_proxy(p, &m->map, wanted, tiles->layer, at->rotation);
    } else {
        drop_proxy(p, &m->map);
    }
}

void physics_sync(physics *p)
{
    // Putting a body back under its moved parent leaves its own children stale in turn.
    while (p->w->stale.count > 0 || p->w->changes.count > 0) {
        transform_update_all(p->w);
        int cursor = 0;
        for (entity e; (e = world_take_change(p->w, &cursor));) {
            sync_entity(p, e);
        }
    }
}
