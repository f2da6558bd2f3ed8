// Works out when each frame that a sound card asks for is due, on the clock that paces the game.
// The card has a crystal of its own, which runs a little fast or slow, and its requests come late
// by varying amounts, or several in a burst. No burst starts early, so this follows the earliest.
#pragma once

#include <stdbool.h>

// When a run of frames is due, in seconds.
typedef struct frame_times {
    double first, step;
} frame_times;

// Start from a zeroed one.
typedef struct device_clock {
    bool running;
    double next;       // When the next frame is due.
    double drift;      // How much longer the card's frames are than they should be, as a fraction.
    double slew;       // The same, to work off the last error.
    double least_late; // Of the requests since that error was measured,
    int frames;        // which were for this many.
    double asked;      // When the last one came.
} device_clock;

// For a request that is made at `now`.
frame_times device_clock_take(device_clock *clock, double now, int frames);
