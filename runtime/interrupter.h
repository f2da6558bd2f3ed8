// How the watchdog reaches into the game's thread. Each platform has its own.
#pragma once

#include "runtime/watchdog.h"

// On the game's thread. Returns whether the watchdog needs a thread to call interrupter_fire from.
bool interrupter_arm(watchdog *dog);
// Has vm_interrupt called as if by the game's thread, wherever that is.
void interrupter_fire(watchdog *dog);
// Harmless if it was never armed.
void interrupter_disarm(watchdog *dog);
