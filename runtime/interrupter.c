// With a signal. Windows and the web have theirs in runtime/shipped.
#include "runtime/interrupter.h"

#include <pthread.h>
#include <signal.h>

// Nothing else here uses it, and it does no harm if it comes late.
#define INTERRUPTION SIGURG

struct interrupter {
    pthread_t thread;
    watchdog *on_duty;
};

// A signal handler has no other way to its context.
static _Thread_local struct interrupter own;

static void interrupt(int number UNUSED)
{
    if (own.on_duty) {
        vm_interrupt(own.on_duty->scripts, own.on_duty->forcing);
    }
}

bool interrupter_arm(watchdog *dog)
{
    own = (struct interrupter){ pthread_self(), dog };
    dog->reach = &own;
    // The handler may never return, so it must not leave the signal blocked.
    struct sigaction action = { .sa_handler = interrupt, .sa_flags = SA_NODEFER | SA_RESTART };
    sigaction(INTERRUPTION, &action, NULL);
    return true;
}

void interrupter_fire(watchdog *dog)
{
    pthread_kill(dog->reach->thread, INTERRUPTION);
}

void interrupter_disarm(watchdog *dog)
{
    own.on_duty = own.on_duty == dog ? NULL : own.on_duty;
}
