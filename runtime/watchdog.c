#include "runtime/watchdog.h"

#include "runtime/interrupter.h"

enum { LOOK_EVERY_MS = 25 };

// A script that ignores the interruption for this long is inside one call to Lua's library.
#define GRACE_SECONDS 0.25

static int watch(void *context)
{
    watchdog *dog = context;
    int64_t tick = -1;
    unsigned round = 0;
    double busy = 0; // Counted in looks, so that a process that was suspended is not blamed.
    while (SDL_SemWaitTimeout(dog->stop, LOOK_EVERY_MS) == SDL_MUTEX_TIMEDOUT) {
        int64_t running = dog->watch.tick;
        if (running < 0) {
            continue;
        }
        busy = running == tick && dog->round == round ? busy + LOOK_EVERY_MS / 1000.0 : 0;
        tick = running;
        round = dog->round;
        if (busy >= dog->limit_seconds) {
            dog->forcing = busy >= dog->limit_seconds + GRACE_SECONDS;
            interrupter_fire(dog);
        }
    }
    return 0;
}

void watchdog_start(watchdog *dog, vm *scripts, double limit_seconds)
{
    dog->scripts = scripts;
    dog->limit_seconds = limit_seconds;
    if (!interrupter_arm(dog)) {
        return;
    }
    dog->stop = SDL_CreateSemaphore(0);
    dog->thread = dog->stop ? SDL_CreateThread(watch, "watchdog", dog) : NULL;
}

void watchdog_feed(watchdog *dog)
{
    dog->round++;
    dog->watch.tick = dog->watch.overdue = -1; // A game that was abandoned leaves them set.
    dog->watch.sheltered = false;
}

void watchdog_stop(watchdog *dog)
{
    if (dog->stop) {
        SDL_SemPost(dog->stop);
        SDL_WaitThread(dog->thread, NULL);
        SDL_DestroySemaphore(dog->stop);
    }
    interrupter_disarm(dog);
    *dog = (watchdog){ 0 };
}
