// Lets Ctrl-C end a headless run between ticks, so that its files are finished. In a window, SDL
// turns it into a request to quit.
#pragma once

#include <stdbool.h>

// A second Ctrl-C ends the program at once.
void interruption_watch(void);
bool interruption_came(void);
// Stops watching. If one came, the program now dies of it, as whatever started it expects.
void interruption_pass_on(void);
