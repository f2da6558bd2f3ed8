// What the rest of the bindings need of sound.
#pragma once

#include "bindings/bind.h"

extern const api_module sound_methods;

// Emits "beat" and "bar" for the beats that have passed since the last tick.
void audio_announce_beats(lua_State *L);
