// Dear ImGui, as far as the tools use it, for C. Measures are pixels of the window.
//
// Every text is shown as it is, so it may be a user's. An `id` is not shown. Labels and ids must
// differ among neighbours, or be set apart with im_push_number. Call an `end` only if its `begin`
// gave true.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include <SDL_keycode.h>

#include "engine/core/geometry.h"

typedef struct im im;

// For tests, which find widgets by name: told of each one that can be seen.
typedef void im_watcher(void *context, const char *name, rect place);

// `scale` multiplies the font and all spacing.
im *im_create(int scale);
void im_destroy(im *toolkit);
void im_watch(im *toolkit, im_watcher *watcher, void *context);
// White on clear. It lasts as long as the toolkit.
const color *im_font_pixels(im *toolkit, int *width, int *height);

// What the user has done since the last frame.
typedef struct im_input {
    vec2 size, pointer, wheel;
    double seconds;
    bool buttons[3]; // Left, right and middle.
    bool ctrl, shift, alt;
    SDL_Keycode key; // The one that has gone down or up, or 0.
    bool key_down;
    const char *typed;
} im_input;

// An `image` of 0 is the font's, in which `texel` runs from 0 to 1. In any other it is in pixels.
typedef struct im_corner {
    vec2 at, texel;
    color tint;
} im_corner;

// Takes three or four corners.
typedef void im_painter(void *context, const im_corner *corners, int count, uint32_t image,
                        rect clip);

// All below this applies to the toolkit whose frame has begun.
void im_begin_frame(im *toolkit, const im_input *input);
void im_end_frame(void);
// Goes through the picture of the last frame, from the back.
void im_paint(im *toolkit, im_painter *painter, void *context);

// Of the left button, if it has just gone down: 2 for a double click.
int im_clicks(void);
bool im_wants_pointer(void);
bool im_is_typing(void);
// Whether a widget is being held or typed in.
bool im_is_busy(void);
bool im_has_popup(void);
// Ends any typing, as Enter would.
void im_let_go(void);

// Containers.

void im_begin_panel(const char *id, rect place, bool has_menus);
void im_end_panel(void);
// A part that scrolls. A `height` of 0 takes all that is left, and a negative one leaves that much.
void im_begin_scroller(const char *id, double height);
void im_end_scroller(void);
bool im_begin_menu_bar(void);
void im_end_menu_bar(void);
bool im_begin_menu(const char *label);
void im_end_menu(void);
bool im_begin_tabs(const char *id);
void im_end_tabs(void);
// `note` follows the label, and may change.
bool im_begin_tab(const char *label, const char *note, bool comes_forward);
void im_end_tab(void);
bool im_begin_choice(const char *id, const char *chosen);
void im_end_choice(void);
void im_open_popup(const char *id);
bool im_begin_popup(const char *id);
// It is open for as long as this is called, until im_close_popup.
bool im_begin_dialog(const char *title);
void im_close_popup(void);
// Ends a dialog too.
void im_end_popup(void);
// Whether the container has just opened.
bool im_is_new(void);

// Layout.

void im_push_number(int id);
void im_pop_id(void);
void im_begin_disabled(bool disabled);
void im_end_disabled(void);
void im_same_line(void);
void im_separator(void);
// Of the next widget. A negative one leaves that much of the line.
void im_width(double width);
// From the next widget to the container's far corner.
rect im_room(void);
void im_move_to(vec2 place);
// Of a button.
double im_row_height(void);
vec2 im_measure(const char *text);
// The part of the window that the container shows.
rect im_visible(void);
double im_scroll(void);
void im_scroll_to(double y);
void im_scroll_to_end(void);

// Widgets.

void im_text(color ink, const char *text);
void im_paragraph(color ink, const char *text);
// For the last widget, when the pointer rests on it. Harmless given NULL.
void im_tip(const char *text);
bool im_button(const char *label, bool lit);
// One whose face does not tell it from its neighbours.
bool im_icon_button(const char *id, const char *face);
bool im_menu_item(const char *label, const char *shortcut, bool ticked);
bool im_option(const char *label, bool chosen);
// Gives whether it is open. With `closed`, it has a button that sets that.
bool im_heading(const char *label, bool *closed);
bool im_tick_box(const char *id, const char *label, bool *ticked);
bool im_slider(const char *id, int *number, int min, int max, const char *shown);
bool im_swatch(const char *id, color shade);
bool im_color_picker(color *shade);
// Shows `text`. Once the user has finished changing it, gives the new one, until the next call.
const char *im_entry(const char *id, const char *text, const char *hint);
// Changes `text` as it is typed, and gives true on Enter. `replacement` is usually NULL.
bool im_line(const char *id, char *text, int size, const char *hint, const char *replacement);
// Whether Enter has just ended the last entry, changed or not.
bool im_was_entered(void);
// Whether the last widget is being held or typed in.
bool im_is_active(void);
// Gives the keyboard to the next widget.
void im_focus_next(void);

// A blank widget, for its caller to draw on.
typedef struct im_area {
    rect place;
    bool hovered, held;
    bool pressed, pressed_twice, right_clicked;
} im_area;

im_area im_blank(const char *id, vec2 size);
void im_draw_box(rect box, color shade, bool filled);
void im_draw_triangle(vec2 a, vec2 b, vec2 c, color shade);
// What passes `width` is cut off.
void im_draw_text(vec2 at, double width, color ink, const char *text);
// An `image` of 0 is plain colour.
void im_draw_image(uint32_t image, const vec2 corners[4], rect texels, color tint);

#ifdef __cplusplus
}
#endif
