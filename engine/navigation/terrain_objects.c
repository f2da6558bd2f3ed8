#include "engine/navigation/terrain_objects.h"

#include "engine/assets/level.h"
#include "engine/core/hash.h"
#include "engine/ecs/hierarchy.h"
#include "engine/ecs/transform.h"
#include "engine/physics/character.h"
#include "engine/physics/collider.h"
#include "engine/physics/glide.h"
#include "engine/tilemap/map_object.h"

#define OCTAGON_CUT 0.585 // Of a circle's radius: how much of each corner lies clear of it.

bool terrain_is_under(const world *w, entity e, entity owner)
{
    while (owner && e && e != owner) {
        e = hierarchy_parent(w, e);
    }
    return e != ENTITY_NONE;
}

// A round shape is taken for the octagon round it.
static outline_piece piece_of(const collider *shape, const pose *at, int index)
{
    vec2 offset = { shape->offset_x, shape->offset_y };
    if (shape->shape == COLLIDER_POLYGON) {
        outline_piece piece = shape->pieces->pieces[index];
        for (int i = 0; i < piece.count; i++) {
            piece.points[i] = pose_to_world(at, vec2_add(piece.points[i], offset));
        }
        return piece;
    }
    vec2 half = collider_half_size(shape, (vec2){ at->scale_x, at->scale_y });
    double cut = shape->shape == COLLIDER_BOX ? 0 : OCTAGON_CUT * min_of(half.x, half.y);
    const vec2 side[] = { { half.x - cut, -half.y },
                          { half.x, cut - half.y },
                          { half.x, half.y - cut },
                          { half.x - cut, half.y } };
    vec2 center = pose_to_world(at, offset), turn = vec2_from_angle(at->rotation);
    outline_piece piece = { .count = 2 * COUNT_OF(side) };
    for (int i = 0; i < piece.count; i++) {
        piece.points[i] = vec2_along(center, vec2_rotate(side[i % 4], turn), i < 4 ? 1 : -1);
    }
    return piece;
}

static bool can_move(const world *w, entity e)
{
    return world_get(w, e, &body_type) || world_get(w, e, &character_type) ||
           world_get(w, e, &glide_type);
}

static uint64_t add_collider(world *w, entity e, wall_list *out)
{
    const collider *shape = collider_if_enabled(world_get(w, e, &collider_type));
    if (!shape || shape->trigger || shape->one_way || !world_is_alive(w, e) || can_move(w, e)) {
        return 0;
    }
    int count = shape->shape != COLLIDER_POLYGON ? 1 : shape->pieces ? shape->pieces->count : 0;
    uint64_t hash = HASH_START;
    for (int i = 0; i < count; i++) {
        outline_piece piece = piece_of(shape, transform_world(w, e), i);
        for (int j = 0; j < piece.count; j++) {
            hash = hash_number(hash_number(hash, piece.points[j].x), piece.points[j].y);
        }
        if (out) {
            array_push(w->memory, out, piece);
        }
    }
    return hash;
}

uint64_t terrain_find_objects(world *w, entity owner, wall_list *out)
{
    const pool *objects = world_pool(w, &map_object_type);
    uint64_t sum = 0;
    for (int i = 0; i < objects->count; i++) {
        const map_object *object = pool_at(objects, i);
        entity e = objects->entities[i];
        if (object->shape == OBJECT_NONE || can_move(w, e) ||
            (owner && !(world_record(w, object->map) && terrain_is_under(w, object->map, owner)))) {
            continue;
        }
        sum += add_collider(w, e, out);
        // An object of several outlines has a child for each.
        world_each_child (w, e, child) {
            sum += add_collider(w, child, out);
        }
    }
    return sum;
}
