#include "engine/ui/editing.h"

#include <string.h>

#include "engine/core/utf8.h"
#include "engine/ui/parts.h"

static const char pad_letters[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_. ";

static int step_forward(const char *text, int at)
{
    uint32_t codepoint;
    return text[at] ? at + utf8_decode(text + at, &codepoint) : at;
}

// From the start, so that it agrees with step_forward on text that is not valid UTF-8.
static int step_back(const char *text, int at)
{
    int before = 0;
    for (int next = 0; next < at; next = step_forward(text, next)) {
        before = next;
    }
    return before;
}

static int count_characters(const char *text)
{
    int count = 0;
    for (int at = 0; text[at]; at = step_forward(text, at)) {
        count++;
    }
    return count;
}

// Replaces the bytes from `from` up to `to`, and leaves the caret after what it put there.
static bool splice(world *w, widget *own, int from, int to, const char *added, int length)
{
    const char *old = widget_text(own);
    if (from == to && (length == 0 || count_characters(old) >= own->max_characters)) {
        return false;
    }
    size_t tail = strlen(old + to) + 1;
    char *text = arena_alloc(w->memory, (size_t)(from + length) + tail);
    memcpy(text, old, (size_t)from);
    memcpy(text + from, added, (size_t)length);
    memcpy(text + from + length, old + to, tail);
    arena_free_text(w->memory, own->text);
    own->text = text;
    own->caret = from + length;
    own->first_byte = own->first_byte > from ? from : own->first_byte;
    own->edited_at = w->tick;
    return true;
}

void editing_begin(world *w, widget *own)
{
    if (!own->editing) {
        own->editing = true;
        own->before_edit = arena_copy_text(w->memory, widget_text(own));
        own->caret = (int)strlen(widget_text(own));
    }
    own->edited_at = w->tick;
}

bool editing_end(world *w, widget *own, bool keeping)
{
    bool restores = !keeping && strcmp(widget_text(own), own->before_edit) != 0;
    arena_free_text(w->memory, restores ? own->text : own->before_edit);
    own->text = restores ? own->before_edit : own->text;
    own->before_edit = NULL;
    own->editing = false;
    own->caret = own->first_byte = 0;
    return restores;
}

static bool erase(world *w, widget *own)
{
    return splice(w, own, step_back(widget_text(own), own->caret), own->caret, "", 0);
}

bool editing_type(world *w, widget *own, const char *typed)
{
    bool changed = false;
    for (int length; *typed; typed += length) {
        length = step_forward(typed, 0);
        changed |=
            *typed == '\b' ? erase(w, own) : splice(w, own, own->caret, own->caret, typed, length);
    }
    return changed;
}

static bool turn_letter(world *w, widget *own, int by)
{
    const char *text = widget_text(own);
    int count = (int)strlen(pad_letters);
    const char *found = own->caret > 0 ? strchr(pad_letters, text[own->caret - 1]) : NULL;
    int next = found ? ((int)(found - pad_letters) + by + count) % count : 0;
    return splice(w, own, step_back(text, own->caret), own->caret, pad_letters + next, 1);
}

bool editing_command(world *w, widget *own, ui_command command, bool from_pad)
{
    const char *text = widget_text(own);
    own->edited_at = w->tick;
    switch (command) {
    case COMMAND_UP:
    case COMMAND_DOWN:
        return from_pad && turn_letter(w, own, command == COMMAND_UP ? 1 : -1);
    case COMMAND_RIGHT:
        if (from_pad && !text[own->caret]) {
            return splice(w, own, own->caret, own->caret, pad_letters, 1);
        }
        own->caret = step_forward(text, own->caret);
        return false;
    case COMMAND_LEFT:
        own->caret = step_back(text, own->caret);
        return false;
    case COMMAND_HOME:
    case COMMAND_END:
        own->caret = command == COMMAND_HOME ? 0 : (int)strlen(text);
        return false;
    case COMMAND_DELETE:
        return splice(w, own, own->caret, step_forward(text, own->caret), "", 0);
    default:
        return command == COMMAND_ERASE && erase(w, own);
    }
}

void editing_point(const ui_node *node, double x)
{
    const char *text = widget_text(node->own);
    const char *at = text + node->own->first_byte;
    text_cursor cursor = { &node->style };
    x = (x - ui_content_box(node).x) / node->style.scale;
    while (*at) {
        const char *next = text_cursor_pass(&cursor, at);
        if ((cursor.x + cursor.next_x) / 2 > x) {
            break;
        }
        at = next;
    }
    node->own->caret = (int)(at - text);
}

static double width_between(const ui_node *node, int from, int to)
{
    const char *text = widget_text(node->own);
    text_cursor cursor = { &node->style };
    for (const char *at = text + from; at < text + to;) {
        at = text_cursor_pass(&cursor, at);
    }
    return text_cursor_width(&cursor) * node->style.scale;
}

double editing_reveal_caret(const ui_node *node)
{
    widget *own = node->own;
    const char *text = widget_text(own);
    // Backspace at the left edge would otherwise erase what cannot be seen.
    if (own->first_byte >= own->caret) {
        own->first_byte = step_back(text, own->caret);
    }
    // Halving keeps this quick for a long text. The answer lies from `first_byte` up to `high`.
    for (int high = own->caret; own->first_byte < high;) {
        int middle = step_back(text, (own->first_byte + high) / 2 + 1);
        if (width_between(node, middle, own->caret) > ui_content_box(node).width) {
            own->first_byte = step_forward(text, middle);
        } else {
            high = middle;
        }
    }
    return width_between(node, own->first_byte, own->caret);
}
