// Keeps actors and proxies in step with the components that they mirror.
#include "engine/physics/physics_internal.h"

#include "engine/ecs/hierarchy.h"

// Radians, as LONGEST_WRITTEN_MOVE.
#define LONGEST_WRITTEN_TURN 0.5

static inline mirror mirror_of(const physics *p, entity e)
{
    uint32_t slot = entity_slot(e);
    bool known = slot < (uint32_t)p->mirrors.count && p->mirrors.items[slot].owner == e;
    return known ? p->mirrors.items[slot] : (mirror){ 0 };
}

int mirror_find_actor(const physics *p, entity e)
{
    return mirror_of(p, e).actor;
}

int mirror_find_collider(const physics *p, entity e)
{
    return mirror_of(p, e).collider;
}

int mirror_find_owning_actor(const physics *p, entity e)
{
    while (e && !mirror_find_actor(p, e)) {
        e = hierarchy_parent(p->w, e);
    }
    return e ? mirror_find_actor(p, e) : 0;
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

// Drops a proxy and the siblings after it.
static void drop_proxies(physics *p, int *first)
{
    for (int index; (index = *first);) {
        proxy *shape = &p->proxies.items[index];
        *first = shape->sibling;
        sleep_wake_around(p, index);
        join_actor(p, index, 0);
        grid_remove(&p->places, index);
        arena_free(p->memory, shape->piece, shape->piece ? sizeof(hull) : 0);
        *shape = (proxy){ .stamp = p->step, .altered = true, .refiled = shape->refiled };
        array_push(p->memory, &p->free_proxies, index);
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
    sleep_wake(p, m->actor);
    while (a->first_proxy) {
        sleep_wake_around(p, a->first_proxy);
        p->proxies.items[a->first_proxy].layer_bit = 0; // So that it is seen to have changed.
        join_actor(p, a->first_proxy, 0);
    }
    if (world_is_alive(p->w, m->owner)) {
        note_descendants(p->w, m->owner);
    }
    *a = (actor){ 0 };
    actor_set_role(p, m->actor, ROLE_NONE);
    array_push(p->memory, &p->free_actors, m->actor);
    m->actor = 0;
}

static actor_kind kind_of(const physics *p, entity e)
{
    const body *mover = pool_get(p->bodies, e);
    if (mover) {
        return mover->type == BODY_DYNAMIC ? ACTOR_DYNAMIC : ACTOR_KINEMATIC;
    }
    return pool_get(p->characters, e) ? ACTOR_CHARACTER
           : pool_get(p->glides, e)   ? ACTOR_KINEMATIC
                                      : ACTOR_STATIC;
}

static void add_actor(physics *p, mirror *m, actor_kind kind)
{
    m->actor =
        p->free_actors.count ? p->free_actors.items[--p->free_actors.count] : p->actors.count;
    if (m->actor == p->actors.count) {
        (void)array_add(p->memory, &p->actors);
        (void)array_add(p->memory, &p->notes);
    }
    p->notes.items[m->actor] = (actor_notes){ 0 };
    p->actors.items[m->actor] = (actor){ .owner = m->owner, .kind = kind, .turn = { 1, 0 } };
    actor_set_role(p, m->actor,
                   kind == ACTOR_DYNAMIC     ? ROLE_AWAKE
                   : kind == ACTOR_KINEMATIC ? ROLE_KINEMATIC
                                             : ROLE_CHARACTER);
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
    actor_notes *notes = notes_of(p, a);
    const pose *now = transform_world(p->w, m->owner);
    transform *t = transform_of(p->w, m->owner);
    entity parent = hierarchy_parent(p->w, m->owner);
    if (!fresh && kind != ACTOR_KINEMATIC && parent && parent == notes->parent &&
        t->x == notes->own_x && t->y == notes->own_y && t->rotation == notes->own_rotation) {
        transform_place(p->w, m->owner, t, a->position, a->rotation); // Only its parent moved.
    } else {
        bool jumped = fresh || (t->snapped && t->moved_tick == p->w->tick);
        vec2 position = { now->x, now->y };
        vec2 move = vec2_sub(position, a->position);
        if (kind == ACTOR_KINEMATIC && !jumped && vec2_length(move) <= LONGEST_WRITTEN_MOVE) {
            a->travel = vec2_add(a->travel, move);
            notes->written = vec2_add(notes->written, move);
            double turn = now->rotation - a->rotation;
            notes->written_turn += fabs(turn) < LONGEST_WRITTEN_TURN ? turn : 0;
        }
        if (!vec2_is_zero(move) || now->rotation != a->rotation) {
            sleep_wake(p, m->actor);
        }
        actor_set_pose(a, position, now->rotation);
    }
    if (a->island && !((const body *)pool_get(p->bodies, m->owner))->asleep) {
        sleep_wake(p, m->actor);
    }
    notes->parent = parent;
    a->has_parent = parent != ENTITY_NONE;
    actor_remember_transform(p, a, t);
}

static bool nearly_equal(vec2 a, vec2 b)
{
    return fabs(a.x - b.x) + fabs(a.y - b.y) <= 1e-11 + 1e-14 * (fabs(a.x) + fabs(a.y));
}

// Whether the two would have the same pairs, if they lay alike.
static bool pairs_alike(const proxy *a, const proxy *b)
{
    return a->owner == b->owner && a->actor == b->actor && a->skin.trigger == b->skin.trigger &&
           a->layer_bit == b->layer_bit && a->ignored == b->ignored && a->kind == b->kind;
}

// The collider of a body's child is synced whenever the body moves, and must then cost little and
// wake nothing.
static bool is_unchanged(const proxy *old, const proxy *now)
{
    const surface *a = &old->skin, *b = &now->skin;
    bool same = pairs_alike(old, now) && nearly_equal(old->center, now->center) &&
                nearly_equal(old->turn, now->turn) && nearly_equal(old->half, now->half) &&
                a->one_way == b->one_way && a->friction == b->friction && a->speed == b->speed &&
                a->restitution == b->restitution && old->density == now->density &&
                old->split == now->split && (!now->piece || old->piece->count == now->piece->count);
    for (int i = 0; same && now->piece && i < now->piece->count; i++) {
        same = nearly_equal(old->piece->points[i], now->piece->points[i]);
    }
    return same;
}

static int add_proxy(physics *p)
{
    if (p->free_proxies.count) {
        return p->free_proxies.items[--p->free_proxies.count];
    }
    array_resize(p->memory, &p->proxies, p->proxies.count + 1);
    return p->proxies.count - 1;
}

// `wanted` lacks only its links and its box, and borrows its piece.
static void sync_proxy(physics *p, int index, proxy wanted)
{
    proxy *shape = &p->proxies.items[index];
    if (wanted.kind != PROXY_MAP && is_unchanged(shape, &wanted)) {
        return;
    }
    bool altered = !pairs_alike(shape, &wanted) || wanted.kind == PROXY_MAP;
    if (shape->owner) {
        sleep_wake_around(p, index);
    }
    if (shape->actor != wanted.actor) {
        join_actor(p, index, wanted.actor);
    }
    wanted.next = shape->next;
    wanted.sibling = shape->sibling;
    wanted.refiled = shape->refiled;
    wanted.stamp = shape->stamp;
    wanted.altered = shape->altered;
    wanted.crowding = shape->crowding;
    hull *kept = arena_resize(p->memory, shape->piece, shape->piece ? sizeof(hull) : 0,
                              wanted.piece ? sizeof(hull) : 0);
    if (wanted.piece) {
        *kept = *wanted.piece;
        wanted.piece = kept;
    }
    actor *a = actor_of(p, &wanted);
    if (wanted.actor) {
        wanted.own_center = vec2_unrotate(vec2_sub(wanted.center, a->position), a->turn);
        a->weighed = false;
    }
    wanted.box = proxy_bounds(p, &wanted);
    *shape = wanted;
    proxy_file(p, index, a->velocity, altered);
    sleep_wake_around(p, index);
}

// What the proxies of a collider and of a map have in common.
static proxy begin_proxy(const physics *p, entity owner, const pose *at, int layer)
{
    int owning = mirror_find_owning_actor(p, owner);
    return (proxy){ .owner = owner,
                    .actor = owning,
                    .turn = vec2_from_angle(at->rotation),
                    .own_turn = vec2_from_angle(at->rotation - p->actors.items[owning].rotation),
                    .layer_bit = 1U << layer,
                    .ignored = p->w->context->layers->ignored[layer] };
}

// Scales a piece, and puts it about its own centre, which it returns.
static vec2 center_piece(const outline_piece *given, vec2 scale, hull *piece, vec2 *half)
{
    vec2 points[OUTLINE_PIECE_POINTS], moment = { 0 };
    double area = 0;
    for (int i = 0; i < given->count; i++) {
        points[i] = (vec2){ given->points[i].x * scale.x, given->points[i].y * scale.y };
    }
    *piece = hull_polygon(points, given->count);
    vec2 first = piece->points[0];
    for (int i = 1; i + 1 < piece->count; i++) {
        vec2 from = vec2_sub(piece->points[i], first), to = vec2_sub(piece->points[i + 1], first);
        area += vec2_cross(from, to);
        moment = vec2_along(moment, vec2_add(from, to), vec2_cross(from, to) / 3);
    }
    vec2 center = vec2_along(first, moment, area > 0 ? 1 / area : 0);
    hull_move(piece, vec2_scale(center, -1));
    bounds box = hull_bounds(piece);
    *half = (vec2){ max_of(-box.low.x, box.high.x), max_of(-box.low.y, box.high.y) };
    return center;
}

static void sync_collider(physics *p, mirror *m, const collider *source, const pose *at)
{
    vec2 scale = { at->scale_x, at->scale_y };
    vec2 center = pose_to_world(at, (vec2){ source->offset_x, source->offset_y });
    proxy wanted = begin_proxy(p, m->owner, at, source->layer);
    wanted.kind = (proxy_kind)source->shape;
    wanted.skin = (surface){ source->trigger, source->one_way, (float)source->friction,
                             (float)source->restitution, (float)source->surface_speed };
    wanted.ignored |= source->ignore;
    wanted.center = center;
    wanted.half = collider_half_size(source, scale);
    wanted.density = source->density;
    int count = wanted.kind == PROXY_POLYGON ? source->pieces->count : 1, index = 0;
    wanted.split = count > 1;
    for (int i = 0; i < count; i++) {
        hull piece;
        if (wanted.kind == PROXY_POLYGON) {
            vec2 offset = center_piece(&source->pieces->pieces[i], scale, &piece, &wanted.half);
            wanted.center = vec2_add(center, vec2_rotate(offset, wanted.turn));
            wanted.piece = &piece;
        }
        int next = index ? p->proxies.items[index].sibling : m->collider;
        next = next ? next : add_proxy(p);
        *(index ? &p->proxies.items[index].sibling : &m->collider) = next;
        sync_proxy(p, index = next, wanted);
    }
    drop_proxies(p, &p->proxies.items[index].sibling);
}

static void forget(physics *p, mirror *m)
{
    drop_proxies(p, &m->collider);
    drop_proxies(p, &m->map);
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
    const collider *shape = collider_if_enabled(pool_get(p->colliders, e));
    const tilemap *tiles = pool_get(p->tilemaps, e);
    tiles = tiles && tilemap_collides(tiles) ? tiles : NULL;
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
    if (shape && has_size && (shape->shape != COLLIDER_POLYGON || shape->pieces)) {
        sync_collider(p, m, shape, at);
    } else {
        drop_proxies(p, &m->collider);
    }
    if (tiles && has_size) {
        proxy wanted = begin_proxy(p, e, at, tiles->layer);
        wanted.kind = PROXY_MAP;
        wanted.center = (vec2){ at->x, at->y };
        wanted.half = (vec2){ at->scale_x, at->scale_y };
        m->map = m->map ? m->map : add_proxy(p);
        sync_proxy(p, m->map, wanted);
    } else {
        drop_proxies(p, &m->map);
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
