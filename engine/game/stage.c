#include "engine/game/stage.h"

#include <string.h>

#include "engine/game/project.h"

static bool read_y_sort(stage *current, const value *list, diag *err)
{
    if (!list || !value_expect_list(list, "y_sort", err)) {
        return !list;
    }
    bool ok = true;
    for (int i = 0; ok && i < list->count; i++) {
        ok = value_read_number(&list->items[i], "each z of y_sort", -1e12, 1e12,
                               array_add(current->w->memory, &current->y_sort), err);
    }
    return ok;
}

static bool create_entities(const value *list, spawn_batch *batch, diag *err)
{
    if (!list || !value_expect_list(list, "entities", err)) {
        return !list;
    }
    for (const value *item = list->items; item < list->items + list->count; item++) {
        const blueprint *plan = blueprint_read(batch->w->context, item, NULL, batch->space, err);
        origin from = { ORIGIN_LISTED, .index = (int)(item - list->items) };
        if ((!plan || !spawn_entity(batch, plan, &from, err)) && !spawn_tolerate(batch, err)) {
            return false;
        }
    }
    return spawn_finish(batch, err);
}

// Leaves the stage's own where the scene has none.
static bool read_settings(stage *current, input_state *input, diag *err)
{
    static const char *const keys[] = { "background", "gravity",  "actions",
                                        "y_sort",     "entities", NULL };
    const value *scene = current->scene;
    assets *cache = current->w->context->assets;
    return assets_expect_keys(cache, scene, "a scene", keys, err) &&
           (value_option_color(scene, "background", &current->background, err) ||
            assets_tolerate(cache, err)) &&
           (project_read_gravity(scene, &current->gravity, err) || assets_tolerate(cache, err)) &&
           project_read_actions(cache, input, value_get(scene, "actions"), &current->actions,
                                err) &&
           (read_y_sort(current, value_get(scene, "y_sort"), err) || assets_tolerate(cache, err));
}

bool stage_load(stage *current, input_state *input, spawn_batch *batch, diag *err)
{
    return read_settings(current, input, err) &&
           create_entities(value_get(current->scene, "entities"), batch, err);
}

bool stage_revise(stage *current, const value *scene, input_state *input, vec2 usual_gravity,
                  diag *err)
{
    bool same_gravity =
        value_is_same(value_get(current->scene, "gravity"), value_get(scene, "gravity"));
    vec2 gravity = current->gravity; // Scripts may have set it.
    current->scene = scene;
    current->background = (color){ 0 };
    current->gravity = usual_gravity;
    current->actions.count = current->y_sort.count = 0;
    bool ok = read_settings(current, input, err);
    current->gravity = same_gravity ? gravity : current->gravity;
    return ok;
}

void stage_clear(stage *current)
{
    world *w = current->w;
    physics_destroy(current->physics);
    navigation_clear(&current->paths, w);
    world_clear(w);
    array_free(w->memory, &current->actions);
    array_free(w->memory, &current->y_sort);
    *current = (stage){ .w = w, .scripts = current->scripts };
}

value stage_describe(const stage *current, value entities, vec2 usual_gravity, scratch *space)
{
    const value *scene = current->scene;
    value object = value_object(space, scene->count + 2);
    for (int i = 0; i < scene->count; i++) {
        const member *own = &scene->members[i];
        if (strcmp(own->key, "entities") != 0 && strcmp(own->key, "gravity") != 0) {
            value_put(&object, own->key, own->value);
        }
    }
    vec2 gravity = current->gravity; // Scripts may have set it.
    if (value_get(scene, "gravity") || gravity.x != usual_gravity.x ||
        gravity.y != usual_gravity.y) {
        value pair = value_list(space, 2);
        pair.items[0] = VALUE_OF_NUMBER(gravity.x);
        pair.items[1] = VALUE_OF_NUMBER(gravity.y);
        value_put(&object, "gravity", pair);
    }
    value_put(&object, "entities", entities);
    return object;
}
