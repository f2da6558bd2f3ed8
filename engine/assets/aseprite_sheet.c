#include "engine/assets/aseprite.h"

#include <string.h>

#include "engine/assets/import.h"

enum { CLIP_FRAME_LIMIT = 1000000 };

bool aseprite_is_sheet(const value *root)
{
    return value_get(root, "frames") && value_get(root, "meta");
}

// Older versions write a path from wherever they were run, or none.
static asset_id find_image(importer *im, const value *root)
{
    const char *own = root->at.file,
               *written = import_text(im, value_get(root, "meta"), "image", NULL);
    const char *bare = written, *dot = strrchr(own, '.');
    for (const char *c = written; c && *c; c++) {
        bare = *c == '/' || *c == '\\' ? c + 1 : bare;
    }
    char tries[3][FILE_PATH_SIZE] = { 0 };
    if (written) {
        file_path_follow(own, written, tries[0]);
        file_path_follow(own, bare, tries[1]);
    }
    snprintf(tries[2], sizeof tries[2], "%.*s.png", (int)(dot ? (size_t)(dot - own) : strlen(own)),
             own);
    int chosen = 0;
    while (chosen < 3 && !assets_exists(im->cache, tries[chosen])) {
        chosen++;
    }
    source_pos at = written ? value_get(value_get(root, "meta"), "image")->at : root->at;
    return import_image(im, tries[chosen < 3 ? chosen : written ? 1 : 2], at);
}

static clip_frame read_frame(importer *im, const value *source, asset_id id, int number)
{
    const image *picture = assets_image(im->cache, id);
    rect box = import_rect(im, import_get(source, "frame"));
    rect kept = import_get(source, "spriteSourceSize")
                    ? import_rect(im, import_get(source, "spriteSourceSize"))
                    : (rect){ 0, 0, box.width, box.height };
    vec2 canvas = import_get(source, "sourceSize")
                      ? import_point(im, import_get(source, "sourceSize"), "w", "h", 0)
                      : (vec2){ kept.width, kept.height };
    if (import_flag(im, source, "rotated", false)) {
        import_fail(im, source->at,
                    "a rotated frame is not read: export the sheet without rotation");
    }
    if (box.x < 0 || box.y < 0 || box.width < 1 || box.height < 1 ||
        box.x + box.width > picture->width || box.y + box.height > picture->height) {
        import_fail(im, source->at, "this frame is not inside '%s', which is %d by %d pixels",
                    assets_path(im->cache, id), picture->width, picture->height);
    }
    // Inner padding lies around what was kept.
    vec2 padding = { floor(clamp(box.width - kept.width, 0, box.width - 1) / 2),
                     floor(clamp(box.height - kept.height, 0, box.height - 1) / 2) };
    box = (rect){ box.x + padding.x, box.y + padding.y, box.width - 2 * padding.x,
                  box.height - 2 * padding.y };
    const double cuts[] = { kept.x, kept.y, canvas.x - kept.x - box.width,
                            canvas.y - kept.y - box.height };
    clip_frame frame = { number, id, box,
                         import_int(im, source, "duration", 100, 1, INT32_MAX) / 1000.0 };
    for (int i = 0; i < 4; i++) {
        frame.trim[i] = (int16_t)clamp(cuts[i], 0, INT16_MAX);
    }
    return frame;
}

static clip make_clip(importer *im, const value *tag, const clip_frame *all, int from, int to)
{
    static const char *const directions[] = { "forward", "reverse", "pingpong", "pingpong_reverse",
                                              NULL };
    int direction = import_choice(im, tag, "direction", directions), span = to - from;
    int repeats = import_int(im, tag, "repeat", 0, 0, CLIP_FRAME_LIMIT / (span + 1));
    bool turns = direction >= 2 && span > 0;
    // Each pass after the first leaves out the frame on which it turns.
    int count =
        turns ? (repeats ? repeats * span + 1 : 2 * span) : (repeats ? repeats : 1) * (span + 1);
    im->cells += count;
    if (im->cells > 16 * CLIP_FRAME_LIMIT) {
        import_fail(im, tag ? tag->at : NOWHERE,
                    "these tags repeat past the limit of %d million frames",
                    16 * CLIP_FRAME_LIMIT / 1000000);
    }
    clip_frame *frames = scratch_new(im->space, clip_frame, count);
    clip made = { import_text(im, tag, "name", tag ? "" : "default"), frames, count,
                  .loop = repeats == 0 };
    for (int i = 0; i < count; i++) {
        int step = i % (turns ? 2 * span : span + 1);
        step = step > span ? 2 * span - step : step;
        frames[i] = all[direction % 2 ? to - step : from + step];
        made.seconds += frames[i].seconds;
    }
    return made;
}

static void read_clips(importer *im, const value *meta, const clip_frame *frames, int count,
                       sheet *out)
{
    clip *clips = scratch_new(im->space, clip, import_list(im, meta, "frameTags")->count + 1);
    out->clips = clips;
    import_each (tag, im, meta, "frameTags") {
        const char *name = import_text(im, tag, "name", "");
        int from = import_size(im, tag, "from", -INT32_MAX, INT32_MAX),
            to = import_size(im, tag, "to", -INT32_MAX, INT32_MAX);
        if (from < 0 || to < from || to >= count) {
            assets_warn(im->cache, tag->at,
                        "the tag '%s' is left out: it runs from frame %d to %d, and the sheet has "
                        "0 to %d. Export every frame, empty ones too",
                        name, from, to, count - 1);
        } else if (sheet_find_clip(out, name) >= 0) {
            assets_warn(im->cache, tag->at,
                        "an earlier tag is named '%s' too, so this one is left out", name);
        } else {
            clips[out->clip_count++] = make_clip(im, tag, frames, from, to);
        }
    }
    if (out->clip_count == 0) {
        clips[out->clip_count++] = make_clip(im, NULL, frames, 0, count - 1);
    }
}

static void read_slices(importer *im, const value *meta, sheet *out)
{
    int room = 0;
    import_each (slice, im, meta, "slices") {
        room += import_list(im, slice, "keys")->count;
    }
    slice_key *keys = scratch_new(im->space, slice_key, room);
    out->slice_keys = keys;
    import_each (slice, im, meta, "slices") {
        import_each (key, im, slice, "keys") {
            const value *pivot = import_get(key, "pivot");
            keys[out->slice_key_count++] =
                (slice_key){ import_text(im, slice, "name", ""),
                             import_text(im, slice, "data", NULL),
                             import_int(im, key, "frame", 0, 0, INT32_MAX),
                             import_rect(im, import_get(key, "bounds")),
                             import_rect(im, import_get(key, "center")),
                             import_point(im, pivot, "x", "y", 0),
                             pivot != NULL };
        }
    }
}

const sheet *aseprite_read_sheet(assets *cache, const value *root, diag *err)
{
    importer im = { cache, assets_space(cache), err };
    const value *listed = value_get(root, "frames");
    if (listed->count == 0) {
        import_fail(&im, listed->at, "this sheet has no frames");
    }
    asset_id id = find_image(&im, root);
    clip_frame *frames = scratch_new(im.space, clip_frame, listed->count);
    for (int i = 0; i < listed->count && !im.failed; i++) {
        frames[i] = read_frame(
            &im, listed->kind == VALUE_LIST ? &listed->items[i] : &listed->members[i].value, id, i);
    }
    sheet *out = scratch_new(im.space, sheet, 1);
    if (!im.failed) {
        read_clips(&im, value_get(root, "meta"), frames, listed->count, out);
        read_slices(&im, value_get(root, "meta"), out);
    }
    return im.failed ? NULL : out;
}
