#include "engine/assets/sheet.h"

#include <string.h>

#include "engine/assets/aseprite.h"
#include "engine/assets/level.h"

enum { DEFAULT_FPS = 10 };
#define SHORTEST_FRAME 0.0001
#define LONGEST_FRAME 1e6

typedef struct frame_grid {
    int width, height; // Of a frame.
    int columns, rows;
    asset_id image;
} frame_grid;

int sheet_find_clip(const sheet *frames, const char *name)
{
    for (int i = 0; i < frames->clip_count; i++) {
        if (strcmp(frames->clips[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

static bool read_frame(const frame_grid *grid, const value *item, clip_frame *out, diag *err)
{
    if (!value_read_int(item, "a frame", 0, grid->columns * grid->rows - 1, &out->number, err)) {
        diag_append(err, " (the image holds %d by %d frames)", grid->columns, grid->rows);
        return false;
    }
    out->image = grid->image;
    int column = out->number % grid->columns;
    int row = out->number / grid->columns;
    out->source = (rect){ column * grid->width, row * grid->height, grid->width, grid->height };
    return true;
}

static bool read_timing(const value *source, clip_frame *frames, int count, diag *err)
{
    const value *durations = value_get(source, "durations");
    double fps = DEFAULT_FPS;
    if (!value_option_number(source, "fps", 1 / LONGEST_FRAME, 1 / SHORTEST_FRAME, &fps, err)) {
        return false;
    }
    if (durations && value_get(source, "fps")) {
        return diag_fail(err, durations->at, "a clip has 'fps' or 'durations', not both");
    }
    if (durations && (durations->kind != VALUE_LIST || durations->count != count)) {
        char wanted[64];
        snprintf(wanted, sizeof wanted, "a list of %d, one for each frame", count);
        return value_mismatch(durations, "durations", wanted, err);
    }
    for (int i = 0; i < count; i++) {
        frames[i].seconds = 1 / fps;
        if (durations &&
            !value_read_number(&durations->items[i], "a frame's duration", SHORTEST_FRAME,
                               LONGEST_FRAME, &frames[i].seconds, err)) {
            return false;
        }
    }
    return true;
}

static bool read_clip(assets *cache, const frame_grid *grid, const member *entry, clip *out,
                      diag *err)
{
    static const char *const keys[] = { "frames", "fps", "durations", "loop", "ping_pong", NULL };
    const value *source = &entry->value;
    bool ping_pong = false;
    *out = (clip){ .name = entry->key, .loop = true };
    if (!assets_expect_keys(cache, source, "a clip", keys, err) ||
        !value_option_bool(source, "loop", &out->loop, err) ||
        !value_option_bool(source, "ping_pong", &ping_pong, err)) {
        return false;
    }
    const value *list = value_require(source, "a clip", "frames", err);
    if (!list) {
        return false;
    }
    if (list->kind != VALUE_LIST || list->count == 0) {
        return value_mismatch(list, "frames", "a list of at least one frame number", err);
    }
    int count = list->count;
    clip_frame *frames =
        scratch_new(assets_space(cache), clip_frame, ping_pong ? 2 * count : count);
    for (int i = 0; i < count; i++) {
        if (!read_frame(grid, &list->items[i], &frames[i], err)) {
            return false;
        }
    }
    if (!read_timing(source, frames, count, err)) {
        return false;
    }
    // The way back repeats neither end, unless the clip stops at its start.
    for (int i = list->count - 2; ping_pong && i >= (out->loop ? 1 : 0); i--) {
        frames[count++] = frames[i];
    }
    for (int i = 0; i < count; i++) {
        out->seconds += frames[i].seconds;
    }
    out->frames = frames;
    out->frame_count = count;
    return true;
}

static bool read_grid(const image *picture, const value *source, frame_grid *grid, diag *err)
{
    *grid = (frame_grid){ picture->width, picture->height };
    if (!value_option_int(source, "frame_width", 1, picture->width, &grid->width, err) ||
        !value_option_int(source, "frame_height", 1, picture->height, &grid->height, err)) {
        diag_append(err, " (the image is %d by %d pixels)", picture->width, picture->height);
        return false;
    }
    grid->columns = picture->width / grid->width;
    grid->rows = picture->height / grid->height;
    return true;
}

const sheet *sheet_parse(assets *cache, const value *source, diag *err)
{
    static const char *const keys[] = { "image", "frame_width", "frame_height", "clips", NULL };
    if (aseprite_is_sheet(source)) {
        return aseprite_read_sheet(cache, source, err);
    }
    if (!assets_expect_keys(cache, source, "a sheet", keys, err)) {
        return NULL;
    }
    const value *path = value_require(source, "a sheet", "image", err);
    const value *list = path ? value_require(source, "a sheet", "clips", err) : NULL;
    asset_id picture = list ? assets_load_value(cache, ASSET_IMAGE, path, "image", err) : 0;
    frame_grid grid;
    if (!picture || !read_grid(assets_image(cache, picture), source, &grid, err)) {
        return NULL;
    }
    grid.image = picture;
    if (list->kind != VALUE_OBJECT || list->count == 0) {
        value_mismatch(list, "clips", "an object with at least one clip", err);
        return NULL;
    }
    clip *clips = scratch_new(assets_space(cache), clip, list->count);
    for (int i = 0; i < list->count; i++) {
        if (read_clip(cache, &grid, &list->members[i], &clips[i], err)) {
            continue;
        }
        if (!assets_tolerate(cache, err)) {
            return NULL;
        }
        static const clip_frame blank = { .seconds = 1 };
        clips[i] = (clip){ list->members[i].key, &blank, 1, 1 };
    }
    sheet *parsed = scratch_new(assets_space(cache), sheet, 1);
    *parsed = (sheet){ clips, list->count };
    return parsed;
}

// A frame of no length stops the animation, so the clip ends there.
static clip clip_of_tile(const level_tile *tile, scratch *space)
{
    // An edit may have stilled it or removed it, and what showed it must go on showing something.
    static const level_tile blank;
    const level_frame still = { tile ? tile : &blank };
    bool animated = tile && tile->frame_count > 0;
    const level_frame *given = animated ? tile->frames : &still;
    int count = animated ? tile->frame_count : 1;
    clip_frame *frames = scratch_new(space, clip_frame, count);
    clip made = { "tile", frames, .loop = true };
    for (int i = 0; i < count && made.loop; i++) {
        frames[made.frame_count++] = (clip_frame){ i, given[i].tile->image, given[i].tile->source,
                                                   max_of(given[i].seconds, SHORTEST_FRAME) };
        made.seconds += frames[i].seconds;
        made.loop = given[i].seconds > 0;
    }
    return made;
}

const sheet *sheet_of_tile(assets *cache, const char *map_path, long number, diag *err)
{
    asset_id id = assets_load(cache, ASSET_LEVEL, map_path, NOWHERE, err);
    if (!id) {
        return NULL;
    }
    const level_palette *palette = assets_level(cache, id)->palette;
    const level_tile *tile =
        palette && number > 0 && number < palette->count ? palette->tiles[number] : NULL;
    clip *only = scratch_new(assets_space(cache), clip, 1);
    *only = clip_of_tile(tile, assets_space(cache));
    sheet *made = scratch_new(assets_space(cache), sheet, 1);
    *made = (sheet){ only, 1 };
    return made;
}
