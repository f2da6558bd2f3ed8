// Turns SDL's events from the keyboard, the mouse and pads into changes of controls.
#pragma once

#include <SDL.h>

#include "engine/input/input_queue.h"

// A zeroed one has no pads.
typedef struct devices {
    input_queue queue;
    // A pad keeps its place while it is plugged in, and a new one takes the first that is free.
    SDL_GameController *pads[PAD_LIMIT];
} devices;

// Ignores the events that are not its own, and the mouse's position.
void devices_handle(devices *held, const SDL_Event *event);
void devices_close(devices *held);
