// Turns SDL's events from the keyboard, the mouse and pads into changes of controls.
#pragma once

#include <SDL.h>

#include "engine/input/input.h"
#include "engine/input/input_queue.h"

// A zeroed one has no pads.
typedef struct devices {
    input_queue queue;
    // A pad keeps its place while it is plugged in, and a new one takes the first that is free.
    SDL_GameController *pads[PAD_LIMIT];
    bool typing;
    bool fullscreen, asked_fullscreen; // As the window is, and as the game last had it.
} devices;

// Ignores the events that are not its own, and the mouse's position.
void devices_handle(devices *held, const SDL_Event *event);
// After a frame's ticks: starts or stops text input. Returns whether the window is to switch to or
// from full screen.
bool devices_follow(devices *held, const input_state *input);
// Tells the game that the player has switched it.
void devices_note_fullscreen_switch(devices *held);
void devices_close(devices *held);
