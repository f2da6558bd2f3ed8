#include "engine/game/timeline.h"

#include "engine/game/replay_check.h"

static replay *start_replay(const timeline_desc *desc, const replay_start *start)
{
    replay *r = replay_create(desc->memory, start, &desc->g->context);
    replay_note(r, REPLAY_ENGINE_KEY, (file_data){ ENGINE_VERSION, strlen(ENGINE_VERSION) });
    return r;
}

timeline *timeline_create(const timeline_desc *desc, diag *err)
{
    const project *source = desc->g->source;
    timeline *t = arena_new(desc->memory, timeline);
    t->desc = *desc;
    t->g = desc->g;
    t->space.memory = t->kept.memory = desc->memory;
    arena_use_small_pages(desc->memory);
    t->kept.budget = (size_t)source->rewind_mb << 20;
    t->kept.steps_a_second = source->tick_rate;
    t->history = desc->source ? desc->source : start_replay(desc, &desc->start);
    t->verifying = desc->source != NULL;
    t->g->saves.device = timeline_save_device(t);
    if (desc->record) {
        if (!replay_file_create(&t->file, desc->record, err)) {
            return NULL;
        }
        t->recording = start_replay(desc, &t->history->start);
    }
    return t;
}

static void note_files(timeline *t)
{
    const assets *cache = t->g->source->cache;
    if (t->recording) {
        replay_note_files(t->recording, cache, &t->noted_in_recording);
    }
    if ((t->desc.rewinds || t->desc.remembers) && !t->desc.source) {
        replay_note_files(t->history, cache, &t->noted_in_history);
    }
}

bool timeline_end_recording(timeline *t, diag *err)
{
    const replay *ended = t->recording;
    if (ended && t->broken) {
        note_files(t); // The step that was abandoned may have loaded some.
    }
    t->recording = NULL;
    return !ended || replay_file_close(&t->file, ended, err);
}

static bool run(timeline *t, const input_frame *frame, diag *err)
{
    t->broken = true;
    // So that a fault can point to where the scene is named.
    const value *usual = t->g->source->start;
    value scene = VALUE_OF_TEXT(t->history->start.scene);
    bool ok = t->place.steps == 0
                  ? game_load(t->g, value_equal(&scene, usual) ? usual : &scene, err)
                  : game_tick(t->g, frame, err);
    t->broken = !ok;
    t->place.steps += ok;
    return ok;
}

// The input is on the disk before the step runs, so that a crash in it can be played again.
static bool record_input(timeline *t, const input_frame *frame, diag *err)
{
    input_frame read_back;
    replay_put_input(t->recording, &t->place.recorded, &t->g->input.current, frame);
    replay_take_input(t->recording, &t->place.recorded, &read_back);
    return replay_file_flush(&t->file, t->recording, err);
}

static bool record_and_verify(timeline *t, diag *err)
{
    bool checks =
        replay_take_digest(t->history, &t->place.played) && t->verifying && !t->desc.trusts;
    if (!checks && !t->recording) {
        return true;
    }
    digest state;
    game_digest(t->g, &state);
    if (t->recording) {
        replay_put_digest(t->recording, &t->place.recorded, &state);
        replay_take_digest(t->recording, &t->place.recorded);
    }
    t->diverged = checks && !replay_check(t->history, &t->place.played, t->g, &state, err);
    return !t->diverged;
}

static bool prepare_step(timeline *t, diag *err)
{
    if (!t->desc.rewinds) {
        bool needs_past = t->desc.source || t->desc.remembers;
        t->place.played.offset = needs_past ? t->place.played.offset : 0;
        return true;
    }
    keyframes_drop_from(&t->kept, t->place.steps + 1);
    if (t->g->edition != assets_edition(t->g->source->cache) && !timeline_reload(t, err)) {
        return false;
    }
    if (keyframes_is_due(&t->kept, t->place.steps)) {
        keyframes_keep(&t->kept, t->g, &t->place, false);
    } else {
        keyframes_prepare(&t->kept, t->g);
    }
    return true;
}

bool timeline_step(timeline *t, const input_frame *live, diag *err)
{
    if (!prepare_step(t, err)) {
        return false;
    }
    input_frame frame = t->g->input.current;
    if (live) {
        t->verifying = false;
        replay_put_input(t->history, &t->place.played, &frame, live);
    }
    replay_take_input(t->history, &t->place.played, &frame);
    if (t->recording && !record_input(t, &frame, err)) {
        diag same;
        timeline_end_recording(t, &same); // So that a game in a window can go on without it.
        diag_append(err, "; the recording ends here");
        t->broken = true;
        return false;
    }
    bool ok = run(t, &frame, err);
    note_files(t);
    return ok && record_and_verify(t, err);
}

int64_t timeline_earliest(const timeline *t)
{
    return t->kept.count > 0 ? t->kept.items[0]->place.steps : t->place.steps;
}

static bool repeat_step(timeline *t, diag *err)
{
    input_frame frame = t->g->input.current;
    if (t->recording) {
        replay_take_input(t->recording, &t->place.recorded, &frame);
        replay_take_digest(t->recording, &t->place.recorded);
    }
    replay_take_input(t->history, &t->place.played, &frame);
    replay_take_digest(t->history, &t->place.played);
    t->g->repeating = true;
    bool ok = run(t, &frame, err);
    t->g->repeating = false;
    return ok;
}

bool timeline_seek(timeline *t, int64_t steps, diag *err)
{
    const keyframe *start = keyframes_find(&t->kept, steps);
    if (!start) {
        return diag_fail(err, NOWHERE, "the game cannot be rewound that far");
    }
    game_restore(t->g, start->snapshot);
    note_files(t); // A step that was abandoned may have loaded some.
    t->place = start->place;
    t->broken = false;
    // Keyframes at half the way, a quarter and so on make the next steps back cheap.
    for (int64_t halfway = (steps - t->place.steps) / 2; t->place.steps < steps;) {
        if (!repeat_step(t, err)) {
            return false;
        }
        if (steps - t->place.steps == halfway && halfway >= 4) {
            keyframes_keep(&t->kept, t->g, &t->place, false);
            halfway /= 2;
        }
    }
    return true;
}

bool timeline_intervene(timeline *t, bool (*change)(void *context, diag *err), void *context,
                        diag *err)
{
    keyframes_keep(&t->kept, t->g, &t->place, false); // To come back to, if this fails.
    t->broken = true;
    if (!change(context, err)) {
        return false;
    }
    t->broken = t->verifying = false;
    t->altered = true;
    keyframes_drop_from(&t->kept, t->place.steps);
    keyframes_keep(&t->kept, t->g, &t->place, true);
    return true;
}

static bool reload(void *context, diag *err)
{
    timeline *t = context;
    scratch_free(&t->space);
    return game_reload(t->g, &t->space, err);
}

bool timeline_reload(timeline *t, diag *err)
{
    return timeline_intervene(t, reload, t, err);
}
