// Lists what casts light and shadow, in the view and a margin around it.
#include "engine/graphics/compose_internal.h"

#include "engine/core/maths.h"
#include "engine/ecs/hierarchy.h"
#include "engine/graphics/shape.h"
#include "engine/physics/collider.h"
#include "engine/tilemap/tile_shapes.h"

enum { ARC_POINTS = 7 }; // For each rounded corner of a collider.

typedef struct survey {
    compose_job j; // Its list holds the quads of one family at a time.
    draw_list *frame;
    light_pass *pass;
    const pool *emissives, *occluders, *colliders;
} survey;

// Moves the quads that were just made into the frame.
static void keep_quads(survey *s, color tint, double intensity, bool solid)
{
    draw_list *made = s->j.list;
    for (int i = 0; i < made->quads.count && s->frame->light_quads.count < DRAW_LIST_LIMIT; i++) {
        light_quad *kept = array_add(s->frame->memory, &s->frame->light_quads);
        *kept = (light_quad){ made->quads.items[i], (float)intensity, solid };
        kept->quad.paint.tint = color_multiply(kept->quad.paint.tint, tint);
        for (int corner = 0; corner < 4; corner++) {
            kept->quad.corners[corner].x -= (float)s->j.margin;
            kept->quad.corners[corner].y -= (float)s->j.margin;
        }
    }
    made->quads.count = s->j.order->pieces.count = 0;
    s->j.order->shuffled = false;
}

static void fill(const survey *s, const draw_space *space, const vec2 *points, int count)
{
    shape_draw(
        s->j.list, space,
        &(shape){ SHAPE_POLYGON, .color = COLOR_WHITE, .filled = true, .path = { points, count } });
}

static void trace_tiles(survey *s, const draw_space *space, const tilemap *grid)
{
    vec2 from, to;
    if (!draw_space_visible(space, s->j.list->width, s->j.list->height, &from, &to)) {
        return;
    }
    tile_shapes all = tile_shapes_of(s->j.w->context->assets, grid);
    cell_range range = tile_shapes_in(&all, (bounds){ from, to });
    for (int row = range.first_row; row <= range.last_row; row++) {
        for (int col = range.first_col; col <= range.last_col; col++) {
            int cell = tilemap_cell(grid, col, row);
            tile_collision how = cell ? tile_skin_of(&all, cell).collision : TILE_PASSABLE;
            for (int i = 0;
                 (how == TILE_SOLID || how == TILE_SLOPE) && i < tile_piece_count(&all, cell);
                 i++) {
                vec2 points[OUTLINE_PIECE_POINTS];
                fill(s, space, points, tile_piece(&all, col, row, cell, i, points));
            }
        }
    }
}

static void trace_collider(const survey *s, const draw_space *space, const collider *body)
{
    draw_space inner = draw_space_inside(space, (vec2){ body->offset_x, body->offset_y }, 0);
    if (body->shape == COLLIDER_POLYGON) {
        for (int i = 0; body->pieces && i < body->pieces->count; i++) {
            fill(s, &inner, body->pieces->pieces[i].points, body->pieces->pieces[i].count);
        }
        return;
    }
    vec2 scale = { vec2_length(inner.across), vec2_length(inner.down) };
    vec2 half = collider_half_size(body, scale);
    double radius = body->shape == COLLIDER_BOX ? 0 : min_of(half.x, half.y);
    int steps = radius > 0 ? ARC_POINTS : 1;
    vec2 points[4 * ARC_POINTS];
    for (int i = 0; i < 4 * steps; i++) {
        int corner = i / steps;
        vec2 center = { (half.x - radius) * (corner % 3 == 0 ? 1 : -1),
                        (half.y - radius) * (corner < 2 ? 1 : -1) };
        double angle = (corner + i % steps / (ARC_POINTS - 1.0)) * MATHS_PI / 2;
        vec2 point = vec2_along(center, vec2_from_angle(angle), radius);
        points[i] = (vec2){ point.x / scale.x, point.y / scale.y };
    }
    fill(s, &inner, points, 4 * steps);
}

// What collides casts a shadow even where it is not drawn, as a map's collision layer seldom is.
static void trace_family(survey *s, entity e, bool by_picture)
{
    const tilemap *grid = pool_get(s->j.tilemaps, e);
    const collider *body = collider_if_enabled(pool_get(s->colliders, e));
    placement at;
    compose_place(&s->j, e, &at);
    if (at.rank.on_screen || !world_is_alive(s->j.w, e)) {
        return;
    }
    at.space.alpha = 1;
    if (by_picture) {
        compose_entity(&s->j, e);
    } else if (grid && tilemap_collides(grid)) {
        trace_tiles(s, &at.space, grid);
    } else if (body && (!body->trigger || pool_get(s->occluders, e))) {
        trace_collider(s, &at.space, body);
    }
    if (grid && grid->cells && (by_picture || tilemap_collides(grid))) {
        double side = min_of(grid->layout.size.x * vec2_length(at.space.across),
                             grid->layout.size.y * vec2_length(at.space.down));
        s->pass->thinnest = s->pass->thinnest > 0 ? min_of(s->pass->thinnest, side) : side;
    }
    world_each_child (s->j.w, e, child) {
        if (!pool_get(s->occluders, child)) {
            trace_family(s, child, by_picture);
        }
    }
}

// Oldest first: where two overlap, the later shows, and a pool's own order is accidental.
static const entity *owners_of(const survey *s, const pool *items, int *count)
{
    return world_living_owners(s->j.w, items, &s->frame->space, count);
}

static void add_occluders(survey *s)
{
    int count;
    const entity *owners = owners_of(s, s->occluders, &count);
    for (int i = 0; i < count; i++) {
        entity e = owners[i];
        const occluder *blocker = pool_get(s->occluders, e);
        bool collides =
            collider_if_enabled(pool_get(s->colliders, e)) || pool_get(s->j.tilemaps, e);
        trace_family(s, e,
                     blocker->shape == OCCLUDE_AUTOMATIC ? !collides
                                                         : blocker->shape == OCCLUDE_PICTURE);
        keep_quads(s, blocker->color, 0, true);
    }
}

static void add_emissive_family(survey *s, entity e, double intensity)
{
    if (compose_inherited(&s->j, s->j.screens, e)) {
        return;
    }
    compose_entity(&s->j, e);
    keep_quads(s, COLOR_WHITE, intensity, compose_inherited(&s->j, s->occluders, e) != NULL);
    world_each_child (s->j.w, e, child) {
        if (!pool_get(s->emissives, child)) {
            add_emissive_family(s, child, intensity);
        }
    }
}

static void add_emissives(survey *s)
{
    s->j.emissive_only = true;
    int count;
    const entity *owners = owners_of(s, s->emissives, &count);
    for (int i = 0; i < count; i++) {
        const emissive *glow = pool_get(s->emissives, owners[i]);
        if (glow->intensity > 0) {
            add_emissive_family(s, owners[i], glow->intensity);
        }
    }
}

static void add_lamps(const survey *s)
{
    const pool *lights = world_pool(s->j.w, &light_type);
    bounds seen = { { 0, 0 }, { s->j.list->width, s->j.list->height } };
    int count;
    const entity *owners = owners_of(s, lights, &count);
    for (int i = 0; i < count; i++) {
        const light_source *source = pool_get(lights, owners[i]);
        placement at;
        if (!compose_place(&s->j, owners[i], &at) || at.rank.on_screen) {
            continue;
        }
        double radius = min_of(source->radius * vec2_length(at.space.across), 1e5);
        if (bounds_meet(seen, bounds_around(at.space.origin, (vec2){ radius, radius }))) {
            array_push(s->frame->memory, &s->frame->lamps,
                       (lamp){ vec2_sub(at.space.origin, (vec2){ s->j.margin, s->j.margin }),
                               radius, source->intensity * at.space.alpha * source->color.a / 255,
                               source->color });
        }
    }
}

static const lighting *find_lighting(const world *w)
{
    const pool *all = world_pool(w, &lighting_type);
    entity newest = ENTITY_NONE;
    for (int i = 0; i < all->count; i++) {
        if (((const lighting *)pool_at(all, i))->enabled && all->entities[i] > newest) {
            newest = all->entities[i];
        }
    }
    return newest ? pool_get(all, newest) : NULL;
}

bool compose_light(composer *painter, const compose_job *j)
{
    const lighting *settings = find_lighting(j->w);
    if (!settings) {
        return false;
    }
    draw_list *frame = j->list;
    light_pass pass = { *settings, j->view.corner, j->view.zoom,
                        .first_quad = frame->light_quads.count, .first_lamp = frame->lamps.count };
    survey s = { *j,
                 frame,
                 &pass,
                 world_pool(j->w, &emissive_type),
                 world_pool(j->w, &occluder_type),
                 world_pool(j->w, &collider_type) };
    s.j.list = &painter->around;
    s.j.margin = (int)ceil(settings->margin);
    draw_list_reset(s.j.list);
    s.j.list->width = frame->width + 2 * s.j.margin;
    s.j.list->height = frame->height + 2 * s.j.margin;
    s.j.list->pixel_art = frame->pixel_art;
    scratch_mark mark = scratch_save(&frame->space);
    add_occluders(&s);
    pass.first_emissive = frame->light_quads.count;
    add_emissives(&s);
    add_lamps(&s);
    scratch_rewind(&frame->space, mark);
    pass.end_quad = frame->light_quads.count;
    pass.end_lamp = frame->lamps.count;
    array_push(frame->memory, &frame->passes,
               (view_pass){ PASS_LIGHT, frame->quads.count, .light = pass });
    return true;
}
