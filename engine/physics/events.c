#include "engine/physics/physics_internal.h"

void events_queue_exit(physics *p, pair *link)
{
    if (link->reported) {
        physics_event leaving = { link->trigger ? PHYSICS_TRIGGER_EXIT : PHYSICS_COLLISION_EXIT,
                                  link->a,
                                  link->b,
                                  { .cell = link->part_b.cell } };
        array_push(p->memory, &p->events, (queued_event){ leaving });
        link->reported = false;
    }
}

static vec2 velocity_at(const physics *p, int index, vec2 point)
{
    const actor *a = actor_of(p, &p->proxies.items[index]);
    return vec2_along(a->velocity, vec2_perp(vec2_sub(point, actor_mass_center(a))), a->spin);
}

static void queue_enter(physics *p, int index)
{
    pair *link = &p->pairs.items[index];
    vec2 velocity = vec2_sub(velocity_at(p, link->proxy_a, link->point),
                             velocity_at(p, link->part_b.proxy, link->point));
    physics_event meeting = { link->trigger ? PHYSICS_TRIGGER_ENTER : PHYSICS_COLLISION_ENTER,
                              link->a,
                              link->b,
                              { link->point, link->normal, velocity, link->part_b.cell } };
    array_push(p->memory, &p->events, (queued_event){ meeting, index, link->share });
    link->reported = true;
}

// From the least significant: the cell, the younger, the older, and how far into the step it was.
// That last keeps a bullet from hitting what lies behind a wall.
static uint64_t sort_key(const queued_event *queued, int which)
{
    const physics_event *event = &queued->event;
    if (which == 3) {
        return (uint64_t)(queued->share * 4096 + 0.3f); // Rounded, so that hits at one time tie.
    }
    if (which == 0) {
        return (uint64_t)event->contact.cell.row << 32 | (uint32_t)event->contact.cell.col;
    }
    return entity_id((event->a > event->b) == (which == 1) ? event->a : event->b);
}

static void sort_events(physics *p)
{
    int count = p->events.count;
    array_reserve(p->memory, &p->event_order, 2 * count);
    sort_item *order = p->event_order.items;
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
        pair *link = &p->pairs.items[i];
        if (!link->touching) {
            events_queue_exit(p, link);
        } else if (!link->was_touching && pair_is_heard(p, link)) {
            queue_enter(p, i);
        }
    }
    sort_events(p);
}

void physics_part_from_dead(physics *p)
{
    p->events.count = 0;
    for (int i = 0; p->w->dead.count > 0 && i < p->pairs.count; i++) {
        pair *link = &p->pairs.items[i];
        if (link->reported && (!world_is_alive(p->w, link->a) || !world_is_alive(p->w, link->b))) {
            events_queue_exit(p, link);
        }
    }
    sort_events(p);
}

int physics_event_count(const physics *p)
{
    return p->events.count;
}

const physics_event *physics_event_at(const physics *p, int index)
{
    return &p->events.items[p->event_order.items[index].index].event;
}

void physics_skip_event(physics *p, int index)
{
    p->pairs.items[p->events.items[p->event_order.items[index].index].pair].reported = false;
}
