#include "engine/graphics/shader.h"

#include <string.h>

static bool check_uniform(const world *w, asset_id file, const member *given, diag *err)
{
    if (!file) {
        return diag_fail(err, given->at, "this shader has no file, and so no uniform '%s'",
                         given->key);
    }
    const file_data *text = assets_get(w->context->assets, file, ASSET_TEXT);
    uniform_scan scan = { text->bytes };
    while (uniform_scan_next(&scan)) {
        if (strcmp(scan.found.name, given->key) == 0) {
            float numbers[4];
            return uniform_read(&scan.found, &given->value, numbers, err);
        }
    }
    uniform names[64];
    suggestion search = { .wrong = given->key };
    scan = (uniform_scan){ text->bytes };
    for (int i = 0; i < COUNT_OF(names) && uniform_scan_next(&scan); i++) {
        names[i] = scan.found;
        suggestion_offer(&search, names[i].name);
    }
    diag_set(err, given->at, "%s declares no uniform '%s'", assets_path(w->context->assets, file),
             given->key);
    return diag_suggest(err, &search);
}

static void keep_uniforms(world *w, shader *effect, const value *all)
{
    value *copy = all->count > 0 ? value_copy(w->memory, all) : NULL;
    value_free(w->memory, effect->uniforms);
    effect->uniforms = copy;
}

static bool set_uniforms(world *w, entity e UNUSED, void *data, const value *all, diag *err)
{
    shader *effect = data;
    bool ok = value_expect_object(all, "shader.uniforms", err);
    for (int i = 0; ok && i < all->count; i++) {
        ok = check_uniform(w, effect->file, &all->members[i], err);
    }
    if (ok) {
        keep_uniforms(w, effect, all);
    }
    return ok;
}

bool shader_set(world *w, shader *effect, const char *name, const value *item, diag *err)
{
    const member given = { name, item->at, *item };
    if (!check_uniform(w, effect->file, &given, err)) {
        return false;
    }
    const value *old = effect->uniforms;
    int count = old ? old->count : 0;
    size_t size = sizeof(member) * (size_t)(count + 1);
    value all = { .kind = VALUE_OBJECT, .members = arena_alloc(w->memory, size) };
    int place = count;
    for (int i = 0; i < count; i++) {
        all.members[i] = old->members[i];
        place = strcmp(old->members[i].key, name) == 0 ? i : place;
    }
    all.members[place] = given;
    all.count = count + (place == count);
    keep_uniforms(w, effect, &all);
    arena_free(w->memory, all.members, size);
    return true;
}

const component_type shader_type = {
    .name = "shader",
    .doc = "Paints through a fragment shader of the game's own, on the GL back end.",
    .size = sizeof(shader),
    .defaults = &(const shader){ .enabled = true },
    .fields =
        (const field[]){
            FIELD(ASSET, shader, file, .asset = ASSET_TEXT,
                  .doc = "The path of GLSL that defines `vec4 shade(vec2 uv)`."),
            FIELD(ENUM, shader, target,
                  .names = (const char *const[]){ "entity", "world", "view", NULL },
                  .doc = "What the entity and its children draw; or the picture of the scene, "
                         "before what is fixed to the screen; or all of it."),
            FIELD(BOOL, shader, enabled, .doc = "False paints as if it were not there."),
            FIELD(LIST, shader, uniforms, .set = set_uniforms,
                  .doc = "Values by name: numbers, booleans, colours, or lists of 2 to 4 numbers. "
                         "The others are zero."),
            { 0 },
        },
};
