#include "engine/animation/animation.h"

#include <string.h>

#include "engine/core/sort.h"
#include "engine/graphics/sprite.h"

static const sheet *sheet_of(const world *w, const animation *player)
{
    return assets_sheet(w->context->assets, player->sheet);
}

static const clip *clip_of(const world *w, const animation *player)
{
    return &sheet_of(w, player)->clips[player->clip];
}

static void show(world *w, entity e, animation *player, sprite *look)
{
    const clip_frame *frame = &clip_of(w, player)->frames[player->step];
    player->frame = frame->number;
    if (look) {
        world_stir(w, e);
        look->image = frame->image;
        memcpy(look->trim, frame->trim, sizeof look->trim);
        look->source = frame->source;
    }
}

static void begin(animation *player, int clip_index)
{
    player->clip = clip_index;
    player->step = 0;
    player->elapsed = 0;
    player->finished = false;
}

static bool needs_sheet(source_pos at, diag *err)
{
    return diag_fail(err, at, "an animation needs a 'sheet'");
}

static bool choose_clip(const world *w, animation *player, const char *name, bool restart,
                        diag *err)
{
    const sheet *frames = sheet_of(w, player);
    int index = sheet_find_clip(frames, name);
    if (index < 0) {
        suggestion search = { .wrong = name };
        for (int i = 0; i < frames->clip_count; i++) {
            suggestion_offer(&search, frames->clips[i].name);
        }
        diag_set(err, NOWHERE, "%s has no clip '%s'",
                 assets_path(w->context->assets, player->sheet), name);
        return diag_suggest(err, &search);
    }
    if (restart || index != player->clip) {
        begin(player, index);
    }
    return true;
}

bool animation_play(world *w, entity e, const char *name, bool restart, diag *err)
{
    animation *player = world_get(w, e, &animation_type);
    if (!choose_clip(w, player, name, restart, err)) {
        return false;
    }
    show(w, e, player, world_get(w, e, &sprite_type));
    return true;
}

static vec2 frame_to_entity(const sprite *look, vec2 whole, vec2 point)
{
    vec2 size = { look->width > 0 ? look->width : whole.x,
                  look->height > 0 ? look->height : whole.y };
    return (vec2){ (point.x / whole.x - look->origin_x) * (look->flip_x ? -size.x : size.x),
                   (point.y / whole.y - look->origin_y) * (look->flip_y ? -size.y : size.y) };
}

static rect box_to_entity(const sprite *look, vec2 whole, rect box)
{
    vec2 from = frame_to_entity(look, whole, (vec2){ box.x, box.y });
    vec2 to = frame_to_entity(look, whole, (vec2){ box.x + box.width, box.y + box.height });
    return (rect){ min_of(from.x, to.x), min_of(from.y, to.y), fabs(to.x - from.x),
                   fabs(to.y - from.y) };
}

bool animation_slice(world *w, entity e, const char *name, slice_key *out, diag *err)
{
    const animation *player = world_get(w, e, &animation_type);
    const sheet *frames = sheet_of(w, player);
    suggestion search = { .wrong = name };
    bool known = false;
    *out = (slice_key){ .frame = -1 };
    for (int i = 0; i < frames->slice_key_count; i++) {
        const slice_key *key = &frames->slice_keys[i];
        bool named = strcmp(key->name, name) == 0;
        known |= named;
        *out = named && key->frame <= player->frame && key->frame > out->frame ? *key : *out;
        if (i == 0 || key->name != key[-1].name) {
            suggestion_offer(&search, key->name);
        }
    }
    if (!known) {
        diag_set(err, NOWHERE, "%s has no slice '%s'",
                 assets_path(w->context->assets, player->sheet), name);
        return diag_suggest(err, &search);
    }
    const sprite *look = world_get(w, e, &sprite_type);
    look = look ? look : sprite_type.defaults;
    const clip_frame *frame = &clip_of(w, player)->frames[player->step];
    vec2 whole = { frame->source.width + frame->trim[0] + frame->trim[2],
                   frame->source.height + frame->trim[1] + frame->trim[3] };
    out->pivot =
        frame_to_entity(look, whole, vec2_add(out->pivot, (vec2){ out->box.x, out->box.y }));
    out->center.x += out->box.x;
    out->center.y += out->box.y;
    out->center = box_to_entity(look, whole, out->center);
    out->box = box_to_entity(look, whole, out->box);
    return true;
}

static void advance(animation *player, const clip *playing, double seconds)
{
    player->elapsed += seconds;
    if (playing->loop && player->elapsed > 2 * playing->seconds) {
        player->elapsed = fmod(player->elapsed, playing->seconds);
    }
    while (player->elapsed >= playing->frames[player->step].seconds - TIME_TOLERANCE) {
        if (!playing->loop && player->step == playing->frame_count - 1) {
            player->finished = true;
            return;
        }
        player->elapsed -= playing->frames[player->step].seconds;
        player->step = (player->step + 1) % playing->frame_count;
    }
}

animation_end *animation_update(world *w, double dt, scratch *space, int *count)
{
    const pool *players = world_pool(w, &animation_type);
    const pool *sprites = world_pool(w, &sprite_type);
    entity *ended = NULL;
    *count = 0;
    for (int i = 0; i < players->count; i++) {
        animation *player = pool_at(players, i);
        if (player->finished) {
            continue;
        }
        int step = player->step;
        advance(player, clip_of(w, player), dt * player->speed);
        if (player->step != step) {
            show(w, players->entities[i], player, pool_get(sprites, players->entities[i]));
        }
        if (player->finished) {
            ended = ended ? ended : scratch_new(space, entity, players->count - i);
            ended[(*count)++] = players->entities[i];
        }
    }
    sort_integers(ended, *count);
    animation_end *ends = scratch_new(space, animation_end, *count);
    for (int i = 0; i < *count; i++) {
        ends[i] = (animation_end){ ended[i], clip_of(w, pool_get(players, ended[i]))->name };
    }
    return ends;
}

static double time_into_clip(const world *w, const animation *player)
{
    const clip *playing = clip_of(w, player);
    double seconds = player->elapsed;
    for (int i = 0; i < player->step; i++) {
        seconds += playing->frames[i].seconds;
    }
    return clamp(seconds, 0, playing->seconds);
}

static void carry_on(const world *w, animation *player, const animation *before)
{
    const clip *was = clip_of(w, before), *now = clip_of(w, player);
    if (now->frame_count == was->frame_count && now->seconds == was->seconds &&
        now->loop == was->loop) {
        player->step = before->step;
        player->elapsed = before->elapsed;
        player->finished = before->finished;
    } else {
        advance(player, now, time_into_clip(w, before));
    }
}

// A new sheet starts the clip of the same name, if it has one. A new edition of the same sheet
// carries on with it.
static bool set_sheet(world *w, entity e UNUSED, void *data, const value *item, diag *err)
{
    animation *player = data;
    const assets *cache = w->context->assets;
    asset_id id = assets_load_value(w->context->assets, ASSET_SHEET, item, "animation.sheet", err);
    if (id && id != player->sheet) {
        const animation before = *player;
        player->sheet = id;
        int same =
            sheet_find_clip(sheet_of(w, player), before.sheet ? clip_of(w, &before)->name : "");
        begin(player, same < 0 ? 0 : same);
        if (same >= 0 && before.sheet &&
            strcmp(assets_path(cache, before.sheet), item->text) == 0) {
            carry_on(w, player, &before);
        }
    }
    return id != 0;
}

static bool set_clip(world *w, entity e UNUSED, void *data, const value *item, diag *err)
{
    animation *player = data;
    const char *name;
    if (!player->sheet) {
        return needs_sheet(item->at, err);
    }
    return value_read_text(item, "animation.clip", &name, err) &&
           (choose_clip(w, player, name, false, err) || diag_locate(err, item->at));
}

static value get_clip(world *w, entity e UNUSED, const void *data, scratch *space UNUSED)
{
    return VALUE_OF_TEXT(clip_of(w, data)->name);
}

static value get_time(world *w, entity e UNUSED, const void *data, scratch *space UNUSED)
{
    return VALUE_OF_NUMBER(time_into_clip(w, data));
}

static bool set_time(world *w, entity e UNUSED, void *data, const value *item, diag *err)
{
    animation *player = data;
    double seconds;
    if (!player->sheet) {
        return needs_sheet(item->at, err);
    }
    if (!value_read_number(item, "animation.time", 0, 1e12, &seconds, err)) {
        return false;
    }
    begin(player, player->clip);
    advance(player, clip_of(w, player), seconds);
    return true;
}

static bool validate(world *w UNUSED, entity e UNUSED, const void *data, diag *err)
{
    return ((const animation *)data)->sheet || needs_sheet(NOWHERE, err);
}

static void changed(world *w, entity e, void *data, const field *written UNUSED)
{
    show(w, e, data, world_get(w, e, &sprite_type));
}

const component_type animation_type = {
    .name = "animation",
    .doc = "Plays the clips of a sheet on the entity's sprite, which is added if it is missing.",
    .size = sizeof(animation),
    .defaults = &(const animation){ .speed = 1 },
    .fields =
        (const field[]){
            FIELD(ASSET, animation, sheet, .asset = ASSET_SHEET, .set = set_sheet,
                  .doc = "A sheet, or an export from Aseprite."),
            { .name = "clip",
              .kind = FIELD_STRING,
              .get = get_clip,
              .set = set_clip,
              .doc = "The clip that plays; at first, the sheet's first." },
            { .name = "time",
              .kind = FIELD_NUMBER,
              .get = get_time,
              .set = set_time,
              .doc = "Seconds into the clip." },
            FIELD(NUMBER, animation, speed, .max = 1e6, .doc = "0 holds the frame."),
            FIELD(INTEGER, animation, frame, .flags = FIELD_READ_ONLY,
                  .doc = "The number in the sheet of the frame that shows."),
            FIELD(BOOL, animation, finished, .flags = FIELD_READ_ONLY,
                  .doc = "Whether a clip that does not loop has ended."),
            { 0 },
        },
    .needs = &sprite_type,
    .validate = validate,
    .changed = changed,
};
