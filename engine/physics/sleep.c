// Bodies that touch or are joined form an island, which sleeps once all of them have rested for a
// while. Sleepers leave the lists that a step works through, and take their pairs with them, so
// they cost nothing. Islands are worked out afresh when they are wanted.
#include "engine/physics/physics_internal.h"

#define SECONDS_BEFORE_SLEEP 0.5F
enum { STEPS_BETWEEN_LOOKS = 8 };

static void wake_actor(physics *p, int index)
{
    actor *a = &p->actors.items[index];
    body *woken = pool_get(p->bodies, a->owner);
    if (woken) {
        woken->asleep = false;
    }
    a->island = 0;
    a->rested = 0;
    p->sleepers--;
    actor_set_role(p, index, ROLE_AWAKE);
    for (int own = a->first_proxy; own; own = p->proxies.items[own].next) {
        proxy_renew_pairs(p, own, true);
    }
}

void sleep_wake(physics *p, int index)
{
    int head = p->actors.items[index].island;
    if (!head) {
        p->actors.items[index].rested = 0;
        return;
    }
    for (int place; (place = p->notes.items[head].first_resting);) {
        resting_pair *rested = &p->resting.items[place - 1];
        pairs_put_back(p, rested);
        p->notes.items[head].first_resting = rested->next;
        rested->next = p->free_resting;
        p->free_resting = place;
    }
    for (int sleeper = head; sleeper; sleeper = p->notes.items[sleeper].next_sleeper) {
        wake_actor(p, sleeper);
    }
}

void sleep_wake_around(physics *p, int index)
{
    const proxy *shape = &p->proxies.items[index];
    sleep_wake(p, shape->actor);
    // What touches a dynamic body is in its island, and a moving trigger keeps its pairs awake.
    if (p->sleepers == 0 || actor_of(p, shape)->kind == ACTOR_DYNAMIC ||
        (shape->actor && shape->skin.trigger)) {
        return;
    }
    grid_search(&p->places, room_of(p, index), GRID_MOVABLE, p->memory, &p->found);
    for (int i = 0; i < p->found.count; i++) {
        const proxy *near = &p->proxies.items[p->found.items[i]];
        if (actor_of(p, near)->island && proxies_interact(shape, near)) {
            sleep_wake(p, near->actor);
        }
    }
}

void sleep_wake_all(physics *p)
{
    for (int i = 1; i < p->actors.count; i++) {
        sleep_wake(p, i);
    }
}

static int head_of(physics *p, int index)
{
    int *heads = p->islands.items;
    while (heads[index] != index) {
        index = heads[index] = heads[heads[index]];
    }
    return index;
}

// The head is the lowest of an island. That of one which must stay awake is 0.
static void join(physics *p, int a, int b)
{
    a = head_of(p, a);
    b = head_of(p, b);
    p->islands.items[a > b ? a : b] = a > b ? b : a;
}

static void fall_asleep(physics *p, int index, int head)
{
    actor *a = &p->actors.items[index];
    body *sleeper = pool_get(p->bodies, a->owner);
    sleeper->asleep = true;
    sleeper->vx = sleeper->vy = sleeper->angular_velocity = a->spin = 0;
    a->velocity = a->travel = (vec2){ 0 };
    a->island = head;
    p->notes.items[index].next_sleeper = index == head ? 0 : p->notes.items[head].next_sleeper;
    p->notes.items[head].next_sleeper = index == head ? 0 : index;
    p->sleepers++;
    actor_set_role(p, index, ROLE_NONE);
}

static void put_aside(physics *p, int index, actor_notes *head)
{
    int place = p->free_resting;
    if (place) {
        p->free_resting = p->resting.items[place - 1].next;
    } else {
        (void)array_add(p->memory, &p->resting);
        place = p->resting.count;
    }
    resting_pair *rested = &p->resting.items[place - 1];
    *rested = (resting_pair){ p->pairs.items[index], p->contacts.items[index],
                              p->details.items[index], head->first_resting };
    rested->link.solved = false;
    rested->link.was_touching = rested->link.touching;
    head->first_resting = place;
}

static void put_pairs_aside(physics *p)
{
    for (int i = p->pairs.count - 1; i >= 0; i--) {
        const pair *link = &p->pairs.items[i];
        const actor *a = actor_of(p, &p->proxies.items[link->proxy_a]);
        const actor *b = actor_of(p, &p->proxies.items[link->proxy_b]);
        int head = a->island ? a->island : b->island;
        bool dormant = head && (a->island || a->kind == ACTOR_STATIC) &&
                       (b->island || b->kind == ACTOR_STATIC);
        bool matters = link->touching || link->points > 0;
        // One between two islands stays, as either may wake without the other.
        if (dormant && !(matters && b->island && b->island != head)) {
            if (matters) {
                put_aside(p, i, &p->notes.items[head]);
            }
            pairs_remove(p, i);
        }
    }
}

void sleep_settle(physics *p)
{
    if (p->step % STEPS_BETWEEN_LOOKS != 0) {
        return;
    }
    const index_list *awake = actors_in_role(p, ROLE_AWAKE);
    array_resize(p->memory, &p->islands, p->actors.count);
    int ready = 0, sleepers = p->sleepers;
    for (int i = 0; i < awake->count; i++) {
        const actor *a = &p->actors.items[awake->items[i]];
        const body *source =
            a->rested >= SECONDS_BEFORE_SLEEP ? pool_get(p->bodies, a->owner) : NULL;
        bool tired = source && source->can_sleep && vec2_is_zero(source->force);
        p->islands.items[awake->items[i]] = tired ? awake->items[i] : 0;
        ready += tired;
    }
    if (ready == 0) {
        return;
    }
    for (int i = 0; i < p->pairs.count; i++) {
        if (p->pairs.items[i].solved && p->pairs.items[i].first) {
            join(p, p->pairs.items[i].first, p->pairs.items[i].second);
        }
    }
    joints_each_link(p, join);
    for (int i = 0; i < awake->count; i++) {
        int head = head_of(p, awake->items[i]);
        if (head) {
            fall_asleep(p, awake->items[i], head);
        }
    }
    if (p->sleepers > sleepers) {
        put_pairs_aside(p);
    }
}
