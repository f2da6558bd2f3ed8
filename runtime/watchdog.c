#include "runtime/watchdog.h"

#include <stdlib.h>

#include "runtime/options.h"

enum { LOOK_EVERY_MS = 25 };
// A script that ignores the interruption for this long is inside one call to Lua's library.
#define GRACE_SECONDS 1.0

static int watch(void *context)
{
    const watchdog *dog = context;
    int64_t tick = -1;
    double busy = 0; // Counted in looks, so that a process that was suspended is not blamed.
    while (SDL_SemWaitTimeout(dog->stop, LOOK_EVERY_MS) == SDL_MUTEX_TIMEDOUT) {
        int64_t running = vm_running_tick(dog->scripts);
        if (running < 0) {
            continue;
        }
        busy = running == tick ? busy + LOOK_EVERY_MS / 1000.0 : 0;
        tick = running;
        if (busy >= dog->limit_seconds + GRACE_SECONDS) {
            diag fault;
            vm_describe_timeout(dog->scripts, &fault);
            diag_print(&fault, stderr);
            fflush(stdout);
            _Exit(EXIT_FAULT);
        }
        if (busy >= dog->limit_seconds) {
            vm_interrupt(dog->scripts);
        }
    }
    return 0;
}

void watchdog_start(watchdog *dog, vm *scripts, double limit_seconds)
{
    *dog = (watchdog){ scripts, limit_seconds, SDL_CreateSemaphore(0) };
    dog->thread = dog->stop ? SDL_CreateThread(watch, "watchdog", dog) : NULL;
}

void watchdog_stop(watchdog *dog)
{
    if (dog->stop) {
        SDL_SemPost(dog->stop);
        SDL_WaitThread(dog->thread, NULL);
        SDL_DestroySemaphore(dog->stop);
    }
    *dog = (watchdog){ 0 };
}
