#include "runtime/workbench.h"

#include <stdarg.h>
#include <string.h>

#include "engine/game/replay_check.h"
#include "runtime/pacer.h"
#include "runtime/report.h"

// A key that is held this long starts to repeat, and it then gains this much speed each second.
#define REPEAT_AFTER 0.25
#define SPEED_GAIN 2.0
#define TOP_SPEED 8.0
#define NOTICE_TIME (NANOSECONDS * 3 / 2)

// The arguments of whichever call is being made under guard.
typedef struct errand {
    timeline *past;
    const input_frame *live;
    int64_t steps;
    const char *const *paths;
    int path_count;
    bool (*change)(void *context, diag *err);
    void *context;
} errand;

static bool run_step(void *context, diag *err)
{
    const errand *job = context;
    return timeline_step(job->past, job->live, err);
}

static bool run_seek(void *context, diag *err)
{
    const errand *job = context;
    return timeline_seek(job->past, job->steps, err);
}

static bool run_reload(void *context, diag *err)
{
    const errand *job = context;
    return assets_revise(job->past->g->source->cache, job->paths, job->path_count, err) &&
           timeline_reload(job->past, err);
}

static bool change_and_settle(void *context, diag *err)
{
    const errand *job = context;
    bool ok = job->change(job->context, err);
    game_settle(job->past->g);
    return ok;
}

static bool run_change(void *context, diag *err)
{
    const errand *job = context;
    return timeline_intervene(job->past, change_and_settle, context, err);
}

static bool guard(workbench *bench, bool (*work)(void *, diag *), errand job, diag *err)
{
    job.past = bench->past;
    watchdog_feed(bench->dog);
    bool ok = game_guard(bench->past->g, work, &job, err);
    watchdog_feed(bench->dog);
    game_begin_phase(bench->past->g, PHASE_IDLE); // For a tick that was abandoned.
    return ok;
}

static bool seek(workbench *bench, int64_t steps, diag *err)
{
    return guard(bench, run_seek, (errand){ .steps = steps }, err);
}

// Taps that were made while the game was not listening must not reach it later.
static void drain(input_queue *live)
{
    while (live->count > 0 || live->typed[0]) {
        input_queue_next(live);
    }
}

static bool step_once(workbench *bench, bool live, diag *err)
{
    timeline *past = bench->past;
    errand job = { .live = live ? input_queue_next(bench->live) : NULL };
    bench->faulted = false;
    bool ran = guard(bench, run_step, job, err);
    bench->furthest = past->place.steps;
    if (ran) {
        return true;
    }
    if (past->verifying) {
        replay_add_changed_files(past->history, past->g->source->cache, err);
    }
    if (!past->desc.rewinds || past->diverged) {
        return false;
    }
    if (bench->fault_steps == past->place.steps && past->g->edition > 0 &&
        strcmp(err->message, bench->fault.message) == 0) {
        diag_add_line(err, "A coroutine that is under way keeps its old code. To start one afresh, "
                           "go back to before it began with F6, and press F8.");
    }
    bench->fault = *err;
    bench->fault_steps = past->place.steps;
    bench->faulted = true;
    bench->mode = MODE_PAUSED;
    bench->direction = bench->steps_owed = 0;
    report_fault(err);
    bool mended = seek(bench, past->place.steps, err);
    black_box_write(&bench->box);
    return mended;
}

bool workbench_step(workbench *bench, diag *err)
{
    if (bench->mode == MODE_RECORDED && !timeline_has_future(bench->past)) {
        bench->mode = MODE_LIVE;
        if (bench->past->verifying) { // The replay's keys and the user's are all let go.
            input_queue_release(bench->live, CONTROL_FIRST_KEY, CONTROL_FIRST_PAD);
            drain(bench->live);
        }
    }
    return step_once(bench, bench->mode == MODE_LIVE, err);
}

void workbench_press(workbench *bench, workbench_key key, bool down)
{
    int direction = (key == KEY_FORWARD) - (key == KEY_BACK);
    if (!down) {
        bench->direction = bench->direction == direction ? 0 : bench->direction;
        return;
    }
    bench->direction = direction;
    bench->held_since = 0;
    bench->steps_owed += direction;
    bench->mode = key == KEY_RECORDED                              ? MODE_RECORDED
                  : key == KEY_PAUSE && bench->mode == MODE_PAUSED ? MODE_LIVE
                                                                   : MODE_PAUSED;
}

static bool scrub(workbench *bench, int64_t now, int due, diag *err)
{
    timeline *past = bench->past;
    bench->held_since = bench->held_since ? bench->held_since : now;
    double repeating = (double)(now - bench->held_since) / NANOSECONDS - REPEAT_AFTER;
    int speed = repeating < 0 ? 0 : (int)min_of(1 + repeating * SPEED_GAIN, TOP_SPEED);
    // Past the end it plays live, which is no use at more than the usual speed.
    speed = bench->direction > 0 && !timeline_has_future(past) ? speed > 0 : speed;
    int steps = bench->steps_owed + bench->direction * speed * due;
    bench->steps_owed = 0;
    // Before the first scene there is nothing to see, so only one more press goes there.
    int64_t earliest = timeline_earliest(past);
    earliest += earliest == 0 && (past->place.steps > 1 || speed > 0);
    if (steps < 0 && past->place.steps > earliest) {
        bench->faulted = false;
        return seek(bench,
                    past->place.steps + steps > earliest ? past->place.steps + steps : earliest,
                    err);
    }
    for (; steps > 0 && !past->g->quitting; steps = bench->faulted ? 0 : steps - 1) {
        if (!step_once(bench, !timeline_has_future(past), err)) {
            return false;
        }
    }
    return true;
}

void workbench_notify(workbench *bench, int64_t now, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(bench->notice, sizeof bench->notice, format, arguments);
    va_end(arguments);
    bench->notice_until = now + NOTICE_TIME;
    report_note(bench->notice);
}

// Sets `*taken` to whether the game took these files.
static bool try_reload(workbench *bench, const char *const *paths, int count, bool *taken,
                       diag *err)
{
    timeline *past = bench->past;
    assets *cache = past->g->source->cache;
    past->g->mending = bench->faulted;
    *taken =
        guard(bench, run_reload, (errand){ .paths = paths, .path_count = count }, &bench->refusal);
    past->g->mending = false;
    bench->furthest = *taken ? past->place.steps : bench->furthest;
    if (!*taken) {
        assets_revert(cache);
        assets_view(cache, past->g->edition);
        return !past->broken || seek(bench, past->place.steps, err);
    }
    for (int i = 0; i < bench->watch.files.count; i++) {
        watched_file *file = &bench->watch.files.items[i];
        file->outdated = file->outdated && file->path != paths[0] && count == 1;
    }
    workbench_notify(bench, bench->watch.next_look,
                     count > 1 ? "reloaded %.100s and %d more" : "reloaded %.100s", paths[0],
                     count - 1);
    if (past->recording) {
        report_warning("the recording ends here, since no replay could repeat a reload");
    }
    bench->mode = bench->faulted ? MODE_RECORDED : bench->mode;
    bench->faulted = false;
    return timeline_end_recording(past, err);
}

static const char **outdated_paths(workbench *bench, scratch *space, int *count)
{
    const char **paths = scratch_new(space, const char *, bench->watch.files.count);
    *count = 0;
    for (int i = 0; i < bench->watch.files.count; i++) {
        watched_file *file = &bench->watch.files.items[i];
        if (file->outdated && strcmp(file->path, "game.json") == 0) {
            file->outdated = false;
            workbench_notify(bench, bench->watch.next_look, "start again to use the new game.json");
        } else if (file->outdated) {
            paths[(*count)++] = file->path;
        }
    }
    return paths;
}

// Files that were refused are tried again with each later save, as they may have waited for it.
// If they still fail, each is tried alone, so that one bad file holds up no other.
static bool reload_outdated(workbench *bench, diag *err)
{
    scratch space = { bench->watch.memory };
    int count;
    const char **paths = outdated_paths(bench, &space, &count);
    bool taken = count == 0;
    bool ok = taken || try_reload(bench, paths, count, &taken, err);
    bench->refused = !taken && count == 1;
    diag first = bench->refusal;
    for (int i = 0; ok && !taken && count > 1 && i < count; i++) {
        bool alone;
        ok = try_reload(bench, &paths[i], 1, &alone, err);
        first = alone || bench->refused ? first : bench->refusal;
        bench->refused |= !alone;
    }
    bench->refusal = first;
    if (bench->refused) {
        report_fault(&bench->refusal);
        report_note("not reloaded: the game keeps the version that it has");
    }
    scratch_free(&space);
    return ok;
}

bool workbench_attend(workbench *bench, int64_t now, int due, diag *err)
{
    if (bench->mode != MODE_LIVE) {
        drain(bench->live);
    }
    return (!file_watch_poll(&bench->watch, now) || reload_outdated(bench, err)) &&
           (bench->mode != MODE_PAUSED || scrub(bench, now, due, err));
}

bool workbench_go_to(workbench *bench, int64_t steps, diag *err)
{
    timeline *past = bench->past;
    int64_t known = steps < bench->furthest ? steps : bench->furthest;
    bench->mode = MODE_PAUSED;
    bench->faulted &= steps == past->place.steps;
    bench->steps_owed = (int)(steps - known); // The rest of a replay has yet to be verified.
    return known == past->place.steps || seek(bench, known, err);
}

bool workbench_alter(workbench *bench, bool (*change)(void *context, diag *err), void *context,
                     bool *taken, diag *err)
{
    timeline *past = bench->past;
    diag worse;
    *taken = guard(bench, run_change, (errand){ .change = change, .context = context }, err);
    bench->furthest = *taken ? past->place.steps : bench->furthest;
    if (*taken && past->recording) {
        report_warning(
            "the recording ends here, since no replay could repeat a change made by hand");
    }
    if (*taken ? timeline_end_recording(past, &worse) : seek(bench, past->place.steps, &worse)) {
        return true;
    }
    *err = worse;
    return false;
}
