#include "runtime/gui/gui.h"

#include <stdarg.h>

#include "runtime/pacer.h"

enum { DRAG_THRESHOLD = 4, TALL_DISPLAY = 1800 };

// Pixels to each of SDL's points.
static double density_of(const renderer *output)
{
    int points = 1;
    SDL_GetWindowSize(renderer_window(output), &points, NULL);
    return renderer_window_box(output).width / max_of(points, 1);
}

void gui_open(gui *ui, renderer *output, assets *cache, arena *memory)
{
    // X11 has no points, so there a dense display is known only by its size.
    SDL_Rect display = { 0 };
    SDL_GetDisplayBounds(SDL_GetWindowDisplayIndex(renderer_window(output)), &display);
    int scale = (int)max_of(round(density_of(output)), display.h >= TALL_DISPLAY ? 2 : 1);
    *ui = (gui){ memory,
                 output,
                 im_create(scale),
                 scale,
                 .picture = { memory },
                 .files.space = { memory },
                 .space = { memory },
                 .input.pointer = { -1, -1 } };
    gui_use_cache(ui, cache);
}

void gui_close(gui *ui)
{
    if (ui->toolkit) {
        im_destroy(ui->toolkit);
        draw_list_free(&ui->picture);
        array_free(ui->memory, &ui->waiting);
        scratch_free(&ui->files.space);
        scratch_free(&ui->space);
    }
    *ui = (gui){ 0 };
}

void gui_use_cache(gui *ui, assets *cache)
{
    image *font = scratch_new(assets_space(cache), image, 1);
    const color *pixels = im_font_pixels(ui->toolkit, &font->width, &font->height);
    size_t size = sizeof(color) * (size_t)font->width * (size_t)font->height;
    font->pixels = memcpy(scratch_alloc(assets_space(cache), size), pixels, size);
    ui->font = assets_store(cache, ASSET_IMAGE, "builtin:tools", font);
    ui->font_size = (vec2){ font->width, font->height };
}

void gui_take(gui *ui, const SDL_Event *event)
{
    if (event->type >= SDL_KEYDOWN && event->type <= SDL_MOUSEWHEEL) {
        array_push(ui->memory, &ui->waiting, *event);
    }
}

static void take_key(gui *ui, const SDL_KeyboardEvent *key)
{
    im_input *input = &ui->input;
    input->key = key->keysym.sym;
    input->key_down = key->type == SDL_KEYDOWN;
    input->ctrl = key->keysym.mod & (KMOD_CTRL | KMOD_GUI);
    input->shift = key->keysym.mod & KMOD_SHIFT;
    input->alt = key->keysym.mod & KMOD_ALT;
    ui->key = input->key_down ? input->key : 0;
    ui->holds_space = input->key == SDLK_SPACE ? input->key_down : ui->holds_space;
}

static void take_button(gui *ui, const SDL_MouseButtonEvent *button)
{
    if (button->button > SDL_BUTTON_RIGHT) {
        return;
    }
    gui_button which = button->button == SDL_BUTTON_LEFT    ? GUI_LEFT
                       : button->button == SDL_BUTTON_RIGHT ? GUI_RIGHT
                                                            : GUI_MIDDLE;
    bool down = button->type == SDL_MOUSEBUTTONDOWN;
    (down ? ui->pressed : ui->released)[which] = true;
    ui->input.buttons[which] = down;
    ui->pressed_at = down && which == GUI_LEFT ? ui->input.pointer : ui->pressed_at;
}

// Returns whether the frame has room for another.
static bool take_event(gui *ui, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_MOUSEMOTION:
        ui->input.pointer =
            vec2_scale((vec2){ event->motion.x, event->motion.y }, density_of(ui->output));
        return ui->taken < ui->waiting.count && event[1].type == SDL_MOUSEMOTION;
    case SDL_MOUSEWHEEL:
        ui->input.wheel = vec2_add(ui->input.wheel, (vec2){ -event->wheel.x, event->wheel.y });
        return ui->taken < ui->waiting.count && event[1].type == SDL_MOUSEWHEEL;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        take_button(ui, &event->button);
        return false;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        take_key(ui, &event->key);
        return false;
    case SDL_TEXTINPUT:
        ui->input.typed = gui_format(ui, "%s", event->text.text);
        return false;
    default:
        return true;
    }
}

void gui_begin(gui *ui, int64_t now)
{
    im_input *input = &ui->input;
    pixel_box all = renderer_window_box(ui->output);
    vec2 before = input->pointer;
    scratch_rewind(&ui->space, (scratch_mark){ 0 });
    input->size = (vec2){ all.width, all.height };
    input->seconds = ui->last_frame ? (double)(now - ui->last_frame) / NANOSECONDS : 0;
    input->wheel = (vec2){ 0 };
    input->typed = "";
    input->key = ui->key = 0;
    memset(ui->pressed, 0, sizeof ui->pressed);
    memset(ui->released, 0, sizeof ui->released);
    ui->last_frame = now;
    while (gui_is_behind(ui) && take_event(ui, &ui->waiting.items[ui->taken++])) {
    }
    if (!gui_is_behind(ui)) {
        ui->taken = ui->waiting.count = 0;
    }
    ui->motion = vec2_sub(input->pointer, before);
    im_begin_frame(ui->toolkit, input);
    if (ui->typing && ui->pressed[GUI_RIGHT]) { // It may choose another entity.
        im_let_go();
    }
}

void gui_end(gui *ui)
{
    ui->typing = im_is_typing();
    im_end_frame();
}

void gui_release_all(gui *ui)
{
    ui->input = (im_input){ .pointer = ui->input.pointer };
    ui->holds_space = false;
    ui->taken = ui->waiting.count = 0;
}

bool gui_is_behind(const gui *ui)
{
    return ui->taken < ui->waiting.count;
}

bool gui_is_dragging(const gui *ui)
{
    return ui->input.buttons[GUI_LEFT] &&
           vec2_length(vec2_sub(ui->input.pointer, ui->pressed_at)) >= DRAG_THRESHOLD * ui->scale;
}

const char *gui_format(gui *ui, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = scratch_alloc(&ui->space, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

bool text_matches(const char *text, const char *part)
{
    size_t length = strlen(part);
    while (*text && SDL_strncasecmp(text, part, length) != 0) {
        text++;
    }
    return *text || length == 0;
}
