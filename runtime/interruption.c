#include "runtime/interruption.h"

#include <signal.h>
#include <stdio.h>

#include "engine/core/attributes.h"

// A signal belongs to the process, and so must these.
static volatile sig_atomic_t came;
static struct sigaction earlier;

static void note(int number UNUSED)
{
    came = true;
}

void interruption_watch(void)
{
    sigaction(SIGINT, NULL, &earlier);
    if (earlier.sa_handler != SIG_IGN) {
        struct sigaction action = { .sa_handler = note, .sa_flags = SA_RESETHAND | SA_RESTART };
        sigaction(SIGINT, &action, NULL);
    }
}

bool interruption_came(void)
{
    return came;
}

void interruption_pass_on(void)
{
    sigaction(SIGINT, &earlier, NULL);
    if (came) {
        fflush(NULL);
        raise(SIGINT);
    }
}
