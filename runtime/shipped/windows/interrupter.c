// Windows has no signals, so the game's thread is suspended while it is dealt with.
#include "runtime/interrupter.h"

#include <windows.h>

struct interrupter {
    HANDLE thread;
};

bool interrupter_arm(watchdog *dog)
{
    dog->reach = SDL_malloc(sizeof *dog->reach);
    return dog->reach &&
           (dog->reach->thread = OpenThread(THREAD_ALL_ACCESS, FALSE, GetCurrentThreadId()));
}

static void cut_short(vm *scripts)
{
    vm_interrupt(scripts, true);
}

void interrupter_fire(watchdog *dog)
{
    HANDLE thread = dog->reach->thread;
    CONTEXT state = { .ContextFlags = CONTEXT_CONTROL | CONTEXT_INTEGER };
    if (SuspendThread(thread) == (DWORD)-1) {
        return;
    }
    // Asking for its state waits until it has truly stopped.
    if (GetThreadContext(thread, &state) && dog->forcing && vm_may_be_cut_short(dog->scripts)) {
        state.Rsp = ((state.Rsp - 256) & ~(DWORD64)15) - 8; // As at a call, which never returns.
        state.Rcx = (DWORD64)dog->scripts;
        state.Rip = (DWORD64)cut_short;
        SetThreadContext(thread, &state);
    } else {
        vm_interrupt(dog->scripts, false);
    }
    ResumeThread(thread);
}

void interrupter_disarm(watchdog *dog)
{
    if (dog->reach && dog->reach->thread) {
        CloseHandle(dog->reach->thread);
    }
    SDL_free(dog->reach);
}
