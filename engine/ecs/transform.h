// Where an entity is. The fields are relative to its parent; the world pose follows from them, and
// is worked out only for subtrees that changed. An idle entity costs nothing per tick.
#pragma once

#include "engine/core/maths.h"
#include "engine/ecs/world.h"

// Scale, then rotate, then move. Scales multiply and rotations add down the hierarchy, so nothing
// shears; under a mirrored parent a child turns the other way.
typedef struct pose {
    double x, y, rotation, scale_x, scale_y;
} pose;

typedef struct transform {
    double x, y, rotation, scale_x, scale_y;
    bool stale;          // `world` is out of date, and so is every descendant's.
    bool snapped;        // It was spawned or teleported in `moved_tick`, so it is not interpolated.
    uint32_t moved_tick; // The last tick in which `world` changed.
    pose world;
    pose previous; // `world` as it was before `moved_tick`.
} transform;

// Coordinates beyond this are refused, which keeps every sum and product of them finite.
#define TRANSFORM_MAX_COORDINATE 1e12

extern const component_type transform_type;

static inline transform *transform_of(const world *w, entity e)
{
    return pool_get(&w->pools[0], e);
}

// Call after writing the fields of `t`, the transform of `e`.
void transform_touch(world *w, entity e, transform *t);
// The up-to-date world pose of `e`, which must exist.
const pose *transform_world(world *w, entity e);
// Brings every world pose up to date, noting each entity that moved with world_note_change. A tick
// ends with this, so presentation may read `world` directly.
void transform_update_all(world *w);

// Sets the fields so that `e` lies at this place in the world. Its descendants become stale, but
// `e` itself is not noted as changed: this is how physics writes back its results.
void transform_place(world *w, entity e, transform *t, vec2 position, double rotation);
// Moves `e` to a point in the world, and draws it and its descendants there with no interpolation.
void transform_teleport(world *w, entity e, vec2 position);
// Sets the fields so that the world pose of `e` is `wanted`.
void transform_set_world(world *w, entity e, pose wanted);

vec2 pose_to_world(const pose *frame, vec2 local);
vec2 pose_to_local(const pose *frame, vec2 point);
// The world pose of a child of `frame`.
pose pose_compose(const pose *frame, const pose *local);

static inline double pose_scale_between(double from, double to, double alpha)
{
    return from * to < 0 ? to : lerp(from, to, alpha);
}

// Turns the short way round, and takes a change of a scale's sign at once.
static inline pose pose_between(const pose *from, const pose *to, double alpha)
{
    double turn = to->rotation - from->rotation;
    if (fabs(turn) > MATHS_PI) {
        turn = remainder(turn, 2 * MATHS_PI);
    }
    return (pose){ lerp(from->x, to->x, alpha), lerp(from->y, to->y, alpha),
                   to->rotation - turn * (1 - alpha),
                   pose_scale_between(from->scale_x, to->scale_x, alpha),
                   pose_scale_between(from->scale_y, to->scale_y, alpha) };
}

// Where to draw `t` at `alpha`, from 0 at the tick before the last to 1 at the last.
static inline pose transform_interpolate(const world *w, const transform *t, double alpha)
{
    bool moving = t->moved_tick == w->tick && !t->snapped && alpha < 1;
    return moving ? pose_between(&t->previous, &t->world, alpha) : t->world;
}
