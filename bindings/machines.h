// State machines. One is the table that its file returned, looked up afresh whenever it is needed,
// and all that changes is in the `fsm` component. So reloads and snapshots need not know of them.
#pragma once

#include "bindings/bind.h"

extern const api_module fsm_module, fsm_methods;

// machine_define.c

// Whether the value has passed through fsm.define.
bool machine_is_defined(lua_State *L, int index);
// Pushes a field of a table and returns its type. It pushes nil if `index` holds no table.
int machine_get(lua_State *L, int index, const char *key);
// Fills `err` with "WHO has no state 'x' (did you mean 'y'?)", given the table of states.
void machine_no_such_state(lua_State *L, int states, const char *who, const char *name, diag *err);

// machine_run.c. Each does nothing for an entity without an fsm.

// Loads the machine of an entity that was just made, and checks or chooses its first state.
void machine_prepare(lua_State *L, stage *home, const spawned *made);
// Enters that state, unless a script has entered one already.
void machine_start(lua_State *L, stage *home, entity e);
// Follows the broadcast of a callback, for every machine on the stage.
void machines_run(lua_State *L, stage *home, callback which, double dt);
