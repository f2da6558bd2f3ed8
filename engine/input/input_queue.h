// Turns changes, which come at any time, into one frame for each tick. A control goes down or up at
// most once in a frame, and a second flip waits for the next, so no tap is too short to be seen.
// In a frame where a button of the mouse flips, the mouse is where that happened.
#pragma once

#include "engine/input/controls.h"

enum { INPUT_QUEUE_SIZE = 512, INPUT_QUEUE_TEXT_SIZE = 1024 };

typedef struct input_change {
    int16_t control, level;
    float mouse_x, mouse_y;
} input_change;

// A zeroed queue has nothing held.
typedef struct input_queue {
    input_frame frame; // The last one given out.
    vec2 mouse;        // Where it is now, in the view. Write it directly.
    int notches;       // Of the wheel, since that frame.
    input_change waiting[INPUT_QUEUE_SIZE];
    int count;
    char typed[INPUT_QUEUE_TEXT_SIZE];
} input_queue;

void input_queue_set(input_queue *queue, int control, int level);
// Upwards. The next frame has their sum, and a tap of the wheel's control stands for them too.
void input_queue_turn_wheel(input_queue *queue, int notches);
// Adds typed text, less any control characters but '\b' and any bytes that are not UTF-8. Returns
// false if the end of it found no room.
bool input_queue_type(input_queue *queue, const char *text);
// Lets go of the controls from `first` up to `end`, for a window that lost its focus.
void input_queue_release(input_queue *queue, int first, int end);
// Zeroes a pad in the very next frame, whatever it still had waiting.
void input_queue_unplug(input_queue *queue, int pad);

// The frame for the next tick.
const input_frame *input_queue_next(input_queue *queue);
