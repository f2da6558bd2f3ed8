// The Lua side of a game. It lives in the game's arena, and goes when the game does.
#pragma once

#include "engine/game/game.h"

typedef struct vm vm;

typedef struct vm_desc {
    int64_t seed; // Of math.random.
    int64_t date; // What os.time gives at the start.
} vm_desc;

// Becomes the game's script host. Call it inside game_guard.
vm *vm_create(game *g, const vm_desc *desc, diag *err);

// These three are for a watchdog, and may be called from any thread.

// The number of the tick whose script is running, or -1 while none is.
int64_t vm_running_tick(const vm *scripts);
// Abandons the game, for running past its limit of script time, at the next instruction.
void vm_interrupt(vm *scripts);
// From another thread, only once the script is stuck inside one call to Lua's library.
void vm_describe_timeout(const vm *scripts, diag *err);

// Writes the reference manual of components and scripts, as Markdown.
void vm_write_reference(arena *memory, FILE *out);
