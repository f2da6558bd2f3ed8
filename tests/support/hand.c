#include "tests/support/hand.h"

#include <sys/wait.h>
#include <unistd.h>

#include "runtime/pacer.h"

static void note(void *context, const char *name, rect place)
{
    hand *h = context;
    if (h->count < COUNT_OF(h->seen)) {
        h->seen[h->count].place = place;
        snprintf(h->seen[h->count++].name, sizeof h->seen->name, "%s", name);
    }
}

static void step(hand *h)
{
    gui *ui = h->find_gui(h->context);
    if (ui) {
        im_watch(ui->toolkit, note, h);
    }
    h->count = 0;
    h->step(h->context, NANOSECONDS / 60);
}

void hand_settle(hand *h)
{
    for (int i = 0; i < 3; i++) {
        step(h);
    }
}

// The last is on top.
static const sighting *look_for(hand *h, const char *name)
{
    hand_settle(h);
    for (int i = h->count - 1; i >= 0; i--) {
        if (strcmp(h->seen[i].name, name) == 0) {
            return &h->seen[i];
        }
    }
    return NULL;
}

bool hand_sees(hand *h, const char *name)
{
    return look_for(h, name) != NULL;
}

rect hand_find(hand *h, const char *name)
{
    const sighting *found = look_for(h, name);
    if (!found) {
        for (int i = 0; i < h->count; i++) {
            print_error("'%s' ", h->seen[i].name);
        }
        fail_msg("there is no '%s' among these", name);
    }
    return found ? found->place : (rect){ 0 };
}

vec2 hand_on(hand *h, const char *name, double across, double down)
{
    rect place = hand_find(h, name);
    return (vec2){ place.x + place.width * across, place.y + place.height * down };
}

// Waits until an event of this kind has arrived.
static void run_xdotool(const char *verb, const char *first, const char *second, Uint32 kind)
{
    pid_t child = fork();
    if (child == 0) {
        execlp("xdotool", "xdotool", verb, "--", first, second, (char *)NULL);
        _exit(127);
    }
    int status;
    assert_true(waitpid(child, &status, 0) == child && status == 0);
    for (int waited = 0; SDL_PumpEvents(), !SDL_HasEvent(kind); waited++) {
        assert_in_range(waited, 0, 10000);
        SDL_Delay(1);
    }
}

void hand_move(hand *h, vec2 to)
{
    const gui *ui = h->find_gui(h->context);
    to = (vec2){ round(to.x), round(to.y) };
    if (!h->is_real) {
        SDL_PushEvent(
            &(SDL_Event){ .motion = { SDL_MOUSEMOTION, .x = (int)to.x, .y = (int)to.y } });
    } else if (to.x != ui->input.pointer.x || to.y != ui->input.pointer.y) {
        int left, top;
        char x[16], y[16];
        SDL_GetWindowPosition(renderer_window(ui->output), &left, &top);
        snprintf(x, sizeof x, "%d", left + (int)to.x);
        snprintf(y, sizeof y, "%d", top + (int)to.y);
        run_xdotool("mousemove", x, y, SDL_MOUSEMOTION);
    }
    step(h);
}

void hand_button(hand *h, int button, bool down)
{
    Uint32 kind = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP;
    if (h->is_real) {
        run_xdotool(down ? "mousedown" : "mouseup", (char[]){ (char)('0' + button), 0 }, NULL,
                    kind);
    } else {
        SDL_PushEvent(&(SDL_Event){ .button = { kind, .button = (Uint8)button } });
    }
    step(h);
}

// Slowly, so that it is never the second half of a double click.
static void press_at(hand *h, vec2 at)
{
    hand_move(h, at);
    for (int i = 0; i < 2; i++) {
        h->step(h->context, NANOSECONDS / 5);
    }
    hand_button(h, SDL_BUTTON_LEFT, true);
}

void hand_click_at(hand *h, vec2 at)
{
    press_at(h, at);
    hand_button(h, SDL_BUTTON_LEFT, false);
    step(h);
}

void hand_double_click_at(hand *h, vec2 at)
{
    hand_click_at(h, at);
    hand_button(h, SDL_BUTTON_LEFT, true);
    hand_button(h, SDL_BUTTON_LEFT, false);
}

void hand_click(hand *h, const char *name)
{
    hand_click_at(h, hand_on(h, name, 0.5, 0.5));
}

void hand_drag(hand *h, vec2 from, vec2 to)
{
    press_at(h, from);
    hand_move(h, vec2_scale(vec2_add(from, to), 0.5));
    hand_move(h, to);
    hand_button(h, SDL_BUTTON_LEFT, false);
    step(h);
}

void hand_hold(hand *h, const char *key, bool down)
{
    Uint32 kind = down ? SDL_KEYDOWN : SDL_KEYUP;
    Uint16 modifier = strcmp(key, "ctrl") == 0    ? KMOD_LCTRL
                      : strcmp(key, "shift") == 0 ? KMOD_LSHIFT
                      : strcmp(key, "alt") == 0   ? KMOD_LALT
                                                  : 0;
    h->modifiers = down ? h->modifiers | modifier : h->modifiers & ~modifier;
    SDL_Keysym symbol = { SDL_GetScancodeFromName(key), SDL_GetKeyFromName(key), h->modifiers };
    if (h->is_real) {
        run_xdotool(down ? "keydown" : "keyup", key, NULL, kind);
    } else {
        SDL_PushEvent(&(SDL_Event){ .key = { kind, .keysym = symbol } });
    }
    step(h);
}

void hand_press(hand *h, const char *keys)
{
    char first[32];
    size_t length = strcspn(keys, "+");
    snprintf(first, sizeof first, "%.*s", (int)length, keys);
    if (h->is_real && !keys[length]) { // At once, or a slow frame would make the key repeat.
        run_xdotool("key", first, NULL, SDL_KEYUP);
        step(h);
        return;
    }
    hand_hold(h, first, true);
    if (keys[length]) {
        hand_press(h, keys + length + 1);
    }
    hand_hold(h, first, false);
}

void hand_type(hand *h, const char *text)
{
    for (; *text; text++) {
        if (h->is_real) {
            run_xdotool("type", (char[]){ *text, 0 }, NULL, SDL_KEYUP);
        } else {
            SDL_Event event = { .text = { SDL_TEXTINPUT, .text = { *text } } };
            SDL_PushEvent(&event);
        }
    }
    step(h);
}

void hand_enter(hand *h, const char *name, const char *text)
{
    hand_click(h, name);
    hand_press(h, "ctrl+a");
    hand_press(h, "Delete");
    hand_type(h, text);
    hand_press(h, "Return");
}
