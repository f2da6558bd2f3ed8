#include "bindings/call_tracker.h"

#include "bindings/bind.h"

// Finding a level takes Lua as many steps as its number, so a deep coroutine is taken up in parts.
enum { RESUMED_LEVELS = 100 };

typedef struct tracked_call {
    const void *frame; // Lua's record of it, which is only ever compared.
    bool is_script;    // The time of a C function is its caller's own.
} tracked_call;

void call_tracker_unwind(call_tracker *tracker, int depth)
{
    while (tracker->calls.count > depth) {
        if (tracker->calls.items[--tracker->calls.count].is_script) {
            tracker->observer.stop(tracker->observer.context);
        }
    }
}

static void start(call_tracker *tracker, lua_State *L, lua_Debug *call, bool resumed)
{
    lua_getinfo(L, "S", call);
    tracked_call added = { call->i_ci, call->what[0] != 'C' };
    array_push(tracker->memory, &tracker->calls, added);
    if (added.is_script) {
        const char *file = call->source[0] == '@' ? call->source + 1 : call->short_src;
        tracker->observer.start(tracker->observer.context, (source_pos){ file, call->linedefined },
                                resumed);
    }
}

// -1 if it is not there.
static int depth_of(const call_tracker *tracker, const lua_Debug *call)
{
    int depth = tracker->calls.count - 1;
    while (depth >= 0 && tracker->calls.items[depth].frame != call->i_ci) {
        depth--;
    }
    return depth;
}

// Starts the callers of the function that a hook is about, in a coroutine that has been resumed.
static void resume_callers(call_tracker *tracker, lua_State *L)
{
    lua_Debug call;
    int levels = 0;
    while (levels < RESUMED_LEVELS && lua_getstack(L, levels + 1, &call)) {
        levels++;
    }
    for (; levels > 0; levels--) {
        lua_getstack(L, levels, &call);
        start(tracker, L, &call, true);
    }
}

// Lua says nothing of errors and yields, and a tail call has no return of its own. So each event
// first stops whatever lies above the frame that it shows to be running.
static void follow(call_tracker *tracker, lua_State *L, lua_Debug *event)
{
    bool returns = event->event == LUA_HOOKRET;
    lua_Debug caller;
    if (returns || lua_getstack(L, 1, &caller)) {
        int depth = depth_of(tracker, returns ? event : &caller);
        if (depth >= 0) {
            call_tracker_unwind(tracker, returns ? depth : depth + 1);
        } else {
            resume_callers(tracker, L);
        }
    }
    if (!returns) {
        start(tracker, L, event, false);
    }
}

static void hook(lua_State *L, lua_Debug *event)
{
    vm_watch *watch = vm_of(L)->watch;
    if (!watch->calls) {
        lua_sethook(L, NULL, 0, 0);
    } else if (event->event != LUA_HOOKCOUNT) { // The watchdog's mask, set halfway through ours.
        bool sheltered = watch->sheltered;
        watch->sheltered = true; // The observer may be writing a file.
        follow(watch->calls, L, event);
        watch->sheltered = sheltered;
    }
}

// This may replace the watchdog's hook, but the watchdog keeps setting that until it is obeyed.
int call_tracker_follow(call_tracker *tracker, lua_State *thread)
{
    lua_sethook(thread, hook, LUA_MASKCALL | LUA_MASKRET, 0);
    return tracker->calls.count;
}
