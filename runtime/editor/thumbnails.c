// Pictures of prefabs and tiles. Each is loaded into a game of its own and composed, just once.
#include "runtime/editor/editor.h"

// In pixels of the world. What is further from its origin is left out.
enum { REACH = 1024, MOST_QUADS = 2000 };

typedef struct sitting {
    game *g;
    const value *scene;
} sitting;

static bool load(void *context, diag *err)
{
    const sitting *job = context;
    return game_load(job->g, job->scene, err);
}

static void keep_quads(editor *ed, const draw_list *list, thumbnail *out)
{
    out->count = list->quads.count < MOST_QUADS ? list->quads.count : MOST_QUADS;
    draw_quad *quads = scratch_new(&ed->kept, draw_quad, out->count);
    for (int i = 0; i < out->count; i++) {
        quads[i] = list->quads.items[i];
        for (draw_point *corner = quads[i].corners; corner < quads[i].corners + 4; corner++) {
            *corner = (draw_point){ corner->x - REACH, corner->y - REACH };
            vec2 at = { corner->x, corner->y };
            out->extent =
                i || corner > quads->corners ? bounds_include(out->extent, at) : (bounds){ at, at };
        }
    }
    out->quads = quads;
}

// `source` is an entity, and is shown alone.
static void compose(editor *ed, const value *source, thumbnail *out)
{
    value scene = value_object(&ed->ui.space, 1);
    value_put(&scene, "entities", (value){ VALUE_LIST, 1, .items = (value *)source });
    diag ignored;
    sitting job = { game_create(ed->ws->source, NULL, &ignored), &scene };
    if (job.g && game_guard(job.g, load, &job, &ignored)) {
        draw_list list = { ed->screen.memory, 2 * REACH, 2 * REACH };
        camera_state lens = { .current.zoom = 1, .previous.zoom = 1 };
        compose_desc desc = { &lens, 1, .flat_view = &ed->flat_view, .measuring = true };
        compose_world(ed->screen.painter, &list, game_top(job.g)->w, &desc);
        keep_quads(ed, &list, out);
        draw_list_free(&list);
    }
    game_destroy(job.g);
}

// Sets `*is_new` if it has yet to be filled in.
static thumbnail *find(editor *ed, const void *key, bool *is_new)
{
    int index = 0;
    while (index < ed->thumbnails.count && ed->thumbnails.items[index].key != key) {
        index++;
    }
    *is_new = index == ed->thumbnails.count;
    if (*is_new) {
        array_push(ed->ws->memory, &ed->thumbnails, (thumbnail){ key });
    }
    return &ed->thumbnails.items[index];
}

const thumbnail *thumbnail_of_prefab(editor *ed, const char *path)
{
    const game_file *file = workspace_find_file(ed->ws, path);
    bool is_new = false;
    thumbnail *found = file ? find(ed, file, &is_new) : NULL;
    if (is_new) {
        scratch *space = &ed->ui.space;
        value source = value_object(space, 2);
        value_put(&source, "prefab", VALUE_OF_TEXT(file->path));
        value_put(&source, "transform", edit_position((vec2){ 0 }, space));
        compose(ed, &source, found);
    }
    return found;
}

// A map of one cell, about the origin.
const thumbnail *thumbnail_of_tile(editor *ed, const tileset *set, const tile *kind)
{
    bool is_new;
    thumbnail *found = find(ed, kind, &is_new);
    if (is_new) {
        scratch *space = &ed->ui.space;
        const tilemap *grid = tile_tool_map(ed);
        value source = value_object(space, 2), cells = value_object(space, 2);
        value_put(&cells, "tileset",
                  set->inline_source
                      ? *set->inline_source
                      : VALUE_OF_TEXT(assets_path(ed->ws->source->cache, grid->tileset)));
        value_put(&cells, "rows", (value){ VALUE_LIST, 1, .items = &VALUE_OF_TEXT(kind->symbol) });
        value_put(&source, "transform",
                  edit_position(vec2_scale((vec2){ 1, 1 }, -set->tile_size / 2.0), space));
        value_put(&source, "tilemap", cells);
        compose(ed, &source, found);
    }
    return found;
}

im_area thumbnail_show(editor *ed, const char *label, vec2 size, bool chosen)
{
    im_area cell = im_blank(label, size);
    rect seen = im_visible();
    im_draw_box(cell.place, chosen ? CHOSEN_FILL : cell.hovered ? HOVERED_FILL : WELL_FILL, true);
    if (cell.place.x + 2 * size.x + 6 * ed->ui.scale <= seen.x + seen.width) {
        im_same_line();
    }
    return cell;
}

static void place_quad(const draw_quad *quad, const draw_space *space, vec2 corners[4])
{
    for (int i = 0; i < 4; i++) {
        corners[i] = draw_space_point(space, quad->corners[i].x, quad->corners[i].y);
    }
}

void thumbnail_fill(editor *ed, const thumbnail *picture, rect cell)
{
    vec2 middle = { floor(cell.x + cell.width / 2), floor(cell.y + cell.height / 2) };
    vec2 size = vec2_sub(picture->extent.high, picture->extent.low);
    if (picture->count == 0) {
        double r = 6 * ed->ui.scale;
        im_draw_image(0,
                      (vec2[]){ { middle.x - r, middle.y },
                                { middle.x, middle.y - r },
                                { middle.x + r, middle.y },
                                { middle.x, middle.y + r } },
                      (rect){ 0 }, (color){ 235, 110, 235, 130 });
        return;
    }
    double fit = min_of(cell.width / max_of(size.x, 1), cell.height / max_of(size.y, 1));
    double scale = fit >= 1 ? min_of(floor(fit), 3 * ed->ui.scale) : fit;
    draw_space space = { vec2_along(middle, vec2_along(picture->extent.low, size, 0.5), -scale),
                         { scale, 0 },
                         { 0, scale } };
    for (const draw_quad *quad = picture->quads; quad < picture->quads + picture->count; quad++) {
        vec2 corners[4];
        texel_box box = quad->paint.source;
        place_quad(quad, &space, corners);
        im_draw_image(quad->paint.image, corners,
                      (rect){ box.left, box.top, box.right - box.left, box.bottom - box.top },
                      quad->paint.tint);
    }
}

void thumbnail_draw_ghost(const thumbnail *picture, draw_list *list, const draw_space *space)
{
    for (int i = 0; i < picture->count; i++) {
        vec2 corners[4];
        paint fill = picture->quads[i].paint;
        fill.tint = color_fade(fill.tint, 0.65);
        fill.crisp = true;
        place_quad(&picture->quads[i], space, corners);
        draw_list_add(list, corners, &fill);
    }
}
