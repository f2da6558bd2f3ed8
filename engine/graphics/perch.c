#include "engine/graphics/perch.h"

#include "engine/ecs/hierarchy.h"
#include "engine/ecs/transform.h"
#include "engine/graphics/parallax.h"
#include "engine/graphics/screen.h"
#include "engine/graphics/shape.h"

// For a slot with no sprite: a square that views seldom meet. If one does, the slot is merely read.
#define PERCH_OF_NOTHING UINT32_C(0x80008000)

enum { SKIP_STRIDE = 64 };

// Counted from far away, so that no square near the origin has the perch 0.
static uint16_t square_of(double coordinate)
{
    return (uint16_t)((int64_t)floor(coordinate / PERCH_SIDE) + 0x4000);
}

static bool follows_view(const world *w, entity e)
{
    for (; e; e = hierarchy_parent(w, e)) {
        if (world_get(w, e, &screen_type) || world_get(w, e, &parallax_type)) {
            return true;
        }
    }
    return false;
}

// No less than the distance from its entity to its furthest corner.
static double reach_of(const world *w, const sprite *look, const pose *at)
{
    vec2 size = shape_sprite_size(look, sprite_image_size(look, w->context->assets));
    return fabs(size.x * at->scale_x) * (fabs(look->origin_x - 0.5) + 0.5) +
           fabs(size.y * at->scale_y) * (fabs(look->origin_y - 0.5) + 0.5);
}

static uint32_t find_perch(const world *w, const pool *sprites, entity e)
{
    const sprite *look = pool_get(sprites, e);
    if (!look) {
        return PERCH_OF_NOTHING;
    }
    const transform *t = transform_of(w, e);
    bool still = t->moved_tick != w->tick && reach_of(w, look, &t->world) <= PERCH_SIDE &&
                 !follows_view(w, e);
    return still ? square_of(t->world.x) | (uint32_t)square_of(t->world.y) << 16 : 0;
}

void perches_settle(world *w)
{
    const pool *sprites = world_pool(w, &sprite_type);
    array_resize(w->memory, &w->perches, w->records.count);
    int64_t count = w->perches.count, share = w->tick % PERCH_ROUND;
    int64_t end = count * (share + 1) / PERCH_ROUND;
    for (int64_t slot = count * share / PERCH_ROUND; slot < end; slot++) {
        if (!w->perches.items[slot]) {
            w->perches.items[slot] = find_perch(w, sprites, w->records.items[slot].handle);
        }
    }
}

void perches_leave(world *w, entity e, void *data, const field *written)
{
    if (!written) {
        world_stir(w, e);
        world_each_child (w, e, child) {
            perches_leave(w, child, data, NULL);
        }
    }
}

static void find_span(double from, double to, uint16_t *first, uint16_t *more)
{
    bool sure = to - from < 60000.0 * PERCH_SIDE && fabs(from) < 1e15;
    *first = sure ? square_of(from - PERCH_SIDE) : 0;
    *more = sure ? (uint16_t)(square_of(to + PERCH_SIDE) - *first) : UINT16_MAX;
}

perch_range perch_range_around(bounds seen)
{
    perch_range range;
    find_span(seen.low.x, seen.high.x, &range.column, &range.more_columns);
    find_span(seen.low.y, seen.high.y, &range.row, &range.more_rows);
    return range;
}

// With no branch inside, so that the compiler uses vectors.
static bool any_may_show(perch_range range, const uint32_t *perches)
{
    uint32_t any = 0;
    for (int i = 0; i < SKIP_STRIDE; i++) {
        any |= perch_may_show(range, perches[i]);
    }
    return any;
}

int perches_skip(const world *w, perch_range range, int slot)
{
    const uint32_t *perches = w->perches.items;
    int count = w->perches.count;
    while (slot < count && !perch_may_show(range, perches[slot])) {
        slot++;
        while (slot % SKIP_STRIDE == 0 && slot + SKIP_STRIDE <= count &&
               !any_may_show(range, perches + slot)) {
            slot += SKIP_STRIDE;
        }
    }
    return slot;
}
