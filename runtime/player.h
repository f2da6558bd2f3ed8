// Plays a game, in a window or headless, one step at a time so that a browser could call it too.
#pragma once

#include "engine/audio/audio.h"
#include "runtime/devices.h"
#include "runtime/display.h"
#include "runtime/journal.h"
#include "runtime/options.h"
#include "runtime/pacer.h"
#include "runtime/profile.h"
#include "runtime/workbench.h"

struct player;

// What the program around a player adds to it. Any of these may be NULL.
typedef struct player_host {
    // Returns whether the game should not see this event.
    bool (*take)(struct player *p, const SDL_Event *event);
    // Before the frame's ticks. False if the game cannot go on.
    bool (*step)(struct player *p, int64_t now, diag *err);
    // Between drawing the game and presenting it.
    void (*draw)(struct player *p, double alpha);
    void (*close)(struct player *p);
    // For play_finish: the game has ended for this fault, which has been reported.
    void (*fail)(struct player *p, const diag *fault);
} player_host;

// Set `asked`, `source` and maybe the next two, and zero the rest. It must not move once it is
// open.
typedef struct player {
    const options *asked;
    const project *source;
    player_host host;
    renderer *lent; // The editor's, to play in. F9 then stops the game.
    game *g;
    struct job_pool *jobs;
    arena *past_memory;
    char save_folder[FILE_PATH_SIZE];
    watchdog dog;
    journal said;
    workbench bench;
    display screen;
    audio *sound;
    devices held;
    int notes_told;
    vec2 pointer; // In the window.
    pacer pace;
    int64_t next_frame; // When to begin it.
    profile times;
    struct inspector *panels; // NULL until it is first wanted.
    bool is_held;             // By its host: no tick is to run in this frame.
    bool closed, stopped, inspecting, shows_overlay, shows_profiler;
} player;

// Loads the first scene, and opens the window and the sound.
bool player_open(player *p, diag *err);
// Runs the ticks that are due at `now`, and draws a frame if there is a window. It never waits,
// except for the display.
bool player_step(player *p, int64_t now, diag *err);
bool player_is_done(const player *p);
// Frees it all, open or not. It fails only if a file could not be finished.
bool player_close(player *p, diag *err);
