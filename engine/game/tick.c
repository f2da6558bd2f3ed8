// One tick, step by step.
#include "engine/game/game.h"

#include "engine/animation/animation.h"
#include "engine/core/sort.h"
#include "engine/ecs/transform.h"
#include "engine/game/interface.h"
#include "engine/graphics/canvas.h"
#include "engine/graphics/particles.h"
#include "engine/navigation/steering.h"
#include "engine/sound/source.h"

static bool broadcast(game *g, script_broadcast what, double dt, diag *err)
{
    game_begin_phase(g, what == SCRIPTS_UPDATE        ? PHASE_UPDATE
                        : what == SCRIPTS_LATE_UPDATE ? PHASE_LATE_UPDATE
                                                      : PHASE_DRAW);
    return !g->host.context || g->host.broadcast(g->host.context, game_top(g), what, dt, err);
}

static bool deliver_contacts(game *g, stage *current, diag *err)
{
    for (int i = 0; g->host.context && i < physics_event_count(current->physics); i++) {
        const physics_event *event = physics_event_at(current->physics, i);
        // Settled before either side is told, so that both hear even if the first destroys one.
        bool a_lives = world_is_alive(current->w, event->a);
        bool b_hears = event->kind <= PHYSICS_TRIGGER_EXIT && world_is_alive(current->w, event->b);
        if (physics_event_enters(event) && !(a_lives && b_hears)) {
            physics_skip_event(current->physics, i);
        } else if ((a_lives && !g->host.contact(g->host.context, current, event, event->a, err)) ||
                   (b_hears && !g->host.contact(g->host.context, current, event, event->b, err))) {
            return false;
        }
    }
    return true;
}

static bool run_physics(game *g, double dt, diag *err)
{
    game_begin_phase(g, PHASE_NAVIGATION);
    if (!steering_step(&game_top(g)->paths, game_top(g)->w, dt, &g->space, err)) {
        return false;
    }
    game_begin_phase(g, PHASE_PHYSICS);
    physics_step(game_top(g)->physics, game_top(g)->gravity, dt);
    game_begin_phase(g, PHASE_CONTACTS);
    return deliver_contacts(g, game_top(g), err);
}

static bool run_animations(game *g, double dt, diag *err)
{
    stage *top = game_top(g);
    int count;
    game_begin_phase(g, PHASE_ANIMATION);
    const animation_end *ends = animation_update(top->w, dt, &g->space, &count);
    game_begin_phase(g, PHASE_ANIMATION_END);
    for (int i = 0; g->host.context && i < count; i++) {
        if (world_is_alive(top->w, ends[i].owner) &&
            !g->host.animation_end(g->host.context, top, ends[i].owner, ends[i].clip, err)) {
            return false;
        }
    }
    return true;
}

static void move_camera(game *g, double dt)
{
    stage *top = game_top(g);
    game_begin_phase(g, PHASE_SYNC);
    physics_sync(top->physics);
    game_begin_phase(g, PHASE_CAMERA);
    camera_update(&top->camera, top->w, (vec2){ g->source->view.width, g->source->view.height },
                  dt);
}

static bool remove_dead(game *g, stage *current, diag *err)
{
    entity_list *dead = &current->w->dead;
    game_begin_phase(g, PHASE_DESTROY);
    // In rounds, since each callback may destroy more.
    for (int told = 0; g->host.context && told < dead->count;) {
        int end = dead->count;
        sort_integers(dead->items + told, end - told);
        for (; told < end; told++) {
            if (!g->host.destroyed(g->host.context, current, dead->items[told], err)) {
                return false;
            }
        }
        physics_part_from_dead(current->physics);
        if (!deliver_contacts(g, current, err)) {
            return false;
        }
    }
    game_begin_phase(g, PHASE_REMOVAL);
    if (g->host.context) {
        g->host.bury(g->host.context, current);
    }
    world_remove_dead(current->w);
    return true;
}

bool game_remove_dead(game *g, stage *current, diag *err)
{
    bool ok = remove_dead(g, current, err);
    game_begin_phase(g, PHASE_SCENES); // Within a tick, only a change of scene calls this.
    return ok;
}

void game_begin_stage(game *g)
{
    stage *top = game_top(g);
    if (g->ticking && top->begun != g->tick) {
        physics_sync(
            top->physics); // What moved between ticks must not be interpolated in this one.
        top->begun = g->tick;
        top->w->tick++;
        step_clock_advance(&top->time, g->time.step);
        step_clock_advance(&top->unscaled_time, 1.0 / g->source->tick_rate);
    }
}

static bool run_stage(game *g, diag *err)
{
    stage *top = game_top(g);
    double dt = g->time.step;
    game_begin_phase(g, PHASE_SYNC);
    game_begin_stage(g);
    game_begin_phase(g, PHASE_UI);
    if (!interface_update(g, err) || !broadcast(g, SCRIPTS_UPDATE, dt, err) ||
        !run_physics(g, dt, err) || !run_animations(g, dt, err) ||
        !broadcast(g, SCRIPTS_LATE_UPDATE, dt, err)) {
        return false;
    }
    move_camera(g, dt);
    game_begin_phase(g, PHASE_PARTICLES);
    particles_update(top->w, dt);
    game_begin_phase(g, PHASE_SOUND);
    sound_sources_update(&g->sound, top->w, camera_visible_rect(&top->camera), &g->space);
    if (!remove_dead(g, top, err)) {
        return false;
    }
    canvas_clear_all(top->w);
    game_begin_phase(g, PHASE_UI);
    interface_paint(g);
    return broadcast(g, SCRIPTS_DRAW, dt, err);
}

bool game_tick(game *g, const input_frame *frame, diag *err)
{
    scratch_mark mark = scratch_save(&g->space);
    g->ticking = true;
    game_begin_phase(g, PHASE_SCENES);
    g->tick++;
    step_clock_advance(&g->time, 1.0 / g->source->tick_rate * g->time_scale);
    input_advance(&g->input, frame);
    sound_advance(&g->sound, 1.0 / g->source->tick_rate);
    bool ok = game_change_scenes(g, err) && run_stage(g, err);
    game_begin_phase(g, PHASE_SYNC);
    game_settle(g);
    scratch_rewind(&g->space, mark);
    game_begin_phase(g, PHASE_IDLE);
    g->ticking = false;
    return ok;
}
