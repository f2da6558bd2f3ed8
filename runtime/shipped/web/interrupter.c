// A page has one thread, so scripts look at the clock themselves. One that is stuck inside a single
// call to Lua's library is not stopped.
#include "runtime/interrupter.h"

#include "runtime/pacer.h"

struct interrupter {
    unsigned round;
    int64_t since;
};

static void look(vm_watch *watch)
{
    watchdog *dog = (watchdog *)watch; // It is the first member.
    struct interrupter *own = dog->reach;
    int64_t now = clock_now();
    if (own->round != dog->round || !own->since) {
        *own = (struct interrupter){ dog->round, now };
    }
    if ((double)(now - own->since) >= dog->limit_seconds * NANOSECONDS) {
        interrupter_fire(dog);
    }
}

bool interrupter_arm(watchdog *dog)
{
    dog->reach = SDL_calloc(1, sizeof *dog->reach);
    if (dog->reach) {
        dog->watch.poll = look;
        vm_poll_watch(dog->scripts);
    }
    return false;
}

void interrupter_fire(watchdog *dog)
{
    vm_interrupt(dog->scripts, true);
}

void interrupter_disarm(watchdog *dog)
{
    SDL_free(dog->reach);
}
