// Draws each widget on its entity's canvas.
#include "engine/ui/parts.h"

#include <string.h>

#include "engine/graphics/canvas.h"
#include "engine/graphics/pen.h"
#include "engine/ui/editing.h"
#include "engine/ui/handling.h"

#define DISABLED_ALPHA 0.4
#define ELLIPSIS "..."

typedef struct painter {
    const ui_desc *desc;
    const ui_node *node;
    const widget *own;
    const ui_theme *theme;
    pen brush;
    bool lit; // Whether it shows as the one that would be worked.
} painter;

// Keeps the alpha of `from`.
static color mix(color from, color to, double t)
{
    return (color){ (uint8_t)(lerp(from.r, to.r, t) + 0.5), (uint8_t)(lerp(from.g, to.g, t) + 0.5),
                    (uint8_t)(lerp(from.b, to.b, t) + 0.5), from.a };
}

static double units(const painter *p, double count)
{
    return ui_units(p->node, count);
}

static void draw_box(painter *p, rect box, color shade, double radius, bool filled)
{
    if (shade.a && box.width > 0 && box.height > 0) {
        p->brush.color = shade;
        p->brush.corner_radius = units(p, radius);
        p->brush.line_width = max_of(units(p, 1), 1);
        pen_rect(&p->brush, box, filled);
    }
}

// The corners keep their size, the edges stretch one way, and the middle both.
static void draw_skin(painter *p, asset_id skin, color tint)
{
    const image *source = assets_image(p->brush.cache, skin);
    vec2 size = p->own->size;
    int side = source->width < source->height ? source->width : source->height;
    double edge =
        floor(p->theme->skin_border ? min_of(p->theme->skin_border, (side - 1) / 2.0) : side / 3.0);
    double shown = min_of(units(p, edge), floor(min_of(size.x, size.y) / 2));
    const vec2 cuts[] = { { 0, 0 },
                          { edge, edge },
                          { source->width - edge, source->height - edge },
                          { source->width, source->height } };
    const vec2 places[] = { { 0, 0 }, { shown, shown }, { size.x - shown, size.y - shown }, size };
    sprite slice = sprite_defaults();
    slice.image = skin;
    slice.origin_x = slice.origin_y = 0;
    p->brush.color = tint;
    for (int i = 0; i < 9; i++) {
        int x = i % 3, y = i / 3;
        slice.source =
            (rect){ cuts[x].x, cuts[y].y, cuts[x + 1].x - cuts[x].x, cuts[y + 1].y - cuts[y].y };
        slice.width = places[x + 1].x - places[x].x;
        slice.height = places[y + 1].y - places[y].y;
        if (slice.width > 0 && slice.height > 0) {
            pen_image(&p->brush, &slice, (vec2){ places[x].x, places[y].y }, 0);
        }
    }
}

static void draw_panel(painter *p)
{
    rect box = { 0, 0, p->own->size.x, p->own->size.y };
    if (p->theme->panel_skin) {
        draw_skin(p, p->theme->panel_skin, COLOR_WHITE);
    } else {
        draw_box(p, box, p->theme->panel_color, 2 * p->theme->radius, true);
        draw_box(p, box, p->theme->border_color, 2 * p->theme->radius, false);
    }
}

static void draw_control_back(painter *p)
{
    const ui_theme *theme = p->theme;
    rect box = { 0, 0, p->own->size.x, p->own->size.y };
    bool sunk = p->own->pressed && p->own->hovered && p->own->type <= WIDGET_TOGGLE;
    asset_id skin = p->lit && theme->focus_skin ? theme->focus_skin : theme->control_skin;
    color back = theme->control_color;
    if (skin) {
        draw_skin(p, skin, sunk ? (color){ 190, 190, 190, 255 } : COLOR_WHITE);
        return;
    }
    back = p->own->type == WIDGET_TEXT_FIELD
               ? mix(back, (color){ 0 }, 0.55)
               : mix(back, theme->accent_color, sunk ? 0.35 : 0.12 * p->lit);
    draw_box(p, box, back, theme->radius, true);
    if (back.a && (p->lit || p->own->type == WIDGET_TEXT_FIELD)) {
        draw_box(p, box, p->lit ? theme->accent_color : theme->border_color, theme->radius, false);
    }
}

// As much of the first line as fits in `width`, with `ending` after it if that is not all.
static const char *fit(const painter *p, const char *text, double width, const char *ending)
{
    const ui_node *node = p->node;
    text_cursor cursor = { &node->style };
    if (ui_text_width(node, text) <= width) {
        return text;
    }
    width -= ui_text_width(node, ending) + (ending[0] ? node->unit : 0);
    const char *end = text;
    while (*end && *end != '\n') {
        const char *next = text_cursor_pass(&cursor, end);
        if (text_cursor_width(&cursor) * node->style.scale > width) {
            break;
        }
        end = next;
    }
    size_t length = (size_t)(end - text);
    char *cut = memcpy(scratch_alloc(p->desc->space, length + strlen(ending) + 1), text, length);
    memcpy(cut + length, ending, strlen(ending) + 1);
    return cut;
}

// In the middle of the box's height.
static void draw_words(painter *p, const char *text, rect box, text_align align, color shade)
{
    text_style style = p->node->style;
    text = style.wrap > 0 ? text : fit(p, text, box.width, ELLIPSIS);
    double top = box.y + floor((box.height - text_measure(text, &style).y) / 2);
    style.align = align;
    p->brush.color = shade;
    pen_text(&p->brush, text, (vec2){ box.x + floor(box.width * align / 2), top }, &style);
}

static text_align align_of(const painter *p, text_align usual)
{
    return p->own->align == ALIGN_AUTOMATIC ? usual : (text_align)p->own->align;
}

static color ink_of(const painter *p)
{
    return p->lit ? p->theme->accent_color : p->node->style.color;
}

// The size of its picture in `box`, with its shape kept. Unless it `grows`, it can only shrink.
static vec2 fit_image(const painter *p, rect box, bool grows)
{
    vec2 size = ui_image_size(p->node, p->brush.cache);
    if (size.x == 0 || size.y == 0) {
        return (vec2){ 0 };
    }
    double scale = min_of(box.width / size.x, box.height / size.y);
    scale = grows ? scale : min_of(scale, 1);
    return (vec2){ round(size.x * scale), round(size.y * scale) };
}

static void draw_picture(painter *p, rect place, color tint)
{
    sprite look = sprite_defaults();
    look.image = p->own->image;
    look.source = p->own->source;
    look.origin_x = look.origin_y = 0;
    look.width = place.width;
    look.height = place.height;
    p->brush.color = tint;
    if (place.width > 0 && place.height > 0) {
        pen_image(&p->brush, &look, (vec2){ place.x, place.y }, 0);
    }
}

// A column or a cell that happens to be larger does not enlarge it, which would blur pixel art.
static void draw_image(painter *p)
{
    const widget *own = p->own;
    rect box = ui_content_box(p->node);
    vec2 size = fit_image(p, box, own->width > 0 || own->height > 0 || own->fill_x || own->fill_y);
    draw_picture(p,
                 (rect){ box.x + floor((box.width - size.x) * align_of(p, TEXT_CENTER) / 2),
                         box.y + floor((box.height - size.y) / 2), size.x, size.y },
                 own->color.a ? own->color : COLOR_WHITE);
}

// Its image and its words are aligned as one.
static void draw_button(painter *p)
{
    const char *text = widget_text(p->own);
    rect box = ui_content_box(p->node);
    text_align align = align_of(p, TEXT_CENTER);
    if (p->own->image) {
        vec2 icon = fit_image(p, box, false);
        double lead = icon.x + (text[0] ? units(p, PART_ICON_GAP) : 0);
        double words = min_of(ui_text_width(p->node, text), max_of(box.width - lead, 0));
        box.x += floor(max_of(box.width - lead - words, 0) * align / 2);
        draw_picture(p, (rect){ box.x, box.y + floor((box.height - icon.y) / 2), icon.x, icon.y },
                     COLOR_WHITE);
        box = (rect){ box.x + lead, box.y, words, box.height };
    }
    draw_words(p, text, box, align, ink_of(p));
}

// Draws the words left of a control's value, and returns the value's box.
static rect draw_caption(painter *p)
{
    rect box = ui_content_box(p->node), value_box = ui_value_box(p->node);
    box.width = value_box.x - box.x - units(p, PART_INSET_X);
    if (widget_text(p->own)[0]) {
        draw_words(p, p->own->text, box, TEXT_LEFT, ink_of(p));
    }
    return value_box;
}

// A strip of this height through the middle of `box`.
static rect strip_of(rect box, double height)
{
    return (rect){ box.x, box.y + floor((box.height - height) / 2), box.width, height };
}

static void draw_toggle(painter *p)
{
    bool on = p->own->checked;
    rect track = strip_of(draw_caption(p), units(p, 8));
    double inset = units(p, 1), side = track.height - 2 * inset;
    rect knob = { on ? track.x + track.width - inset - side : track.x + inset, track.y + inset,
                  side, side };
    draw_box(p, track, on ? p->theme->accent_color : p->theme->border_color, 2 * p->theme->radius,
             true);
    draw_box(p, knob, on ? mix(p->theme->accent_color, (color){ 0 }, 0.75) : p->theme->text_color,
             1.5 * p->theme->radius, true);
}

static void draw_slider(painter *p)
{
    rect box = draw_caption(p);
    rect track = strip_of(box, units(p, 2)), knob = strip_of(box, units(p, 8));
    knob.width = units(p, 4);
    knob.x += round(max_of(box.width - knob.width, 0) * widget_fraction(p->own));
    draw_box(p, track, p->theme->border_color, 0, true);
    track.width = knob.x - track.x;
    draw_box(p, track, p->theme->accent_color, 0, true);
    draw_box(p, knob, p->theme->text_color, p->theme->radius, true);
}

// Of boxes, so that it does not depend on the font.
static void draw_arrow(painter *p, rect box, double tip, int sign)
{
    for (int i = 0; i < (int)units(p, 3); i++) {
        rect column = strip_of(box, 2 + 2 * i);
        column.width = 1;
        column.x = sign < 0 ? tip + i : tip - i - 1;
        draw_box(p, column, ink_of(p), 0, true);
    }
}

static void draw_choice(painter *p)
{
    rect box = draw_caption(p);
    double arrow = units(p, PART_ARROW_WIDTH);
    draw_arrow(p, box, box.x, -1);
    draw_arrow(p, box, box.x + box.width, 1);
    draw_words(p, widget_item(p->own, p->own->selected - 1),
               (rect){ box.x + arrow, box.y, box.width - 2 * arrow, box.height }, TEXT_CENTER,
               p->node->style.color);
}

static void draw_list_rows(painter *p)
{
    widget_window window = p->own->window;
    rect row = ui_content_box(p->node);
    double edge = units(p, PART_INSET_Y);
    double bar = ui_scrolls(p->node) * units(p, PART_BAR_WIDTH - 1);
    row.height = ui_row_height(p->node);
    for (int i = window.first; i < window.first + window.shown; i++, row.y += row.height) {
        bool chosen = i + 1 == p->own->selected;
        if (chosen) {
            draw_box(p, (rect){ edge, row.y, p->own->size.x - 2 * edge - bar, row.height },
                     color_fade(p->theme->accent_color, 0.22), p->theme->radius, true);
        }
        draw_words(p, widget_item(p->own, i), row, align_of(p, TEXT_LEFT),
                   chosen ? p->theme->accent_color : p->node->style.color);
    }
}

static void draw_text_field(painter *p)
{
    const widget *own = p->own;
    rect box = ui_content_box(p->node);
    double caret_x = own->editing ? editing_reveal_caret(p->node) : 0;
    const char *text = widget_text(own) + own->first_byte;
    if (widget_text(own)[0]) {
        draw_words(p, own->editing ? fit(p, text, box.width, "") : text, box, TEXT_LEFT,
                   p->node->style.color);
    } else if (own->placeholder && !own->editing) {
        draw_words(p, own->placeholder, box, TEXT_LEFT, color_fade(p->node->style.color, 0.45));
    }
    uint32_t rate = (uint32_t)p->desc->tick_rate;
    if (own->editing && 2 * ((p->desc->w->tick - own->edited_at) % rate) < rate) {
        rect caret = strip_of(box, ui_line_height(p->node));
        caret.x += round(caret_x);
        caret.width = max_of(units(p, 1), 1);
        draw_box(p, caret, p->theme->accent_color, 0, true);
    }
}

static void draw_scroll_bar(painter *p)
{
    widget_window window = p->own->window;
    rect track = ui_bar_box(p->node), thumb = track;
    thumb.height = min_of(max_of(round(track.height * window.shown / window.total), units(p, 6)),
                          track.height);
    thumb.y += round((track.height - thumb.height) * window.first / (window.total - window.shown));
    draw_box(p, track, color_fade(p->theme->border_color, 0.6), 0, true);
    draw_box(p, thumb,
             p->own->dragging_bar ? p->theme->accent_color : color_fade(p->theme->text_color, 0.7),
             0, true);
}

static void draw_widget(painter *p)
{
    const widget *own = p->own;
    if (widget_is_control(own)) {
        draw_control_back(p);
    }
    switch ((widget_kind)own->type) {
    case WIDGET_GROUP:
        break;
    case WIDGET_PANEL:
        draw_panel(p);
        break;
    case WIDGET_LABEL:
        draw_words(p, widget_text(own), ui_content_box(p->node), align_of(p, TEXT_LEFT), ink_of(p));
        break;
    case WIDGET_BUTTON:
        draw_button(p);
        break;
    case WIDGET_TOGGLE:
        draw_toggle(p);
        break;
    case WIDGET_SLIDER:
        draw_slider(p);
        break;
    case WIDGET_LIST:
        (own->visible_rows == 1 ? draw_choice : draw_list_rows)(p);
        break;
    case WIDGET_TEXT_FIELD:
        draw_text_field(p);
        break;
    case WIDGET_IMAGE:
        draw_image(p);
        break;
    }
    if (ui_scrolls(p->node)) {
        draw_scroll_bar(p);
    }
}

void ui_paint(const ui_desc *desc)
{
    scratch_mark mark = scratch_save(desc->space);
    ui_tree tree = ui_job_begin(desc, NULL).tree;
    for (const ui_node *node = tree.first; node < tree.end; node++) {
        const widget *own = node->own;
        bool dims = !node->enabled && (!node->parent || node->parent->enabled);
        bool lit = widget_is_control(own) && node->enabled &&
                   (own->focused || (own->hovered && !node->focusable));
        canvas_set_look(desc->w, node->e, own->z,
                        own->in_sight ? own->alpha * (dims ? DISABLED_ALPHA : 1) : 0);
        if (own->in_sight) {
            draw_widget(
                &(painter){ desc, node, own, node->theme, pen_on_canvas(desc->w, node->e), lit });
        }
    }
    scratch_rewind(desc->space, mark);
}
