// All that the tick knows of scripts. A function that returns false has filled `err`, and the tick
// goes no further.
#pragma once

#include "engine/game/digest.h"
#include "engine/game/stage.h"
#include "engine/scene/revise.h"
#include "engine/ui/ui.h"

// What every entity on a stage is told.
typedef enum script_broadcast {
    SCRIPTS_UPDATE, // Timers, coroutines and tweens come first.
    SCRIPTS_LATE_UPDATE,
    SCRIPTS_DRAW,
    SCRIPTS_UNLOAD,
} script_broadcast;

typedef struct script_host {
    void *context;
    // The stage is about to be loaded, or to be emptied.
    void (*enter)(void *context, stage *current);
    void (*leave)(void *context, stage *current);

    // Gives a scene's entities their scripts, and starts them.
    bool (*populate)(void *context, stage *current, spawn_batch *batch, diag *err);
    bool (*broadcast)(void *context, stage *current, script_broadcast what, double dt, diag *err);
    // `arguments` is what was given to game_request with the pop.
    bool (*resume)(void *context, stage *current, const value *arguments, diag *err);
    // Tells one side of a pair.
    bool (*contact)(void *context, stage *current, const physics_event *event, entity side,
                    diag *err);
    bool (*animation_end)(void *context, stage *current, entity e, const char *clip, diag *err);
    bool (*destroyed)(void *context, stage *current, entity e, diag *err);
    // The entities in `world.dead` are about to be removed. It is called once in every tick.
    void (*bury)(void *context, stage *current);

    // The game is done with a value from game_request, and so with whatever is opaque in it.
    void (*release)(void *context, const value *item);
    // Puts "scripts" and "properties" in `object`, for a dump.
    void (*describe)(void *context, stage *current, entity e, value *object, scratch *space);
    // Adds what scripts hold. It runs none of them.
    void (*digest)(void *context, digest *state);
    // Runs the scripts again that have changed since the game's edition.
    bool (*reload)(void *context, diag *err);
    // After that, gives the entities of a stage their edited scripts and properties.
    bool (*refit)(void *context, stage *current, const revision *edits, diag *err);
    bool (*widget_event)(void *context, stage *current, const ui_event *event, diag *err);
} script_host;
