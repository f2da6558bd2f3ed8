#include "engine/animation/fsm.h"

#include <string.h>

void fsm_name_state(world *w, fsm *f, const char *name)
{
    char *copy = arena_copy_text(w->memory, name);
    arena_free_text(w->memory, f->state);
    f->state = copy;
}

void fsm_enter(world *w, fsm *f, const char *name)
{
    bool resumes = !f->started && f->state && strcmp(f->state, name) == 0;
    char *copy = arena_copy_text(w->memory, name);
    arena_free_text(w->memory, f->started ? f->previous : f->state);
    f->previous = f->started ? f->state : f->previous;
    f->state = copy;
    f->time = resumes ? f->time : 0;
    f->started_tick = f->started ? f->started_tick : w->tick;
    f->entered_tick = w->tick;
    f->started = f->is_inside = true;
    f->changes++;
}

void fsm_advance(const world *w, fsm *f, double dt)
{
    f->time += f->entered_tick == w->tick ? 0 : dt;
}

static bool set_machine(world *w, entity e UNUSED, void *data, const value *item, diag *err)
{
    asset_id id = assets_load_value(w->context->assets, ASSET_TEXT, item, "fsm.machine", err);
    if (id) {
        ((fsm *)data)->machine = id;
    }
    return id != 0;
}

static bool validate(world *w UNUSED, entity e UNUSED, const void *data, diag *err)
{
    return ((const fsm *)data)->machine || diag_fail(err, NOWHERE, "an fsm needs a 'machine'");
}

const component_type fsm_type = {
    .name = "fsm",
    .doc = "Runs a [state machine](state-machines.md) for the entity.",
    .size = sizeof(fsm),
    .fields =
        (const field[]){
            FIELD(ASSET, fsm, machine, .asset = ASSET_TEXT, .set = set_machine,
                  .doc = "The path of a Lua file that returns what `fsm.define` gave it."),
            FIELD(STRING, fsm, state, .flags = FIELD_LOAD_ONLY,
                  .doc = "The state that it is in; at first, the machine's `initial`. `go` and "
                         "transitions change it."),
            FIELD(STRING, fsm, previous, .flags = FIELD_LOAD_ONLY,
                  .doc = "The state before that, or `\"\"`."),
            FIELD(NUMBER, fsm, time, .max = 1e12, .doc = "Seconds since the state was entered."),
            { 0 },
        },
    .validate = validate,
};
