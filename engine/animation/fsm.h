// Which state an entity's state machine is in. The machine itself is a script, so the script host
// runs it, and keeps nothing for it but this.
#pragma once

#include "engine/assets/assets.h"
#include "engine/ecs/world.h"

typedef struct fsm {
    asset_id machine;
    char *state, *previous;
    double time;

    bool started;     // A state has been entered.
    bool is_inside;   // `state` has been entered and not yet left.
    uint32_t changes; // Counts the entries, so that a callback's own can be noticed.
    uint32_t started_tick, entered_tick;
} fsm;

extern const component_type fsm_type;

// Names the state and does no more. `name` may be one that it holds.
void fsm_name_state(world *w, fsm *f, const char *name);
// Notes that a state is being entered. The first keeps its time if it is the one that was named.
void fsm_enter(world *w, fsm *f, const char *name);
// A state that was entered in this tick gains no time in it.
void fsm_advance(const world *w, fsm *f, double dt);
