// Stops scripts that run for too long in one tick. It watches from a thread of its own, so scripts
// pay nothing for it, and steps in as interrupter.h has it.
#pragma once

#include <SDL.h>

#include "bindings/vm.h"

typedef struct watchdog {
    vm_watch watch; // For the VM's description.
    vm *scripts;
    double limit_seconds;
    struct interrupter *reach;
    _Atomic unsigned round;
    _Atomic bool forcing;
    SDL_sem *stop;
    SDL_Thread *thread;
} watchdog;

// Watches scripts on the calling thread. `dog` must stay where it is until it is stopped.
void watchdog_start(watchdog *dog, vm *scripts, double limit_seconds);
// Starts the count afresh, for a tick that may have the same number as the last.
void watchdog_feed(watchdog *dog);
// Harmless on a zeroed one.
void watchdog_stop(watchdog *dog);
