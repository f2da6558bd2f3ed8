// All that the editor can be told to do, declared once for its menus, its buttons and its keys.
#include "runtime/editor/editor.h"

typedef struct editor_action {
    const char *menu, *name;
    const char *keys; // As they are shown, with SDL's name for the key.
    void (*run)(editor *ed, int argument);
    int argument;
    bool starts_group;
    const char *tip;
} editor_action;

static void ask(editor *ed, int which)
{
    dialogs_ask(ed, (dialog)which);
}

static void save(editor *ed, int argument UNUSED)
{
    editor_save(ed);
}

static void quit(editor *ed, int argument UNUSED)
{
    editor_quit(ed);
}

static void cross(editor *ed, int forward)
{
    (forward ? workspace_redo : workspace_undo)(ed->ws);
}

static void copy(editor *ed, int cuts)
{
    const char *text = edit_copy(ed->ws, &ed->ui.space);
    if (text && SDL_SetClipboardText(text) != 0) {
        workspace_refuse(ed->ws, "The clipboard cannot be used: %s", SDL_GetError());
    } else if (text && cuts) {
        edit_delete(ed->ws);
    } else if (text) {
        workspace_tell(ed->ws, "Copied");
    }
}

static void paste(editor *ed, int argument UNUSED)
{
    char *text = SDL_GetClipboardText();
    vec2 to = viewport_snap(ed, viewport_pointer(ed));
    if (edit_paste(ed->ws, text ? text : "") && ed->hovered && editor_first(ed)) {
        const pose *at =
            transform_world(ed->ws->view.w, preview_entity(&ed->ws->view, editor_first(ed)));
        edit_move(ed->ws, vec2_sub(vec2_sub(to, edit_anchor_of(ed->ws, editor_first(ed))),
                                   (vec2){ at->x, at->y }));
    }
    SDL_free(text);
}

static void duplicate(editor *ed, int argument UNUSED)
{
    edit_duplicate(ed->ws, (vec2){ 2 * ed->grid, 0 });
}

static void erase(editor *ed, int argument UNUSED)
{
    edit_delete(ed->ws);
}

static void select_all(editor *ed, int argument UNUSED)
{
    workspace *ws = ed->ws;
    ws->selection.count = 0;
    for (int i = 0; i < ws->view.roots.count; i++) {
        array_push(ws->memory, &ws->selection, spot_of(i, 0));
    }
}

static void add(editor *ed, int as_child)
{
    scratch *space = &ed->ui.space;
    spot parent = as_child ? editor_first(ed) : 0;
    vec2 at = parent || ed->ws->view.is_prefab ? (vec2){ 0 } : viewport_snap(ed, ed->center);
    value source = value_object(space, 1);
    value_put(&source, "transform", edit_position(at, space));
    edit_create(ed->ws, parent, &source);
    editor_use_tool(ed, TOOL_SELECT);
}

static void detach(editor *ed, int argument UNUSED)
{
    if (!edit_detach_tiles(ed->ws) && !ed->ws->notice[0]) {
        workspace_refuse(ed->ws, "Nothing that is selected is made by a tile");
    }
}

static void use(editor *ed, int chosen)
{
    editor_use_tool(ed, (tool)chosen);
}

static void toggle(editor *ed, int offset)
{
    *((bool *)ed + offset) ^= true;
}

static void zoom(editor *ed, int steps)
{
    viewport_zoom(ed, steps, ed->center);
}

static void frame(editor *ed, int argument UNUSED)
{
    viewport_frame(ed);
}

static void play(editor *ed, int from_here)
{
    if (from_here && !ed->hovered) {
        editor_use_tool(ed, TOOL_PLAY);
        return;
    }
    ed->wants_play = true;
    ed->starts_here = from_here;
    ed->here = viewport_pointer(ed);
}

#define TOGGLE(member) toggle, offsetof(editor, member)

static const editor_action actions[] = {
    { "File", "New scene...", "Ctrl+N", ask, DIALOG_NEW_SCENE },
    { "File", "Save", "Ctrl+S", save, .tip = "Saves every file that has changed" },
    { "File", "Quit", "Ctrl+Q", quit, .starts_group = true },
    { "Edit", "Undo", "Ctrl+Z", cross, false },
    { "Edit", "Redo", "Ctrl+Y", cross, true },
    { "", "Redo", "Ctrl+Shift+Z", cross, true },
    { "Edit", "Cut", "Ctrl+X", copy, true, true },
    { "Edit", "Copy", "Ctrl+C", copy, false },
    { "Edit", "Paste", "Ctrl+V", paste },
    { "Edit", "Select all", "Ctrl+A", select_all, .starts_group = true },
    { "Entity", "Add an entity", "Ctrl+E", add, false },
    { "Entity", "Add a child", "Ctrl+Shift+E", add, true },
    { "Entity", "Duplicate", "Ctrl+D", duplicate, .starts_group = true },
    { "Entity", "Delete", "Delete", erase },
    { "", "Delete", "Backspace", erase },
    { "Entity", "Make a prefab...", "Ctrl+P", ask, DIALOG_NEW_PREFAB, true },
    { "Entity", "Turn tile into entity", "", detach,
      .tip = "It can then be put anywhere, and have values of its own" },
    { "View", "Show the selection", "F", frame,
      .tip = "With nothing selected, shows the whole scene" },
    { "View", "Zoom in", "=", zoom, 1 },
    { "View", "Zoom out", "-", zoom, -1 },
    { "View", "Grid", "H", TOGGLE(shows_grid), true },
    { "View", "Snap", "N", TOGGLE(snaps), .tip = "Ctrl does the opposite, while it is held" },
    { "View", "Colliders", "F1", TOGGLE(shows_colliders) },
    { "View", "HUD", "K", TOGGLE(shows_screen),
      .tip = "What is fixed to the screen. It is always shown while it is selected." },
    { "View", "As in the game", "L", TOGGLE(as_in_game),
      .tip = "With parallax, light and shaders" },
    { "Tools", "Move", "V", use, TOOL_SELECT, .tip = "Selects and moves" },
    { "Tools", "Rotate", "R", use, TOOL_ROTATE },
    { "Tools", "Scale", "S", use, TOOL_SCALE },
    { "Tools", "Collider", "C", use, TOOL_COLLIDER },
    { "Tools", "Brush", "B", use, TOOL_BRUSH, true },
    { "Tools", "Eraser", "E", use, TOOL_ERASER },
    { "Tools", "Rectangle", "U", use, TOOL_RECTANGLE },
    { "Tools", "Fill", "G", use, TOOL_FILL },
    { "Tools", "Picker", "I", use, TOOL_PICKER },
    { "Tools", "Resize map...", "", ask, DIALOG_RESIZE },
    { "Game", "Play", "F9", play, false, .tip = "Plays the scene as it is here, saved or not" },
    { "Game", "Play from here", "Shift+F9", play, true,
      .tip = "The same, with the player at the pointer" },
};

static void run(editor *ed, const editor_action *one)
{
    viewport_cancel(ed);
    workspace_commit(ed->ws);
    one->run(ed, one->argument);
}

static bool is_on(const editor *ed, const editor_action *one)
{
    return one->run == toggle ? *((const bool *)ed + one->argument)
                              : one->run == use && (int)ed->tool == one->argument;
}

// Undo and redo say what they would do.
static const char *label_of(editor *ed, const editor_action *one)
{
    const history *past = &ed->ws->past;
    int step = past->done - !one->argument;
    return one->run == cross && step >= 0 && step < past->steps.count
               ? gui_format(&ed->ui, "%s %s", one->name, past->steps.items[step].label)
               : one->name;
}

void actions_show_menu(editor *ed, const char *title)
{
    for (const editor_action *one = actions; one < actions + COUNT_OF(actions); one++) {
        if (strcmp(one->menu, title) != 0) {
            continue;
        }
        if (one->starts_group) {
            im_separator();
        }
        bool chosen = im_menu_item(label_of(ed, one), one->keys, is_on(ed, one));
        im_tip(one->tip);
        if (chosen) {
            run(ed, one);
        }
    }
}

void actions_show_button(editor *ed, const char *name)
{
    const editor_action *one = actions;
    while (strcmp(one->name, name) != 0) {
        one++;
    }
    bool clicked = im_button(name, is_on(ed, one));
    const char *tip = gui_format(&ed->ui, "%s%s%s", one->keys, one->tip && *one->keys ? ": " : "",
                                 one->tip ? one->tip : "");
    im_tip(*tip ? tip : NULL);
    if (clicked) {
        run(ed, one);
    }
}

static void nudge(editor *ed, SDL_Keycode key)
{
    vec2 way = { (key == SDLK_RIGHT) - (key == SDLK_LEFT), (key == SDLK_DOWN) - (key == SDLK_UP) };
    if ((way.x != 0 || way.y != 0) && editor_first(ed) && ed->drag.kind == GESTURE_NONE) {
        edit_move(ed->ws, vec2_scale(way, ed->ui.input.shift ? 2 * ed->grid : 1));
    }
}

// Each press takes back one thing: the drag, the tool, the selection.
static void escape(editor *ed)
{
    if (ed->drag.kind != GESTURE_NONE) {
        viewport_cancel(ed);
    } else if (ed->tool != TOOL_SELECT) {
        editor_use_tool(ed, TOOL_SELECT);
    } else {
        ed->ws->selection.count = 0;
    }
}

void actions_follow_keys(editor *ed)
{
    const gui *ui = &ed->ui;
    if (!ui->key || ui->input.alt) {
        return;
    }
    const char *keys = gui_format(&ed->ui, "%s%s%s", ui->input.ctrl ? "Ctrl+" : "",
                                  ui->input.shift ? "Shift+" : "", SDL_GetKeyName(ui->key));
    for (const editor_action *one = actions; one < actions + COUNT_OF(actions); one++) {
        if (*keys && strcmp(one->keys, keys) == 0) {
            run(ed, one);
        }
    }
    if (ui->key == SDLK_ESCAPE) {
        escape(ed);
    }
    nudge(ed, ui->key);
}
