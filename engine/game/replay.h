// A replay: all that a game was told from outside, and digests to show that it did the same again.
// Its first step loads a scene, and each later one is a tick. docs/replays.md gives the format.
#pragma once

#include "engine/core/bytes.h"
#include "engine/game/digest.h"
#include "engine/input/controls.h"

// The first byte of each record.
enum {
    RECORD_START = 'S',
    RECORD_NOTE = 'N',
    RECORD_INPUT = 'I',
    RECORD_TYPED = 'T',
    RECORD_DIGEST = 'D'
};

// The key of the note that has the version of the engine that recorded it.
#define REPLAY_ENGINE_KEY "engine"

typedef struct replay_start {
    int64_t seed, date;
    const char *scene;
} replay_start;

typedef struct replay {
    arena *memory;
    replay_start start;
    const char *part_names[DIGEST_PART_LIMIT]; // Those of the game that made it.
    int part_count;
    byte_writer notes, steps; // Records. The start is the first of the notes.
    map noted;
    int64_t step_count;
    unsigned cuts; // How often steps were dropped.
} replay;

// A place between steps, with the last digest before it. A zeroed one is the beginning.
typedef struct replay_cursor {
    size_t offset;
    int64_t steps; // That lie before it.
    uint16_t marks[DIGEST_PART_LIMIT];
    entity_sums sums;
} replay_cursor;

// A replay lasts as long as `memory`.
replay *replay_create(arena *memory, const replay_start *start, const world_context *context);
// From the records of a file. NULL if they make no sense.
replay *replay_parse(arena *memory, file_data records);

// A note is an answer that holds for the whole replay, whenever it is asked for. Noting a key
// again replaces it. The data has a NUL after it, and never moves.
void replay_note(replay *r, const char *key, file_data data);
const file_data *replay_find_note(const replay *r, const char *key);
// The key of each note in turn, from an `offset` of 0; and then NULL.
const char *replay_next_key(const replay *r, size_t *offset);

static inline bool replay_has_step(const replay *r, const replay_cursor *at)
{
    return at->offset < r->steps.size;
}

// Drops the steps from `at` on, and begins a new one there, which is then to be read.
void replay_put_input(replay *r, const replay_cursor *at, const input_frame *before,
                      const input_frame *frame);
// Ends that step, in the same way.
void replay_put_digest(replay *r, const replay_cursor *at, const digest *state);

// Turns the frame of the step before into that of the one at `at`, which must exist.
void replay_take_input(const replay *r, replay_cursor *at, input_frame *frame);
// False if the step has none.
bool replay_take_digest(const replay *r, replay_cursor *at);

// What is stored of a part's hash. A difference escapes it in one tick out of 65,536.
static inline uint16_t replay_mark(uint64_t hash)
{
    return (uint16_t)(hash >> 48);
}
