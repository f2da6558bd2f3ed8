// Cameras. The component says how its entity is to be followed; a camera_state, one for each world,
// says where the view has got to. Both are simulation state, since scripts aim with the mouse.
#pragma once

#include "engine/ecs/world.h"

typedef struct camera {
    double zoom, smoothing;
    rect bounds;
    int priority;
    double shake_strength, shake_seconds, shake_elapsed;
} camera;

extern const component_type camera_type;

// Shakes the view by up to `strength` pixels of the world, fading out over `seconds`. A stronger
// shake that is under way carries on instead.
void camera_shake(camera *lens, double strength, double seconds);

// Where the view was at the end of one tick.
typedef struct camera_shot {
    vec2 center; // In the world, without the shake.
    vec2 shake;
    double zoom;
} camera_shot;

// Zero it, and call camera_update before reading it.
typedef struct camera_state {
    camera_shot current, previous;
    vec2 view_size;
    entity active; // ENTITY_NONE while the world has no camera, when the view stays where it is.
    vec2 target;   // Where that entity was.
    bool keeps_pace_x, keeps_pace_y; // Whether the view moved along with the entity.
} camera_state;

// Follows the camera of highest priority, or the newest of equals. Call it once in each tick, after
// scripts, and with a `dt` of 0 after loading a scene. The view jumps, with no smoothing or
// interpolation, to a camera that it was not following and to one that was teleported.
void camera_update(camera_state *state, world *w, vec2 view_size, double dt);
uint64_t camera_state_hash(uint64_t hash, const camera_state *state);

// These three are as of the last update, and leave out the shake, so that it does not spoil an aim.
rect camera_visible_rect(const camera_state *state);
vec2 camera_view_to_world(const camera_state *state, vec2 point);
vec2 camera_world_to_view(const camera_state *state, vec2 point);
