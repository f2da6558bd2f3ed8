// Follows the calls of scripts through Lua's hooks, and tells a profiler as each function starts
// and stops running. Those always nest: a function stops when it returns, makes a tail call or is
// unwound by an error, and all of a coroutine's stop when it yields and start again as it resumes.
//
// A tracker lies outside the game's arena, and keeps nothing from one tick to the next, so that
// rewinding need not know of it. A hook that finds no tracker in the VM's watch removes itself.
#pragma once

#include "engine/core/array.h"
#include "engine/core/diag.h"

struct lua_State;

typedef struct call_observer {
    void *context;
    // `defined` lasts only for the call. Its line is 0 for the top level of a file.
    void (*start)(void *context, source_pos defined, bool resumed);
    void (*stop)(void *context);
} call_observer;

// Set the first two, and zero the rest.
typedef struct call_tracker {
    call_observer observer;
    arena *memory;
    ARRAY(struct tracked_call) calls; // Those under way, in the running coroutine and its resumers.
} call_tracker;

// Hooks a thread that is about to run. Returns the depth to unwind to once it has.
int call_tracker_follow(call_tracker *tracker, struct lua_State *thread);
void call_tracker_unwind(call_tracker *tracker, int depth);
