#include "engine/ecs/transform.h"

#include "engine/ecs/hierarchy.h"

#define MAX_SCALE 1e6

static double turn_direction(const pose *frame)
{
    return (frame->scale_x < 0) == (frame->scale_y < 0) ? 1 : -1;
}

static double divide(double a, double b)
{
    return b == 0 ? 0 : a / b;
}

static double confine(double coordinate)
{
    return clamp(coordinate, -TRANSFORM_MAX_COORDINATE, TRANSFORM_MAX_COORDINATE);
}

vec2 pose_to_world(const pose *frame, vec2 local)
{
    vec2 scaled = { local.x * frame->scale_x, local.y * frame->scale_y };
    if (frame->rotation != 0) {
        scaled = vec2_rotate(scaled, vec2_from_angle(frame->rotation));
    }
    return (vec2){ frame->x + scaled.x, frame->y + scaled.y };
}

vec2 pose_to_local(const pose *frame, vec2 point)
{
    vec2 offset = { point.x - frame->x, point.y - frame->y };
    if (frame->rotation != 0) {
        offset = vec2_rotate(offset, vec2_from_angle(-frame->rotation));
    }
    return (vec2){ divide(offset.x, frame->scale_x), divide(offset.y, frame->scale_y) };
}

static void mark_stale(world *w, entity e, transform *t)
{
    t->stale = true;
    world_each_child (w, e, child) {
        transform *below = transform_of(w, child);
        if (!below->stale) {
            mark_stale(w, child, below);
        }
    }
}

void transform_touch(world *w, entity e, transform *t)
{
    if (!t->stale) {
        array_push(w->memory, &w->stale, e);
        mark_stale(w, e, t);
    }
}

// Call before changing `t->world`.
static void begin_move(world *w, entity e, transform *t)
{
    world_stir(w, e);
    if (t->moved_tick != w->tick) {
        t->moved_tick = w->tick;
        t->previous = t->world;
        t->snapped = false;
    }
}

pose pose_compose(const pose *frame, const pose *local)
{
    vec2 position = pose_to_world(frame, (vec2){ local->x, local->y });
    return (pose){ confine(position.x), confine(position.y),
                   frame->rotation + turn_direction(frame) * local->rotation,
                   clamp(frame->scale_x * local->scale_x, -MAX_SCALE, MAX_SCALE),
                   clamp(frame->scale_y * local->scale_y, -MAX_SCALE, MAX_SCALE) };
}

// `frame` is the parent's world pose, or NULL.
static void refresh(world *w, entity e, transform *t, const pose *frame)
{
    pose now = { t->x, t->y, t->rotation, t->scale_x, t->scale_y };
    now = frame ? pose_compose(frame, &now) : now;
    const pose *was = &t->world;
    t->stale = false;
    if (now.x != was->x || now.y != was->y || now.rotation != was->rotation ||
        now.scale_x != was->scale_x || now.scale_y != was->scale_y) {
        begin_move(w, e, t);
        t->world = now;
        world_note_change(w, e);
    }
}

static const pose *parent_pose(world *w, entity e)
{
    entity parent = hierarchy_parent(w, e);
    return parent ? transform_world(w, parent) : NULL;
}

static void refresh_subtree(world *w, entity e, transform *t, const pose *frame)
{
    refresh(w, e, t, frame);
    world_each_child (w, e, child) {
        refresh_subtree(w, child, transform_of(w, child), &t->world);
    }
}

const pose *transform_world(world *w, entity e)
{
    transform *t = transform_of(w, e);
    if (t->stale) {
        refresh(w, e, t, parent_pose(w, e));
    }
    return &t->world;
}

void transform_update_all(world *w)
{
    for (int i = 0; i < w->stale.count; i++) {
        entity e = w->stale.items[i];
        transform *t = transform_of(w, e);
        // Even if it is fresh: reading a world pose leaves the descendants stale.
        if (t) {
            refresh_subtree(w, e, t, parent_pose(w, e));
        }
    }
    w->stale.count = 0;
}

static void set_place(transform *t, const pose *frame, vec2 position, double rotation)
{
    if (frame) {
        position = pose_to_local(frame, position);
        rotation = (rotation - frame->rotation) * turn_direction(frame);
    }
    t->x = confine(position.x);
    t->y = confine(position.y);
    t->rotation = rotation;
}

void transform_place(world *w, entity e, transform *t, vec2 position, double rotation)
{
    const pose *frame = parent_pose(w, e);
    set_place(t, frame, position, rotation);
    begin_move(w, e, t);
    if (frame) {
        t->world = pose_compose(frame, &(pose){ t->x, t->y, t->rotation, t->scale_x, t->scale_y });
    } else {
        t->world = (pose){ t->x, t->y, t->rotation, t->scale_x, t->scale_y };
    }
    world_each_child (w, e, child) {
        transform_touch(w, child, transform_of(w, child));
    }
}

static void snap_subtree(world *w, entity e)
{
    transform *t = transform_of(w, e);
    t->moved_tick = w->tick;
    t->snapped = true;
    world_each_child (w, e, child) {
        snap_subtree(w, child);
    }
}

void transform_teleport(world *w, entity e, vec2 position)
{
    transform *t = transform_of(w, e);
    const pose *frame = parent_pose(w, e);
    position = frame ? pose_to_local(frame, position) : position;
    t->x = confine(position.x);
    t->y = confine(position.y);
    transform_touch(w, e, t);
    snap_subtree(w, e);
}

void transform_set_world(world *w, entity e, pose wanted)
{
    transform *t = transform_of(w, e);
    const pose *frame = parent_pose(w, e);
    set_place(t, frame, (vec2){ wanted.x, wanted.y }, wanted.rotation);
    t->scale_x = clamp(divide(wanted.scale_x, frame ? frame->scale_x : 1), -MAX_SCALE, MAX_SCALE);
    t->scale_y = clamp(divide(wanted.scale_y, frame ? frame->scale_y : 1), -MAX_SCALE, MAX_SCALE);
    transform_touch(w, e, t);
}

static value get_world_x(world *w, entity e, const void *data UNUSED, scratch *space UNUSED)
{
    return VALUE_OF_NUMBER(transform_world(w, e)->x);
}

static value get_world_y(world *w, entity e, const void *data UNUSED, scratch *space UNUSED)
{
    return VALUE_OF_NUMBER(transform_world(w, e)->y);
}

static value get_world_rotation(world *w, entity e, const void *data UNUSED, scratch *space UNUSED)
{
    return VALUE_OF_NUMBER(transform_world(w, e)->rotation);
}

static void changed(world *w, entity e, void *data, const field *written UNUSED)
{
    transform_touch(w, e, data);
}

const component_type transform_type = {
    .name = "transform",
    .doc = "Where the entity is, relative to its parent. Every entity has one.",
    .size = sizeof(transform),
    .defaults =
        &(const transform){
            .scale_x = 1, .scale_y = 1, .snapped = true, .world = { .scale_x = 1, .scale_y = 1 } },
    .fields =
        (const field[]){
            FIELD(NUMBER, transform, x, WITHIN(TRANSFORM_MAX_COORDINATE),
                  .doc = "Pixels to the right."),
            FIELD(NUMBER, transform, y, WITHIN(TRANSFORM_MAX_COORDINATE), .doc = "Pixels down."),
            FIELD(ANGLE, transform, rotation, WITHIN(TRANSFORM_MAX_COORDINATE),
                  .doc = "Clockwise."),
            FIELD(NUMBER, transform, scale_x, WITHIN(MAX_SCALE), .doc = "Below 0, it mirrors."),
            FIELD(NUMBER, transform, scale_y, WITHIN(MAX_SCALE), .doc = "Below 0, it mirrors."),
            FIELD_COMPUTED(NUMBER, world_x, "`x` in the world."),
            FIELD_COMPUTED(NUMBER, world_y, "`y` in the world."),
            FIELD_COMPUTED(ANGLE, world_rotation, "`rotation` in the world."),
            { 0 },
        },
    .changed = changed,
};
