#include "runtime/profiler.h"

#include "runtime/pacer.h"

const char *const system_names[SYSTEM_COUNT] = {
    [PHASE_SCENES] = "scenes",
    [PHASE_UI] = "ui",
    [PHASE_TASKS] = "timers",
    [PHASE_UPDATE] = "update",
    [PHASE_NAVIGATION] = "navigation",
    [PHASE_PHYSICS] = "physics",
    [PHASE_CONTACTS] = "contacts",
    [PHASE_ANIMATION] = "animation",
    [PHASE_ANIMATION_END] = "on_animation_end",
    [PHASE_LATE_UPDATE] = "late_update",
    [PHASE_SYNC] = "sync",
    [PHASE_CAMERA] = "camera",
    [PHASE_PARTICLES] = "particles",
    [PHASE_SOUND] = "sound",
    [PHASE_DESTROY] = "on_destroy",
    [PHASE_REMOVAL] = "removal",
    [PHASE_DRAW] = "draw",
    [SYSTEM_HISTORY] = "history",
    [SYSTEM_MIXER] = "mixer",
    [SYSTEM_COMPOSE] = "compose",
    [SYSTEM_OVERLAYS] = "overlays",
    [SYSTEM_RENDER] = "render",
    [SYSTEM_PRESENT] = "present",
};

const char *const round_names[ROUND_KIND_COUNT] = { "tick", "frame" };

void profiler_open(profiler *pr, const game *g, vm_watch *watch, arena *memory)
{
    pr->watch = watch;
    pr->scripts = (script_profile){ g, &pr->spans, { memory } };
    pr->tracker = (call_tracker){ script_profile_observer(&pr->scripts), memory };
    pr->system = PHASE_IDLE;
}

static void switch_to(profiler *pr, int system, int64_t now)
{
    if (system == pr->system) {
        return;
    }
    if (pr->system != PHASE_IDLE) {
        system_cost *cost = &pr->systems[pr->system];
        cost->spent[PERIOD_RUN] += now - pr->since;
        cost->spent[PERIOD_GATHERING] += now - pr->since;
        cost->in_round += now - pr->since;
        cost->worst = cost->in_round > cost->worst ? cost->in_round : cost->worst;
        trace_write(&pr->spans,
                    &(trace_span){ "system", system_names[pr->system], pr->since, now });
    }
    pr->system = system;
    pr->since = now;
}

static void end_round(profiler *pr, round_kind kind, int64_t now)
{
    pr->rounds[kind][PERIOD_RUN]++;
    pr->rounds[kind][PERIOD_GATHERING]++;
    for (int i = 0; i < SYSTEM_COUNT; i++) {
        if (system_round(i) == kind) {
            pr->systems[i].in_round = 0;
        }
    }
    trace_write(&pr->spans, &(trace_span){ "loop", round_names[kind], pr->round_start, now,
                                           .tick = pr->scripts.g->tick });
}

static void show(int64_t amounts[PERIOD_COUNT])
{
    amounts[PERIOD_SHOWN] = amounts[PERIOD_GATHERING];
    amounts[PERIOD_GATHERING] = 0;
}

static void show_what_was_gathered(profiler *pr)
{
    show(pr->rounds[ROUND_TICK]);
    show(pr->rounds[ROUND_FRAME]);
    for (int i = 0; i < SYSTEM_COUNT; i++) {
        show(pr->systems[i].spent);
    }
    for (int i = 0; i < pr->scripts.functions.count; i++) {
        function_cost *costs = pr->scripts.functions.items[i]->costs;
        costs[PERIOD_SHOWN] = costs[PERIOD_GATHERING];
        costs[PERIOD_GATHERING] = (function_cost){ 0 };
    }
}

void profiler_begin_phase(profiler *pr, tick_phase phase, int64_t now)
{
    if (!pr->on) {
        return;
    }
    if (pr->system >= PHASE_IDLE) {
        pr->around_tick = pr->system;
        pr->round_start = now;
        script_profile_begin_tick(&pr->scripts);
        pr->watch->calls = &pr->tracker;
    }
    if (phase != PHASE_IDLE) {
        pr->watch->sheltered = true; // Some phases begin while the watchdog is on duty.
        switch_to(pr, phase, now);
        pr->watch->sheltered = false;
        return;
    }
    if (pr->tracker.calls.count > 0) { // The tick was abandoned.
        call_tracker_unwind(&pr->tracker, 0);
        now = clock_now();
    }
    pr->watch->calls = NULL;
    switch_to(pr, pr->around_tick, now);
    end_round(pr, ROUND_TICK, now);
}

void profiler_begin(profiler *pr, int system)
{
    if (pr->on) {
        switch_to(pr, system, clock_now());
    }
}

void profiler_begin_frame(profiler *pr)
{
    profiler_begin(pr, SYSTEM_COMPOSE);
    pr->round_start = pr->since;
}

void profiler_end_frame(profiler *pr)
{
    if (!pr->on) {
        return;
    }
    profiler_begin(pr, PHASE_IDLE);
    end_round(pr, ROUND_FRAME, pr->since);
    // Half a second of play, so a pause keeps the figures. The first ones come at once.
    const int64_t *ticks = pr->rounds[ROUND_TICK];
    if (2 * ticks[PERIOD_GATHERING] >= pr->scripts.g->source->tick_rate ||
        ticks[PERIOD_SHOWN] == 0) {
        show_what_was_gathered(pr);
    }
}

double profiler_mean(const profiler *pr, int64_t amount, round_kind kind, profile_period when)
{
    int64_t rounds = pr->rounds[kind][when];
    return rounds > 0 ? (double)amount / (double)rounds : 0;
}

int profiler_rank_systems(const profiler *pr, system_time out[SYSTEM_COUNT])
{
    int count = 0;
    for (int i = 0; i < SYSTEM_COUNT; i++) {
        if (i == PHASE_IDLE) {
            continue;
        }
        int64_t spent = pr->systems[i].spent[PERIOD_SHOWN];
        double ms = profiler_mean(pr, spent, system_round(i), PERIOD_SHOWN) / 1e6;
        int place = count++;
        for (; place > 0 && out[place - 1].ms < ms; place--) {
            out[place] = out[place - 1];
        }
        out[place] = (system_time){ i, ms };
    }
    return count;
}
