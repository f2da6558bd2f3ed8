// A game's past and, once it is rewound or given a replay, its future. The timeline stands between
// the game and all that is outside it: it notes whatever the game is told, tells it the same again
// when a step is repeated, and records and verifies replays.
//
// Call whatever runs the game inside game_guard.
#pragma once

#include "engine/game/keyframes.h"
#include "engine/game/replay_file.h"

typedef struct timeline_desc {
    game *g;       // Fresh, with a VM that has the start's seed and date.
    arena *memory; // Not the game's. The timeline lasts as long as it does.
    replay_start start;
    replay *source;          // To play and verify, in place of `start`; or NULL.
    const char *record;      // A file to write; or NULL.
    const char *save_folder; // NULL keeps saves in memory, and "" is a folder that is not to be
                             // had. A game with a `source` never touches it.
    bool trusts;             // The source is played without being verified.
    bool rewinds;
    bool remembers; // Its history is kept whole, as it is when it rewinds.
} timeline_desc;

typedef struct timeline {
    timeline_desc desc;
    game *g;
    bookmark place;
    replay *history;   // Only one from a file has digests.
    replay *recording; // NULL once it has ended.
    replay_file file;
    asset_id noted_in_history, noted_in_recording;
    keyframes kept;
    scratch space;
    bool verifying;
    bool altered;  // There has been an intervention, so its history is no replay.
    bool diverged; // The last step failed for that reason.
    bool broken;   // The game failed halfway, and must be put back with timeline_seek.
} timeline;

// NULL on failure.
timeline *timeline_create(const timeline_desc *desc, diag *err);
// Finishes the file, if there is one. The game plays on.
bool timeline_end_recording(timeline *t, diag *err);

static inline bool timeline_has_future(const timeline *t)
{
    return replay_has_step(t->history, &t->place.played);
}

// Loads the first scene, and after that runs a tick. A `live` frame takes the place of the future;
// NULL plays its next step. A game that was rewound to before a reload is reloaded first.
bool timeline_step(timeline *t, const input_frame *live, diag *err);

// The rest are for one that `rewinds`.

// The fewest steps that it can go back to.
int64_t timeline_earliest(const timeline *t);
// Goes back to when `steps` were done, or mends a broken game there. Nothing is printed or saved.
bool timeline_seek(timeline *t, int64_t steps, diag *err);
// Lets `change` do to the game what no input could. That ends verifying, and the caller must end
// the recording. A failure leaves it broken. Going back to before the change undoes it.
bool timeline_intervene(timeline *t, bool (*change)(void *context, diag *err), void *context,
                        diag *err);
// The change that gives the game the newest edition of its assets.
bool timeline_reload(timeline *t, diag *err);

// In timeline_saves.c.
save_device timeline_save_device(timeline *t);
