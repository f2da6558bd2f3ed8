#include "engine/game/project.h"

#include <limits.h>
#include <setjmp.h>
#include <string.h>

#include "engine/game/registry.h"
#include "engine/input/input.h"

#define STRONGEST_GRAVITY 1e9
// Goes on past a fault in `err` if `cache` is tolerant.
#define OR_NOTE(ok) ((ok) || assets_tolerate(cache, err))

static const value no_settings = { VALUE_OBJECT };

bool project_read_gravity(const value *object, vec2 *out, diag *err)
{
    const value *item = value_get(object, "gravity");
    double parts[2];
    if (!item || !value_read_numbers(item, "gravity", "[x, y]", 2, parts, err)) {
        return !item;
    }
    *out = (vec2){ parts[0], parts[1] };
    return vec2_length(*out) <= STRONGEST_GRAVITY ||
           diag_fail(err, item->at, "gravity is stronger than the limit of %g", STRONGEST_GRAVITY);
}

bool project_read_actions(assets *cache, input_state *input, const value *source, action_set *set,
                          diag *err)
{
    if (!source || source->kind != VALUE_OBJECT) {
        return input_read_actions(input, source, set, err) || assets_tolerate(cache, err);
    }
    bool ok = true;
    for (int i = 0; ok && i < source->count; i++) {
        value one = { VALUE_OBJECT, 1, source->at, .members = &source->members[i] };
        ok = input_read_actions(input, &one, set, err) || assets_tolerate(cache, err);
    }
    return ok;
}

// Before anything else, since a newer format may have keys that this engine does not know.
static bool check_format(const value *settings, diag *err)
{
    int format = PROJECT_FORMAT;
    return value_option_int(settings, "format", 1, INT_MAX, &format, err) &&
           (format <= PROJECT_FORMAT ||
            diag_fail(err, value_get(settings, "format")->at,
                      "this game has format %d, and needs a newer engine; this one reads format %d",
                      format, PROJECT_FORMAT));
}

static bool read_id(const value *settings, project *out, diag *err)
{
    if (!value_option_text(settings, "id", &out->id, err)) {
        return false;
    }
    const char *id = out->id;
    const char *allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.";
    return !id || (id[0] && id[0] != '.' && strlen(id) <= 64 && !id[strspn(id, allowed)]) ||
           value_mismatch(value_get(settings, "id"), "id",
                          "up to 64 letters, digits, '_', '-' or '.', not starting with '.'", err);
}

static bool read_view(assets *cache, const value *source, view_desc *out, diag *err)
{
    static const char *const keys[] = { "width", "height", "scaling", "filter", NULL };
    static const char *const scalings[] = { "fit", "integer", "stretch", NULL };
    static const char *const filters[] = { "nearest", "linear", NULL };
    int scaling = SCALING_INTEGER;
    int filter = FILTER_NEAREST;
    bool ok = (!source || assets_expect_keys(cache, source, "view", keys, err)) &&
              OR_NOTE(value_option_int(source, "width", 1, IMAGE_MAX_SIDE, &out->width, err)) &&
              OR_NOTE(value_option_int(source, "height", 1, IMAGE_MAX_SIDE, &out->height, err)) &&
              OR_NOTE(value_option_enum(source, "filter", filters, &filter, err));
    scaling = filter == FILTER_LINEAR ? SCALING_FIT : scaling;
    ok = ok && OR_NOTE(value_option_enum(source, "scaling", scalings, &scaling, err));
    out->scaling = (view_scaling)scaling;
    out->filter = (view_filter)filter;
    return ok;
}

static bool read_window(assets *cache, const value *source, window_desc *out, diag *err)
{
    static const char *const keys[] = { "width", "height", "vsync", "fullscreen", NULL };
    return (!source || assets_expect_keys(cache, source, "window", keys, err)) &&
           OR_NOTE(value_option_int(source, "width", 1, IMAGE_MAX_SIDE, &out->width, err)) &&
           OR_NOTE(value_option_int(source, "height", 1, IMAGE_MAX_SIDE, &out->height, err)) &&
           OR_NOTE(value_option_bool(source, "vsync", &out->vsync, err)) &&
           OR_NOTE(value_option_bool(source, "fullscreen", &out->fullscreen, err));
}

static bool read_limits(assets *cache, const value *source, project *out, diag *err)
{
    static const char *const keys[] = { "script_seconds", "memory_mb", "rewind_mb", NULL };
    return (!source || assets_expect_keys(cache, source, "limits", keys, err)) &&
           OR_NOTE(value_option_number(source, "script_seconds", 0.01, 1e6, &out->script_seconds,
                                       err)) &&
           OR_NOTE(value_option_int(source, "memory_mb", 2, 65536, &out->memory_mb, err)) &&
           OR_NOTE(value_option_int(source, "rewind_mb", 1, 65536, &out->rewind_mb, err));
}

static bool read_pack(assets *cache, const value *source, project *out, diag *err)
{
    static const char *const keys[] = { "exclude", NULL };
    const value *list = value_get(source, "exclude");
    bool ok = (!source || assets_expect_keys(cache, source, "pack", keys, err)) &&
              (!list || value_expect_list(list, "pack.exclude", err));
    for (int i = 0; ok && list && i < list->count; i++) {
        const char *pattern;
        ok = value_read_text(&list->items[i], "each of pack.exclude", &pattern, err);
    }
    out->unpacked = ok ? list : NULL;
    return ok;
}

static bool read_layers(const value *list, layer_table *out, diag *err)
{
    int count = 1;
    if (!list || !value_expect_list(list, "collision_layers", err)) {
        return !list;
    }
    for (const value *item = list->items; item < list->items + list->count; item++) {
        const char *name;
        int known = 0;
        if (!value_read_text(item, "a collision layer", &name, err)) {
            return false;
        }
        while (known < count && strcmp(out->names[known], name) != 0) {
            known++;
        }
        if (known > 0 && known < count) {
            return diag_fail(err, item->at, "the collision layer '%s' is listed twice", name);
        }
        if (known == LAYER_LIMIT) {
            return diag_fail(err, item->at,
                             "more collision layers than the limit of %d, which counts 'default'",
                             LAYER_LIMIT);
        }
        out->names[known] = name;
        count += known == count;
    }
    return true;
}

static bool read_ignored_layers(assets *cache, const value *list, layer_table *out, diag *err)
{
    if (!list || !value_expect_list(list, "ignore_layers", err)) {
        return !list;
    }
    for (const value *two = list->items; two < list->items + list->count; two++) {
        int a = 0, b = 0;
        if (two->kind != VALUE_LIST || two->count != 2) {
            return value_mismatch(two, "each of ignore_layers", "a list of two layers", err);
        }
        if (!OR_NOTE(layers_read_one(out, &two->items[0], "an ignored layer", &a, err)) ||
            !OR_NOTE(layers_read_one(out, &two->items[1], "an ignored layer", &b, err))) {
            return false;
        }
        out->ignored[a] |= 1U << b;
        out->ignored[b] |= 1U << a;
    }
    return true;
}

// Each game reads these for itself, since it may rebind them. This finds their faults early.
static bool check_input(const project *source, diag *err)
{
    arena *memory = assets_memory(source->cache);
    input_state *input = arena_new(memory, input_state);
    input->memory = memory;
    return project_read_actions(source->cache, input, value_get(source->settings, "actions"),
                                &input->actions, err) &&
           input_configure(arena_new(memory, input_state), memory, source->settings, err);
}

static bool read_start(project *out, diag *err)
{
    const char *start;
    const value *given = value_require(out->settings, "game.json", "start", err);
    out->start = given && value_read_text(given, "start", &start, err) ? given : NULL;
    return out->start != NULL;
}

// Each is tried by itself first, so that a tolerant cache keeps those that are sound.
static bool read_components(project *out, diag *err)
{
    const value *declared = value_get(out->settings, "components");
    scratch *space = assets_space(out->cache);
    value *sound = scratch_new(space, value, 1);
    *sound = value_object(space, declared ? declared->count : 0);
    bool sifted = assets_are_tolerant(out->cache) && declared && declared->kind == VALUE_OBJECT;
    for (int i = 0; sifted && i < declared->count; i++) {
        value one = { VALUE_OBJECT, 1, declared->at, .members = &declared->members[i] };
        if (registry_build(&one, space, err) || !assets_tolerate(out->cache, err)) {
            sound->members[sound->count++] = declared->members[i];
        }
    }
    const component_type *const *types = registry_build(sifted ? sound : declared, space, err);
    out->types = types ? types : out->types;
    return types != NULL;
}

static bool read_settings(project *out, diag *err)
{
    static const char *const keys[] = {
        "format",
        "id",
        "title",
        "start",
        "view",
        "window",
        "renderer",
        "tick_rate",
        "gravity",
        "actions",
        "players",
        "dead_zone",
        "collision_layers",
        "ignore_layers",
        "components",
        "buses",
        "limits",
        "pack",
        NULL,
    };
    static const char *const renderers[] = { "auto", "gl", "cpu", NULL };
    const value *settings = out->settings;
    assets *cache = out->cache;
    int renderer = RENDERER_AUTOMATIC;
    bool ok = check_format(settings, err) &&
              assets_expect_keys(cache, settings, "game.json", keys, err) &&
              OR_NOTE(read_start(out, err)) && OR_NOTE(read_id(settings, out, err)) &&
              OR_NOTE(value_option_text(settings, "title", &out->window.title, err)) &&
              OR_NOTE(read_view(cache, value_get(settings, "view"), &out->view, err)) &&
              OR_NOTE(read_window(cache, value_get(settings, "window"), &out->window, err)) &&
              OR_NOTE(value_option_enum(settings, "renderer", renderers, &renderer, err)) &&
              OR_NOTE(value_option_int(settings, "tick_rate", 1, 1000, &out->tick_rate, err)) &&
              OR_NOTE(project_read_gravity(settings, &out->gravity, err)) &&
              OR_NOTE(read_layers(value_get(settings, "collision_layers"), &out->layers, err)) &&
              OR_NOTE(read_ignored_layers(cache, value_get(settings, "ignore_layers"), &out->layers,
                                          err)) &&
              OR_NOTE(read_limits(cache, value_get(settings, "limits"), out, err)) &&
              OR_NOTE(read_pack(cache, value_get(settings, "pack"), out, err)) &&
              OR_NOTE(check_input(out, err)) && OR_NOTE(read_components(out, err));
    out->renderer = (renderer_kind)renderer;
    return ok;
}

project *project_open_bare(const assets_desc *desc, diag *err)
{
    assets *cache = assets_create(desc);
    if (!cache) {
        diag_set(err, NOWHERE, "the system has no memory to spare for assets");
        return NULL;
    }
    project *opened = arena_new(assets_memory(cache), project);
    *opened = (project){
        .cache = cache,
        .settings = &no_settings,
        .types = registry_builtin_types,
        .view = { 320, 180 },
        .window = { .title = "engine-run", .vsync = true },
        .tick_rate = 60,
        .layers.names = { "default" },
        .script_seconds = 5,
        .memory_mb = 1024,
        .rewind_mb = 256,
    };
    return opened;
}

static void give_up(void *escape)
{
    longjmp(*(jmp_buf *)escape, 1);
}

bool project_read(project *opened, diag *err)
{
    arena *memory = assets_memory(opened->cache);
    jmp_buf escape;
    if (setjmp(escape) != 0) {
        arena_on_exhausted(memory, NULL, NULL);
        return diag_fail(err, (source_pos){ "game.json" }, "this file needs more memory than %s",
                         arena_describe_limit(memory).text);
    }
    arena_on_exhausted(memory, give_up, &escape);
    const value *settings = assets_load_json(opened->cache, "game.json", NOWHERE, err);
    opened->settings = settings ? settings : &no_settings;
    bool ok = settings && read_settings(opened, err);
    arena_on_exhausted(memory, NULL, NULL);
    return ok;
}

project *project_open(const assets_desc *desc, diag *err)
{
    project *opened = project_open_bare(desc, err);
    if (opened && !project_read(opened, err)) {
        project_close(opened);
        return NULL;
    }
    return opened;
}

void project_close(project *source)
{
    if (source) {
        assets_destroy(source->cache);
    }
}
