// Adds up the calls and the time of each function of a game's scripts.
#pragma once

#include "bindings/call_tracker.h"
#include "engine/game/game.h"
#include "runtime/trace.h"

// What a figure covers. The panel shows one short stretch of play while the next is gathered.
typedef enum profile_period {
    PERIOD_RUN,
    PERIOD_GATHERING,
    PERIOD_SHOWN,
    PERIOD_COUNT
} profile_period;

// In nanoseconds. `own` leaves out the script functions that it called.
typedef struct function_cost {
    int64_t calls, own, total;
} function_cost;

typedef struct script_function {
    const char *name;
    source_pos defined;
    int running; // How many calls of it are under way.
    function_cost costs[PERIOD_COUNT];
} script_function;

// Any further functions share one entry, so that a game which makes code for ever fits in memory.
enum { SCRIPT_FUNCTION_LIMIT = 4096 };

// Set the first three, and zero the rest.
typedef struct script_profile {
    const game *g;
    trace *spans;
    scratch names;

    ARRAY(script_function *) functions;
    ARRAY(struct open_call) open;
    script_function **slots; // A hash table of those met since the last reload, by their place.
    int edition;
    int traced; // Calls in this tick.
} script_profile;

call_observer script_profile_observer(script_profile *scripts);
void script_profile_begin_tick(script_profile *scripts);
// Fills `best` with those that had the most own time in a period, in order. Returns their number.
int script_profile_rank(const script_profile *scripts, profile_period when,
                        const script_function **best, int room);
