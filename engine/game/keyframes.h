// Snapshots of a game, from which any step in between is reached by playing on. Within a budget of
// memory they reach back at least a minute, and lie closest together where the game now is.
#pragma once

#include "engine/game/game.h"
#include "engine/game/replay.h"

enum { KEYFRAME_LIMIT = 128 };

// Where a timeline stands.
typedef struct bookmark {
    // Done so far: 0 before the first scene is loaded, and then one more than the tick.
    int64_t steps;
    replay_cursor played, recorded;
} bookmark;

typedef struct keyframe {
    bookmark place;
    bool pinned; // It follows an intervention, so playing on from an earlier one does not lead to
                 // it.
    size_t size;
    _Alignas(16) char snapshot[];
} keyframe;

typedef struct keyframe_room {
    char *start;
    size_t size, touched;
} keyframe_room;

// Set the first three, and zero the rest.
typedef struct keyframes {
    arena *memory;
    size_t budget; // In bytes. Three are kept even if they exceed it.
    int steps_a_second;
    size_t bytes;
    int count;
    keyframe *items[KEYFRAME_LIMIT + 1]; // Oldest first.
    keyframe_room next;
} keyframes;

// Adds one, unless there is one at that place already.
void keyframes_keep(keyframes *kept, game *g, const bookmark *place, bool pinned);
// Touches a little of the memory for the next one. The system is slow to hand out fresh pages, and
// calling this in each step spreads that over them all.
void keyframes_prepare(keyframes *kept, const game *g);
// Drops those from `steps` on.
void keyframes_drop_from(keyframes *kept, int64_t steps);
// The last one at or before `steps`, or NULL.
const keyframe *keyframes_find(const keyframes *kept, int64_t steps);
// Whether it is time for the next, for a game that has played on to `steps`.
bool keyframes_is_due(const keyframes *kept, int64_t steps);
