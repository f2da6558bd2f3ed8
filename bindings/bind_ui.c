#include "bindings/bind_ui.h"

#include <string.h>

#include "bindings/embedded.h"
#include "engine/ecs/labels.h"
#include "engine/game/interface.h"

// The slot is named in bindings/lua/settings.lua too.
#define OPTIONS_SLOT "ui.options"
#define SETTINGS_FILE EMBEDDED_PATH "settings.lua"
#define OPTIONS_FILE EMBEDDED_PATH "options.lua"

static int run_event(lua_State *L)
{
    const ui_event *event = lua_touserdata(L, 1);
    stage *current = vm_stage(vm_of(L));
    lua_pushcfunction(L, events_emit);
    lua_pushstring(L, event->name);
    push_value(L, current, &event->payload, NULL, ENTITY_NONE);
    push_entity(L, current, event->source);
    lua_call(L, 3, 0);
    return 0;
}

bool ui_emit_event(void *context, stage *current, const ui_event *event, diag *err)
{
    return vm_protect(context, current, run_event, (void *)event, err);
}

void ui_restore_options(lua_State *L)
{
    vm *v = vm_of(L);
    if (v->options_restored) {
        return;
    }
    v->options_restored = true;
    v->watch->sheltered = true;
    bool saved = saves_read(&v->g->saves, OPTIONS_SLOT).data.size > 0;
    v->watch->sheltered = false;
    if (saved) {
        module_push(L, SETTINGS_FILE, NOWHERE);
        lua_getfield(L, -1, "restore");
        lua_call(L, 0, 0);
        lua_pop(L, 1);
    }
}

static const entity_ref *check_widget(lua_State *L, int index)
{
    const entity_ref *ref = check_existing(L, index);
    char name[LABELS_DESCRIPTION_SIZE];
    if (!world_get(ref->home->w, ref->e, &widget_type)) {
        raise_error(L, "%s has no widget", labels_describe(ref->home->w, ref->e, name));
    }
    return ref;
}

static rect check_bounds(lua_State *L, int index)
{
    const entity_ref *ref = check_widget(L, index);
    ui_desc desc = interface_of(vm_of(L)->g, ref->home);
    ui_layout(&desc);
    return ui_bounds(&desc, ref->e);
}

vec2 check_widget_center(lua_State *L, int index)
{
    rect box = check_bounds(L, index);
    const entity_ref *ref = to_entity(L, index);
    char name[LABELS_DESCRIPTION_SIZE];
    if (!((const widget *)world_get(ref->home->w, ref->e, &widget_type))->in_sight) {
        raise_error(L, "%s is hidden or scrolled out of sight",
                    labels_describe(ref->home->w, ref->e, name));
    }
    return (vec2){ box.x + box.width / 2, box.y + box.height / 2 };
}

static int bounds_of(lua_State *L)
{
    rect box = check_bounds(L, 1);
    push_point(L, (vec2){ box.x, box.y });
    return 2 + push_point(L, (vec2){ box.width, box.height });
}

static int focused(lua_State *L)
{
    stage *current = vm_stage(vm_of(L));
    push_entity(L, current, widget_find_focus(current->w));
    return 1;
}

static int hovered(lua_State *L)
{
    stage *current = vm_stage(vm_of(L));
    const pool *widgets = world_pool(current->w, &widget_type);
    entity found = ENTITY_NONE;
    for (int i = 0; i < widgets->count; i++) {
        entity e = widgets->entities[i];
        found = ((const widget *)pool_at(widgets, i))->hovered && world_is_alive(current->w, e)
                    ? e
                    : found;
    }
    push_entity(L, current, found);
    return 1;
}

static int cancelled(lua_State *L)
{
    lua_pushboolean(L, ui_cancelled(vm_stage(vm_of(L))->w, &vm_of(L)->g->input));
    return 1;
}

static int took_input(lua_State *L)
{
    lua_pushboolean(L, vm_of(L)->g->input.taken_by_ui);
    return 1;
}

static int control_name(lua_State *L)
{
    binding source;
    diag err;
    if (!binding_read(&VALUE_OF_TEXT(check_text(L, 1)), &source, &err)) {
        raise_fault(L, &err);
    }
    lua_pushstring(L, binding_label(source));
    return 1;
}

static int options(lua_State *L)
{
    static const char *const keys[] = { "theme",   "background", "actions", "buses",
                                        "latency", "labels",     NULL };
    const input_state *input = &vm_of(L)->g->input;
    lua_settop(L, 1);
    check_options(L, 1, "the options menu", keys);
    module_push(L, OPTIONS_FILE, NOWHERE);
    lua_getfield(L, -1, "open");
    lua_pushvalue(L, 1);
    lua_pushinteger(L, input->lists_players ? input->player_count : 1);
    lua_call(L, 2, 1);
    if (!lua_isnil(L, -1)) { // Raised from here, a fault has the place of the game's own call.
        raise_error(L, "%s", lua_tostring(L, -1));
    }
    return 0;
}

const api_module ui_module = {
    "ui",
    "For the [widgets](ui.md) of the running scene.",
    (const api_function[]){
        { "focused(): Entity?", focused, "The widget that keys and pads work." },
        { "hovered(): Entity?", hovered, "The control or panel under the mouse." },
        { "cancelled(): boolean", cancelled,
          "Whether the player pressed Escape or B in this tick, other than to leave a text "
          "field." },
        { "took_input(): boolean", took_input,
          "Whether a widget took a press or a click in this tick, or is being typed in. `input` "
          "still shows that press." },
        { "bounds(widget: Entity): number, number, number, number", bounds_of,
          "Its left, top, width and height in the view." },
        { "control_name(binding: string): string", control_name,
          "A short name to show a player: `\"pad:dpup\"` is `\"D-pad up\"`." },
        { "options(options?: table)", options,
          "Pushes a menu of volumes, full screen and controls, which saves the player's choices. "
          "Options are `theme`, `background`, `actions`, `buses`, `latency` and `labels`." },
        { 0 },
    },
};
