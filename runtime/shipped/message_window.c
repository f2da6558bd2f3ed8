// The message is painted by the engine. On Linux SDL's own box needs zenity or X11's old fonts, and
// shows nothing on a system that has neither.
#include <SDL.h>

#include "engine/assets/font.h"
#include "engine/graphics/pen.h"
#include "engine/render/renderer.h"
#include "runtime/shipped/desktop.h"

enum { WIDTH = 400, TALLEST = 320, MARGIN = 12, FOOT = FONT_LINE_HEIGHT + 2 * MARGIN, ZOOM = 2 };
enum { DEAF_MS = 1000 }; // The player is still pressing the game's keys.

static const text_style style = { .scale = 1, .wrap = WIDTH - 2 * MARGIN };

static void write_message(draw_list *list, const assets *cache, const char *text)
{
    draw_list_reset(list);
    list->clear = (color){ 24, 24, 36, 255 };
    pen brush = pen_on_list(list, cache);
    brush.color = (color){ 240, 240, 245, 255 };
    pen_text(&brush, text, (vec2){ MARGIN, MARGIN }, &style);
    brush.color = (color){ 44, 10, 18, 255 };
    pen_rect(&brush, (rect){ 0, list->height - FOOT, WIDTH, FOOT }, true);
    brush.color = (color){ 255, 210, 90, 255 };
    pen_text(&brush, "Press Escape to close.", (vec2){ MARGIN, list->height - FOOT + MARGIN },
             &style);
}

static bool dismisses(const SDL_Event *event, uint32_t shown_at)
{
    bool is_press = event->type == SDL_CONTROLLERBUTTONDOWN ||
                    (event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_ESCAPE);
    return event->type == SDL_QUIT ||
           (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_CLOSE) ||
           (is_press && SDL_GetTicks() - shown_at > DEAF_MS);
}

static void show_until_dismissed(renderer *output, const draw_list *list)
{
    uint32_t shown_at = SDL_GetTicks();
    SDL_Event event = { .type = SDL_WINDOWEVENT };
    do {
        if (event.type == SDL_WINDOWEVENT) {
            renderer_draw(output, list);
            renderer_present(output);
        }
    } while (SDL_WaitEvent(&event) && !dismisses(&event, shown_at));
}

void desktop_show_message(const char *title, const char *text)
{
    arena *memory = arena_create(64 << 20);
    assets *cache = assets_create(&(assets_desc){ .root = "" });
    int height = (int)min_of(text_measure(text, &style).y + 2 * MARGIN + FOOT, (double)TALLEST);
    window_desc window = { title, WIDTH * ZOOM, height * ZOOM };
    renderer_desc desc = {
        cache, memory, { WIDTH, height, SCALING_INTEGER, FILTER_NEAREST }, RENDERER_CPU, &window
    };
    diag ignored; // The fault is on stderr already.
    renderer *output = memory && cache ? renderer_create(&desc, &ignored) : NULL;
    if (output) {
        draw_list list = { memory, WIDTH, height, .pixel_art = true };
        write_message(&list, cache, text);
        show_until_dismissed(output, &list);
        renderer_destroy(output);
    }
    assets_destroy(cache);
    arena_destroy(memory);
}
