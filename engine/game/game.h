// A running game: state(t+1) = tick(state(t), input(t)). It never sees a clock, a window or a sound
// card. All of it, this struct and the scripts' heap included, lives in one arena.
#pragma once

#include "engine/core/jobs.h"

#include <setjmp.h>

#include "engine/game/project.h"
#include "engine/game/saves.h"
#include "engine/game/script_host.h"
#include "engine/sound/sound.h"

enum { SCENE_STACK_LIMIT = 100 };

typedef enum scene_action { SCENE_CHANGE, SCENE_PUSH, SCENE_POP, SCENE_RELOAD } scene_action;

typedef struct scene_request {
    scene_action action;
    const value *scene;     // Owned: a path or a scene. NULL to pop or reload.
    const value *arguments; // Owned: a list for the scene that is then on top, or NULL.
    const char *file;       // Owned. With `line`, the script that asked, or NULL.
    int line;
} scene_request;

typedef enum tick_phase {
    PHASE_SCENES,
    PHASE_UI,
    PHASE_TASKS, // Timers, coroutines and tweens.
    PHASE_UPDATE,
    PHASE_NAVIGATION,
    PHASE_PHYSICS,
    PHASE_CONTACTS,
    PHASE_ANIMATION,
    PHASE_ANIMATION_END,
    PHASE_LATE_UPDATE,
    PHASE_SYNC, // Physics learns what else has moved.
    PHASE_CAMERA,
    PHASE_PARTICLES,
    PHASE_SOUND,
    PHASE_DESTROY,
    PHASE_REMOVAL,
    PHASE_DRAW,
    PHASE_IDLE, // The tick is over.
} tick_phase;

// For a profiler: told as each phase begins, which may be several times in a tick.
typedef struct tick_observer {
    void *context;
    void (*begin)(void *context, tick_phase phase);
} tick_observer;

typedef struct game {
    const project *source;
    arena *memory;
    scratch space; // Whoever uses it rewinds it.
    world_context context;
    script_host host;
    tick_observer observer;

    stage *stack[SCENE_STACK_LIMIT]; // Those past `depth` are spare.
    int depth;                       // Never 0: a new game has an empty stage.
    ARRAY(scene_request) requests;
    int depth_to_be; // Once the requests are carried out.

    input_state input;
    sound_state sound;
    save_state saves;
    int64_t tick; // The number of the one under way, or the last; from 1.
    bool ticking;
    bool repeating; // The tick has run before, and is only run to get back to a later one.
    step_clock time;
    double time_scale;
    bool quitting;
    int exit_status;

    bool abandoned;
    int edition;  // Of the assets that it uses.
    bool mending; // The reload under way follows a fault, which may be in the function of a timer.
    uint64_t restores; // Unlike the rest, this is never rewound.
    jmp_buf *escape;   // These two are those of game_guard.
    diag *escape_fault;
    source_pos (*running_at)(void *host_context); // Optional: the line of script that is running.
} game;

// An arena as large as the game's limit. NULL on failure.
arena *game_reserve(const project *source, diag *err);
// `source` must outlive the game. Until game_set_host, entities' scripts are ignored.
// `jobs` may be NULL.
game *game_create(const project *source, job_pool *jobs, diag *err);
void game_destroy(game *g);
void game_set_host(game *g, const script_host *host);

// Runs `work`, inside which the game may be abandoned: for its memory limit, or by game_abandon.
// That fills `err` and gives false, and leaves the game fit only for game_restore or game_destroy.
// It does not nest.
bool game_guard(game *g, bool (*work)(void *context, diag *err), void *context, diag *err);
_Noreturn void game_abandon(game *g, const diag *fault);
// Abandons the game that is its `context`: a handler for an arena.
_Noreturn void game_out_of_memory(void *context);
void game_describe_memory_limit(const game *g, source_pos at, diag *err);

static inline stage *game_top(const game *g)
{
    return g->stack[g->depth - 1];
}

static inline void game_begin_phase(const game *g, tick_phase phase)
{
    if (g->observer.begin && g->ticking && !g->repeating) {
        g->observer.begin(g->observer.context, phase);
    }
}

// Replaces the stack at once with a scene, or the one at a path. It runs no tick.
bool game_load(game *g, const value *scene, diag *err);
// The same, with a list for the scene's scripts to read.
bool game_load_with(game *g, const value *scene, const value *arguments, diag *err);
// Asks for a change at the start of the next tick. It copies both values, and either may be NULL.
bool game_request(game *g, scene_action action, const value *scene, const value *arguments,
                  diag *err);
// A failed tick leaves the game whole but halfway, so it should only be shown or loaded anew.
bool game_tick(game *g, const input_frame *frame, diag *err);
// Readies the world to be drawn or dumped, after changes that were made between ticks.
void game_settle(game *g);

// Between ticks: takes on the newest edition of the assets, keeping its state. The game must be
// reloadable. A failure leaves it halfway. `space` is for the work.
bool game_reload(game *g, scratch *space, diag *err);
// Puts back an image of its arena that was saved between ticks. It mends an abandoned game too.
void game_restore(game *g, const void *snapshot);

void game_digest(game *g, digest *out);
// All of the digest in one number.
uint64_t game_hash(game *g);
int game_entity_count(const game *g);
// The top scene as it stands, in `space`.
value game_dump(game *g, scratch *space);

// Makes every spare stage now, so that pointers to them outlast any restoring.
void game_make_stages(game *g);

// Between the tick and the scene stack.
bool game_change_scenes(game *g, diag *err);
// Brings the top stage into the tick under way, unless it is in it already.
void game_begin_stage(game *g);
bool game_remove_dead(game *g, stage *current, diag *err);
