// The Lua side of a game. It lives in the game's arena, and goes when the game does.
#pragma once

#include <stdatomic.h>

#include "bindings/call_tracker.h"
#include "engine/game/game.h"

typedef struct vm vm;

// What a VM shares with a watchdog and a profiler. It lies outside the arena, which may be rewound
// at any time.
typedef struct vm_watch {
    _Atomic int64_t tick;    // The one whose script is running, or -1 while none is.
    _Atomic int64_t overdue; // The one that was interrupted.
    volatile bool sheltered; // The script has called something that must not be cut short.
    // Optional: is given all that scripts print, piece by piece.
    void (*echo)(void *context, const char *text, size_t size);
    void *echo_context;
    void (*poll)(struct vm_watch *watch); // See vm_poll_watch.
    call_tracker *calls;                  // NULL unless this tick is being profiled.
} vm_watch;

typedef struct vm_desc {
    int64_t seed;    // Of math.random.
    int64_t date;    // What os.time gives at the start.
    vm_watch *watch; // Optional.
    // For tests: a place for Lua's memory outside the game's, so that a test is not rewound with
    // it.
    arena *heap;
} vm_desc;

// Becomes the game's script host. Call it inside game_guard.
vm *vm_create(game *g, const vm_desc *desc, diag *err);

// For a signal handler on the game's thread: abandons the game for running past its limit of script
// time. That happens at the next instruction; or, `by_force`, at once wherever that is safe, for a
// script that is stuck inside one call to Lua's library.
void vm_interrupt(vm *scripts, bool by_force);
// Whether vm_interrupt, by force, would not return.
bool vm_may_be_cut_short(const vm *scripts);
// Where there are no threads: from now on scripts call their watch's `poll` every so often, which
// slows them by about a third.
void vm_poll_watch(vm *scripts);
