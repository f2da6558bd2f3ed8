#include "engine/assets/tiled.h"

#include <stdlib.h>
#include <string.h>

#include "engine/core/maths.h"
#include "engine/core/sort.h"

enum { ROUND_POINTS = 24 };
// A polyline collides as boxes this thick.
#define LINE_THICKNESS 0.1

// An object, and the one in its template.
typedef struct described {
    const value *own, *template, *base;
} described;

static described open_object(tiled_reader *r, const value *source)
{
    importer *im = r->im;
    const char *written = import_text(im, source, "template", NULL);
    source_pos at = written ? value_get(source, "template")->at : NOWHERE;
    const value *template =
        written ? import_document(im, import_path(im, at.file, written, at), at) : NULL;
    if (template && !import_get(template, "object")) {
        import_fail(im, at, "'%s' is not a template: it has no object", written);
    }
    return (described){ source, template, import_get(template, "object") };
}

static const value *holder_of(const described *d, const char *key)
{
    return import_get(d->own, key) ? d->own : d->base;
}

static level_outline read_points(importer *im, const value *given)
{
    int room = given->kind == VALUE_TEXT ? (int)strlen(given->text) / 4 + 1 : given->count,
        count = 0;
    vec2 *points = scratch_new(im->space, vec2, room);
    for (; given->kind == VALUE_LIST && count < room; count++) {
        points[count] = import_point(im, &given->items[count], "x", "y", 0);
    }
    for (const char *next = given->kind == VALUE_TEXT ? given->text : "";
         *(next += strspn(next, " \t\r\n"));) {
        char *comma, *end = NULL;
        vec2 point = { strtod(next, &comma) };
        point.y = comma > next && *comma == ',' ? strtod(comma + 1, &end) : 0;
        if (!end || end == comma + 1 || !(vec2_length(point) < IMPORT_REACH) || count == room) {
            import_fail(im, given->at, "points must be written as \"x,y x,y\", got '%.20s'", next);
            break;
        }
        points[count++] = point;
        next = end;
    }
    return (level_outline){ points, count };
}

static void read_shape(importer *im, const described *d, level_item *item)
{
    static const struct {
        const char *key;
        level_shape shape;
    } marks[] = { { "polygon", OBJECT_POLYGON }, { "polyline", OBJECT_POLYLINE },
                  { "text", OBJECT_TEXT },       { "ellipse", OBJECT_ELLIPSE },
                  { "capsule", OBJECT_CAPSULE }, { "point", OBJECT_POINT } };
    vec2 own = import_point(im, d->own, "width", "height", 0);
    item->size = own.x != 0 || own.y != 0 ? own : import_point(im, d->base, "width", "height", 0);
    item->size = (vec2){ fabs(item->size.x), fabs(item->size.y) };
    item->shape = item->size.x > 0 || item->size.y > 0 ? OBJECT_RECTANGLE : OBJECT_POINT;
    for (int i = 0; i < 2 * COUNT_OF(marks); i++) { // The object's own comes last, and wins.
        const value *mark =
            import_get(i < COUNT_OF(marks) ? d->base : d->own, marks[i % COUNT_OF(marks)].key);
        if (mark && (mark->kind != VALUE_BOOL || mark->flag)) {
            item->shape = marks[i % COUNT_OF(marks)].shape;
            item->points = i % COUNT_OF(marks) < 2 ? read_points(im, mark) : (level_outline){ 0 };
        }
    }
}

// From the top-left of its box.
static level_outline trace_box(importer *im, level_shape shape, vec2 size)
{
    vec2 half = vec2_scale(size, 0.5);
    vec2 radii =
        shape == OBJECT_ELLIPSE
            ? half
            : vec2_scale((vec2){ 1, 1 }, shape == OBJECT_CAPSULE ? min_of(half.x, half.y) : 0);
    int per_corner = radii.x > 0 ? ROUND_POINTS / 4 + 1 : 1, count = 0;
    vec2 *points = scratch_new(im->space, vec2, 4 * per_corner);
    for (int corner = 0; corner < 4; corner++) {
        vec2 side = { corner == 0 || corner == 3 ? 1 : -1, corner < 2 ? 1 : -1 };
        for (int i = 0; i < per_corner; i++) {
            vec2 way = vec2_from_angle(MATHS_PI / 2 * (corner + 4.0 * i / ROUND_POINTS));
            vec2 point = { half.x + side.x * (half.x - radii.x) + way.x * radii.x,
                           half.y + side.y * (half.y - radii.y) + way.y * radii.y };
            bool repeats = count > 0 && (vec2_length(vec2_sub(point, points[count - 1])) < 1e-6 ||
                                         vec2_length(vec2_sub(point, points[0])) < 1e-6);
            points[count] = point;
            count += !repeats;
        }
    }
    return (level_outline){ points, count };
}

static level_outline moved(importer *im, level_outline given, const tile_placing *placing)
{
    vec2 *points = scratch_new(im->space, vec2, given.count);
    for (int i = 0; i < given.count; i++) {
        points[i] = tile_placing_apply(placing, given.points[i]);
    }
    return (level_outline){ points, given.count };
}

// Sets its outlines, in the space that `placing` takes its box or its points to.
static void trace(importer *im, level_item *item, const tile_placing *placing)
{
    bool line = item->shape == OBJECT_POLYLINE;
    level_outline whole = moved(
        im, item->points.points ? item->points : trace_box(im, item->shape, item->size), placing);
    level_outline *outlines = scratch_new(im->space, level_outline, whole.count + 1);
    item->outlines = outlines;
    if (!line && whole.count >= 3) {
        outlines[item->outline_count++] = whole;
    }
    for (int i = 0; line && i + 1 < whole.count; i++) {
        vec2 from = whole.points[i], to = whole.points[i + 1];
        double length = vec2_length(vec2_sub(to, from));
        if (length > 1e-6) {
            // On the lower side, so that what stands on it is on the line.
            vec2 down = vec2_scale(vec2_perp(vec2_sub(to, from)),
                                   (to.x < from.x ? -LINE_THICKNESS : LINE_THICKNESS) / length);
            const vec2 corners[] = { from, to, vec2_add(to, down), vec2_add(from, down) };
            outlines[item->outline_count++] =
                (level_outline){ import_keep(im, corners, 4, sizeof *corners), 4 };
        }
    }
    item->points = item->points.points ? whole : item->points;
}

static double rotation_of(importer *im, const described *d)
{
    return import_number(im, holder_of(d, "rotation"), "rotation", 0) / 180 * MATHS_PI;
}

void tiled_read_tile_shapes(tiled_reader *r, const value *group, level_tile *out)
{
    importer *im = r->im;
    arena *memory = assets_memory(im->cache);
    ARRAY(level_outline) outlines = { 0 };
    ARRAY(outline_piece) pieces = { 0 };
    import_each (source, im, group, "objects") {
        described d = open_object(r, source);
        level_item item = { 0 };
        vec2 turn = vec2_from_angle(rotation_of(im, &d));
        read_shape(im, &d, &item);
        trace(im, &item,
              &(tile_placing){ import_point(im, source, "x", "y", 0), turn, vec2_perp(turn) });
        for (const level_outline *one = item.outlines; one < item.outlines + item.outline_count;
             one++) {
            int crossing;
            outline *split = one->count <= OUTLINE_POINT_LIMIT
                                 ? outline_split(memory, one->points, one->count, &crossing)
                                 : NULL;
            for (int i = 0; split && i < split->count; i++) {
                array_push(memory, &pieces, split->pieces[i]);
            }
            if (split) {
                array_push(memory, &outlines, *one);
            } else {
                assets_warn(im->cache, source->at,
                            "this shape crosses itself, encloses nothing or has over %d points, so "
                            "nothing collides with it",
                            OUTLINE_POINT_LIMIT);
            }
            outline_free(memory, split);
        }
    }
    out->outlines = import_keep(im, outlines.items, out->outline_count = outlines.count,
                                sizeof *outlines.items);
    out->pieces =
        import_keep(im, pieces.items, out->piece_count = pieces.count, sizeof *pieces.items);
    array_free(memory, &outlines);
    array_free(memory, &pieces);
}

// Of a tile object, about its centre. A swap of x and y is a quarter turn of a mirrored tile.
static double turn_of(const cell_layout *layout, uint32_t cell)
{
    if (layout->orientation == CELLS_HEXAGONAL) {
        return level_hexagon_turn(cell);
    }
    return cell & CELL_SWAP ? MATHS_PI / 2 : 0;
}

// Returns the way from its anchor to its centre.
static vec2 show_tile(tiled_reader *r, uint32_t cell, level_item *item)
{
    const level_tile *tile = r->tiles.items[cell >> CELL_SHIFT];
    vec2 own = { tile->source.width, tile->source.height };
    vec2 size = item->size =
        (vec2){ item->size.x > 0 ? item->size.x : own.x, item->size.y > 0 ? item->size.y : own.y };
    vec2 scale = level_tile_scale(tile, size);
    rect place = { -own.x * scale.x / 2, -own.y * scale.y / 2, own.x * scale.x, own.y * scale.y };
    bool swapped = cell & CELL_SWAP && r->out->layout.orientation != CELLS_HEXAGONAL;
    bool flip_x = cell & (swapped ? CELL_FLIP_Y : CELL_FLIP_X);
    bool flip_y = swapped ? !(cell & CELL_FLIP_X) : (cell & CELL_FLIP_Y) != 0;
    item->shape = OBJECT_TILE;
    item->picture = (level_picture){
        tile->image, tile->source,
        place,       flip_x,
        flip_y,      .animated_tile = tile->frame_count > 0 ? (int)(cell >> CELL_SHIFT) : 0
    };
    vec2 mirror = { flip_x ? -1 : 1, flip_y ? -1 : 1 };
    tile_placing placing = { { place.x * mirror.x, place.y * mirror.y },
                             { scale.x * mirror.x, 0 },
                             { 0, scale.y * mirror.y } };
    level_outline *outlines = scratch_new(r->im->space, level_outline, tile->outline_count);
    for (int i = 0; i < tile->outline_count; i++) {
        outlines[i] = moved(r->im, tile->outlines[i], &placing);
    }
    item->outlines = outlines;
    item->outline_count = tile->outline_count;
    double slip = swapped ? (size.y - size.x) / 2 : 0; // Its bottom-left corner stays.
    return (vec2){ (0.5 - tile->anchor.x) * size.x + tile->offset.x * scale.x + slip,
                   (0.5 - tile->anchor.y) * size.y + tile->offset.y * scale.y + slip };
}

static void read_text(tiled_reader *r, const value *source, level_item *item)
{
    importer *im = r->im;
    int across =
        import_choice(im, source, "halign",
                      (const char *const[]){ "left", "center", "right", "justify", NULL }) %
        3;
    int down = import_choice(im, source, "valign",
                             (const char *const[]){ "top", "center", "bottom", NULL });
    item->text = (level_text){ import_text(im, source, "text", ""),
                               import_color(im, import_get(source, "color"), (color){ .a = 255 }),
                               import_int(im, source, "pixelsize", 16, 1, 100000),
                               { across / 2.0, down / 2.0 },
                               import_flag(im, source, "wrap", false) };
    if (!r->warned_of_text) {
        assets_warn(im->cache, source->at,
                    "text is drawn in the built-in font, whatever font and style it names");
        r->warned_of_text = true;
    }
}

// Objects have their places in the grid's own space.
static tile_placing projection_of(const cell_layout *layout)
{
    if (layout->orientation == CELLS_ISOMETRIC) {
        return (tile_placing){ { layout->origin.x + layout->size.x / 2, 0 },
                               vec2_scale(layout->per_col, 1 / layout->size.y),
                               vec2_scale(layout->per_row, 1 / layout->size.y) };
    }
    if (layout->orientation == CELLS_OBLIQUE) {
        return (tile_placing){ { 0 },
                               vec2_scale(layout->per_col, 1 / layout->size.x),
                               vec2_scale(layout->per_row, 1 / layout->size.y) };
    }
    return (tile_placing){ { 0 }, { 1, 0 }, { 0, 1 } };
}

// Returns the way from its anchor to its entity.
static vec2 lay_flat(tiled_reader *r, level_item *item)
{
    tile_placing lean = projection_of(&r->out->layout);
    lean.origin = (vec2){ 0 };
    bool leans = lean.across.y != 0 || lean.down.x != 0;
    vec2 center =
        item->points.points ? (vec2){ 0 } : tile_placing_apply(&lean, vec2_scale(item->size, 0.5));
    lean.origin = vec2_scale(center, -1);
    if (item->shape == OBJECT_POINT || item->shape == OBJECT_TEXT) {
        return vec2_scale(item->size, item->shape == OBJECT_TEXT ? 0.5 : 0);
    }
    if (leans || item->points.points ||
        (item->shape == OBJECT_ELLIPSE && item->size.x != item->size.y)) {
        trace(r->im, item, &lean);
    }
    return center;
}

// An id is what ties an entity to its object from one edit to the next, so it must be unique.
static const char *claim_id(tiled_reader *r, const value *source)
{
    const char *id = import_format(r->im, "%d", import_int(r->im, source, "id", 0, 0, INT32_MAX));
    id = map_get(&r->object_ids, id) ? import_format(r->im, "%s.%u", id, r->object_ids.count) : id;
    map_put(assets_memory(r->im->cache), &r->object_ids, id, r);
    return id;
}

static void add_object(tiled_reader *r, const value *source, int parent)
{
    importer *im = r->im;
    described d = open_object(r, source);
    const value *gid = import_get(holder_of(&d, "gid"), "gid");
    double number = import_as_number(im, gid, "gid", 0);
    uint32_t cell = !gid ? 0
                    : import_get(d.own, "gid")
                        ? tiled_cell_of(r, number, gid->at)
                        : tiled_template_cell(r, d.template, number, gid->at);
    const level_tile *tile = cell ? r->tiles.items[cell >> CELL_SHIFT]
                                  : &(const level_tile){ .properties.kind = VALUE_OBJECT };
    level_item *item = import_add_item(im, ITEM_OBJECT, parent, claim_id(r, source), source->at);
    item->name = import_text(im, d.own, "name", import_text(im, d.base, "name", NULL));
    item->class = tiled_class_of(r, d.own) ? tiled_class_of(r, d.own) : tiled_class_of(r, d.base);
    item->class = item->class ? item->class : tile->class;
    item->properties = tiled_merge(r, tiled_class_defaults(r, item->class), &tile->properties);
    item->properties =
        tiled_add_properties(r, tiled_add_properties(r, item->properties, d.base), d.own);
    item->visible = import_flag(im, holder_of(&d, "visible"), "visible", true);
    item->alpha = clamp(import_number(im, holder_of(&d, "opacity"), "opacity", 1), 0, 1);
    item->rotation = rotation_of(im, &d);
    read_shape(im, &d, item);
    if (item->shape == OBJECT_TEXT) {
        read_text(r, import_get(holder_of(&d, "text"), "text"), item);
    }
    vec2 reach = cell ? show_tile(r, cell, item) : lay_flat(r, item);
    tile_placing projection = projection_of(&r->out->layout);
    vec2 anchor = tile_placing_apply(&projection, import_point(im, source, "x", "y", 0));
    item->position = vec2_add(anchor, vec2_rotate(reach, vec2_from_angle(item->rotation)));
    item->rotation += turn_of(&r->out->layout, cell);
}

void tiled_add_objects(tiled_reader *r, const value *layer, int parent)
{
    importer *im = r->im;
    const value *objects = import_list(im, layer, "objects");
    sort_item *order = scratch_new(im->space, sort_item, 2 * objects->count + 1);
    bool by_y = !import_is(layer, "draworder", "index");
    tile_placing projection = projection_of(&r->out->layout);
    for (int i = 0; i < objects->count; i++) {
        double y =
            tile_placing_apply(&projection, import_point(im, &objects->items[i], "x", "y", 0)).y;
        order[i] = (sort_item){ sort_key_of(by_y ? y : 0), (uint32_t)i };
    }
    sort_items(order, order + objects->count, objects->count);
    for (int i = 0; i < objects->count && !im->failed; i++) {
        add_object(r, &objects->items[order[i].index], parent);
    }
}
