// Plays the clips of a sheet on the entity's sprite.
#pragma once

#include "engine/assets/sheet.h"
#include "engine/ecs/world.h"

typedef struct animation {
    asset_id sheet;
    int clip;       // An index into the sheet's clips.
    int step;       // An index into the clip's frames.
    int frame;      // That frame's number in the sheet.
    double elapsed; // Seconds into the step.
    double speed;
    bool finished;
} animation;

extern const component_type animation_type;

// Starts a clip of `e`, which must have an animation. The current clip carries on instead, finished
// or not, unless `restart` is set. A fault has no place.
bool animation_play(world *w, entity e, const char *name, bool restart, diag *err);

typedef struct animation_end {
    entity owner;
    const char *clip;
} animation_end;

// Advances every animation, and lists in `space`, in id order, the clips that have just finished.
animation_end *animation_update(world *w, double dt, scratch *space, int *count);

// The key of a slice in the frame that shows, with its boxes and its pivot in the entity's own
// space. Its box is empty while the slice is absent. A fault has no place.
bool animation_slice(world *w, entity e, const char *name, slice_key *out, diag *err);
