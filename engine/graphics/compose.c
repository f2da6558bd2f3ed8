#include "engine/graphics/compose_internal.h"

#include "engine/ecs/hierarchy.h"
#include "engine/ecs/transform.h"
#include "engine/graphics/canvas.h"
#include "engine/graphics/particles.h"
#include "engine/graphics/screen.h"
#include "engine/graphics/text.h"
#include "engine/graphics/tiles.h"

// What an entity hands down to its children, and to its canvas.
typedef struct look {
    double z, alpha;
    bool present;
} look;

composer *composer_create(arena *memory)
{
    composer *painter = arena_new(memory, composer);
    painter->order.memory = painter->around.memory = memory;
    return painter;
}

// Rounding the view and what it follows apart would make that tremble, though it keeps its place.
static double snap_view(double corner, double target, bool keeps_pace)
{
    return keeps_pace ? snap_position(target) - snap_position(target - corner)
                      : snap_position(corner);
}

compose_view compose_find_view(const draw_list *list, const world *w, const compose_desc *desc)
{
    const camera_state *state = desc->camera;
    vec2 from = vec2_add(state->previous.center, state->previous.shake);
    vec2 to = vec2_add(state->current.center, state->current.shake);
    double zoom = lerp(state->previous.zoom, state->current.zoom, desc->alpha);
    vec2 corner = { lerp(from.x, to.x, desc->alpha) * zoom - list->width / 2.0,
                    lerp(from.y, to.y, desc->alpha) * zoom - list->height / 2.0 };
    if (list->pixel_art) {
        const transform *t = transform_of(w, state->active);
        pose target = t ? transform_interpolate(w, t, desc->alpha) : (pose){ 0 };
        corner.x = snap_view(corner.x, target.x * zoom, t && state->keeps_pace_x);
        corner.y = snap_view(corner.y, target.y * zoom, t && state->keeps_pace_y);
    }
    return (compose_view){ corner, zoom };
}

#define LOOK_OF(component) \
    ((look){ (component)->z, (component)->visible ? (component)->alpha : 0, true })

static look look_of(const compose_job *j, entity e)
{
    const sprite *picture = pool_get(j->sprites, e);
    const text_component *label = pool_get(j->texts, e);
    const tilemap *grid = pool_get(j->tilemaps, e);
    const particles *emitter = pool_get(j->emitters, e);
    const canvas *drawing = pool_get(j->canvases, e);
    return picture   ? LOOK_OF(picture)
           : label   ? LOOK_OF(label)
           : grid    ? LOOK_OF(grid)
           : emitter ? LOOK_OF(emitter)
           : drawing ? (look){ drawing->family_z, 1 - drawing->family_fade }
                     : (look){ .alpha = 1 };
}

static bool is_y_sorted(const compose_job *j, double z)
{
    for (int i = 0; i < j->desc->y_sort_count; i++) {
        if (j->desc->y_sort[i] == z) {
            return true;
        }
    }
    return false;
}

static void rank_by_y(const compose_job *j, entity root, piece_rank *rank)
{
    look head = look_of(j, root);
    bool whole_family = head.present && is_y_sorted(j, head.z);
    if (whole_family || is_y_sorted(j, rank->z)) {
        rank->layer = whole_family ? head.z : rank->z;
        rank->root = root;
        rank->y = transform_interpolate(j->w, transform_of(j->w, root), j->desc->alpha).y;
    }
}

static inline void set_space(const compose_job *j, entity e, vec2 shift, double zoom,
                             draw_space *space)
{
    pose at = transform_interpolate(j->w, transform_of(j->w, e), j->desc->alpha);
    vec2 origin = { at.x * zoom, at.y * zoom };
    vec2 turn = at.rotation == 0 ? (vec2){ 1, 0 } : vec2_from_angle(at.rotation);
    if (j->list->pixel_art) {
        origin = (vec2){ snap_position(origin.x), snap_position(origin.y) };
    }
    space->origin = vec2_add(origin, shift);
    space->across = vec2_scale(turn, at.scale_x * zoom);
    space->down = vec2_scale(vec2_perp(turn), at.scale_y * zoom);
    space->snaps = j->list->pixel_art && at.rotation == 0;
}

static vec2 place_on_screen(const compose_job *j, const screen *fixed)
{
    const vec2 *sheet = j->desc->flat_view;
    return sheet ? vec2_sub(
                       vec2_scale((vec2){ fixed->anchor_x * sheet->x, fixed->anchor_y * sheet->y },
                                  j->view.zoom),
                       j->view.corner)
                 : (vec2){ fixed->anchor_x * j->list->width, fixed->anchor_y * j->list->height };
}

static vec2 scroll_by(const compose_job *j, const parallax *scroll)
{
    // The view's corner when all is at its own position.
    vec2 home = { scroll->origin_x * j->view.zoom - j->list->width / 2.0 + j->margin,
                  scroll->origin_y * j->view.zoom - j->list->height / 2.0 + j->margin };
    home = j->desc->flat_view ? j->view.corner : scroll->centered ? home : (vec2){ 0 };
    return (vec2){ -lerp(home.x, j->view.corner.x, scroll->x),
                   -lerp(home.y, j->view.corner.y, scroll->y) };
}

bool compose_place_part(const compose_job *j, entity e, piece_part part, double z, placement *out)
{
    const screen *fixed = pool_get(j->screens, e);
    entity root = e;
    out->scroll = pool_get(j->parallaxes, e);
    out->space.alpha = 1;
    for (entity above = hierarchy_parent(j->w, e); above; above = hierarchy_parent(j->w, above)) {
        look inherited = look_of(j, above);
        z += inherited.z;
        out->space.alpha *= inherited.alpha;
        fixed = fixed ? fixed : pool_get(j->screens, above);
        out->scroll = out->scroll ? out->scroll : pool_get(j->parallaxes, above);
        root = above;
    }
    out->rank =
        (piece_rank){ fixed != NULL, z, .z = z, .serial = entity_id(e) << PART_BITS | part };
    if (j->desc->y_sort_count > 0 && !fixed) {
        rank_by_y(j, root, &out->rank);
    }
    vec2 shift = vec2_scale(j->view.corner, -1);
    if (fixed || out->scroll) {
        shift = fixed ? place_on_screen(j, fixed) : scroll_by(j, out->scroll);
        shift =
            j->list->pixel_art ? (vec2){ snap_position(shift.x), snap_position(shift.y) } : shift;
    }
    out->shift = vec2_add(shift, (vec2){ j->margin, j->margin });
    out->zoom = fixed && !j->desc->flat_view ? 1 : j->view.zoom;
    set_space(j, e, out->shift, out->zoom, &out->space);
    out->space.alpha = fixed && j->desc->hides_screen ? 0 : out->space.alpha;
    return out->space.alpha > 0 && j->w->records.items[entity_slot(e)].alive;
}

bool compose_place(const compose_job *j, entity e, placement *out)
{
    bool shown = compose_place_part(j, e, PART_CANVAS, 0, out);
    out->space.alpha *= look_of(j, e).alpha;
    return shown && out->space.alpha > 0;
}

const void *compose_inherited(const compose_job *j, const pool *all, entity e)
{
    for (; e && all->count > 0; e = hierarchy_parent(j->w, e)) {
        if (pool_get(all, e)) {
            return pool_get(all, e);
        }
    }
    return NULL;
}

static void add_particles(compose_job *j, entity e, const particles *emitter)
{
    int first = j->list->quads.count;
    placement at;
    if (!emitter->visible || emitter->count == 0 ||
        !compose_place_part(j, e, PART_PARTICLES, emitter->z, &at)) {
        return;
    }
    if (emitter->space == PARTICLES_IN_WORLD) {
        at.space = (draw_space){ vec2_along(at.shift, emitter->anchor, at.zoom),
                                 { at.zoom, 0 },
                                 { 0, at.zoom },
                                 at.space.alpha,
                                 j->list->pixel_art };
    }
    particles_draw(j->list, &at.space, j->w->context->assets, emitter, j->desc->alpha);
    draw_order_add(j->order, j->list, first, e, &at.rank);
}

static void add_text(compose_job *j, entity e, const text_component *label)
{
    int first = j->list->quads.count;
    placement at;
    if (label->visible && label->text && compose_place_part(j, e, PART_TEXT, label->z, &at)) {
        text_style style = text_style_of(label);
        at.space.alpha *= label->alpha;
        shape_draw_text(j->list, &at.space, label->text, &style, BLEND_ALPHA);
        draw_order_add(j->order, j->list, first, e, &at.rank);
    }
}

static void add_canvas(compose_job *j, entity e, const canvas *drawing)
{
    int first = j->list->quads.count;
    look own = look_of(j, e);
    placement at;
    if (drawing->shapes.count > 0 &&
        compose_place_part(j, e, PART_CANVAS, own.z + drawing->z, &at)) {
        at.space.alpha *= own.alpha;
        for (int i = 0; i < drawing->shapes.count; i++) {
            shape_draw(j->list, &at.space, &drawing->shapes.items[i]);
        }
        draw_order_add(j->order, j->list, first, e, &at.rank);
    }
}

static void add_tiles(compose_job *j, entity e, const tilemap *grid, tile_choice choice)
{
    int first = j->list->quads.count;
    placement at;
    vec2 from, to;
    if (grid->visible && grid->cells &&
        compose_place_part(j, e, choice.has ? PART_TAGGED_TILES : PART_TILES, grid->z, &at) &&
        draw_space_visible(&at.space, j->list->width, j->list->height, &from, &to)) {
        tiles_draw(j->list, &at.space, j->w->context->assets, grid, (bounds){ from, to },
                   j->desc->seconds, choice);
        draw_order_add(j->order, j->list, first, e, &at.rank);
    }
}

static void add_tilemap(compose_job *j, entity e, const tilemap *grid)
{
    const emissive *glow = compose_inherited(j, world_pool(j->w, &emissive_type), e);
    const char *tag = glow && glow->tag && glow->tag[0] ? glow->tag : NULL;
    if (!tag || !j->emissive_only) {
        add_tiles(j, e, grid, (tile_choice){ tag, false });
    }
    if (tag) {
        add_tiles(j, e, grid, (tile_choice){ tag, true });
    }
}

void compose_entity(compose_job *j, entity e)
{
    if (pool_get(j->tilemaps, e)) {
        add_tilemap(j, e, pool_get(j->tilemaps, e));
    }
    if (pool_get(j->sprites, e)) {
        compose_sprite(j, e, pool_get(j->sprites, e));
    }
    if (pool_get(j->emitters, e)) {
        add_particles(j, e, pool_get(j->emitters, e));
    }
    if (pool_get(j->texts, e)) {
        add_text(j, e, pool_get(j->texts, e));
    }
    if (pool_get(j->canvases, e)) {
        add_canvas(j, e, pool_get(j->canvases, e));
    }
}

static compose_job job_for(draw_order *order, draw_list *list, const world *w,
                           const compose_desc *desc)
{
    return (compose_job){ w,
                          desc,
                          list,
                          order,
                          world_pool(w, &sprite_type),
                          world_pool(w, &text_type),
                          world_pool(w, &tilemap_type),
                          world_pool(w, &canvas_type),
                          world_pool(w, &particles_type),
                          world_pool(w, &parallax_type),
                          world_pool(w, &screen_type),
                          compose_find_view(list, w, desc) };
}

struct compose_locator {
    compose_job job;
};

const compose_locator *compose_locator_create(draw_list *list, const world *w,
                                              const compose_desc *desc, scratch *space)
{
    compose_locator *locator = scratch_new(space, compose_locator, 1);
    locator->job = job_for(NULL, list, w, desc);
    return locator;
}

draw_space compose_locate(const compose_locator *locator, entity e)
{
    placement at;
    compose_place_part(&locator->job, e, PART_SPRITE, 0, &at);
    return at.space;
}

void compose_world(composer *painter, draw_list *list, const world *w, const compose_desc *desc)
{
    compose_job j = job_for(&painter->order, list, w, desc);
    draw_list_cover(list, desc->background);
    bool lit = !desc->flat_view && compose_light(painter, &j);
    if (lit) {
        compose_lit_background(&j);
    }
    for (int i = 0; i < j.tilemaps->count; i++) {
        add_tilemap(&j, j.tilemaps->entities[i], pool_at(j.tilemaps, i));
    }
    compose_sprites(&j);
    for (int i = 0; i < j.emitters->count; i++) {
        add_particles(&j, j.emitters->entities[i], pool_at(j.emitters, i));
    }
    for (int i = 0; i < j.texts->count; i++) {
        add_text(&j, j.texts->entities[i], pool_at(j.texts, i));
    }
    for (int i = 0; i < j.canvases->count; i++) {
        add_canvas(&j, j.canvases->entities[i], pool_at(j.canvases, i));
    }
    if (!desc->flat_view) {
        compose_materials(&j, lit);
        compose_passes(&j);
    }
    draw_order_apply(j.order, list);
}
