// The panels that F12 puts around a running game, and the bar above one that the editor is playing.
#pragma once

#include "runtime/player.h"

// It does nothing until one of those is wanted.
extern const player_host inspector_host;
