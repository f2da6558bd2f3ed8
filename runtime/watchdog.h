// Stops scripts that run for too long in one tick. It watches from a thread of its own, so scripts
// pay nothing for it.
#pragma once

#include <SDL.h>

#include "bindings/vm.h"

typedef struct watchdog {
    vm *scripts;
    double limit_seconds;
    SDL_sem *stop;
    SDL_Thread *thread;
} watchdog;

// `dog` must stay where it is until it is stopped. Stopping a zeroed one is harmless.
void watchdog_start(watchdog *dog, vm *scripts, double limit_seconds);
void watchdog_stop(watchdog *dog);
