#include "engine/graphics/compose_internal.h"

#include "engine/ecs/hierarchy.h"
#include "engine/ecs/transform.h"
#include "engine/graphics/canvas.h"
#include "engine/graphics/particles.h"
#include "engine/graphics/perch.h"
#include "engine/graphics/screen.h"
#include "engine/graphics/text.h"
#include "engine/graphics/tiles.h"

// Past this many along a side, the copies of a repeated sprite are left out.
enum { MOST_REPEATS = 1024 };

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

void composer_destroy(composer *painter)
{
    draw_order_free(&painter->order);
    draw_list_free(&painter->around);
    arena_free(painter->order.memory, painter, sizeof *painter);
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
    if (!state) {
        return (compose_view){ .zoom = 1 };
    }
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
    return sheet ? vec2_sub((vec2){ fixed->anchor_x * sheet->x, fixed->anchor_y * sheet->y },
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

// False when it is dead or an ancestor hides it. The space's alpha is that of the ancestors alone.
static inline bool place(const compose_job *j, entity e, piece_part part, double z, placement *out)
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
    out->zoom = fixed ? 1 : j->view.zoom;
    set_space(j, e, out->shift, out->zoom, &out->space);
    return out->space.alpha > 0 && j->w->records.items[entity_slot(e)].alive;
}

bool compose_place(const compose_job *j, entity e, placement *out)
{
    bool shown = place(j, e, PART_CANVAS, 0, out);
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

// The first and last copy that reach between `from` and `to`, of something this long.
static void find_repeats(bool repeats, double from, double to, double length, double origin,
                         double range[2])
{
    range[0] = repeats ? floor(from / length - fabs(origin)) - 1 : 0;
    range[1] = repeats ? min_of(ceil(to / length + fabs(origin)) + 1, range[0] + MOST_REPEATS) : 0;
}

static void draw_repeated(const compose_job *j, const placement *at, const sprite *picture)
{
    vec2 size = shape_sprite_size(picture, j->image_size);
    vec2 from, to;
    double columns[2], rows[2];
    if (size.x <= 0 || size.y <= 0 ||
        !draw_space_visible(&at->space, j->list->width, j->list->height, &from, &to)) {
        return;
    }
    find_repeats(at->scroll->repeat_x, from.x, to.x, size.x, picture->origin_x, columns);
    find_repeats(at->scroll->repeat_y, from.y, to.y, size.y, picture->origin_y, rows);
    // Each copy moves the origin and not the space, so that neighbours share an edge exactly.
    sprite copy = *picture;
    for (int row = 0; row <= rows[1] - rows[0]; row++) {
        for (int column = 0; column <= columns[1] - columns[0]; column++) {
            copy.origin_x = picture->origin_x - (columns[0] + column) * (copy.flip_x ? -1 : 1);
            copy.origin_y = picture->origin_y - (rows[0] + row) * (copy.flip_y ? -1 : 1);
            shape_draw_sprite(j->list, &at->space, &copy, j->image_size);
        }
    }
}

// The usual sprite in one short step: a root in the world, not turned, with all of its source
// inside its image. It gives the same quad as the general way. Returns false for any other.
static inline bool add_usual_sprite(compose_job *j, entity e, const sprite *picture)
{
    const entity_record *record = &j->w->records.items[entity_slot(e)];
    const transform *t = transform_of(j->w, e);
    rect source = picture->source;
    if (source.width == 0 && source.height == 0) {
        source = (rect){ 0, 0, j->image_size.x, j->image_size.y };
    }
    pose at = transform_interpolate(j->w, t, j->desc->alpha);
    if (record->parent || !record->alive || at.rotation != 0 || !picture->image ||
        (picture->trim[0] | picture->trim[1] | picture->trim[2] | picture->trim[3]) ||
        j->desc->y_sort_count > 0 || pool_get(j->screens, e) || pool_get(j->parallaxes, e) ||
        min_of(source.x, source.y) < 0 || min_of(source.width, source.height) < 1 ||
        source.x + source.width > j->image_size.x || source.y + source.height > j->image_size.y) {
        return false;
    }
    double zoom = j->view.zoom;
    vec2 origin = { at.x * zoom, at.y * zoom };
    vec2 size = { (picture->width > 0 ? picture->width : source.width) * (picture->flip_x ? -1 : 1),
                  (picture->height > 0 ? picture->height : source.height) *
                      (picture->flip_y ? -1 : 1) };
    vec2 scale = { at.scale_x * zoom, at.scale_y * zoom };
    vec2 from = { -picture->origin_x * size.x * scale.x, -picture->origin_y * size.y * scale.y };
    vec2 to = { (1 - picture->origin_x) * size.x * scale.x,
                (1 - picture->origin_y) * size.y * scale.y };
    if (j->list->pixel_art) {
        origin = (vec2){ snap_position(origin.x), snap_position(origin.y) };
        from = (vec2){ snap_edge(from.x), snap_edge(from.y) };
        to = (vec2){ snap_edge(to.x), snap_edge(to.y) };
    }
    origin = vec2_sub(origin, j->view.corner);
    if (!(fabs(to.x - from.x) + fabs(to.y - from.y) < DRAW_LIST_REACH / 2.0) ||
        picture->alpha == 0) {
        return false;
    }
    int first = j->list->quads.count;
    paint *fill = draw_list_add_upright(j->list, vec2_add(origin, from), vec2_add(origin, to));
    if (!fill) {
        return true;
    }
    // Member by member: building the struct aside and copying it stalls the processor.
    fill->source = (texel_box){ (uint16_t)(source.x + 0.5), (uint16_t)(source.y + 0.5),
                                (uint16_t)(source.x + source.width + 0.5),
                                (uint16_t)(source.y + source.height + 0.5) };
    fill->image = picture->image;
    fill->tint = picture->alpha == 1 ? picture->color : color_fade(picture->color, picture->alpha);
    fill->blend = (uint8_t)picture->blend;
    fill->crisp = false;
    fill->material = 0;
    draw_order_add(j->order, j->list, first, e,
                   &(piece_rank){ .layer = picture->z,
                                  .z = picture->z,
                                  .serial = entity_id(e) << PART_BITS | PART_SPRITE });
    return true;
}

static inline void measure_image(compose_job *j, const sprite *picture)
{
    if (picture->image && picture->image != j->sized_image) {
        const image *source = assets_image(j->w->context->assets, picture->image);
        j->sized_image = picture->image;
        j->image_size = (vec2){ source->width, source->height };
    }
}

// Its image must have been measured.
static void add_sprite(compose_job *j, entity e, const sprite *picture)
{
    int first = j->list->quads.count;
    placement at;
    if (!picture->visible || !place(j, e, PART_SPRITE, picture->z, &at)) {
        return;
    }
    if (at.scroll && !j->desc->measuring && (at.scroll->repeat_x || at.scroll->repeat_y) &&
        at.scroll == pool_get(j->parallaxes, e)) {
        draw_repeated(j, &at, picture);
    } else {
        shape_draw_sprite(j->list, &at.space, picture, j->image_size);
    }
    draw_order_add(j->order, j->list, first, e, &at.rank);
}

// With a little to spare, for the rounding of pixel art.
static bounds world_in_view(const compose_job *j)
{
    vec2 from = vec2_sub(j->view.corner, (vec2){ 2, 2 });
    vec2 to = vec2_add(from, (vec2){ j->list->width + 4, j->list->height + 4 });
    return (bounds){ vec2_scale(from, 1 / j->view.zoom), vec2_scale(to, 1 / j->view.zoom) };
}

static void add_sprites(compose_job *j)
{
    perch_range range = perch_range_around(world_in_view(j));
    int end = j->sprites->index.count;
    for (int slot = 1; (slot = perches_next(j->w, range, slot)) < end; slot++) {
        int position = (int)j->sprites->index.items[slot] - 1;
        const sprite *picture = position < 0 ? NULL : pool_at(j->sprites, position);
        if (picture && picture->visible) {
            measure_image(j, picture);
            if (!add_usual_sprite(j, j->sprites->entities[position], picture)) {
                add_sprite(j, j->sprites->entities[position], picture);
            }
        }
    }
}

static void add_particles(compose_job *j, entity e, const particles *emitter)
{
    int first = j->list->quads.count;
    placement at;
    if (!emitter->visible || emitter->count == 0 || !place(j, e, PART_PARTICLES, emitter->z, &at)) {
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
    if (label->visible && label->text && place(j, e, PART_TEXT, label->z, &at)) {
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
    if (drawing->shapes.count > 0 && place(j, e, PART_CANVAS, own.z + drawing->z, &at)) {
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
        place(j, e, choice.has ? PART_TAGGED_TILES : PART_TILES, grid->z, &at) &&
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
        measure_image(j, pool_get(j->sprites, e));
        add_sprite(j, e, pool_get(j->sprites, e));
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

void compose_world(composer *painter, draw_list *list, const world *w, const compose_desc *desc)
{
    compose_job j = { w,
                      desc,
                      list,
                      &painter->order,
                      world_pool(w, &sprite_type),
                      world_pool(w, &text_type),
                      world_pool(w, &tilemap_type),
                      world_pool(w, &canvas_type),
                      world_pool(w, &particles_type),
                      world_pool(w, &parallax_type),
                      world_pool(w, &screen_type),
                      compose_find_view(list, w, desc) };
    draw_list_cover(list, desc->background);
    bool lit = !desc->flat_view && compose_light(painter, &j);
    if (lit) {
        compose_lit_background(&j);
    }
    for (int i = 0; i < j.tilemaps->count; i++) {
        add_tilemap(&j, j.tilemaps->entities[i], pool_at(j.tilemaps, i));
    }
    add_sprites(&j);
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
