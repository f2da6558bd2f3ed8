#include "runtime/script_profile.h"

#include "bindings/function_name.h"
#include "engine/core/files.h"
#include "engine/core/hash.h"
#include "runtime/pacer.h"

enum { SLOT_COUNT = 2 * SCRIPT_FUNCTION_LIMIT };

// Past this many calls in a tick only long ones are traced, and none that lies very deep, or no
// viewer could open the file.
enum { TRACED_CALLS = 1000, LONG_CALL = 50000, TRACED_DEPTH = 100 };

typedef struct open_call {
    script_function *function;
    int64_t start;
    int64_t in_callees;
} open_call;

static bool is_at(const script_function *function, source_pos place)
{
    return function->defined.line == place.line && strcmp(function->defined.file, place.file) == 0;
}

// Past the cache, since loading a file into it would change what a replay lists.
static const char *read_name(const game *g, source_pos defined, scratch *space)
{
    if (defined.line == 0) {
        return "(top level)";
    }
    file_data file;
    diag ignored; // Code from `load` has no file.
    const char *name = NULL;
    if (assets_read_file(g->source->cache, defined.file, space->memory, &file, &ignored)) {
        name = function_name_at(file.bytes, defined.line, space);
        file_free(space->memory, &file);
    }
    return name ? name : "(anonymous)";
}

// A reload may put another function on the same line, so the name must match too.
static script_function *find_or_add(script_profile *scripts, const char *name, source_pos defined)
{
    for (int i = 0; i < scripts->functions.count; i++) {
        script_function *known = scripts->functions.items[i];
        if (is_at(known, defined) && strcmp(known->name, name) == 0) {
            return known;
        }
    }
    scratch *names = &scripts->names;
    script_function *added = scratch_new(names, script_function, 1);
    added->name = scratch_copy_text(names, name, strlen(name));
    added->defined =
        (source_pos){ scratch_copy_text(names, defined.file, strlen(defined.file)), defined.line };
    array_push(names->memory, &scripts->functions, added);
    return added;
}

static script_function *function_at(script_profile *scripts, source_pos defined)
{
    uint64_t slot = hash_integer(hash_text(HASH_START, defined.file), (uint64_t)defined.line);
    for (slot %= SLOT_COUNT; scripts->slots[slot]; slot = (slot + 1) % SLOT_COUNT) {
        if (is_at(scripts->slots[slot], defined)) {
            return scripts->slots[slot];
        }
    }
    if (scripts->functions.count > SCRIPT_FUNCTION_LIMIT) {
        return scripts->functions.items[SCRIPT_FUNCTION_LIMIT];
    }
    if (scripts->functions.count == SCRIPT_FUNCTION_LIMIT) {
        return find_or_add(scripts, "(other functions)", (source_pos){ "" });
    }
    scratch space = { scripts->names.memory };
    scripts->slots[slot] = find_or_add(scripts, read_name(scripts->g, defined, &space), defined);
    scratch_free(&space);
    return scripts->slots[slot];
}

static void charge(script_function *function, function_cost cost)
{
    for (int when = PERIOD_RUN; when <= PERIOD_GATHERING; when++) {
        function->costs[when].calls += cost.calls;
        function->costs[when].own += cost.own;
        function->costs[when].total += cost.total;
    }
}

static void start_call(void *context, source_pos defined, bool resumed)
{
    script_profile *scripts = context;
    script_function *function = function_at(scripts, defined);
    function->running++;
    charge(function, (function_cost){ .calls = !resumed });
    array_push(scripts->names.memory, &scripts->open, (open_call){ function, clock_now() });
}

static void stop_call(void *context)
{
    script_profile *scripts = context;
    if (scripts->open.count == 0) {
        return; // The game ran out of memory as a call was starting.
    }
    int64_t now = clock_now();
    open_call call = scripts->open.items[--scripts->open.count];
    int64_t length = now - call.start;
    // A recursive call's time is already in the total of the outermost.
    bool outermost = --call.function->running == 0;
    charge(call.function, (function_cost){ 0, length - call.in_callees, outermost ? length : 0 });
    if (scripts->open.count > 0) {
        scripts->open.items[scripts->open.count - 1].in_callees += length;
    }
    if (scripts->spans->out && scripts->open.count < TRACED_DEPTH &&
        (scripts->traced < TRACED_CALLS || length >= LONG_CALL)) {
        scripts->traced++;
        trace_write(scripts->spans, &(trace_span){ "script", call.function->name, call.start, now,
                                                   call.function->defined });
    }
}

call_observer script_profile_observer(script_profile *scripts)
{
    return (call_observer){ scripts, start_call, stop_call };
}

void script_profile_begin_tick(script_profile *scripts)
{
    size_t size = SLOT_COUNT * sizeof(script_function *);
    if (!scripts->slots) {
        scripts->slots = arena_alloc(scripts->names.memory, size);
    } else if (scripts->edition != scripts->g->edition) {
        memset(scripts->slots, 0, size);
    }
    scripts->edition = scripts->g->edition;
    scripts->traced = 0;
}

int script_profile_rank(const script_profile *scripts, profile_period when,
                        const script_function **best, int room)
{
    int count = 0;
    for (int i = 0; i < scripts->functions.count; i++) {
        const script_function *function = scripts->functions.items[i];
        const function_cost *cost = &function->costs[when];
        if (cost->calls == 0 && cost->own == 0) {
            continue;
        }
        int place = count;
        count += count < room;
        for (; place > 0 && best[place - 1]->costs[when].own < cost->own; place--) {
            if (place < room) {
                best[place] = best[place - 1];
            }
        }
        if (place < room) {
            best[place] = function;
        }
    }
    return count;
}
