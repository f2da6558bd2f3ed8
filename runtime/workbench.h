// What a game's maker can do to it while it runs: pause it, rewind it, edit its files, and carry on
// from a fault. It knows nothing of windows.
#pragma once

#include "engine/input/input_queue.h"
#include "runtime/black_box.h"
#include "runtime/file_watch.h"
#include "runtime/watchdog.h"

typedef enum play_mode {
    MODE_LIVE,
    MODE_RECORDED, // On the timeline's own input, for as long as that lasts.
    MODE_PAUSED,
} play_mode;

// F5 to F8.
typedef enum workbench_key { KEY_PAUSE, KEY_BACK, KEY_FORWARD, KEY_RECORDED } workbench_key;

// Set the first four and `watch`, and zero the rest.
typedef struct workbench {
    timeline *past;
    watchdog *dog;
    input_queue *live;
    play_mode mode;
    file_watch watch;
    black_box box;

    int direction;      // Of the key that is held: -1, 0 or 1.
    int64_t held_since; // 0 until its first step.
    int steps_owed;     // For presses of those keys since the last frame.
    int64_t furthest;   // It can seek as far as this step.

    bool faulted; // It is paused just before `fault`.
    bool refused; // A file was not reloaded, for `refusal`.
    diag fault, refusal;
    int64_t fault_steps;
    char notice[160];
    int64_t notice_until;
} workbench;

// Each of these that returns false has met something that the game cannot go on from.

// Runs the next step as the mode has it. On a timeline that rewinds, a fault pauses instead.
bool workbench_step(workbench *bench, diag *err);

// The rest are for a timeline that rewinds.

void workbench_press(workbench *bench, workbench_key key, bool down);
// Shows a line over the game for a moment, and reports it.
void workbench_notify(workbench *bench, int64_t now, const char *format, ...) PRINTF_LIKE(3);
// Call once in each frame: reloads what was saved, and follows the keys. `due` ticks have passed.
bool workbench_attend(workbench *bench, int64_t now, int due, diag *err);
// Pauses it at a step of its past, or of its recorded future.
bool workbench_go_to(workbench *bench, int64_t steps, diag *err);
// As timeline_intervene. A change that fails is undone, and leaves its fault in `err` and `*taken`
// false.
bool workbench_alter(workbench *bench, bool (*change)(void *context, diag *err), void *context,
                     bool *taken, diag *err);
