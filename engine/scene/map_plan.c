#include "engine/scene/map_plan.h"

#include <ctype.h>
#include <string.h>

#include "engine/tilemap/imported.h"
#include "engine/tilemap/map_object.h"

// For the members of any object that is made here.
enum { ROOM = 20 };
// Layers lie this far apart: just below a z of 0, or from FRONT_Z if they are above every prefab.
#define LAYER_GAP (1.0 / 1024)
#define FRONT_Z 100

static const value no_prefab = { VALUE_NULL };

// "BigCoin" is sought as big_coin.json, bigcoin.json and BigCoin.json.
static const value *find_usual_prefab(const map_planner *m, const level_item *item)
{
    assets *cache = m->context->assets;
    char *path = scratch_alloc(m->space, 2 * strlen(item->class) + sizeof "prefabs/.json");
    for (int way = 0; way < 3; way++) {
        char *end = stpcpy(path, "prefabs/");
        for (const unsigned char *c = (const unsigned char *)item->class; *c; c++) {
            if (way == 0 && isupper(*c) && (const char *)c > item->class && islower(c[-1])) {
                *end++ = '_';
            }
            *end++ = (char)(way == 2 ? *c : way == 0 && *c == ' ' ? '_' : tolower(*c));
        }
        memcpy(end, ".json", sizeof ".json");
        if (assets_find(cache, ASSET_JSON, path) ||
            (!m->of_the_past && assets_exists(cache, path))) {
            value *found = scratch_new(m->space, value, 1);
            *found = (value){ VALUE_TEXT, .at = item->at, .text = path };
            return found;
        }
    }
    return &no_prefab;
}

static const value *find_prefab(const map_planner *m, map *known, const level_item *item)
{
    const value *found = map_get(known, item->class);
    if (!found) {
        found = value_get(m->own.prefabs, item->class);
        found = found ? found : value_get(m->own.prefabs, "*");
        found = found ? found : find_usual_prefab(m, item);
        map_put(m->space->memory, known, item->class, (void *)found);
    }
    return found->kind == VALUE_NULL || (found->kind == VALUE_BOOL && !found->flag) ? NULL : found;
}

static const value *property_of(const map_planner *m, const level_item *item, const char *name)
{
    return m->own.apply_properties ? value_get(&item->properties, name) : NULL;
}

void map_planner_begin(map_planner *m)
{
    m->source = assets_level(m->context->assets, m->own.map);
    int count = m->source->item_count, front = count;
    m->prefabs = scratch_new(m->space, const value *, count);
    m->depths = scratch_new(m->space, double, count);
    map known = { 0 };
    for (int i = 0; i < count; i++) {
        const level_item *item = &m->source->items[i];
        m->prefabs[i] =
            item->kind == ITEM_OBJECT && item->class ? find_prefab(m, &known, item) : NULL;
        front = m->prefabs[i] ? i : front;
    }
    map_free(m->space->memory, &known);
    for (int i = count - 1, rank = 0; i >= 0; i--) {
        const level_item *item = &m->source->items[i];
        const value *given = property_of(m, item, "z");
        if (item->kind != ITEM_OBJECT && item->kind != ITEM_GROUP && item->kind != ITEM_MAP) {
            m->depths[i] = (i > front ? FRONT_Z : 0) - ++rank * LAYER_GAP;
        }
        m->depths[i] =
            given && given->kind == VALUE_NUMBER && !m->prefabs[i] ? given->number : m->depths[i];
    }
}

// What is made here has no place of its own in a file.
static void locate(value *item, source_pos at)
{
    if (item->at.file) {
        return;
    }
    item->at = at;
    for (int i = 0; i < item->count; i++) {
        if (item->kind == VALUE_OBJECT && !item->members[i].at.file) {
            item->members[i].at = at;
        }
        locate(item->kind == VALUE_LIST ? &item->items[i] : &item->members[i].value, at);
    }
}

static void put_text(value *object, const char *key, const char *text)
{
    if (text) {
        value_put(object, key, VALUE_OF_TEXT(text));
    }
}

static void put_list(value *object, const char *key, const value *list)
{
    if (list && list->count > 0) {
        value_put(object, key, *list);
    }
}

static value describe_origin(const map_planner *m, const level_item *item)
{
    value fields = value_object(m->space, ROOM);
    value points = map_plan_points(m->space, item->points);
    value_put(&fields, "map", VALUE_OF_ENTITY(m->owner));
    put_text(&fields, "id", item->id);
    put_text(&fields, "class", item->class);
    put_text(&fields, "layer",
             item->kind == ITEM_OBJECT ? m->source->items[item->parent].name : NULL);
    put_text(&fields, "shape", component_find_field(&map_object_type, "shape")->names[item->shape]);
    put_number(&fields, "width", item->size.x);
    put_number(&fields, "height", item->size.y);
    put_list(&fields, "points", &points);
    put_list(&fields, "properties", &item->properties);
    return fields;
}

value map_plan_own(const map_planner *m)
{
    value fields = value_object(m->space, 1);
    value_put(&fields, "properties", m->source->properties);
    return fields;
}

static value describe_transform(const map_planner *m, const level_item *item, bool root)
{
    pose at = { item->position.x, item->position.y, item->rotation, item->scale, item->scale };
    for (int above = item->parent; root && above >= 0; above = m->source->items[above].parent) {
        const level_item *layer = &m->source->items[above];
        at.x = layer->position.x + at.x * layer->scale;
        at.y = layer->position.y + at.y * layer->scale;
    }
    at = root ? pose_compose(&m->place, &at) : at;
    value fields = value_object(m->space, 5);
    put_number(&fields, "x", at.x);
    put_number(&fields, "y", at.y);
    // A prefab keeps its own, where the editor has none.
    if (at.rotation != 0) {
        put_number(&fields, "rotation", at.rotation);
    }
    if (at.scale_x != 1 || at.scale_y != 1) {
        put_number(&fields, "scale_x", at.scale_x);
        put_number(&fields, "scale_y", at.scale_y);
    }
    return fields;
}

static void put_look(const map_planner *m, value *fields, int index)
{
    const level_item *item = &m->source->items[index];
    bool shown = item->visible && (item->kind != ITEM_BACKGROUND || m->own.background);
    put_number(fields, "alpha", item->alpha);
    put_number(fields, "z", m->depths[index]);
    value_put(fields, "visible", VALUE_OF_BOOL(shown));
    if (!value_get(fields, "color")) {
        put_color(m->space, fields, color_multiply(item->tint, m->own.color));
        put_text(fields, "blend", component_find_field(&tilemap_type, "blend")->names[item->blend]);
    }
}

static value describe_tilemap(const map_planner *m, int index)
{
    const level_item *item = &m->source->items[index];
    value fields = value_object(m->space, ROOM);
    bool whole = item->kind == ITEM_MAP;
    put_text(&fields, "map", whole ? item->path : assets_path(m->context->assets, m->own.map));
    put_text(&fields, "part", whole ? NULL : item->id);
    put_text(&fields, "layer", m->context->layers->names[m->own.layer]);
    if (whole || item->grid) {
        put_list(&fields, "shapes", m->own.rules.shapes);
        put_list(&fields, "solid", m->own.rules.solid);
        put_list(&fields, "one_way", m->own.rules.one_way);
        put_list(&fields, "trigger", m->own.rules.trigger);
    }
    if (whole) {
        put_list(&fields, "prefabs", m->own.prefabs);
        put_list(&fields, "layers", m->own.layers);
        value_put(&fields, "background", VALUE_OF_BOOL(m->own.background));
        value_put(&fields, "apply_properties", VALUE_OF_BOOL(m->own.apply_properties));
    }
    put_look(m, &fields, index);
    return fields;
}

static void put_parallax(const map_planner *m, value *out, const level_item *item)
{
    vec2 above = item->parent < 0 ? (vec2){ 1, 1 } : m->source->items[item->parent].parallax;
    if (item->parallax.x == above.x && item->parallax.y == above.y && !item->picture.repeat_x &&
        !item->picture.repeat_y) {
        return;
    }
    vec2 origin = pose_to_world(&m->place, m->source->parallax_origin);
    value fields = value_object(m->space, ROOM);
    put_number(&fields, "x", item->parallax.x);
    put_number(&fields, "y", item->parallax.y);
    put_number(&fields, "origin_x", origin.x);
    put_number(&fields, "origin_y", origin.y);
    value_put(&fields, "centered", VALUE_OF_BOOL(true));
    value_put(&fields, "repeat_x", VALUE_OF_BOOL(item->picture.repeat_x));
    value_put(&fields, "repeat_y", VALUE_OF_BOOL(item->picture.repeat_y));
    value_put(out, "parallax", fields);
}

// Whether a prefab has this component, and leaves all these fields of it to the map.
static bool leaves_open(const map_planner *m, const blueprint *base, const char *name,
                        const char *const *fields)
{
    int index = blueprint_find_type(m->context, name);
    const component_type *type = m->context->types[index];
    bool open = base->components[index].fields != NULL;
    for (; open && *fields; fields++) {
        open = !base->components[index].fields[component_find_field(type, *fields) - type->fields];
    }
    return open;
}

static bool has_component(const map_planner *m, const blueprint *base, const char *name)
{
    return leaves_open(m, base, name, (const char *const[]){ NULL });
}

static void put_picture(const map_planner *m, value *out, int index, const blueprint *base)
{
    const level_item *item = &m->source->items[index];
    const level_picture *picture = &item->picture;
    bool open = !base || (!has_component(m, base, "animation") &&
                          leaves_open(m, base, "sprite",
                                      (const char *const[]){ "image", "width", "height", NULL }));
    value fields =
        open && picture->place.width > 0 ? map_plan_picture(m, item) : value_object(m->space, ROOM);
    if (base && open && fields.count == 0 && item->size.x > 0) {
        put_number(&fields, "width", item->size.x);
        put_number(&fields, "height", item->size.y);
    } else if (!open && (picture->flip_x || picture->flip_y) &&
               (has_component(m, base, "sprite") || has_component(m, base, "animation"))) {
        value_put(&fields, "flip_x", VALUE_OF_BOOL(picture->flip_x));
        value_put(&fields, "flip_y", VALUE_OF_BOOL(picture->flip_y));
    }
    if (!base && fields.count > 0) {
        put_look(m, &fields, index);
    }
    put_list(out, "sprite", &fields);
    if (open && picture->animated_tile) {
        const char *path = assets_path(m->context->assets, m->own.map);
        size_t size = strlen(path) + 32;
        char *sheet = scratch_alloc(m->space, size);
        snprintf(sheet, size, "%s" ASSET_TILE_MARK "%d", path, picture->animated_tile);
        value animation = value_object(m->space, 1);
        put_text(&animation, "sheet", sheet);
        value_put(out, "animation", animation);
    }
}

static void add_child(const map_planner *m, value *children, const char *component, value fields,
                      vec2 offset)
{
    value child = value_object(m->space, 2), place = value_object(m->space, 2);
    put_number(&place, "x", offset.x);
    put_number(&place, "y", offset.y);
    value_put(&child, "transform", place);
    value_put(&child, component, fields);
    children->items[children->count++] = child;
}

// An entity has one collider, so several go on children, with what the prefab says of its own.
static void put_colliders(const map_planner *m, value *out, value *children, const level_item *item,
                          const blueprint *base)
{
    tile_collision how = imported_collision(&m->own.rules, m->source, item, NULL, 0);
    bool own = base && has_component(m, base, "collider");
    bool wanted = own ? leaves_open(m, base, "collider",
                                    (const char *const[]){ "shape", "width", "height", "radius",
                                                           "points", NULL })
                      : how != TILE_PASSABLE;
    if (!wanted || item->shape == OBJECT_POINT ||
        (item->points.points && item->outline_count == 0)) {
        return;
    }
    int index = blueprint_find_type(m->context, "collider");
    for (int i = item->outline_count > 0 ? 0 : -1; i < item->outline_count; i++) {
        value fields = map_plan_collider(m, item, i, own ? TILE_SOLID : how);
        put_text(&fields, "layer", own ? NULL : m->context->layers->names[m->own.layer]);
        for (int f = 0; own && i > 0 && m->context->types[index]->fields[f].name; f++) {
            if (base->components[index].fields[f]) {
                value_put(&fields, m->context->types[index]->fields[f].name,
                          *base->components[index].fields[f]);
            }
        }
        if (i <= 0) {
            value_put(out, "collider", fields);
        } else {
            add_child(m, children, "collider", fields, (vec2){ 0 });
        }
    }
}

static void describe_object(const map_planner *m, value *out, int index, const blueprint *base)
{
    const level_item *item = &m->source->items[index];
    value children = value_list(m->space, item->outline_count + 1),
          tags = value_list(m->space, item->tags.count + 1);
    children.count = 0;
    for (tags.count = 0; tags.count < item->tags.count; tags.count++) {
        tags.items[tags.count] = item->tags.items[tags.count];
    }
    tags.items[tags.count] = VALUE_OF_TEXT(item->class);
    tags.count += item->class != NULL;
    put_list(out, "tags", &tags);
    put_colliders(m, out, &children, item, base);
    if (item->shape == OBJECT_TEXT && base && has_component(m, base, "text")) {
        value words = value_object(m->space, 1);
        put_text(&words, "text", item->text.words);
        value_put(out, "text", words);
    } else if (item->shape == OBJECT_TEXT) {
        vec2 offset;
        value fields = map_plan_text(m, item, &offset);
        put_look(m, &fields, index);
        add_child(m, &children, "text", fields, offset);
    }
    put_list(out, "children", &children);
}

const blueprint *map_plan_item(const map_planner *m, int index, diag *err)
{
    const level_item *item = &m->source->items[index];
    const value *prefab = m->prefabs[index], *name = property_of(m, item, "name");
    const blueprint *base = prefab ? blueprint_read(m->context, prefab, NULL, m->space, err) : NULL;
    if (prefab && !base) {
        return NULL;
    }
    value *out = scratch_new(m->space, value, 1);
    *out = value_object(m->space, ROOM);
    if (prefab) {
        value_put(out, "prefab", *prefab);
    }
    put_text(out, "name",
             item->name                                          ? item->name
             : name && name->kind == VALUE_TEXT && name->text[0] ? name->text
                                                                 : NULL);
    value_put(out, "transform", describe_transform(m, item, prefab != NULL));
    value_put(out, "map_object", describe_origin(m, item));
    if (item->kind == ITEM_OBJECT || item->kind == ITEM_IMAGE || item->kind == ITEM_BACKGROUND) {
        put_picture(m, out, index, base);
    } else {
        value_put(out, "tilemap", describe_tilemap(m, index));
    }
    if (item->kind == ITEM_OBJECT) {
        describe_object(m, out, index, base);
    } else {
        put_parallax(m, out, item);
    }
    locate(out, item->at);
    const value *overrides =
        item->kind != ITEM_OBJECT && item->name ? value_get(m->own.layers, item->name) : NULL;
    blueprint *plan = (blueprint *)blueprint_read(m->context, out, overrides, m->space, err);
    return plan && map_plan_properties(m, &item->properties, plan, err) ? plan : NULL;
}
