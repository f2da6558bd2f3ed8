// Sprites, of which a frame may have tens of thousands. The usual one, a root in the world's own
// coordinates, takes a short way to the very quad that the general way would give it.
#include "engine/graphics/compose_internal.h"

#include "engine/ecs/transform.h"
#include "engine/graphics/perch.h"
#include "engine/graphics/shape.h"

// Past this many along a side, the copies of a repeated sprite are left out.
enum { MOST_REPEATS = 1024 };

// The first and last copy that reach between `from` and `to`, of something this long.
static void find_repeats(bool repeats, double from, double to, double length, double origin,
                         double range[2])
{
    range[0] = repeats ? floor(from / length - fabs(origin)) - 1 : 0;
    range[1] = repeats ? min_of(ceil(to / length + fabs(origin)) + 1, range[0] + MOST_REPEATS) : 0;
}

static void draw_repeated(const compose_job *j, const placement *at, const sprite *picture,
                          vec2 image_size)
{
    vec2 size = shape_sprite_size(picture, image_size);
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
            shape_draw_sprite(j->list, &at->space, &copy, image_size);
        }
    }
}

void compose_sprite(const compose_job *j, entity e, const sprite *picture)
{
    int first = j->list->quads.count;
    placement at;
    if (!picture->visible || !compose_place_part(j, e, PART_SPRITE, picture->z, &at)) {
        return;
    }
    if (at.scroll && !j->desc->measuring && (at.scroll->repeat_x || at.scroll->repeat_y) &&
        at.scroll == pool_get(j->parallaxes, e)) {
        draw_repeated(j, &at, picture, sprite_image_size(picture, j->w->context->assets));
    } else {
        shape_draw_sprite(j->list, &at.space, picture,
                          sprite_image_size(picture, j->w->context->assets));
    }
    draw_order_add(j->order, j->list, first, e, &at.rank);
}

// What was worked out for the last sprite. The next is often its twin in all but place and colour.
typedef struct last_sprite {
    const sprite *picture;
    sprite_box box;
    bool shows;
} last_sprite;

static inline bool is_twin(const sprite *a, const sprite *b)
{
    size_t start = offsetof(sprite, source), end = offsetof(sprite, trim) + sizeof a->trim;
    uint64_t differences = a->image ^ b->image;
    for (size_t at = start; at < end; at += sizeof(uint64_t)) {
        uint64_t words[2];
        memcpy(&words[0], (const char *)a + at, sizeof words[0]);
        memcpy(&words[1], (const char *)b + at, sizeof words[1]);
        differences |= words[0] ^ words[1];
    }
    return differences == 0;
}

_Static_assert((offsetof(sprite, trim) - offsetof(sprite, source)) % sizeof(uint64_t) == 0,
               "is_twin compares whole words");

// Member by member: building the struct aside and copying it stalls the processor.
static inline void set_paint(paint *fill, const sprite *picture, const sprite_box *box)
{
    fill->source = box->source;
    fill->image = picture->image;
    fill->tint = picture->alpha == 1 ? picture->color : color_fade(picture->color, picture->alpha);
    fill->blend = (uint8_t)picture->blend;
    fill->crisp = false;
    fill->material = 0;
}

// False if it is too large for this.
static inline bool add_upright(draw_list *list, vec2 origin, vec2 scale, const sprite *picture,
                               const sprite_box *box)
{
    vec2 from = { box->from.x * scale.x, box->from.y * scale.y };
    vec2 to = { box->to.x * scale.x, box->to.y * scale.y };
    if (list->pixel_art) {
        from = (vec2){ snap_edge(from.x), snap_edge(from.y) };
        to = (vec2){ snap_edge(to.x), snap_edge(to.y) };
    }
    if (!(fabs(to.x - from.x) + fabs(to.y - from.y) < DRAW_LIST_REACH / 2.0)) {
        return false;
    }
    paint *fill = draw_list_add_upright(list, vec2_add(origin, from), vec2_add(origin, to));
    if (fill) {
        set_paint(fill, picture, box);
        list->quads.count -= fill->tint.a == 0;
    }
    return true;
}

static inline void add_turned(draw_list *list, vec2 origin, vec2 scale, double rotation,
                              const sprite *picture, const sprite_box *box)
{
    vec2 turn = vec2_from_angle(rotation), corners[4];
    draw_space space = { origin, vec2_scale(turn, scale.x), vec2_scale(vec2_perp(turn), scale.y) };
    paint fill;
    set_paint(&fill, picture, box);
    draw_space_box(&space, box->from, box->to, corners);
    draw_list_add(list, corners, &fill);
}

// False if it has to go the general way after all.
static inline bool add_usual(const compose_job *j, entity e, const transform *t,
                             const sprite *picture, const sprite_box *box)
{
    draw_list *list = j->list;
    int first = list->quads.count;
    pose at = transform_interpolate(j->w, t, j->desc->alpha);
    double zoom = j->view.zoom;
    vec2 origin = { at.x * zoom, at.y * zoom };
    vec2 scale = { at.scale_x * zoom, at.scale_y * zoom };
    if (list->pixel_art) {
        origin = (vec2){ snap_position(origin.x), snap_position(origin.y) };
    }
    origin = vec2_sub(origin, j->view.corner);
    if (at.rotation != 0) {
        add_turned(list, origin, scale, at.rotation, picture, box);
    } else if (!add_upright(list, origin, scale, picture, box)) {
        return false;
    }
    draw_order_add_sprite(j->order, list, first, e, picture->z);
    return true;
}

// With a little to spare, for the rounding of pixel art.
static bounds world_in_view(const compose_job *j)
{
    vec2 from = vec2_sub(j->view.corner, (vec2){ 2, 2 });
    vec2 to = vec2_add(from, (vec2){ j->list->width + 4, j->list->height + 4 });
    return (bounds){ vec2_scale(from, 1 / j->view.zoom), vec2_scale(to, 1 / j->view.zoom) };
}

static inline bool is_in(const pool *items, int slot)
{
    return slot < items->index.count && items->index.items[slot];
}

void compose_sprites(const compose_job *j)
{
    const world *w = j->w;
    const sprite *sprites = (const sprite *)j->sprites->data;
    const transform *transforms = (const transform *)w->pools[0].data;
    const uint32_t *sprite_places = j->sprites->index.items,
                   *transform_places = w->pools[0].index.items;
    perch_range range = perch_range_around(world_in_view(j));
    last_sprite last = { 0 };
    for (int slot = 1, end = j->sprites->index.count; (slot = perches_next(w, range, slot)) < end;
         slot++) {
        const sprite *picture = sprite_places[slot] ? &sprites[sprite_places[slot] - 1] : NULL;
        if (!picture || !picture->visible || !w->records.items[slot].alive) {
            continue;
        }
        const entity_record *record = &w->records.items[slot];
        bool usual = !record->parent && j->desc->y_sort_count == 0 && !is_in(j->screens, slot) &&
                     !is_in(j->parallaxes, slot);
        if (usual && !(last.picture && is_twin(picture, last.picture))) {
            last.picture = picture;
            last.shows = shape_fit_sprite(
                picture, sprite_image_size(picture, j->w->context->assets), &last.box);
        }
        const transform *t = &transforms[transform_places[slot] - 1];
        if (!usual || (last.shows && !add_usual(j, record->handle, t, picture, &last.box))) {
            compose_sprite(j, record->handle, picture);
        }
    }
}
