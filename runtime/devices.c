#include "runtime/devices.h"

static void set_button(devices *held, int control, bool down)
{
    input_queue_set(&held->queue, control, down ? CONTROL_FULL : 0);
}

// NULL finds a free place. Returns -1 if there is none.
static int place_of(const devices *held, const SDL_GameController *pad)
{
    for (int i = 0; i < PAD_LIMIT; i++) {
        if (held->pads[i] == pad) {
            return i;
        }
    }
    return -1;
}

static int place_by_instance(const devices *held, SDL_JoystickID instance)
{
    const SDL_GameController *pad = SDL_GameControllerFromInstanceID(instance);
    return pad ? place_of(held, pad) : -1;
}

static void plug_in(devices *held, int device_index)
{
    int place = place_of(held, NULL);
    if (place >= 0 && place_by_instance(held, SDL_JoystickGetDeviceInstanceID(device_index)) < 0) {
        held->pads[place] = SDL_GameControllerOpen(device_index);
        set_button(held, control_of_pad(place, PAD_CONNECTED), held->pads[place] != NULL);
    }
}

static void unplug(devices *held, int place)
{
    if (place >= 0 && held->pads[place]) {
        SDL_GameControllerClose(held->pads[place]);
        held->pads[place] = NULL;
        input_queue_unplug(&held->queue, place);
    }
}

static void set_pad(devices *held, SDL_JoystickID instance, int part, int level)
{
    int place = place_by_instance(held, instance);
    if (place >= 0) {
        input_queue_set(&held->queue, control_of_pad(place, part), SDL_max(level, -CONTROL_FULL));
    }
}

// Typing that SDL does not report as text.
static void handle_editing_key(devices *held, const SDL_KeyboardEvent *key)
{
    bool command = key->keysym.mod & (KMOD_CTRL | KMOD_GUI) && !(key->keysym.mod & KMOD_ALT);
    if (key->repeat && key->keysym.scancode == SDL_SCANCODE_BACKSPACE) {
        input_queue_type(&held->queue, "\b");
    } else if (command && key->keysym.sym == SDLK_v) {
        char *pasted = SDL_GetClipboardText();
        input_queue_type(&held->queue, pasted ? pasted : "");
        SDL_free(pasted);
    }
}

void devices_handle(devices *held, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (!event->key.repeat && (int)event->key.keysym.scancode < CONTROL_FIRST_MOUSE) {
            set_button(held, (int)event->key.keysym.scancode, event->type == SDL_KEYDOWN);
        }
        if (held->typing && event->type == SDL_KEYDOWN) {
            handle_editing_key(held, &event->key);
        }
        break;
    case SDL_TEXTINPUT:
        input_queue_type(&held->queue, event->text.text);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button >= SDL_BUTTON_LEFT && event->button.button <= SDL_BUTTON_X2) {
            set_button(held, CONTROL_FIRST_MOUSE + event->button.button - SDL_BUTTON_LEFT,
                       event->type == SDL_MOUSEBUTTONDOWN);
        }
        break;
    case SDL_MOUSEWHEEL:
        input_queue_turn_wheel(&held->queue, event->wheel.y);
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            input_queue_release(&held->queue, CONTROL_FIRST_KEY, CONTROL_FIRST_PAD);
        }
        break;
    case SDL_CONTROLLERDEVICEADDED:
        plug_in(held, event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        unplug(held, place_by_instance(held, event->cdevice.which));
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (event->cbutton.button < PAD_BUTTON_COUNT) {
            set_pad(held, event->cbutton.which, event->cbutton.button,
                    event->cbutton.state ? CONTROL_FULL : 0);
        }
        break;
    case SDL_CONTROLLERAXISMOTION:
        if (event->caxis.axis < PAD_AXIS_COUNT) {
            set_pad(held, event->caxis.which, PAD_BUTTON_COUNT + event->caxis.axis,
                    event->caxis.value);
        }
        break;
    default:
        break;
    }
}

bool devices_follow(devices *held, const input_state *input)
{
    // Only while it is wanted, or holding a key could bring up a menu of accents.
    if (input->wants_text != held->typing) {
        held->typing = input->wants_text;
        (held->typing ? SDL_StartTextInput : SDL_StopTextInput)();
    }
    bool switches =
        input->fullscreen != held->asked_fullscreen && input->fullscreen != held->fullscreen;
    held->asked_fullscreen = input->fullscreen;
    held->fullscreen ^= switches;
    return switches;
}

void devices_note_fullscreen_switch(devices *held)
{
    held->fullscreen = !held->fullscreen;
    int control = held->fullscreen ? CONTROL_ENTERED_FULLSCREEN : CONTROL_LEFT_FULLSCREEN;
    set_button(held, control, true);
    set_button(held, control, false);
}

void devices_close(devices *held)
{
    for (int i = 0; i < PAD_LIMIT; i++) {
        unplug(held, i);
    }
}
