// Times each system of the engine and each function of the scripts, for --profile, --trace and F2.
// One system runs at a time, so it is simply told when each begins.
#pragma once

#include "bindings/vm.h"
#include "runtime/script_profile.h"

// The phases of a tick are the first systems, and PHASE_IDLE is none.
enum {
    SYSTEM_HISTORY = PHASE_IDLE + 1, // These two run beside each tick,
    SYSTEM_MIXER,
    SYSTEM_COMPOSE, // and the rest in each frame.
    SYSTEM_OVERLAYS,
    SYSTEM_RENDER,
    SYSTEM_PRESENT,
    SYSTEM_COUNT,
};

typedef enum round_kind { ROUND_TICK, ROUND_FRAME, ROUND_KIND_COUNT } round_kind;

extern const char *const system_names[SYSTEM_COUNT];
extern const char *const round_names[ROUND_KIND_COUNT];

// In nanoseconds.
typedef struct system_cost {
    int64_t spent[PERIOD_COUNT];
    int64_t in_round; // The tick or frame under way.
    int64_t worst;    // Of any one round.
} system_cost;

// A zeroed one is off. It must not move once it is open.
typedef struct profiler {
    bool on; // Change it only between ticks and frames.
    vm_watch *watch;
    call_tracker tracker;
    script_profile scripts;
    trace spans;

    system_cost systems[SYSTEM_COUNT];
    int64_t rounds[ROUND_KIND_COUNT][PERIOD_COUNT];
    int system;      // The one that is running,
    int64_t since;   // and from when.
    int around_tick; // The one that a tick has interrupted.
    int64_t round_start;
} profiler;

// It starts off. Whatever it keeps is in `memory`, which must not be the game's.
void profiler_open(profiler *pr, const game *g, vm_watch *watch, arena *memory);
// For the tick's observer.
void profiler_begin_phase(profiler *pr, tick_phase phase, int64_t now);
// For the systems outside a tick, or PHASE_IDLE.
void profiler_begin(profiler *pr, int system);
// A frame starts with SYSTEM_COMPOSE.
void profiler_begin_frame(profiler *pr);
void profiler_end_frame(profiler *pr);

static inline round_kind system_round(int system)
{
    return system < SYSTEM_COMPOSE ? ROUND_TICK : ROUND_FRAME;
}

// An amount over a period, for each of its ticks or frames.
double profiler_mean(const profiler *pr, int64_t amount, round_kind kind, profile_period when);

typedef struct system_time {
    int system;
    double ms; // For each tick or frame.
} system_time;

// Lists every system by its time in the period that is shown, dearest first. Returns how many.
int profiler_rank_systems(const profiler *pr, system_time out[SYSTEM_COUNT]);
