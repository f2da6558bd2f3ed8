#include "engine/input/input_queue.h"

#include <string.h>

#include "engine/core/maths.h"
#include "engine/core/utf8.h"

static int direction(int level)
{
    return (level >= CONTROL_HALF) - (level <= -CONTROL_HALF);
}

static int last_waiting(const input_queue *queue, int control)
{
    int i = queue->count - 1;
    while (i >= 0 && queue->waiting[i].control != control) {
        i--;
    }
    return i;
}

// What it will be once nothing waits.
static int final_level(const input_queue *queue, int control)
{
    int last = last_waiting(queue, control);
    return last < 0 ? queue->frame.levels[control] : queue->waiting[last].level;
}

bool input_queue_type(input_queue *queue, const char *text)
{
    size_t used = strlen(queue->typed);
    while (*text) {
        uint32_t codepoint;
        size_t length = (size_t)utf8_decode(text, &codepoint);
        if (used + length >= sizeof queue->typed) {
            return false;
        }
        if (length > 1 || codepoint == '\b' || (codepoint >= ' ' && codepoint <= '~')) {
            memcpy(queue->typed + used, text, length);
            used += length;
            queue->typed[used] = '\0';
        }
        text += length;
    }
    return true;
}

// As many whole characters as a frame holds.
static void hand_over_text(input_queue *queue)
{
    size_t length = strnlen(queue->typed, INPUT_TYPED_SIZE - 1);
    while ((queue->typed[length] & 0xc0) == 0x80) {
        length--;
    }
    memset(queue->frame.typed, 0, INPUT_TYPED_SIZE);
    memcpy(queue->frame.typed, queue->typed, length);
    memmove(queue->typed, queue->typed + length, strlen(queue->typed + length) + 1);
}

static bool is_mouse_button(int control)
{
    return control >= CONTROL_FIRST_MOUSE && control < CONTROL_FIRST_MOUSE + MOUSE_WHEEL_UP;
}

// As many as a frame can show.
static void hand_over_changes(input_queue *queue)
{
    bool flipped[CONTROL_COUNT] = { 0 };
    bool clicked = false;
    int kept = 0;
    queue->frame.mouse_x = (float)queue->mouse.x;
    queue->frame.mouse_y = (float)queue->mouse.y;
    for (int i = 0; i < queue->count; i++) {
        input_change change = queue->waiting[i];
        int16_t *level = &queue->frame.levels[change.control];
        if (flipped[change.control]) {
            queue->waiting[kept++] = change;
            continue;
        }
        flipped[change.control] = direction(*level) != direction(change.level);
        *level = change.level;
        if (!clicked && is_mouse_button(change.control)) {
            clicked = true;
            queue->frame.mouse_x = change.mouse_x;
            queue->frame.mouse_y = change.mouse_y;
        }
    }
    queue->count = kept;
}

void input_queue_set(input_queue *queue, int control, int level)
{
    if (level == final_level(queue, control)) {
        return;
    }
    if (control == HID_BACKSPACE && level > 0) {
        input_queue_type(queue, "\b"); // As text, it keeps its place among the letters.
    }
    int last = last_waiting(queue, control);
    if (last >= 0 && direction(queue->waiting[last].level) == direction(level)) {
        queue->waiting[last].level = (int16_t)level;
        return;
    }
    if (queue->count == INPUT_QUEUE_SIZE) {
        hand_over_changes(queue); // The oldest taps are lost, but no key is left stuck.
    }
    queue->waiting[queue->count++] = (input_change){ (int16_t)control, (int16_t)level,
                                                     (float)queue->mouse.x, (float)queue->mouse.y };
}

void input_queue_turn_wheel(input_queue *queue, int notches)
{
    enum { MOST_NOTCHES = 1000, BUSY = 8 };
    queue->notches = (int)clamp((double)queue->notches + notches, -MOST_NOTCHES, MOST_NOTCHES);
    // Few taps may wait, or a flick would go on scrolling long after the wheel has stopped.
    if (notches != 0 && queue->count < BUSY) {
        int control = CONTROL_FIRST_MOUSE + (notches > 0 ? MOUSE_WHEEL_UP : MOUSE_WHEEL_DOWN);
        input_queue_set(queue, control, CONTROL_FULL);
        input_queue_set(queue, control, 0);
    }
}

void input_queue_release(input_queue *queue, int first, int end)
{
    for (int control = first; control < end; control++) {
        input_queue_set(queue, control, 0);
    }
}

void input_queue_unplug(input_queue *queue, int pad)
{
    int first = control_of_pad(pad, 0);
    int kept = 0;
    for (int i = 0; i < queue->count; i++) {
        int part = queue->waiting[i].control - first;
        if (part < 0 || part >= PAD_CONTROL_COUNT) {
            queue->waiting[kept++] = queue->waiting[i];
        }
    }
    queue->count = kept;
    memset(&queue->frame.levels[first], 0, sizeof(int16_t) * PAD_CONTROL_COUNT);
}

const input_frame *input_queue_next(input_queue *queue)
{
    hand_over_changes(queue);
    hand_over_text(queue);
    queue->frame.levels[CONTROL_WHEEL_NOTCHES] = (int16_t)queue->notches;
    queue->notches = 0;
    return &queue->frame;
}
