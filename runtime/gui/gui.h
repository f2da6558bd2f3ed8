// Joins the toolkit to the window: SDL's events go in, and quads for our own renderer come out.
//
//     gui_take(ui, &event) for each event;
//     do { gui_begin(ui, now); ...widgets...; gui_end(ui); } while (gui_is_behind(ui));
//     renderer_draw(...); ...draw on gui_start_picture(ui)...; gui_finish_picture(ui);
#pragma once

#include <SDL.h>

#include "engine/render/renderer.h"
#include "runtime/gui/file_menu.h"
#include "runtime/gui/im.h"

#define INK ((color){ 228, 230, 238, 255 })
#define FAINT_INK ((color){ 133, 138, 160, 255 })
#define INHERITED_INK ((color){ 125, 180, 255, 255 })
#define ACCENT ((color){ 255, 200, 80, 255 })
#define ALARM ((color){ 255, 125, 115, 255 })
#define CHOSEN_FILL ((color){ 53, 85, 142, 255 })
#define HOVERED_FILL ((color){ 48, 52, 70, 255 })
#define WELL_FILL ((color){ 22, 24, 32, 255 })

typedef enum gui_button { GUI_LEFT, GUI_RIGHT, GUI_MIDDLE } gui_button;

typedef struct gui {
    arena *memory;
    renderer *output;
    im *toolkit;
    int scale;
    asset_id font;
    vec2 font_size;
    draw_list picture;
    ARRAY(SDL_Event) waiting;
    int taken;
    int64_t last_frame;
    bool typing;     // As the last frame ended.
    file_menu files; // Of the one menu that can be open.

    // The rest is for the frame under way.
    scratch space;
    im_input input;
    vec2 motion;
    vec2 pressed_at; // Where the left button last went down.
    bool pressed[3], released[3];
    SDL_Keycode key; // The one that has gone down, or 0.
    bool holds_space;
} gui;

void gui_open(gui *ui, renderer *output, assets *cache, arena *memory);
// Harmless on a zeroed one.
void gui_close(gui *ui);
// Call when the renderer has been given another cache.
void gui_use_cache(gui *ui, assets *cache);

// Ignores what is not from the mouse or the keyboard.
void gui_take(gui *ui, const SDL_Event *event);
// A frame takes in one press or release, so that none is missed however slow the frames are.
void gui_begin(gui *ui, int64_t now);
void gui_end(gui *ui);
// For after a time in which it has seen no events.
void gui_release_all(gui *ui);
bool gui_is_behind(const gui *ui);
// Whether the left button is down, and has moved too far for a click.
bool gui_is_dragging(const gui *ui);
// In `ui->space`.
const char *gui_format(gui *ui, const char *format, ...) PRINTF_LIKE(2);

// gui_picture.c

// Gives an empty list of the window's size, for what lies between the view and the widgets.
draw_list *gui_start_picture(gui *ui);
// Adds the widgets, and paints it over the frame.
void gui_finish_picture(gui *ui);

static inline bool rect_holds(rect box, vec2 point)
{
    return point.x >= box.x && point.y >= box.y && point.x < box.x + box.width &&
           point.y < box.y + box.height;
}

// Whether `text` holds `part`, in either case.
bool text_matches(const char *text, const char *part);
