// What the bindings share. A binding checks its arguments, calls the engine and pushes the results.
// Raising an error skips all C cleanup, so a binding holds nothing but the game's scratch space,
// which the tick rewinds.
#pragma once

#include <lauxlib.h>
#include <lua.h>

#include "bindings/api.h"
#include "bindings/heap.h"
#include "bindings/vm.h"
#include "engine/core/bytes.h"
#include "engine/core/random.h"
#include "engine/graphics/pen.h"

typedef enum callback {
    CALLBACK_UPDATE, // These four are in the order of script_broadcast.
    CALLBACK_LATE_UPDATE,
    CALLBACK_DRAW,
    CALLBACK_UNLOAD,
    CALLBACK_RESUME,
    CALLBACK_COLLISION_ENTER, // These six are in the order of physics_event_kind.
    CALLBACK_COLLISION_EXIT,
    CALLBACK_TRIGGER_ENTER,
    CALLBACK_TRIGGER_EXIT,
    CALLBACK_JOINT_BREAK,
    CALLBACK_CRUSHED,
    CALLBACK_START,
    CALLBACK_ANIMATION_END,
    CALLBACK_DESTROY,
    CALLBACK_COUNT,
    BROADCAST_COUNT = CALLBACK_RESUME + 1,
} callback;

// Each `int` below that stands for a Lua value is a reference in the registry, and 0 is none.

typedef struct script {
    const char *path;
    int members; // Its properties and methods, by name.
    int callbacks[CALLBACK_COUNT];
    int edited; // During a reload: the names of the members that it changed, as a set.
} script;

// A list of scripts, merged once for all the entities that have it.
typedef struct behaviour {
    const script **scripts;
    int count;
    int defaults, methods;
    int property_count;
    bool listens;
} behaviour;

typedef struct runner {
    entity owner;
    int self, function;
    uint32_t born; // The world's tick.
} runner;

typedef enum task_kind {
    TASK_ENDED,
    TASK_TIMER,
    TASK_COROUTINE,
    TASK_TWEEN,
    TASK_LISTENER
} task_kind;

typedef struct task {
    uint64_t id;
    entity owner;
    task_kind kind;
    int body; // A function or a coroutine.
    uint32_t born;
    bool unscaled, repeats;
    double start, interval, rounds; // It is due at start + interval * rounds.
    struct tween *tween;
} task;

// In order of creation, and so of id. Ended ones stay until the end of the tick.
typedef ARRAY(task) task_list;

typedef struct scripted {
    int self; // The entity's table, made when a script first sees it.
    const behaviour *kind;
    footprint memory;
} scripted;

struct channel;

typedef struct stage_scripts {
    ARRAY(scripted) entities; // By slot.
    // By slot: those kept for the tables, which are made when first needed.
    ARRAY(uint64_t) serials;
    ARRAY(runner) runners[BROADCAST_COUNT];
    task_list tasks;
    map channels; // From an event's name to its listeners.
    ARRAY(struct channel *) all_channels;
    bool listeners_ended;
} stage_scripts;

// What an entity's table stands for: its badge.
typedef struct entity_ref {
    entity e;
    stage *home;
    int methods; // Those of its behaviour.
    bool has_shell;
} entity_ref;

// What a component's userdata holds.
typedef struct component_ref {
    entity e;
    const pool *items;
    const struct bound_type *bound;
    stage *home;
    char *data; // Where the component was, if anywhere, when its pool had this version.
    uint64_t version;
} component_ref;

struct vm {
    game *g;
    lua_State *main;
    _Atomic(lua_State *) running; // The coroutine, or the main thread.
    vm_watch *watch;
    lua_heap heap;

    stage *current; // The one that a callback is running for; NULL is the top.
    entity culprit; // For a fault: whose code is running, and as what.
    const char *doing;
    diag *fault;
    diag relayed_fault;
    bool relayed_whole; // Whether `relayed_fault` has all of its traceback.

    int closing;            // Calls of coroutine.close that are under way,
    uintptr_t closing_from; // and where in the C stack the outermost is.

    random_stream random;
    lua_Integer objects_shown;
    int digest_queue; // Kept from tick to tick, so that recording makes no garbage.
    int64_t date;
    byte_writer save_body;
    uint64_t last_serial;    // Of tasks and channels.
    struct test_file *tests; // NULL unless a test is running.
    bool options_restored;
    bool lists_handles; // From the first snapshot on.
    map scripts, behaviours;
    map tweened; // From a field to the part of a tween that last began to move it.
    ARRAY(script *) all_scripts;
    ARRAY(behaviour *) all_behaviours;
    struct bound_type *bound_types; // In the order of the game's types.
    ARRAY(int) borrowed;            // The references inside opaque values that are in use.
    pen brush;                      // Its world is NULL except during `draw`.
    lua_State *waiter;              // The coroutine that may call `wait`,
    double waiting_seconds;         // and what it last asked for.

    int modules;                       // What each file returned, by path.
    int reserved;                      // Entity members by name, and the index of each component.
    int entity_fallback;               // The metatable of entities' caches.
    int bare_metatable;                // That of entities with no shell.
    int spare_shells;                  // A list of the shells that removed entities gave up,
    ARRAY(footprint) spare_footprints; // and where each lies.
    int state;                         // game.state
    int relayed_error;                 // What `relayed_fault` describes.
};

static inline vm *vm_of(lua_State *L)
{
    return *(vm **)lua_getextraspace(L);
}

static inline stage *vm_stage(const vm *v)
{
    return v->current ? v->current : game_top(v->g);
}

static inline void push_ref(lua_State *L, int reference)
{
    lua_rawgeti(L, LUA_REGISTRYINDEX, reference);
}

// Pops a value.
static inline int take_ref(lua_State *L)
{
    return luaL_ref(L, LUA_REGISTRYINDEX);
}

static inline void drop_ref(lua_State *L, int *reference)
{
    if (*reference) {
        luaL_unref(L, LUA_REGISTRYINDEX, *reference);
        *reference = 0;
    }
}

// Pops a value into a reference, which keeps its number if it has one.
static inline void replace_ref(lua_State *L, int *reference)
{
    if (*reference) {
        lua_rawseti(L, LUA_REGISTRYINDEX, *reference);
    } else {
        *reference = take_ref(L);
    }
}

// A whole number becomes an integer, so that it prints as one.
static inline void push_number(lua_State *L, double number)
{
    if (fabs(number) <= 0x1p53 && (double)(lua_Integer)number == number) {
        lua_pushinteger(L, (lua_Integer)number);
    } else {
        lua_pushnumber(L, number);
    }
}

// vm.c

// Calls `work` with `context` as a light userdata, and turns any error into `err`.
bool vm_protect(vm *v, stage *current, lua_CFunction work, void *context, diag *err);
// `mode` is a value for `__mode`.
void push_weak_table(lua_State *L, const char *mode);
// As luaL_tolstring, but with no address. It is in lib_text.c.
const char *push_text(lua_State *L, int index);

// faults.c

// Pushes `err` as the string that scripts see.
void fault_push_text(lua_State *L, const diag *err);
// Raises `err`, at the running line of script unless it has a place of its own.
_Noreturn void raise_fault(lua_State *L, const diag *err);
_Noreturn void raise_error(lua_State *L, const char *format, ...) PRINTF_LIKE(2);
// The innermost line of script that `L` is running.
source_pos fault_position(lua_State *L);
// Describes the error on top of the stack of `L`, which was raised in `thread`.
void fault_describe(lua_State *L, lua_State *thread, diag *err);
// Adds whose code is running, and a traceback.
void fault_add_context(lua_State *thread, diag *err);
int fault_handler(lua_State *L);
// Raises the error on top of the stack again, keeping what is known of where it first happened.
// Unless that has the `whole` traceback, this stack is added to it.
_Noreturn void fault_relay(lua_State *L, const diag *fault, bool whole);

// convert.c

typedef enum conversion {
    CONVERT_PLAIN,    // Anything that is not plain data is opaque, and cannot be had back.
    CONVERT_SHARED,   // It can, and so can the values of any "properties", as they are.
    CONVERT_TEMPLATE, // As shared, but each entity gets its own copy of a table.
} conversion;

// The result is in the game's scratch space, and borrows its text from Lua. An `index` above 0 is
// an argument, and an error says which.
value to_value(lua_State *L, int index, conversion how);
// As CONVERT_PLAIN, but false for anything that is not plain data throughout.
bool to_plain_value(lua_State *L, int index, value *out);
// A list of opaque values, which give back the very ones on the stack from `first` on.
value to_arguments(lua_State *L, int first);
// Pushes them again, and returns how many. `list` may be NULL.
int push_arguments(lua_State *L, const value *list);
// Ends the use of the opaque values made since `v->borrowed.count` was `mark`.
void release_borrowed(vm *v, int mark);
// Ends that of those in `item`, which were taken out of `v->borrowed` to last longer.
void release_opaque(vm *v, const value *item);
// `batch` and `holder` are for references to entities. Without a batch, those stay as tables.
void push_value(lua_State *L, stage *home, const value *item, const spawn_batch *batch,
                entity holder);

// table_copy.c

// Pushes a deep copy, in which entities are still themselves.
void push_copy(lua_State *L, int index);
// Gives one table such a copy of each field of another.
void copy_fields(lua_State *L, int from, int to);

// arguments.c. Each raises an error that names the function and the argument.

// For a fault that was made with an empty `what`, and so reads " must be ...".
_Noreturn void refuse_argument(lua_State *L, int index, const diag *err);
// Unless it `fits`, the argument is refused as not being what is `wanted`.
void check_kind(lua_State *L, int index, bool fits, const char *wanted);
// The same for the object of a method.
void check_self(lua_State *L, bool fits, const char *wanted);
void check_function(lua_State *L, int index);
// A string, or a number, which is written out.
const char *check_words(lua_State *L, int index);
// Finite, and within the range.
double check_number(lua_State *L, int index, double min, double max);
double check_coordinate(lua_State *L, int index);
vec2 check_point(lua_State *L, int index);
int check_int(lua_State *L, int index, int min, int max);
const char *check_text(lua_State *L, int index);
// A table with names for keys, or nothing, which gives an empty object.
value check_object(lua_State *L, int index, conversion how);
// A prefab or a scene, as CONVERT_TEMPLATE.
value check_path_or_object(lua_State *L, int index, const char *expected);
// As check_object, with no keys but these.
value check_options(lua_State *L, int index, const char *what, const char *const *keys);
// A player's number, from 0, or ANY_PLAYER if none is given.
int check_player(lua_State *L, int index);

// sandbox.c

void sandbox_open(lua_State *L);
// As lua_setmetatable, but `__gc` will never run.
void sandbox_set_metatable(lua_State *L, int index);
// Resumes a coroutine, keeping track of which is running.
int sandbox_resume(lua_State *L, lua_State *thread, int arguments, int *results);

// modules.c

void modules_open(lua_State *L);
int module_require(lua_State *L);
// Pushes what a Lua file returned, running it the first time. A missing file is reported `from`.
void module_push(lua_State *L, const char *path, source_pos from);
// If a file is running, a reload runs it again whenever this one is edited.
void module_note_need(lua_State *L, const char *path);
// Pushes the file as a function.
void module_push_chunk(lua_State *L, const char *path, source_pos from);

// script.c

// Pushes the named members of the table that a file returned, and of its ancestors.
void script_push_members(lua_State *L, const char *path, source_pos from);
// Pops those, and makes them the script's.
void script_take_members(lua_State *L, script *one);
// Works out all of a behaviour that follows from its scripts.
void behaviour_merge(lua_State *L, behaviour *kind);
// `paths` is a list of at least one.
const behaviour *behaviour_find(lua_State *L, const value *paths);

// reload.c: the script host's `reload` and `refit`.

bool reload_scripts(void *context, diag *err);
bool reload_refit(void *context, stage *current, const revision *edits, diag *err);

// behaviour.c

extern const api_module callbacks_module;
extern const char *const callback_names[CALLBACK_COUNT];
// -1 if there is none.
int callback_named(const char *name);
// Gives the entities of a batch their scripts, and starts them. It undoes the batch if it cannot.
void behaviour_populate(lua_State *L, stage *home, spawn_batch *batch);
// Calls each of the entity's scripts that has this callback, with the top `arguments`, and pops
// them.
void behaviour_call(lua_State *L, stage *home, entity e, callback which, int arguments);
void behaviour_broadcast(lua_State *L, stage *home, callback which, int arguments);
const behaviour *behaviour_of(const stage *home, entity e);
// Sets a property, with the entity's table and its behaviour's defaults on top of the stack.
void behaviour_override(lua_State *L, stage *home, const spawn_batch *batch, entity e,
                        const member *entry);
// Whether one of its scripts has this property. `kind` may be NULL.
bool behaviour_declares(lua_State *L, const behaviour *kind, const char *name);
// Gives `e` one of an editor's properties, unless a member, a component or a method has its name.
void behaviour_set_extra(lua_State *L, stage *home, const spawn_batch *batch, entity e,
                         const member *entry);
_Noreturn void behaviour_no_property(lua_State *L, const behaviour *kind, const member *entry);
// Adds the entity's callbacks to the end of its stage's lists.
void behaviour_enlist(stage *home, entity e);

// state_digest.c

// The script host's `digest`.
void digest_scripts(void *context, digest *state);

// entity_table.c

void entity_tables_open(lua_State *L);
// Pushes nil for none, and for one that was removed.
void push_entity(lua_State *L, stage *home, entity e);
void push_entities(lua_State *L, stage *home, const entity *entities, int count);

// NULL if the value is no entity.
static inline entity_ref *to_entity(lua_State *L, int index)
{
    return lua_istable(L, index) ? heap_badge_of(lua_topointer(L, index)) : NULL;
}

entity_ref *check_entity(lua_State *L, int index);
// Raises an error if the entity was removed.
entity_ref *check_existing(lua_State *L, int index);
// Gives the entity on top of the stack the methods of `kind`, which may be NULL, and no others.
void entity_set_methods(lua_State *L, const behaviour *kind);
// Has the entity's table forget the components that have been removed from it.
void entity_drop_removed(lua_State *L, stage *home, entity e);
// Cuts the entity's table loose, as it is about to be removed.
void entity_forget(lua_State *L, stage *home, entity e);
// Before a test restores a snapshot, which gives back those that it holds. The others may be
// another entity's there.
void entity_take_off_shells(lua_State *L, const stage *home);

// bind_entity.c

extern const api_module entity_module;
void entity_open(lua_State *L);

// bind_component.c

// Each is named after its component. Ends with NULL.
extern const api_module *const component_modules[];
void component_open(lua_State *L);
// `e` must have the component with this index.
void push_component(lua_State *L, stage *home, entity e, int type_index);
// NULL if the value is no component.
component_ref *to_component(lua_State *L, int index);
// The first argument, which must be a component of this type that still exists.
component_ref *check_component(lua_State *L, const component_type *type, void **data);
// The index of the component that the argument names.
int check_component_name(lua_State *L, int index);

// bind_tilemap.c

extern const api_module tilemap_methods;
int tile_has_tag(lua_State *L);

// tasks.c

extern const api_module task_module, events_module;
void tasks_open(lua_State *L);
// Adds a task for the entity that is the first argument, with the top value as its body, and
// replaces that with the task's handle. `named` is NULL unless it is a listener.
task *task_add(lua_State *L, struct channel *named, task_kind kind, bool unscaled);
void tasks_run(lua_State *L, stage *home);
// Frees the tasks that have ended or lost their entity, or with `all` every one.
void tasks_sweep(lua_State *L, stage *home, bool all);
// With a table on top of the stack, replaces each listener that is a key of it with that key's
// value; and if asked, the function of each timer and tween too.
void tasks_replace_bodies(lua_State *L, const stage *home, bool timers);
int task_after(lua_State *L);
int task_every(lua_State *L);
int task_coroutine(lua_State *L);
int task_wait(lua_State *L);
int task_on(lua_State *L);
int events_emit(lua_State *L);

// bind_tween.c

int tween_create(lua_State *L);
typedef enum tween_state { TWEEN_RUNNING, TWEEN_COMPLETE, TWEEN_ORPHANED } tween_state;
// `elapsed` is the time since its delay ended.
tween_state tween_advance(lua_State *L, struct tween *moving, double elapsed);
// `moving` may be NULL.
void tween_free(lua_State *L, struct tween *moving);

// The modules that are globals. Ends with NULL.
extern const api_module *const global_modules[];
extern const api_module world_module, scene_module, input_module, physics_module, audio_module,
    voice_module, game_module, view_module, draw_module, data_module, save_module, sandbox_module;
void audio_open(lua_State *L);
void game_open(lua_State *L);
// Sets `col`, `row` and `tile` in the table on top of the stack, if the cell is a tile's.
void set_cell_fields(lua_State *L, const stage *home, entity tiles, physics_cell cell);
void set_number_field(lua_State *L, const char *key, double number);
// Returns 2.
int push_point(lua_State *L, vec2 point);
// The number of the action that the argument names.
int check_action(lua_State *L, int index);

// records.c

// Each is named as signatures name it. Ends with NULL.
extern const api_module *const record_modules[];

// snapshots.c

// What the first member of a handle's userdata, a 64-bit number, names.
typedef enum handle_kind { HANDLE_ENTITY, HANDLE_TASK, HANDLE_VOICE } handle_kind;
// Pushes such a userdata. A restore in a test voids those that name something later than the
// snapshot, since their numbers will be given out again.
void *handle_create(lua_State *L, size_t size, handle_kind kind);
// Has the same done to the entity or userdata on top of the stack.
void handle_list(lua_State *L, handle_kind kind);

void snapshots_open(lua_State *L);
int snapshot_take(lua_State *L);
int snapshot_restore(lua_State *L);

// testing.c and assertions.c

extern const api_module test_module, test_file_module;
int expect_equal(lua_State *L);
int expect_near(lua_State *L);
int expect_ok(lua_State *L);
int expect_fails(lua_State *L);
