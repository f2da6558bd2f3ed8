// A polygon is several pairs, and must enter and exit as one. So `physics.touches` counts the
// touching pairs of each two entities, in twos; the odd bit says that their enter was not
// delivered.
#include "engine/physics/physics_internal.h"

#include "engine/core/hash.h"

enum { UNDELIVERED = 1, ONE_PAIR = 2 };

static uint64_t touch_key(const physics_event *event)
{
    const physics_cell *cell = &event->contact.cell;
    uint64_t key = hash_integer(hash_integer(HASH_START, event->a), event->b);
    key = hash_integer(key, (uint64_t)cell->col << 32 | (uint32_t)cell->row);
    return hash_integer(key, (uint64_t)cell->tile << 1 | (event->kind >= PHYSICS_TRIGGER_ENTER)) |
           1;
}

void events_part(physics *p, int index)
{
    pair *link = &p->pairs.items[index];
    if (link->reported) {
        const pair_details *about = &p->details.items[index];
        physics_event leaving = { link->trigger ? PHYSICS_TRIGGER_EXIT : PHYSICS_COLLISION_EXIT,
                                  about->a,
                                  about->b,
                                  { .cell = about->cell } };
        array_push(p->memory, &p->partings, leaving);
        link->reported = false;
    }
}

void events_tell(physics *p, physics_event_kind kind, entity a, entity b, double force)
{
    array_push(p->memory, &p->events, (queued_event){ { kind, a, b, { .impulse = force } } });
}

static void queue_exits(physics *p)
{
    for (int i = 0; i < p->partings.count; i++) {
        uint64_t key = touch_key(&p->partings.items[i]);
        int left = *key_table_find(&p->touches, key) -= ONE_PAIR;
        if (left < ONE_PAIR) {
            key_table_remove(&p->touches, key);
        }
        if (left == 0) {
            array_push(p->memory, &p->events, (queued_event){ p->partings.items[i] });
        }
    }
    p->partings.count = 0;
}

static vec2 velocity_at(const physics *p, int index, vec2 point)
{
    const actor *a = actor_of(p, &p->proxies.items[index]);
    return vec2_along(a->velocity, vec2_perp(vec2_sub(point, a->center)), a->spin);
}

static void queue_enter(physics *p, int index)
{
    pair *link = &p->pairs.items[index];
    const pair_details *about = &p->details.items[index];
    vec2 velocity = vec2_sub(velocity_at(p, link->proxy_a, about->point),
                             velocity_at(p, link->proxy_b, about->point));
    double impulse = solver_impact(p, index);
    physics_event meeting = { link->trigger ? PHYSICS_TRIGGER_ENTER : PHYSICS_COLLISION_ENTER,
                              about->a,
                              about->b,
                              { about->point, about->normal, velocity, about->cell, impulse } };
    int *count = key_table_add(p->memory, &p->touches, touch_key(&meeting));
    if (*count == 0) {
        array_push(p->memory, &p->events, (queued_event){ meeting, about->share });
    }
    *count += ONE_PAIR;
    link->reported = true;
}

// From the least significant: exits before enters, the cell, the younger, the older, and how far
// into the step it was. That last keeps a bullet from hitting what lies behind a wall.
static uint64_t sort_key(const queued_event *queued, int which)
{
    const physics_event *event = &queued->event;
    if (which == 3) {
        return (uint64_t)(queued->share * 4096 + 0.3f); // Rounded, so that hits at one time tie.
    }
    if (which == 0) {
        return (uint64_t)(event->contact.cell.row + (1 << 30)) << 32 |
               (uint64_t)(event->contact.cell.col + (1 << 30)) << 1 | physics_event_enters(event);
    }
    return entity_id((event->a > event->b) == (which == 1) ? event->a : event->b);
}

static void sort_events(physics *p)
{
    int count = p->events.count;
    array_reserve(p->memory, &p->order, 2 * count);
    sort_item *order = p->order.items;
    for (int which = 0; which < 4 && count > 0; which++) {
        for (int i = 0; i < count; i++) {
            uint32_t index = which == 0 ? (uint32_t)i : order[i].index;
            order[i] = (sort_item){ sort_key(&p->events.items[index], which), index };
        }
        sort_items(order, order + count, count);
    }
}

void events_finish(physics *p)
{
    for (int i = 0; i < p->pairs.count; i++) {
        const pair *link = &p->pairs.items[i];
        if (link->reported && !link->touching) {
            events_part(p, i);
        } else if (link->touching > link->was_touching && pair_is_heard(p, &p->details.items[i])) {
            queue_enter(p, i);
        }
    }
    queue_exits(p);
    sort_events(p);
}

void physics_part_from_dead(physics *p)
{
    p->events.count = 0;
    if (p->w->dead.count == 0 || p->touches.count == 0) {
        return;
    }
    physics_sync(p); // This wakes what slept against them.
    for (int i = 0; i < p->pairs.count; i++) {
        const pair_details *about = &p->details.items[i];
        if (p->pairs.items[i].reported &&
            (!world_is_alive(p->w, about->a) || !world_is_alive(p->w, about->b))) {
            events_part(p, i);
        }
    }
    queue_exits(p);
    sort_events(p);
}

int physics_event_count(const physics *p)
{
    return p->events.count;
}

const physics_event *physics_event_at(const physics *p, int index)
{
    return &p->events.items[p->order.items[index].index].event;
}

void physics_skip_event(physics *p, int index)
{
    *key_table_find(&p->touches, touch_key(physics_event_at(p, index))) |= UNDELIVERED;
}
