#include "engine/physics/collider.h"

#include "engine/assets/tileset.h"
#include "engine/core/maths.h"
#include "engine/ecs/hierarchy.h"
#include "engine/ecs/transform.h"
#include "engine/physics/body.h"
#include "engine/physics/character.h"

#define LARGEST 1e9
#define SIZE_FIELD(member, about)                                                             \
    FIELD(NUMBER, collider, member, .max = LARGEST, .flags = FIELD_ABOVE_MIN | FIELD_TRACKED, \
          .doc = (about))

// By the order of the fields.
enum { GIVEN_WIDTH = 1 << 1, GIVEN_HEIGHT = 1 << 2, GIVEN_RADIUS = 1 << 3 };

vec2 collider_half_size(const collider *shape, vec2 scale)
{
    vec2 half = { shape->width / 2, shape->height / 2 };
    if (shape->shape == COLLIDER_CIRCLE) {
        double radius = shape->radius * max_of(fabs(scale.x), fabs(scale.y));
        return (vec2){ radius, radius };
    }
    if (shape->shape == COLLIDER_CAPSULE) {
        double length = max_of(max_of(half.x, half.y), shape->radius);
        half = half.x > half.y ? (vec2){ length, shape->radius } : (vec2){ shape->radius, length };
    }
    return (vec2){ half.x * fabs(scale.x), half.y * fabs(scale.y) };
}

static double area_of(const collider *shape, vec2 scale)
{
    if (shape->shape == COLLIDER_POLYGON) {
        return shape->pieces ? shape->pieces->area * fabs(scale.x * scale.y) : 0;
    }
    vec2 half = collider_half_size(shape, scale);
    double radius = shape->shape == COLLIDER_BOX ? 0 : min_of(half.x, half.y);
    return 4 * half.x * half.y - (4 - MATHS_PI) * radius * radius;
}

double collider_mass_of_body(world *w, entity e)
{
    const collider *shape = collider_if_enabled(world_get(w, e, &collider_type));
    double mass = 0;
    if (shape && shape->density > 0 && !shape->trigger) {
        const pose *at = transform_world(w, e);
        mass = shape->density * area_of(shape, (vec2){ at->scale_x, at->scale_y });
    }
    world_each_child (w, e, child) {
        bool own = world_is_alive(w, child) && !world_get(w, child, &body_type) &&
                   !world_get(w, child, &character_type);
        mass += own ? collider_mass_of_body(w, child) : 0;
    }
    return mass;
}

// As x1, y1, x2, y2 and so on, or as a list of pairs.
static bool read_points(const value *list, vec2 points[OUTLINE_POINT_LIMIT], int *count, diag *err)
{
    const char *wanted = "a list of at least 3 points: [x1, y1, x2, y2, ...] or [[x1, y1], ...]";
    bool paired = list->kind == VALUE_LIST && list->count > 0 && list->items[0].kind == VALUE_LIST;
    *count = paired ? list->count : list->count / 2;
    if (list->kind != VALUE_LIST || *count < 3 || (!paired && list->count % 2)) {
        return value_mismatch(list, "collider.points", wanted, err);
    }
    if (*count > OUTLINE_POINT_LIMIT) {
        return diag_fail(err, list->at, "a polygon has more points than the limit of %d",
                         OUTLINE_POINT_LIMIT);
    }
    for (int i = 0; i < *count; i++) {
        if (paired && (list->items[i].kind != VALUE_LIST || list->items[i].count != 2)) {
            return value_mismatch(&list->items[i], "each of collider.points", "[x, y]", err);
        }
        const value *two = paired ? list->items[i].items : &list->items[2 * i];
        if (!value_read_number(two, "a point's x", -LARGEST, LARGEST, &points[i].x, err) ||
            !value_read_number(two + 1, "a point's y", -LARGEST, LARGEST, &points[i].y, err)) {
            return false;
        }
    }
    return true;
}

int collider_points(const collider *shape, vec2 points[OUTLINE_POINT_LIMIT])
{
    int count = 0;
    diag ignored;
    return shape->points && read_points(shape->points, points, &count, &ignored) ? count : 0;
}

static bool set_points(world *w, entity e UNUSED, void *data, const value *list, diag *err)
{
    collider *shape = data;
    vec2 points[OUTLINE_POINT_LIMIT];
    int count = 0, crossing = -1;
    bool none = list->count == 0 && list->kind >= VALUE_LIST && list->kind <= VALUE_OBJECT &&
                shape->shape != COLLIDER_POLYGON;
    if (!none && !read_points(list, points, &count, err)) {
        return false;
    }
    outline *pieces = none ? NULL : outline_split(w->memory, points, count, &crossing);
    if (crossing >= 0) {
        return diag_fail(err, list->at, "this outline crosses itself, on the edge from (%g, %g)",
                         points[crossing].x, points[crossing].y);
    }
    if (!none && !pieces) {
        return diag_fail(err, list->at, "these points enclose no area, or wind around it twice");
    }
    value *kept = none ? NULL : value_copy(w->memory, list);
    value_free(w->memory, shape->points);
    outline_free(w->memory, shape->pieces);
    shape->points = kept;
    shape->pieces = pieces;
    return true;
}

static bool validate(world *w UNUSED, entity e UNUSED, const void *data, diag *err)
{
    const collider *shape = data;
    return shape->shape != COLLIDER_POLYGON || shape->pieces ||
           diag_fail(err, NOWHERE, "a polygon needs 'points'");
}

// A capsule may be given by its width and height, or by its radius and either of those.
static void complete_capsule(collider *shape)
{
    if (!(shape->given & GIVEN_RADIUS)) {
        shape->radius = min_of(shape->width, shape->height) / 2;
        return;
    }
    shape->width = shape->given & GIVEN_WIDTH ? shape->width : 2 * shape->radius;
    shape->height = shape->given & GIVEN_HEIGHT ? shape->height : 2 * shape->radius;
}

static void changed(world *w, entity e, void *data, const field *written UNUSED)
{
    if (((collider *)data)->shape == COLLIDER_CAPSULE) {
        complete_capsule(data);
    }
    world_note_change(w, e);
}

static void release(world *w, entity e, void *data)
{
    outline_free(w->memory, ((collider *)data)->pieces);
    world_note_change(w, e);
}

const component_type collider_type = {
    .name = "collider",
    .doc =
        "The shape by which the entity touches others: centred on it, and turned and scaled with "
        "it. It belongs to the nearest body or character at or above it, or else is static.",
    .size = sizeof(collider),
    .given = offsetof(collider, given),
    .defaults = &(const collider){ .width = 16,
                                   .height = 16,
                                   .radius = 8,
                                   .friction = TILE_DEFAULT_FRICTION,
                                   .enabled = true },
    .fields =
        (const field[]){
            FIELD(ENUM, collider, shape,
                  .names = (const char *const[]){ "box", "circle", "capsule", "polygon", NULL },
                  .doc = "Its outline."),
            SIZE_FIELD(width, "Of a box or a capsule."),
            SIZE_FIELD(height, "Of a box or a capsule, which lies along the longer of the two."),
            SIZE_FIELD(
                radius,
                "Of a circle or a capsule. A capsule's is half its thickness unless it is given."),
            FIELD(LIST, collider, points, .set = set_points,
                  .doc = "Of a polygon: `[x1, y1, x2, y2, ...]`, or pairs. It may be concave."),
            FIELD(NUMBER, collider, offset_x, WITHIN(LARGEST),
                  .doc = "Of its centre from the entity."),
            FIELD(NUMBER, collider, offset_y, WITHIN(LARGEST),
                  .doc = "Of its centre from the entity."),
            FIELD(NUMBER, collider, friction, .max = 1000,
                  .doc = "A pair uses the geometric mean."),
            FIELD(NUMBER, collider, restitution, .max = 1,
                  .doc = "Bounce. A pair uses the larger."),
            FIELD(NUMBER, collider, density, .max = 1e6,
                  .doc = "Mass for each square pixel. With any above 0, its body's mass follows "
                         "from them."),
            FIELD(NUMBER, collider, surface_speed, WITHIN(BODY_MAX_SPEED),
                  .doc = "Makes it a conveyor, whose surface runs clockwise at this many pixels a "
                         "second."),
            FIELD(LAYER, collider, layer, .doc = "Its collision layer."),
            FIELD(LAYERS, collider, ignore, .doc = "Layers that it passes through."),
            FIELD(BOOL, collider, trigger, .doc = "True detects others, and blocks none."),
            FIELD(BOOL, collider, one_way, .doc = "True blocks only what comes from above."),
            FIELD(BOOL, collider, enabled,
                  .doc =
                      "False is as if it were removed: its contacts end, and no query finds it."),
            { 0 },
        },
    .validate = validate,
    .changed = changed,
    .release = release,
};
