#include "runtime/player.h"

#include <time.h>

#include "runtime/overlay.h"
#include "runtime/profiler_panel.h"
#include "runtime/report.h"
#include "runtime/save_path.h"
#include "runtime/workbench_picture.h"

// Whether it can be rewound, reloaded and looked into.
static bool is_for_making(const player *p)
{
    return !p->asked->headless && !p->asked->shipped;
}

// Address space, not memory. Keyframes are freed in any order, so they get twice their room.
static size_t past_limit(const player *p)
{
    uint64_t mb = 1024 + (!is_for_making(p) ? 0
                                            : 2 * (uint64_t)p->source->rewind_mb +
                                                  8 * (uint64_t)p->source->memory_mb);
    return mb << 20 < SIZE_MAX / 4 ? (size_t)(mb << 20) : SIZE_MAX / 4;
}

static void out_of_past_memory(void *context)
{
    const player *p = context;
    diag fault;
    diag_set(&fault, NOWHERE, "what is kept for replays and saves needs more memory than %s",
             arena_describe_limit(p->past_memory).text);
    if (p->g->escape) {
        game_abandon(p->g, &fault);
    }
}

static bool describe_timeline(player *p, timeline_desc *desc, diag *err)
{
    const options *asked = p->asked;
    int64_t date = asked->headless ? 0 : (int64_t)time(NULL);
    bool fresh_seed = !asked->has_seed && !asked->headless;
    if (!save_path_find(p->source, asked->save_dir, p->save_folder)) {
        p->save_folder[0] = '\0';
    }
    *desc = (timeline_desc){
        p->g,
        p->past_memory,
        { fresh_seed ? date ^ clock_now() : asked->seed, date,
          asked->scene ? asked->scene : p->source->start->text },
        .record = asked->record,
        .save_folder = p->save_folder,
        .trusts = asked->no_verify,
        .rewinds = is_for_making(p),
        .remembers = asked->shipped,
    };
    if (asked->replay) {
        desc->source = replay_file_read(asked->replay, asked->replay, p->past_memory, err);
        desc->start = desc->source ? desc->source->start : desc->start;
    }
    return !asked->replay || desc->source;
}

static bool start_game(void *context, diag *err)
{
    player *p = context;
    timeline_desc desc;
    arena_on_exhausted(p->past_memory, out_of_past_memory, p);
    if (!describe_timeline(p, &desc, err)) {
        return false;
    }
    p->g->context.reloadable = desc.rewinds;
    vm *scripts =
        vm_create(p->g, &(vm_desc){ desc.start.seed, desc.start.date, &p->dog.watch }, err);
    timeline *past = scripts ? timeline_create(&desc, err) : NULL;
    if (!past) {
        return false;
    }
    watchdog_start(&p->dog, scripts, p->source->script_seconds);
    p->bench = (workbench){ past,
                            &p->dog,
                            &p->held.queue,
                            desc.source ? MODE_RECORDED : MODE_LIVE,
                            { p->source->cache, p->past_memory } };
    if ((desc.rewinds || desc.remembers) && !desc.source && !desc.record && p->save_folder[0]) {
        black_box_open(&p->bench.box, past, p->save_folder);
    }
    return true;
}

static bool open_outputs(player *p, diag *err)
{
    const options *asked = p->asked;
    window_desc window = p->source->window;
    window.vsync &= !asked->uncapped;
    window.fullscreen = p->held.fullscreen = p->g->input.fullscreen;
    if (p->lent ? !display_borrow(&p->screen, p->source, p->lent, err)
                : !display_open(&p->screen, p->source, asked->renderer,
                                asked->headless ? NULL : &window, err)) {
        return false;
    }
    renderer_use_jobs(p->screen.output, p->jobs);
    if (!asked->headless) {
        SDL_StopTextInput(); // Or holding a key could bring up a menu of accents.
        SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    }
    audio_desc desc = { p->source->cache, p->screen.memory, p->source->tick_rate,
                        !asked->headless, asked->audio_out, asked->uncapped ? NULL : clock_now };
    p->sound = audio_create(&desc, err);
    if (p->sound) {
        report_warning(audio_take_warning(p->sound));
    }
    return p->sound != NULL;
}

static void switch_profiler(player *p)
{
    p->times.detail.on = p->shows_profiler || p->inspecting || p->asked->profile || p->asked->trace;
}

static bool start_timing(player *p, diag *err)
{
    profiler *detail = &p->times.detail;
    profiler_open(detail, p->g, &p->dog.watch, p->past_memory);
    switch_profiler(p);
    if (detail->on || p->asked->stats || is_for_making(p)) {
        p->g->observer = profile_observer(&p->times);
    }
    return !p->asked->trace ||
           trace_open(&detail->spans, p->asked->trace, p->source->window.title, err);
}

bool player_open(player *p, diag *err)
{
    p->past_memory = arena_create(past_limit(p));
    if (!p->past_memory) {
        return diag_fail(err, NOWHERE, "the system has no memory to spare for replays");
    }
    if (!p->asked->headless || p->asked->shipped) {
        journal_open(&p->said, p->past_memory, &p->dog.watch);
    }
    p->jobs = jobs_create((int)p->asked->threads);
    p->g = game_create(p->source, p->jobs, err);
    if (!p->g || !game_guard(p->g, start_game, p, err) || !start_timing(p, err) ||
        !workbench_step(&p->bench, err) || !open_outputs(p, err)) {
        return false;
    }
    // A tick is owed from the start, so that the first frame shows what scripts draw.
    p->next_frame = clock_now();
    p->pace = (pacer){ p->source->tick_rate, p->next_frame, NANOSECONDS * 3 / 2 };
    return true;
}

bool player_is_done(const player *p)
{
    bool replayed = p->asked->headless && p->asked->replay && !timeline_has_future(p->bench.past);
    return p->closed || p->stopped || replayed || p->g->quitting || p->g->tick == p->asked->ticks;
}

// F1 to F12, but for F11.
static void handle_tool_key(player *p, const SDL_KeyboardEvent *key)
{
    bool down = key->type == SDL_KEYDOWN;
    SDL_Scancode code = key->keysym.scancode;
    if (code >= SDL_SCANCODE_F5 && code <= SDL_SCANCODE_F8) {
        workbench_press(&p->bench, (workbench_key)(code - SDL_SCANCODE_F5), down);
    }
    p->shows_overlay ^= down && code == SDL_SCANCODE_F1;
    p->shows_profiler ^= down && code == SDL_SCANCODE_F2;
    p->stopped |= down && code == SDL_SCANCODE_F9 && p->lent;
    p->inspecting ^= down && code == SDL_SCANCODE_F12;
}

// The engine's own keys. Returns whether the game should not see this one.
static bool handle_shortcut(player *p, const SDL_KeyboardEvent *key)
{
    bool down = key->type == SDL_KEYDOWN;
    bool alt_enter =
        down && key->keysym.scancode == SDL_SCANCODE_RETURN && key->keysym.mod & KMOD_ALT;
    if (!key->repeat && is_for_making(p)) {
        handle_tool_key(p, key);
    }
    if (!key->repeat && down && (alt_enter || key->keysym.scancode == SDL_SCANCODE_F11)) {
        renderer_toggle_fullscreen(p->screen.output);
        devices_note_fullscreen_switch(&p->held);
    }
    return alt_enter;
}

static void read_events(player *p)
{
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        p->closed |= event.type == SDL_QUIT;
        if (event.type == SDL_MOUSEMOTION) {
            p->pointer = (vec2){ event.motion.x, event.motion.y };
        } else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
            p->held.queue.mouse = renderer_window_to_view(p->screen.output, p->pointer);
        } else if (event.type == SDL_AUDIODEVICEREMOVED && !event.adevice.iscapture) {
            report_warning("a sound device was lost; the game plays on");
        }
        bool is_key = event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
        if (!(is_key && handle_shortcut(p, &event.key)) &&
            !(p->host.take && p->host.take(p, &event))) {
            devices_handle(&p->held, &event);
        }
    }
    p->held.queue.mouse = renderer_window_to_view(p->screen.output, p->pointer);
}

static void draw_frame(player *p, double alpha)
{
    display *screen = &p->screen;
    profiler *detail = &p->times.detail;
    int64_t start = clock_now();
    profiler_begin_frame(detail);
    screen->list.density = renderer_density(screen->output);
    game_picture(p->g, screen->painter, &screen->list, alpha);
    profiler_begin(detail, SYSTEM_OVERLAYS);
    if (p->shows_overlay) {
        overlay_draw(&screen->list, p->g, alpha, &p->times, renderer_draw_calls(screen->output));
    }
    if (p->shows_profiler) {
        profiler_draw(detail, &screen->list);
    }
    if (is_for_making(p)) {
        workbench_draw(&p->bench, &screen->list, start, !p->inspecting);
    }
    profiler_begin(detail, SYSTEM_RENDER);
    renderer_draw(screen->output, &screen->list);
    if (p->host.draw) {
        p->host.draw(p, alpha);
    }
    int64_t drawn = clock_now();
    profiler_begin(detail, SYSTEM_PRESENT);
    renderer_present(screen->output);
    profiler_end_frame(detail);
    // Waiting for the display is no work.
    profile_add(&p->times, MEASURE_FRAME,
                (renderer_has_vsync(screen->output) ? drawn : clock_now()) - start);
    report_warning(renderer_take_warning(screen->output));
    const diag *fault = renderer_take_fault(screen->output);
    if (fault) {
        report_fault(fault);
        p->bench.refused = true;
        p->bench.refusal = *fault;
    }
    report_notes(p->source->cache, &p->notes_told);
}

static void plan_next_frame(player *p, int64_t now)
{
    // With vsync this is only a backstop, for a hidden window whose driver stops waiting.
    int rate =
        renderer_refresh_rate(p->screen.output) * (renderer_has_vsync(p->screen.output) ? 2 : 1);
    int64_t period = NANOSECONDS / rate;
    p->next_frame = (now - p->next_frame > period ? now : p->next_frame) + period;
}

static bool run_ticks(player *p, int due, diag *err)
{
    profiler *detail = &p->times.detail;
    bool ok = true;
    for (; ok && due > 0 && p->bench.mode != MODE_PAUSED && !player_is_done(p); due--) {
        profiler_begin(detail, SYSTEM_HISTORY);
        ok = workbench_step(&p->bench, err);
        if (ok && !p->bench.faulted) {
            profiler_begin(detail, SYSTEM_MIXER);
            audio_follow(p->sound, &p->g->sound);
            report_warning(audio_take_warning(p->sound));
        }
    }
    profiler_begin(detail, PHASE_IDLE);
    return ok;
}

bool player_step(player *p, int64_t now, diag *err)
{
    if (p->asked->headless) {
        return run_ticks(p, 1, err);
    }
    read_events(p);
    if (p->host.step && !p->host.step(p, now, err)) {
        return false;
    }
    switch_profiler(p);
    bool paced = !p->asked->uncapped || p->bench.mode == MODE_PAUSED;
    int due = paced ? pacer_advance(&p->pace, now) : 1;
    if ((is_for_making(p) && !workbench_attend(&p->bench, now, due, err)) ||
        !run_ticks(p, p->is_held ? 0 : due, err)) {
        return false;
    }
    if (devices_follow(&p->held, &p->g->input)) {
        renderer_toggle_fullscreen(p->screen.output);
    }
    bool paused = p->bench.mode == MODE_PAUSED || p->is_held;
    if (paused) {
        audio_hush(p->sound);
    } else {
        audio_pace(p->sound, now, pacer_alpha(&p->pace) / p->source->tick_rate,
                   (double)LONGEST_FRAME / NANOSECONDS);
    }
    draw_frame(p, paced && !paused ? pacer_alpha(&p->pace) : 1);
    if (paced) {
        plan_next_frame(p, now);
    }
    return true;
}

bool player_close(player *p, diag *err)
{
    report_notes(p->source->cache, &p->notes_told);
    if (p->host.close) {
        p->host.close(p);
    }
    journal_close(&p->said);
    watchdog_stop(&p->dog);
    black_box_close(&p->bench.box);
    devices_close(&p->held);
    bool ok = !p->bench.past || timeline_end_recording(p->bench.past, err);
    ok &= trace_close(&p->times.detail.spans, err);
    ok &= audio_destroy(p->sound, err);
    display_close(&p->screen);
    game_destroy(p->g);
    jobs_destroy(p->jobs);
    arena_destroy(p->past_memory);
    return ok;
}
