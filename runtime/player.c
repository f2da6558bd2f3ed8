#include "runtime/player.h"

#include <time.h>

#include "runtime/overlay.h"
#include "runtime/report.h"

static bool start_game(void *context, diag *err)
{
    player *p = context;
    const options *asked = p->asked;
    vm_desc desc = { asked->seed, asked->headless ? 0 : (int64_t)time(NULL) };
    if (!asked->has_seed && !asked->headless) {
        desc.seed = desc.date ^ clock_now();
    }
    vm *scripts = vm_create(p->g, &desc, err);
    if (!scripts) {
        return false;
    }
    watchdog_start(&p->dog, scripts, p->source->script_seconds);
    return game_load(p->g, asked->scene ? &VALUE_OF_TEXT(asked->scene) : p->source->start, err);
}

static bool open_outputs(player *p, diag *err)
{
    const options *asked = p->asked;
    window_desc window = p->source->window;
    window.vsync &= !asked->uncapped;
    if (!display_open(&p->screen, p->source, asked->renderer, asked->headless ? NULL : &window,
                      err)) {
        return false;
    }
    if (!asked->headless) {
        SDL_StopTextInput(); // Or holding a key could bring up a menu of accents.
        SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    }
    audio_desc desc = { p->source->cache, p->screen.memory, p->source->tick_rate, !asked->headless,
                        asked->audio_out };
    p->sound = audio_create(&desc, err);
    if (p->sound) {
        report_warning(audio_take_warning(p->sound));
    }
    return p->sound != NULL;
}

bool player_open(player *p, diag *err)
{
    p->g = game_create(p->source, err);
    if (!p->g || !game_guard(p->g, start_game, p, err) || !open_outputs(p, err)) {
        return false;
    }
    if (p->asked->stats || !p->asked->headless) {
        p->g->observer = profile_observer(&p->times);
    }
    // A tick is owed from the start, so that the first frame shows what scripts draw.
    p->next_frame = clock_now();
    p->pace = (pacer){ p->source->tick_rate, p->next_frame, NANOSECONDS * 3 / 2 };
    return true;
}

bool player_is_done(const player *p)
{
    return p->closed || p->g->quitting || p->g->tick == p->asked->ticks;
}

// The engine's own keys. Returns whether the game should not see this one.
static bool handle_shortcut(player *p, const SDL_KeyboardEvent *key)
{
    bool alt_enter = key->keysym.scancode == SDL_SCANCODE_RETURN && key->keysym.mod & KMOD_ALT;
    if (!key->repeat && key->keysym.scancode == SDL_SCANCODE_F1) {
        p->shows_overlay = !p->shows_overlay;
    } else if (!key->repeat && (alt_enter || key->keysym.scancode == SDL_SCANCODE_F11)) {
        renderer_toggle_fullscreen(p->screen.output);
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
        }
        if (event.type != SDL_KEYDOWN || !handle_shortcut(p, &event.key)) {
            devices_handle(&p->held, &event);
        }
    }
    vec2 mouse = renderer_window_to_view(p->screen.output, p->pointer);
    p->held.queue.frame.mouse_x = (float)mouse.x;
    p->held.queue.frame.mouse_y = (float)mouse.y;
}

static bool run_tick(void *context, diag *err)
{
    player *p = context;
    return game_tick(p->g, input_queue_next(&p->held.queue), err);
}

static void draw_frame(player *p, double alpha)
{
    display *screen = &p->screen;
    int64_t start = clock_now();
    game_picture(p->g, screen->painter, &screen->list, alpha);
    if (p->shows_overlay) {
        overlay_draw(&screen->list, p->g, alpha, &p->times, renderer_draw_calls(screen->output));
    }
    renderer_draw(screen->output, &screen->list);
    int64_t drawn = clock_now();
    renderer_present(screen->output);
    // Waiting for the display is no work.
    profile_add(&p->times, MEASURE_FRAME,
                (renderer_has_vsync(screen->output) ? drawn : clock_now()) - start);
    report_warning(renderer_take_warning(screen->output));
}

static void plan_next_frame(player *p, int64_t now)
{
    // With vsync this is only a backstop, for a hidden window whose driver stops waiting.
    int rate =
        renderer_refresh_rate(p->screen.output) * (renderer_has_vsync(p->screen.output) ? 2 : 1);
    int64_t period = NANOSECONDS / rate;
    p->next_frame = (now - p->next_frame > period ? now : p->next_frame) + period;
}

bool player_step(player *p, int64_t now, diag *err)
{
    bool windowed = !p->asked->headless;
    bool paced = windowed && !p->asked->uncapped;
    if (windowed) {
        read_events(p);
    }
    for (int due = paced ? pacer_advance(&p->pace, now) : 1; due > 0 && !player_is_done(p); due--) {
        if (!game_guard(p->g, run_tick, p, err)) {
            return false;
        }
        audio_follow(p->sound, &p->g->sound);
        report_warning(audio_take_warning(p->sound));
    }
    if (windowed) {
        draw_frame(p, paced ? pacer_alpha(&p->pace) : 1);
    }
    if (paced) {
        plan_next_frame(p, now);
    }
    return true;
}

bool player_close(player *p, diag *err)
{
    watchdog_stop(&p->dog);
    devices_close(&p->held);
    bool ok = audio_destroy(p->sound, err);
    display_close(&p->screen);
    game_destroy(p->g);
    return ok;
}
