// A stage is one scene on the stack: a world, and all that belongs to it alone. Stages are emptied
// and used again but never freed, so a stale pointer to one, or to its pools, finds no entities.
#pragma once

#include "engine/core/step_clock.h"
#include "engine/graphics/camera.h"
#include "engine/input/input.h"
#include "engine/navigation/navigation.h"
#include "engine/physics/physics.h"
#include "engine/scene/spawn.h"

typedef struct stage {
    world *w;
    physics *physics;
    navigation paths;
    camera_state camera;
    const value *source;    // A path or a scene, owned.
    const value *arguments; // A list that it was loaded with, owned; or NULL.
    const value *scene;     // The scene itself.
    color background;
    vec2 gravity;
    action_set actions;
    ARRAY(double) y_sort;
    step_clock time, unscaled_time; // Since it was loaded, while it was on top.
    int64_t begun;                  // The last tick of the game that it took part in.
    struct stage_scripts *scripts;  // The script host's own.
} stage;

// Reads the scene's settings and creates its entities. `current->scene` must be set.
bool stage_load(stage *current, input_state *input, spawn_batch *batch, diag *err);
// Takes on the settings of a scene that was edited.
bool stage_revise(stage *current, const value *scene, input_state *input, vec2 usual_gravity,
                  diag *err);
// Frees all but `source` and `arguments`, which are the caller's, and leaves the world ready for
// another scene.
void stage_clear(stage *current);
// The scene's settings with these entities, in `space`.
value stage_describe(const stage *current, value entities, vec2 usual_gravity, scratch *space);
