// What the other bindings need of the ui module.
#pragma once

#include "bindings/bind.h"

extern const api_module ui_module;

// The script host's `widget_event`.
bool ui_emit_event(void *context, stage *current, const struct ui_event *event, diag *err);
// Before the first scene starts: applies what the options menu has saved. Later calls do nothing.
void ui_restore_options(lua_State *L);
// The middle, in the view, of the widget that is this argument. It must be in sight.
vec2 check_widget_center(lua_State *L, int index);
