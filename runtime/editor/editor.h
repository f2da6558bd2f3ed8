// The level editor's window. Like a player, it goes one step at a time. All that it does to files
// is in runtime/editing.
#pragma once

#include "runtime/editing/edits.h"
#include "runtime/editing/fault_finder.h"
#include "runtime/editing/tile_sheet.h"
#include "runtime/gui/entity_tree.h"
#include "runtime/gui/picking.h"
#include "runtime/player.h"

typedef enum tool {
    TOOL_SELECT,
    TOOL_ROTATE,
    TOOL_SCALE,
    TOOL_COLLIDER,
    TOOL_BRUSH, // These five paint tiles.
    TOOL_ERASER,
    TOOL_RECTANGLE,
    TOOL_FILL,
    TOOL_PICKER,
    TOOL_PLACE, // These two wait for a place to be clicked.
    TOOL_PLAY,
} tool;

typedef enum gesture_kind {
    GESTURE_NONE,
    GESTURE_PRESS, // On an entity, and not yet a drag.
    GESTURE_BOX,
    GESTURE_POSE,
    GESTURE_HANDLE,
    GESTURE_TILES,
} gesture_kind;

typedef struct held_entity {
    spot id;
    pose start;
} held_entity;

// What the left button has been doing in the viewport since it went down.
typedef struct gesture {
    gesture_kind kind;
    vec2 from, pivot; // In the world.
    spot grabbed;
    int handle;
    tile_cell cell;
    ARRAY(held_entity) held;
} gesture;

typedef enum dialog {
    DIALOG_NONE,
    DIALOG_RECOVER,
    DIALOG_CONFLICT,
    DIALOG_QUIT,
    DIALOG_NOT_SAVED,
    DIALOG_NEW_SCENE,
    DIALOG_NEW_PREFAB,
    DIALOG_RESIZE,
} dialog;

typedef enum drawer_tab { TAB_NONE, TAB_PREFABS, TAB_TILES, TAB_FAULTS } drawer_tab;

// An entity's picture, as quads in its own coordinates.
typedef struct thumbnail {
    const void *key;
    const draw_quad *quads;
    int count;
    bounds extent;
} thumbnail;

typedef struct declaration {
    value scripts, properties;
    const char *fault;
} declaration;

typedef struct editor {
    const options *asked;
    workspace *ws;
    display screen;
    gui ui;
    fault_finder faults;
    bool closing; // The window's own button has been pressed.
    bool done, discards;
    int64_t awake_until; // After that it draws nothing, until something happens.
    uint64_t last_news;

    // The viewport.
    rect stage;
    vec2 center;
    double zoom, grid;
    camera_state camera;
    vec2 flat_view;
    const draft *framed;     // The file that the view was set for,
    const draft *last_scene; // the last of those that was no prefab,
    camera_shot scene_shot;  // and where the view was in that.
    bool shows_grid, snaps, shows_colliders, shows_screen, as_in_game;
    bool hovered, panning;
    bool reveals; // The selection is to be brought into view.

    tool tool;
    gesture drag;
    spot map; // The one that is painted, or 0.
    uint64_t map_name;
    int map_rank;
    tile_symbol brush;
    char prefab[FILE_PATH_SIZE]; // The one that is placed.
    bool carries_prefab;         // It is being dragged from its browser.

    entity_tree tree;
    spot anchor;   // Of a range of rows.
    spot revealed; // The last that the tree was scrolled to.
    drawer_tab wanted_tab;
    char prefab_search[64], typed[256];
    dialog asking;
    char refusal[sizeof(diag)]; // In the dialog.
    bool refocuses;
    tile_margins margins;

    // These last until the workspace is renewed.
    scratch kept;
    ARRAY(thumbnail) thumbnails;
    ARRAY(declaration) declarations;

    // While the scene is played.
    bool wants_play, starts_here;
    vec2 here;
    options play_options;
    project *played;
    player *playing;
} editor;

// editor.c

// NULL on failure.
editor *editor_open(const options *asked, const char *root, diag *err);
// Takes in what the user has done, and draws a frame if anything may have changed.
void editor_step(editor *ed, int64_t now);
void editor_close(editor *ed);
// The rest is for the editor's own files.
void editor_quit(editor *ed);
void editor_save(editor *ed);
void editor_use_tool(editor *ed, tool chosen);
// The first of the selection, or 0.
static inline spot editor_first(const editor *ed)
{
    return ed->ws->selection.count > 0 ? ed->ws->selection.items[0] : 0;
}

static inline bool tool_paints(tool one)
{
    return one >= TOOL_BRUSH && one <= TOOL_PICKER;
}

// actions.c

// The items of the menu with this title.
void actions_show_menu(editor *ed, const char *title);
// A button for the item with this name.
void actions_show_button(editor *ed, const char *name);
void actions_follow_keys(editor *ed);

// bars.c
void top_bar_show(editor *ed, rect place);
void status_bar_show(editor *ed, rect place);

// dialogs.c
void dialogs_ask(editor *ed, dialog which);
void dialogs_show(editor *ed);

// viewport.c

// It lasts until the next edit.
sight viewport_sight(editor *ed);
vec2 viewport_pointer(editor *ed);
// Ctrl does the opposite of what is set.
bool viewport_snaps(const editor *ed);
vec2 viewport_snap(const editor *ed, vec2 point);
void viewport_zoom(editor *ed, int steps, vec2 about);
// Shows all of the selection, or else of the scene.
void viewport_frame(editor *ed);
void viewport_step(editor *ed);
void viewport_cancel(editor *ed);
void viewport_draw(editor *ed);
// A small square, for a gizmo.
void viewport_draw_handle(const editor *ed, pen *brush, vec2 at, bool lit);
bool viewport_is_near(const editor *ed, vec2 handle);

// Each tool has a step, which is called while the pointer is the viewport's, and a picture.
void select_tool_step(editor *ed);
void select_tool_draw(editor *ed, const sight *seen, pen *brush);
void pose_tool_begin(editor *ed);
void pose_tool_step(editor *ed);
void pose_tool_draw(editor *ed, const sight *seen, pen *brush);
// Whether the pointer is on a handle of the selection's gizmo.
bool pose_tool_is_near(editor *ed);
void collider_tool_step(editor *ed);
void collider_tool_draw(editor *ed, pen *brush);
void tile_tool_step(editor *ed);
void tile_tool_draw(editor *ed, const sight *seen, pen *brush);
// Keeps `map` and `brush` valid. NULL if there is no map to paint.
const tilemap *tile_tool_map(editor *ed);

// The panels.
void hierarchy_panel_show(editor *ed);
void properties_panel_show(editor *ed);
void prefab_panel_show(editor *ed);
void tile_panel_show(editor *ed);
void fault_panel_show(editor *ed);

// thumbnails.c

// NULL if the game has no such prefab.
const thumbnail *thumbnail_of_prefab(editor *ed, const char *path);
const thumbnail *thumbnail_of_tile(editor *ed, const tileset *set, const tile *kind);
// A cell of a browser, in rows that wrap.
im_area thumbnail_show(editor *ed, const char *label, vec2 size, bool chosen);
void thumbnail_fill(editor *ed, const thumbnail *picture, rect cell);
// Half clear, in the viewport.
void thumbnail_draw_ghost(const thumbnail *picture, draw_list *list, const draw_space *space);

// declarations.c

// What a list of scripts declares. It lasts until the next call.
const declaration *declaration_of_scripts(editor *ed, const value *scripts);

// playtest.c

// ENTITY_NONE if nothing is tagged or named as one.
entity playtest_find_player(const world *w, scratch *space);
void playtest_start(editor *ed);
// Returns whether it goes on.
bool playtest_step(editor *ed, int64_t now);
void playtest_stop(editor *ed);
