#include "engine/game/registry.h"

#include <string.h>

#include "engine/animation/animation.h"
#include "engine/animation/fsm.h"
#include "engine/ecs/transform.h"
#include "engine/graphics/camera.h"
#include "engine/graphics/canvas.h"
#include "engine/graphics/light.h"
#include "engine/graphics/parallax.h"
#include "engine/graphics/particles.h"
#include "engine/graphics/screen.h"
#include "engine/graphics/shader.h"
#include "engine/graphics/text.h"
#include "engine/navigation/agent.h"
#include "engine/physics/physics.h"
#include "engine/scene/blueprint.h"
#include "engine/scene/origin.h"
#include "engine/sound/source.h"
#include "engine/tilemap/map_object.h"
#include "engine/tilemap/tilemap.h"
#include "engine/ui/ui.h"

enum { MOST_FIELDS = 256, LONGEST_NAME = 40 };

const component_type *const registry_builtin_types[] = {
    &transform_type, &sprite_type,   &animation_type,    &text_type,     &tilemap_type,
    &collider_type,  &body_type,     &character_type,    &joint_type,    &camera_type,
    &parallax_type,  &screen_type,   &map_object_type,   &canvas_type,   &origin_type,
    &particles_type, &lighting_type, &light_type,        &emissive_type, &occluder_type,
    &bloom_type,     &shader_type,   &sound_source_type, &agent_type,    &glide_type,
    &fsm_type,       &widget_type,   &ui_theme_type,     NULL,
};

const char *const registry_member_names[] = {
    "id",      "name",    "alive",      "parent",   "destroy", "add",        "remove",
    "has_tag", "add_tag", "remove_tag", "children", "child",   "set_parent", "teleport",
    "after",   "every",   "coroutine",  "tween",    "on",      NULL,
};

static bool is_listed(const char *const *names, const char *name)
{
    while (*names && strcmp(*names, name) != 0) {
        names++;
    }
    return *names != NULL;
}

static bool check_spelling(const member *entry, diag *err)
{
    const char *name = entry->key;
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
    bool valid =
        length > 0 && length <= LONGEST_NAME && !name[length] && name[0] > '9' && name[0] != '_';
    return valid ||
           diag_fail(err, entry->at,
                     "'%s' must be a letter and then up to %d letters, digits or underscores", name,
                     LONGEST_NAME - 1);
}

static bool check_type_name(const member *entry, diag *err)
{
    bool taken =
        is_listed(registry_member_names, entry->key) || is_listed(blueprint_keys, entry->key);
    for (const component_type *const *type = registry_builtin_types; *type; type++) {
        taken |= !(*type)->internal && strcmp((*type)->name, entry->key) == 0;
    }
    return taken ? diag_fail(err, entry->at, "'%s' is built in, so a component needs another name",
                             entry->key)
                 : check_spelling(entry, err);
}

// A field of the game's own has the kind of its default.
typedef union own_field {
    bool flag;
    double number;
    const char *text;
    const value *list;
    entity handle;
} own_field;

static field_kind take_default(const value *item, own_field *out)
{
    switch (item->kind) {
    case VALUE_BOOL:
        out->flag = item->flag;
        return FIELD_BOOL;
    case VALUE_NUMBER:
        out->number = item->number;
        return FIELD_NUMBER;
    case VALUE_TEXT:
        out->text = item->text;
        return FIELD_STRING;
    case VALUE_NULL:
        return FIELD_ENTITY;
    default:
        out->list = item;
        return FIELD_LIST;
    }
}

static const component_type *read_type(const member *entry, scratch *space, diag *err)
{
    const value *source = &entry->value;
    if (!check_type_name(entry, err) || !value_expect_object(source, "a component", err)) {
        return NULL;
    }
    if (source->count > MOST_FIELDS) {
        diag_set(err, source->at, "more fields than the limit of %d", MOST_FIELDS);
        return NULL;
    }
    int slots = source->count > 0 ? source->count : 1;
    field *fields = scratch_new(space, field, source->count + 1);
    own_field *defaults = scratch_new(space, own_field, slots);
    for (int i = 0; i < source->count; i++) {
        if (!check_spelling(&source->members[i], err)) {
            return NULL;
        }
        fields[i] = (field){ .name = source->members[i].key,
                             .kind = take_default(&source->members[i].value, &defaults[i]),
                             .offset = sizeof(own_field) * (size_t)i };
    }
    component_type *type = scratch_new(space, component_type, 1);
    *type = (component_type){ .name = entry->key,
                              .size = sizeof(own_field) * (size_t)slots,
                              .defaults = defaults,
                              .fields = fields };
    return type;
}

const component_type *const *registry_build(const value *declared, scratch *space, diag *err)
{
    if (declared && !value_expect_object(declared, "components", err)) {
        return NULL;
    }
    int builtin = COUNT_OF(registry_builtin_types) - 1;
    int own = declared ? declared->count : 0;
    if (own > REGISTRY_OWN_TYPE_LIMIT) {
        diag_set(err, declared->at, "more components than the limit of %d",
                 REGISTRY_OWN_TYPE_LIMIT);
        return NULL;
    }
    const component_type **types = scratch_new(space, const component_type *, builtin + own + 1);
    memcpy(types, registry_builtin_types, sizeof registry_builtin_types);
    for (int i = 0; i < own; i++) {
        types[builtin + i] = read_type(&declared->members[i], space, err);
        if (!types[builtin + i]) {
            return NULL;
        }
    }
    return types;
}
