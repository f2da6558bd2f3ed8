#include "engine/navigation/agent.h"

#include "engine/core/hash.h"
#include "engine/navigation/terrain_layer.h"
#include "engine/physics/character.h"
#include "engine/physics/glide.h"

void agent_drive(world *w, entity e, vec2 velocity)
{
    character *walker = world_get(w, e, &character_type);
    body *mover = world_get(w, e, &body_type), *glide = world_get(w, e, &glide_type);
    if (walker) {
        walker->vx = velocity.x;
        walker->vy = velocity.y;
    } else if (mover && (mover->vx != velocity.x || mover->vy != velocity.y)) {
        mover->vx = velocity.x;
        mover->vy = velocity.y;
        body_wake(w, e, mover);
    }
    if (glide) {
        glide->vx = velocity.x;
        glide->vy = velocity.y;
    }
}

static void set_out(agent *a)
{
    // One that is blocked gets a fresh try. Others keep count, as a goal may change in every tick.
    a->stalled = a->status == AGENT_MOVING ? a->stalled : 0;
    a->status = AGENT_MOVING;
    a->has_sighted = false;
    a->distance = 0;
    a->leg = (agent_leg){ 0 };
}

void agent_move_to(agent *a, vec2 point)
{
    if (!a->has_destination || a->destination.x != point.x || a->destination.y != point.y) {
        a->target = a->followed = ENTITY_NONE;
        a->has_destination = true;
        a->destination = point;
        set_out(a);
    }
}

// An idle agent leaves the velocity alone, so that a script may have its own use for it.
static void let_go(world *w, entity e, void *data)
{
    if (((const agent *)data)->status != AGENT_IDLE) {
        agent_drive(w, e, (vec2){ 0 });
    }
}

void agent_stop(world *w, entity e, agent *a)
{
    let_go(w, e, a);
    a->target = a->followed = ENTITY_NONE;
    a->has_destination = a->has_sighted = false;
    a->status = AGENT_IDLE;
    a->vx = a->vy = a->distance = 0;
    a->leg = (agent_leg){ 0 };
}

static value get_destination(world *w UNUSED, entity e UNUSED, const void *data, scratch *space)
{
    const agent *a = data;
    value point = value_list(space, a->has_destination ? 2 : 0);
    for (int i = 0; i < point.count; i++) {
        point.items[i] = VALUE_OF_NUMBER(i ? a->destination.y : a->destination.x);
    }
    return a->has_destination ? point : VALUE_OF_NULL;
}

// As a pair, or as nav.path gives its points.
static bool read_destination(const value *item, double point[2], diag *err)
{
    static const char *const keys[] = { "x", "y", NULL };
    const char *what = "agent.destination";
    if (item->kind != VALUE_OBJECT || item->count == 0) {
        return value_read_numbers(item, what, "[x, y] or { x = x, y = y }", 2, point, err);
    }
    bool ok = value_expect_keys(item, what, keys, err);
    for (int i = 0; ok && i < 2; i++) {
        const value *part = value_require(item, what, keys[i], err);
        ok = part &&
             value_read_number(part, i ? "agent.destination.y" : "agent.destination.x",
                               -TRANSFORM_MAX_COORDINATE, TRANSFORM_MAX_COORDINATE, &point[i], err);
    }
    return ok;
}

static bool set_destination(world *w, entity e, void *data, const value *item, diag *err)
{
    agent *a = data;
    double point[2];
    if (item->kind == VALUE_NULL) {
        if (a->has_destination) {
            agent_stop(w, e, a);
        }
        return true;
    }
    if (!read_destination(item, point, err)) {
        return false;
    }
    if (max_of(fabs(point[0]), fabs(point[1])) > TRANSFORM_MAX_COORDINATE) {
        return diag_fail(err, item->at, "agent.destination is past the limit of 1e12 pixels");
    }
    agent_move_to(a, (vec2){ point[0], point[1] });
    return true;
}

static bool set_costs(world *w, entity e UNUSED, void *data, const value *item, diag *err)
{
    agent *a = data;
    const value *costs = item->kind == VALUE_NULL ? NULL : item;
    if (!terrain_check_costs(costs, "agent.costs", err)) {
        return false;
    }
    value_free(w->memory, a->costs);
    a->costs = costs && costs->count > 0 ? value_copy(w->memory, costs) : NULL;
    return true;
}

// Scripts may well set the same target in every tick, which must not make it search again.
static void changed(world *w, entity e, void *data, const field *written)
{
    agent *a = data;
    if (a->target && a->target != a->followed) {
        a->followed = a->target;
        a->has_destination = false;
        set_out(a);
    } else if (!a->target && written && written->offset == offsetof(agent, target)) {
        agent_stop(w, e, a);
    }
}

static uint64_t hash_plans(uint64_t hash, const void *data)
{
    const agent *a = data;
    const double numbers[] = { a->leg.end.x, a->leg.end.y, a->leg.rate, a->leg.beyond,
                               a->older.x,   a->older.y,   a->newer.x,  a->newer.y };
    hash = hash_numbers(hash, numbers, COUNT_OF(numbers));
    return hash_integer(hash_integer(hash, a->leg.basis), a->leg.is_last + 2U * a->has_sighted);
}

#define FOUND(kind, member, ...) FIELD(kind, agent, member, .flags = FIELD_READ_ONLY, __VA_ARGS__)

const component_type agent_type = {
    .name = "agent",
    .doc = "[Finds its way](navigation.md) to a target round the walls of tilemaps. It steers the "
           "entity's character or body, or else moves its transform.",
    .size = sizeof(agent),
    .defaults = &(const agent){ .speed = 60, .radius = 4, .keep_apart = true, .diagonal = true },
    .fields =
        (const field[]){
            FIELD(NUMBER, agent, speed, .max = BODY_MAX_SPEED, .doc = "Pixels a second."),
            FIELD(NUMBER, agent, radius, .max = 1e6,
                  .doc = "How far it keeps from walls, and its share of the gap to other agents."),
            FIELD(ENTITY, agent, target,
                  .doc = "What it follows, until that is destroyed. Setting nil stops it."),
            { .name = "destination",
              .kind = FIELD_LIST,
              .get = get_destination,
              .set = set_destination,
              .doc = "[x, y]: a point in the world that it goes to instead, or nil. It also takes "
                     "a point of `nav.path`." },
            FIELD(NUMBER, agent, stop_distance, .max = 1e12,
                  .doc = "It has arrived once it is this near, with a straight way there."),
            FIELD(BOOL, agent, keep_apart, .doc = "False lets it and other agents overlap."),
            FIELD(BOOL, agent, diagonal, .doc = "False keeps it to rows and columns."),
            FIELD(ENTITY, agent, map,
                  .doc = "The one tilemap that it heeds, with its layers; by default all."),
            FIELD(LIST, agent, costs, .set = set_costs,
                  .doc = "By a tile's character, tag, class or number: its own cost for that "
                         "tile, from 1 to 100, or `false` to keep off it."),
            FOUND(ENUM, status,
                  .names = (const char *const[]){ "idle", "moving", "arrived", "unreachable",
                                                  "blocked", NULL },
                  .doc = "How it is getting on. `blocked` has made almost no headway for half a "
                         "second, and keeps trying."),
            FOUND(NUMBER, vx, .doc = "Pixels a second, as it chose in the last tick."),
            FOUND(NUMBER, vy, .doc = "Likewise."),
            FOUND(NUMBER, distance,
                  .doc = "About how far it has left to go, in pixels times their costs."),
            { 0 },
        },
    .needs = &glide_type,
    .changed = changed,
    .release = let_go,
    .hash = hash_plans,
};
