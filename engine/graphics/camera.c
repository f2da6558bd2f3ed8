#include "engine/graphics/camera.h"

#include "engine/core/hash.h"
#include "engine/core/maths.h"
#include "engine/ecs/transform.h"

static double shake_left(const camera *lens)
{
    bool shaking = lens->shake_elapsed < lens->shake_seconds;
    return shaking ? lens->shake_strength * (1 - lens->shake_elapsed / lens->shake_seconds) : 0;
}

void camera_shake(camera *lens, double strength, double seconds)
{
    if (strength >= shake_left(lens)) {
        lens->shake_strength = strength;
        lens->shake_seconds = seconds;
        lens->shake_elapsed = 0;
    }
}

// Two waves out of step. It takes nothing from the game's random numbers, and rests when time does.
static vec2 shake_offset(const camera *lens)
{
    double reach = shake_left(lens);
    if (reach == 0) {
        return (vec2){ 0 };
    }
    return (vec2){ reach * maths_sin(lens->shake_elapsed * 97),
                   reach * maths_cos(lens->shake_elapsed * 131) };
}

static double confine(double center, double size, double start, double length)
{
    return length <= size ? start + length / 2
                          : clamp(center, start + size / 2, start + length - size / 2);
}

// The nearest centre to `center` from which a view of `size`, in the world, stays inside `bounds`.
// Bounds smaller than the view are centred in it, and ones with no size hold nothing back.
static vec2 keep_inside(vec2 center, vec2 size, rect bounds)
{
    return (vec2){ bounds.width > 0 ? confine(center.x, size.x, bounds.x, bounds.width) : center.x,
                   bounds.height > 0 ? confine(center.y, size.y, bounds.y, bounds.height)
                                     : center.y };
}

// Advances every camera's shake on the way.
static entity choose_camera(const world *w, double dt)
{
    const pool *cameras = world_pool(w, &camera_type);
    entity best = ENTITY_NONE;
    int priority = 0;
    for (int i = 0; i < cameras->count; i++) {
        camera *lens = pool_at(cameras, i);
        entity e = cameras->entities[i];
        lens->shake_elapsed = min_of(lens->shake_elapsed + dt, lens->shake_seconds);
        bool better =
            !best || lens->priority > priority || (lens->priority == priority && e > best);
        if (better && world_is_alive(w, e)) {
            best = e;
            priority = lens->priority;
        }
    }
    return best;
}

static bool keeps_pace(double view_step, double target_step)
{
    return fabs(view_step - target_step) < fabs(target_step) / 4;
}

void camera_update(camera_state *state, world *w, vec2 view_size, double dt)
{
    if (state->current.zoom == 0) {
        state->current = (camera_shot){ .center = vec2_scale(view_size, 0.5), .zoom = 1 };
    }
    entity followed = state->active;
    state->view_size = view_size;
    state->previous = state->current;
    state->current.shake = (vec2){ 0 };
    state->keeps_pace_x = state->keeps_pace_y = false;
    state->active = choose_camera(w, dt);
    if (!state->active) {
        return;
    }
    const camera *lens = world_get(w, state->active, &camera_type);
    const pose *place = transform_world(w, state->active);
    const transform *t = transform_of(w, state->active);
    bool jumps = state->active != followed || (t->snapped && t->moved_tick == w->tick);
    vec2 target = { place->x, place->y };
    vec2 size = vec2_scale(view_size, 1 / lens->zoom);
    vec2 goal = keep_inside(target, size, lens->bounds);
    double lag = jumps || lens->smoothing == 0 ? 0 : maths_exp2(-dt / lens->smoothing);
    vec2 center = vec2_along(goal, vec2_sub(state->previous.center, goal), lag);

    state->current =
        (camera_shot){ keep_inside(center, size, lens->bounds), shake_offset(lens), lens->zoom };
    state->previous = jumps ? state->current : state->previous;
    vec2 step = vec2_sub(state->current.center, state->previous.center);
    state->keeps_pace_x = keeps_pace(step.x, target.x - state->target.x);
    state->keeps_pace_y = keeps_pace(step.y, target.y - state->target.y);
    state->target = target;
}

uint64_t camera_state_hash(uint64_t hash, const camera_state *state)
{
    hash = hash_number(hash_number(hash, state->current.center.x), state->current.center.y);
    return hash_number(hash, state->current.zoom);
}

rect camera_visible_rect(const camera_state *state)
{
    vec2 size = vec2_scale(state->view_size, 1 / state->current.zoom);
    vec2 corner = vec2_along(state->current.center, size, -0.5);
    return (rect){ corner.x, corner.y, size.x, size.y };
}

vec2 camera_view_to_world(const camera_state *state, vec2 point)
{
    rect seen = camera_visible_rect(state);
    return vec2_along((vec2){ seen.x, seen.y }, point, 1 / state->current.zoom);
}

vec2 camera_world_to_view(const camera_state *state, vec2 point)
{
    rect seen = camera_visible_rect(state);
    return vec2_scale(vec2_sub(point, (vec2){ seen.x, seen.y }), state->current.zoom);
}

static uint64_t hash_shake(uint64_t hash, const void *data)
{
    return hash_number(hash, shake_left(data));
}

const component_type camera_type = {
    .name = "camera",
    .doc = "Centres the view on the entity. Its rotation and scale have no effect.",
    .size = sizeof(camera),
    .defaults = &(const camera){ .zoom = 1 },
    .fields =
        (const field[]){
            FIELD(NUMBER, camera, zoom, .min = 1e-6, .max = 1e6,
                  .doc = "2 shows things twice as large."),
            FIELD(RECT, camera, bounds, .doc = "The part of the world that the view stays inside."),
            FIELD(NUMBER, camera, smoothing, .max = 1e6,
                  .doc = "The seconds in which the view closes half its distance to the entity."),
            FIELD(INTEGER, camera, priority,
                  .doc = "The highest is used, or the newest of equals."),
            { 0 },
        },
    .hash = hash_shake,
};
