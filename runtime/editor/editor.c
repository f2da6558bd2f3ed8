#include "runtime/editor/editor.h"

#include "engine/core/hash.h"

// Long enough for a tip to appear.
#define STAYS_AWAKE NANOSECONDS

// After the renderer has lost the workspace's images, or the workspace has new ones.
static void take_source(editor *ed)
{
    renderer_set_cache(ed->screen.output, ed->ws->source->cache);
    gui_use_cache(&ed->ui, ed->ws->source->cache);
    scratch_rewind(&ed->kept, (scratch_mark){ 0 });
    ed->thumbnails.count = ed->declarations.count = 0;
}

editor *editor_open(const options *asked, const char *root, diag *err)
{
    workspace *ws = workspace_open(root, asked->scene, asked->save_dir, err);
    if (!ws) {
        return NULL;
    }
    editor *ed = arena_new(ws->memory, editor);
    *ed = (editor){
        asked, ws, .zoom = 1, .grid = 8, .shows_grid = true, .snaps = true, .kept = { ws->memory }
    };
    project windowed = *ws->source; // The game's own view has no say in this window's shape.
    windowed.view = (view_desc){ 1280, 800, SCALING_STRETCH };
    if (!display_open(&ed->screen, &windowed, asked->renderer,
                      &(window_desc){ "engine-run", 1280, 800, true }, err)) {
        editor_close(ed);
        return NULL;
    }
    gui_open(&ed->ui, ed->screen.output, ws->source->cache, ed->screen.memory);
    SDL_SetWindowMinimumSize(renderer_window(ed->screen.output), 900, 500);
    SDL_StartTextInput();
    const tilemap *grid = tile_tool_map(ed);
    ed->grid = grid ? grid->tile_size / 2.0 : ed->grid;
    return ed;
}

void editor_close(editor *ed)
{
    playtest_stop(ed);
    fault_finder_close(&ed->faults);
    gui_close(&ed->ui);
    display_close(&ed->screen);
    workspace_close(ed->ws, ed->discards);
}

void editor_quit(editor *ed)
{
    viewport_cancel(ed);
    workspace_commit(ed->ws);
    ed->done = !workspace_is_unsaved(ed->ws);
    dialogs_ask(ed, DIALOG_QUIT);
}

static void name_window(editor *ed)
{
    SDL_Window *window = renderer_window(ed->screen.output);
    const char *title = gui_format(&ed->ui, "%s%s - %s", workspace_is_unsaved(ed->ws) ? "*" : "",
                                   ed->ws->shown->path, ed->ws->source->window.title);
    if (strcmp(title, SDL_GetWindowTitle(window)) != 0) {
        SDL_SetWindowTitle(window, title);
    }
}

void editor_save(editor *ed)
{
    if (!workspace_save(ed->ws) && !workspace_conflict(ed->ws)) {
        dialogs_ask(ed, DIALOG_NOT_SAVED);
    }
    name_window(ed); // No frame of the editor's follows while the scene is played.
}

void editor_use_tool(editor *ed, tool chosen)
{
    viewport_cancel(ed);
    ed->tool = chosen;
    ed->wanted_tab = tool_paints(chosen) ? TAB_TILES : ed->wanted_tab;
}

static void show_drawer(editor *ed, rect place)
{
    int count;
    fault_finder_notes(&ed->faults, &count);
    drawer_tab wanted = ed->wanted_tab;
    ed->wanted_tab = TAB_NONE;
    im_begin_panel("drawer", place, false);
    if (im_begin_tabs("tabs")) {
        if (im_begin_tab("Prefabs", "", wanted == TAB_PREFABS)) {
            prefab_panel_show(ed);
            im_end_tab();
        }
        if (im_begin_tab("Tiles", "", wanted == TAB_TILES)) {
            tile_panel_show(ed);
            im_end_tab();
        }
        if (im_begin_tab("Faults", count ? gui_format(&ed->ui, " (%d)", count) : "",
                         wanted == TAB_FAULTS)) {
            fault_panel_show(ed);
            im_end_tab();
        }
        im_end_tabs();
    }
    im_end_panel();
}

static void show_panels(editor *ed)
{
    vec2 size = ed->ui.input.size;
    int scale = ed->ui.scale;
    double status = im_row_height() + 12 * scale, top = status + im_row_height();
    double left = floor(min_of(200 * scale, size.x / 5)),
           right = floor(min_of(310 * scale, size.x / 3));
    double bottom = floor(min_of(215 * scale, size.y / 3)), height = size.y - top - status;
    ed->stage = (rect){ left, top, max_of(size.x - left - right, 1), max_of(height - bottom, 1) };
    // First, so that what was being typed goes to the entity that it was for.
    im_begin_panel("properties", (rect){ size.x - right, top, right, height }, false);
    properties_panel_show(ed);
    im_end_panel();
    im_begin_panel("hierarchy", (rect){ 0, top, left, height }, false);
    hierarchy_panel_show(ed);
    im_end_panel();
    show_drawer(ed, (rect){ left, top + ed->stage.height, ed->stage.width, bottom });
    top_bar_show(ed, (rect){ 0, 0, size.x, top });
    viewport_step(ed);
    status_bar_show(ed, (rect){ 0, size.y - status, size.x, status });
}

static void run_frame(editor *ed, int64_t now)
{
    gui *ui = &ed->ui;
    if (!ed->ws->doing && ed->drag.kind == GESTURE_NONE && workspace_renew(ed->ws)) {
        take_source(ed);
    }
    bool was_typing = ui->typing;
    gui_begin(ui, now);
    bool had_popup = im_has_popup();
    bool closes = ed->closing && !gui_is_behind(ui);
    if (was_typing && !had_popup &&
        ((ui->input.ctrl && (ui->key == SDLK_s || ui->key == SDLK_q)) || ui->key == SDLK_F9 ||
         closes)) {
        im_let_go(); // So that what was typed is not lost.
        was_typing = false;
    }
    show_panels(ed);
    if (!was_typing && !had_popup) {
        actions_follow_keys(ed);
    }
    if (closes) {
        ed->closing = false;
        editor_quit(ed);
    }
    dialogs_show(ed);
    // All that a drag does is one step.
    bool dragging = ui->input.buttons[GUI_LEFT] && (!ui->pressed[GUI_LEFT] || had_popup);
    if (!dragging && ed->drag.kind == GESTURE_NONE) {
        workspace_commit(ed->ws);
    }
    gui_end(ui);
}

// Of all that can change while the user does nothing.
static uint64_t hash_news(const editor *ed)
{
    const workspace *ws = ed->ws;
    return hash_integer(ws->changes, ws->outdated + 2 * !workspace_conflict(ws) +
                                         4 * fault_finder_is_current(&ed->faults, ws));
}

static void read_events(editor *ed, int64_t now)
{
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        ed->awake_until = now + STAYS_AWAKE;
        gui_take(&ed->ui, &event);
        ed->closing |= event.type == SDL_QUIT;
    }
}

void editor_step(editor *ed, int64_t now)
{
    if (ed->playing) {
        if (playtest_step(ed, now)) {
            return;
        }
        take_source(ed);
        ed->awake_until = now + STAYS_AWAKE;
    }
    read_events(ed, now);
    if (ed->drag.kind == GESTURE_NONE) { // What it holds must not go.
        workspace_attend(ed->ws, now);
    }
    fault_finder_attend(&ed->faults, ed->ws, now);
    if (hash_news(ed) != ed->last_news) {
        ed->last_news = hash_news(ed);
        ed->awake_until = now + STAYS_AWAKE;
    }
    if (now >= ed->awake_until) {
        return;
    }
    do {
        run_frame(ed, now);
    } while (gui_is_behind(&ed->ui) && !ed->wants_play);
    viewport_draw(ed);
    name_window(ed);
    if (ed->wants_play) {
        playtest_start(ed);
        if (!ed->playing) {
            take_source(ed);
        }
    }
}
