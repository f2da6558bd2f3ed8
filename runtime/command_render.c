// Draws all of a scene or a map, a piece at a time, so that no back end limits its size. No script
// is run.
#include "runtime/commands.h"

#include <stdlib.h>
#include <string.h>

#include "engine/ecs/hierarchy.h"
#include "engine/ecs/transform.h"
#include "engine/graphics/screen.h"
#include "engine/media/image_file.h"
#include "engine/media/loaders.h"
#include "runtime/display.h"
#include "runtime/report.h"

enum { PIECE_SIDE = 2048, MEASURED_SIDE = 1 << 19 };
// Where a pixel falls just between two texels of a stretched tile, this has it take the one that
// Tiled does.
#define TIE_NUDGE (2.0 / 256)

typedef struct portrait {
    const options *asked;
    char root[FILE_PATH_SIZE];
    char path[FILE_PATH_SIZE]; // From that, with any level's name.
    bool is_map;
    project *source;
    game *g;
    display screen;
    vec2 view_size; // The game's own.
    rect canvas;
    color *pixels;
} portrait;

// Sets the root to the folder of `file`, or to one that is so many above it.
static bool set_root(portrait *p, const char *file, const char *level, int climb)
{
    size_t length = strlen(file);
    for (; climb >= 0 && length > 0; climb--) {
        while (file[--length] != '/') {
        }
    }
    snprintf(p->root, sizeof p->root, "%.*s", (int)length, file);
    snprintf(p->path, sizeof p->path, "%s%s", file + length + 1, level);
    return climb < 0;
}

static bool root_holds(const portrait *p, const char *name)
{
    return file_stamp_of(p->root, name) != 0;
}

// Whether it is an editor's file. A fault shows later, as the file is loaded.
static bool is_map(const portrait *p, const char *level)
{
    assets *cache = assets_create(&(assets_desc){ p->root, .unconfined = true });
    diag ignored;
    asset_id id =
        cache && !*level ? assets_load(cache, ASSET_DOCUMENT, p->path, NOWHERE, &ignored) : 0;
    const char *dot = strrchr(p->path, '.');
    bool found = *level || !dot || strcmp(dot, ".json") != 0 ||
                 (id && level_is_foreign(assets_get(cache, id, ASSET_DOCUMENT)));
    assets_destroy(cache);
    return found;
}

// A scene's paths start at its game; without one, above its folder "scenes", or else beside it.
static bool open_project(portrait *p, diag *err)
{
    char named[FILE_PATH_SIZE];
    snprintf(named, sizeof named, "%s", p->asked->game);
    char *file = realpath(named, NULL), *mark = strrchr(named, '#');
    const char *level = !file && mark ? p->asked->game + (mark - named) : "";
    if (*level) {
        *mark = '\0';
        file = realpath(named, NULL);
    }
    if (!file || file_is_folder(file)) {
        diag_set(err, NOWHERE,
                 file ? "'%s' is a folder: name a scene or a map in it" : "there is no file '%s'",
                 named);
        free(file);
        return false;
    }
    set_root(p, file, level, 0);
    p->is_map = is_map(p, level);
    bool in_game = false;
    for (int climb = 0; !p->is_map && !in_game && set_root(p, file, level, climb); climb++) {
        in_game = root_holds(p, "game.json");
    }
    if (!in_game &&
        (!set_root(p, file, level, 1) || p->is_map || strncmp(p->path, "scenes/", 7) != 0)) {
        set_root(p, file, level, 0);
    }
    free(file);
    assets_desc desc = loaders_for(p->root);
    desc.unconfined = !in_game;
    p->source = in_game ? project_open(&desc, err) : project_open_bare(&desc, err);
    return p->source != NULL;
}

// With no prefabs, properties or background, a map looks as its editor exports it.
static value scene_of_map(const portrait *p, scratch *space)
{
    value prefabs = value_object(space, 1), fields = value_object(space, 4),
          one = value_object(space, 1);
    value entities = value_list(space, 1), scene = value_object(space, 1);
    value_put(&prefabs, "*", VALUE_OF_BOOL(false));
    value_put(&fields, "map", VALUE_OF_TEXT(p->path));
    value_put(&fields, "prefabs", prefabs);
    value_put(&fields, "background", VALUE_OF_BOOL(false));
    value_put(&fields, "apply_properties", VALUE_OF_BOOL(false));
    value_put(&one, "tilemap", fields);
    entities.items[0] = one;
    value_put(&scene, "entities", entities);
    return scene;
}

static void compose(portrait *p, draw_list *list, vec2 corner, bool measuring)
{
    const stage *top = game_top(p->g);
    camera_shot shot = { vec2_add(corner, (vec2){ list->width / 2.0, list->height / 2.0 }),
                         .zoom = 1 };
    compose_desc desc = { .camera = &(camera_state){ shot, shot },
                          .alpha = 1,
                          .y_sort = top->y_sort.items,
                          .y_sort_count = top->y_sort.count,
                          .flat_view = &p->view_size,
                          .hides_screen = true, // A fade or a menu would cover the level.
                          .measuring = measuring };
    draw_list_reset(list);
    list->clear = (color){ 0 };
    compose_world(p->screen.painter, list, top->w, &desc);
}

static bool is_on_screen(const world *w, entity e)
{
    while (e && !world_get(w, e, &screen_type)) {
        e = hierarchy_parent(w, e);
    }
    return e != ENTITY_NONE;
}

// A scene reaches as far as its pictures and its maps do.
static rect measure(portrait *p)
{
    const world *w = game_top(p->g)->w;
    bounds all = { { INFINITY, INFINITY }, { -INFINITY, -INFINITY } };
    const pool *maps = world_pool(w, &tilemap_type);
    for (int i = 0; i < maps->count; i++) {
        const tilemap *grid = pool_at(maps, i);
        if (grid->visible && !grid->part && !is_on_screen(w, maps->entities[i])) {
            bounds box = tilemap_world_bounds((world *)w, maps->entities[i]);
            all = bounds_include(bounds_include(all, box.low), box.high);
        }
        if (p->is_map) {
            return assets_level(p->source->cache, grid->map)->canvas;
        }
    }
    draw_list list = { p->screen.memory, MEASURED_SIDE, MEASURED_SIDE, p->screen.list.pixel_art };
    vec2 corner = { -MEASURED_SIDE / 2.0, -MEASURED_SIDE / 2.0 };
    compose(p, &list, corner, true);
    for (int i = 0; i < 4 * list.quads.count; i++) {
        draw_point point = list.quads.items[i / 4].corners[i % 4];
        all = bounds_include(all, vec2_add(corner, (vec2){ point.x, point.y }));
    }
    draw_list_free(&list);
    all = all.low.x <= all.high.x ? all : (bounds){ { 0 }, p->view_size };
    return (rect){ floor(all.low.x), floor(all.low.y), ceil(all.high.x) - floor(all.low.x),
                   ceil(all.high.y) - floor(all.low.y) };
}

static color straighten(color pixel)
{
    if (pixel.a == 0 || pixel.a == 255) {
        return pixel.a ? pixel : (color){ 0 };
    }
    double gain = 255.0 / pixel.a;
    return (color){ (uint8_t)min_of(pixel.r * gain + 0.5, 255),
                    (uint8_t)min_of(pixel.g * gain + 0.5, 255),
                    (uint8_t)min_of(pixel.b * gain + 0.5, 255), pixel.a };
}

static void paint_piece(portrait *p, const image *whole, int left, int top)
{
    double nudge = p->is_map ? TIE_NUDGE : 0;
    compose(p, &p->screen.list, (vec2){ p->canvas.x + left - nudge, p->canvas.y + top - nudge },
            false);
    image part = renderer_capture(p->screen.output, &p->screen.list);
    report_warning(renderer_take_warning(p->screen.output));
    for (int y = 0; y < part.height && top + y < whole->height; y++) {
        for (int x = 0; x < part.width && left + x < whole->width; x++) {
            p->pixels[(size_t)(top + y) * (size_t)whole->width + (size_t)(left + x)] =
                straighten(part.pixels[y * part.width + x]);
        }
    }
}

static bool draw(void *context, diag *err)
{
    portrait *p = context;
    value scene = p->is_map ? scene_of_map(p, &p->g->space) : VALUE_OF_TEXT(p->path);
    p->view_size = (vec2){ p->source->view.width, p->source->view.height };
    p->source->view.width = p->source->view.height = 1;
    if (!game_load(p->g, &scene, err) ||
        !display_open(&p->screen, p->source, RENDERER_CPU, NULL, err)) {
        return false;
    }
    transform_update_all(game_top(p->g)->w);
    p->canvas = measure(p);
    display_close(&p->screen);
    if (p->canvas.width > IMAGE_MAX_SIDE || p->canvas.height > IMAGE_MAX_SIDE) {
        return diag_fail(err, (source_pos){ p->path },
                         "its picture would be %.0f by %.0f pixels, past the limit of %d a side",
                         p->canvas.width, p->canvas.height, IMAGE_MAX_SIDE);
    }
    image whole = { (int)max_of(p->canvas.width, 1), (int)max_of(p->canvas.height, 1) };
    whole.pixels = p->pixels = calloc((size_t)whole.width * (size_t)whole.height, sizeof(color));
    p->source->view.width = (int)min_of(whole.width, PIECE_SIDE);
    p->source->view.height = (int)min_of(whole.height, PIECE_SIDE);
    if (!p->pixels) {
        return diag_fail(err, NOWHERE, "the system has no memory to spare for the picture");
    }
    if (!display_open(&p->screen, p->source, p->asked->renderer, NULL, err)) {
        return false;
    }
    p->screen.list.pixel_art &= !p->is_map; // Editors do not move objects onto whole pixels.
    for (int top = 0; top < whole.height; top += PIECE_SIDE) {
        for (int left = 0; left < whole.width; left += PIECE_SIDE) {
            paint_piece(p, &whole, left, top);
        }
    }
    return image_save_png(&whole, p->asked->output, err);
}

int command_render(const options *asked)
{
    portrait p = { asked };
    diag err;
    if (!asked->output) {
        diag_set(&err, NOWHERE, "name the picture to write, as in: -o level.png");
        return command_refuse(&err);
    }
    bool ok = open_project(&p, &err) && (p.g = game_create(p.source, NULL, &err)) &&
              game_guard(p.g, draw, &p, &err);
    if (p.source) {
        report_notes(p.source->cache, &(int){ 0 });
    }
    int status = ok ? 0 : report_fault(&err);
    free(p.pixels);
    display_close(&p.screen);
    game_destroy(p.g);
    project_close(p.source);
    return status;
}
