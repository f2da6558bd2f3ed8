// The scene, drawn by the game's own renderer through a camera of the editor's.
#include "runtime/editor/editor.h"

#include "engine/ecs/hierarchy.h"
#include "engine/graphics/screen.h"
#include "runtime/overlay.h"

#define BACKDROP ((color){ 40, 42, 52, 255 })

// Whole numbers keep pixel art even.
static const double zooms[] = { 1.0 / 64, 1.0 / 32, 1.0 / 16, 0.125, 0.1875, 0.25, 0.375,
                                0.5,      0.75,     1,        1.5,   2,      3,    4,
                                6,        8,        12,       16,    24,     32 };

static bool is_on_screen(const world *w, entity e)
{
    while (e && !world_get(w, e, &screen_type)) {
        e = hierarchy_parent(w, e);
    }
    return e;
}

static compose_desc describe_view(editor *ed)
{
    const preview *view = &ed->ws->view;
    const view_desc *own = &ed->ws->source->view;
    compose_desc desc = game_picture_desc(view->g, game_top(view->g), 1);
    ed->screen.list.width = (int)max_of(ed->stage.width, 1);
    ed->screen.list.height = (int)max_of(ed->stage.height, 1);
    ed->screen.list.pixel_art = own->filter == FILTER_NEAREST;
    ed->camera.current = ed->camera.previous = (camera_shot){ ed->center, .zoom = ed->zoom };
    ed->flat_view = (vec2){ own->width, own->height };
    desc.camera = &ed->camera;
    desc.flat_view = ed->as_in_game ? NULL : &ed->flat_view;
    desc.hides_screen =
        !ed->shows_screen && !is_on_screen(view->w, preview_entity(view, editor_first(ed)));
    return desc;
}

sight viewport_sight(editor *ed)
{
    compose_desc *desc = scratch_new(&ed->ui.space, compose_desc, 1);
    *desc = describe_view(ed);
    return sight_of(&ed->screen.list, ed->ws->view.w, desc, ed->stage, ed->ui.scale, &ed->ui.space);
}

vec2 viewport_pointer(editor *ed)
{
    sight seen = viewport_sight(ed);
    return sight_to_world(&seen, ed->ui.input.pointer);
}

bool viewport_snaps(const editor *ed)
{
    return ed->snaps != (ed->ui.input.ctrl && !ed->ui.key); // Not as part of a shortcut.
}

vec2 viewport_snap(const editor *ed, vec2 point)
{
    double step = viewport_snaps(ed) ? ed->grid : min_of(ed->grid, 1);
    return (vec2){ round(point.x / step) * step, round(point.y / step) * step };
}

// The last that is no larger.
static int zoom_index(double zoom)
{
    int index = 0;
    while (index + 1 < COUNT_OF(zooms) && zooms[index + 1] <= zoom) {
        index++;
    }
    return index;
}

void viewport_zoom(editor *ed, int steps, vec2 about)
{
    double zoom = zooms[(int)clamp(zoom_index(ed->zoom) + steps, 0, COUNT_OF(zooms) - 1)];
    ed->center = vec2_along(about, vec2_sub(ed->center, about), ed->zoom / zoom);
    ed->zoom = zoom;
}

// Of the selection or of everything, in the world.
static bool measure_entities(editor *ed, bool selected, bounds *out)
{
    const world *w = ed->ws->view.w;
    sight seen = viewport_sight(ed);
    int found = 0;
    for (int slot = 1; slot < w->records.count; slot++) {
        entity e = w->records.items[slot].handle;
        if (world_is_alive(w, e) && (!selected || selection_has(ed->ws, entity_id(e)))) {
            bounds box = sight_bounds(&seen, e);
            box = (bounds){ sight_to_world(&seen, box.low), sight_to_world(&seen, box.high) };
            *out = found++ ? bounds_include(bounds_include(*out, box.low), box.high) : box;
        }
    }
    return found > 0;
}

static void show_bounds(editor *ed, bounds box, double closest)
{
    vec2 size = vec2_sub(box.high, box.low);
    double fit = min_of(ed->stage.width / max_of(size.x, 1), ed->stage.height / max_of(size.y, 1));
    ed->zoom = zooms[zoom_index(min_of(fit, closest))];
    ed->center = vec2_along(box.low, size, 0.5);
}

void viewport_frame(editor *ed)
{
    bounds box = { { 0 }, ed->flat_view };
    measure_entities(ed, editor_first(ed), &box);
    show_bounds(ed, box, 4 * ed->ui.scale);
}

static void reveal(editor *ed)
{
    bounds box;
    ed->reveals = false;
    if (measure_entities(ed, true, &box) &&
        !bounds_meet(box, bounds_around(ed->center, (vec2){ ed->stage.width / 2 / ed->zoom,
                                                            ed->stage.height / 2 / ed->zoom }))) {
        ed->center = vec2_scale(vec2_add(box.low, box.high), 0.5);
    }
}

// Its left end, close enough to work on; or its player, if that is elsewhere.
static void show_start(editor *ed)
{
    world *w = ed->ws->view.w;
    bounds box = tile_tool_map(ed) ? tilemap_world_bounds(w, preview_entity(&ed->ws->view, ed->map))
                                   : (bounds){ { 0 }, ed->flat_view };
    box.high.x = min_of(box.high.x, box.low.x + ed->flat_view.x);
    box.low.y = max_of(box.low.y, box.high.y - 1.3 * ed->flat_view.y);
    show_bounds(ed, box, 4 * ed->ui.scale);
    ed->center.x = max_of(ed->center.x, box.low.x + (ed->stage.width / 2 - 24) / ed->zoom);
    entity hero = playtest_find_player(w, &ed->ui.space);
    vec2 at =
        hero ? (vec2){ transform_world(w, hero)->x, transform_world(w, hero)->y } : ed->center;
    sight seen = viewport_sight(ed);
    ed->center = rect_holds(ed->stage, sight_to_window(&seen, at)) ? ed->center : at;
}

static void meet_new_file(editor *ed)
{
    workspace *ws = ed->ws;
    viewport_cancel(ed);
    if (ed->framed && ed->framed == ed->last_scene) {
        ed->scene_shot = (camera_shot){ ed->center, .zoom = ed->zoom };
    }
    ed->shows_screen = world_pool(ws->view.w, &tilemap_type)->count == 0; // It would cover a level.
    describe_view(ed);
    bounds box = { { 0 }, ws->view.is_prefab ? (vec2){ 0 } : ed->flat_view };
    if (ws->shown == ed->last_scene) {
        ed->center = ed->scene_shot.center;
        ed->zoom = ed->scene_shot.zoom;
    } else if (ws->view.is_prefab) {
        measure_entities(ed, false, &box);
        box.low =
            (vec2){ max_of(box.low.x, -ed->flat_view.x), max_of(box.low.y, -ed->flat_view.y) };
        box.high =
            (vec2){ min_of(box.high.x, ed->flat_view.x), min_of(box.high.y, ed->flat_view.y) };
        show_bounds(ed, box, 8 * ed->ui.scale);
    } else {
        show_start(ed);
    }
    ed->framed = ws->shown;
    ed->last_scene = ws->view.is_prefab ? ed->last_scene : ws->shown;
    ed->tree.open.count = 0;
    if (ws->view.is_prefab && !editor_first(ed)) {
        selection_set(ws, &(spot){ spot_of(0, 0) }, 1);
    }
}

static void follow_pan_and_zoom(editor *ed)
{
    const gui *ui = &ed->ui;
    bool starts = ui->pressed[GUI_RIGHT] || ui->pressed[GUI_MIDDLE] ||
                  (ui->pressed[GUI_LEFT] && ui->holds_space);
    if (ed->panning) {
        ed->center = vec2_along(ed->center, ui->motion, -1 / ed->zoom);
    }
    ed->panning = (ed->panning || (starts && ed->hovered)) &&
                  (ui->input.buttons[GUI_RIGHT] || ui->input.buttons[GUI_MIDDLE] ||
                   (ui->input.buttons[GUI_LEFT] && ed->drag.kind == GESTURE_NONE));
    if (ed->hovered) {
        vec2 wheel = ui->input.wheel;
        ed->center.x -= (wheel.x + (ui->input.shift ? wheel.y : 0)) * 60 * ui->scale / ed->zoom;
        viewport_zoom(ed, ui->input.shift ? 0 : (int)wheel.y, viewport_pointer(ed));
    }
}

static void place_prefab(editor *ed)
{
    if (ed->ui.pressed[GUI_LEFT] || (ed->carries_prefab && ed->ui.released[GUI_LEFT])) {
        vec2 at = viewport_snap(ed, viewport_pointer(ed));
        edit_place_prefab(ed->ws, ed->prefab, &at);
        ed->tool = ed->carries_prefab ? TOOL_SELECT : ed->tool;
    }
}

static void step_tool(editor *ed)
{
    if (tool_paints(ed->tool)) {
        tile_tool_step(ed);
    } else if (ed->tool == TOOL_PLACE) {
        place_prefab(ed);
    } else if (ed->tool == TOOL_PLAY && ed->ui.released[GUI_LEFT]) {
        ed->wants_play = ed->starts_here = true;
        ed->here = viewport_pointer(ed);
        ed->tool = TOOL_SELECT;
    } else if (ed->tool == TOOL_COLLIDER) {
        collider_tool_step(ed);
    } else if (ed->tool != TOOL_PLAY) {
        select_tool_step(ed);
    }
}

void viewport_step(editor *ed)
{
    const gui *ui = &ed->ui;
    if (ed->framed != ed->ws->shown) {
        meet_new_file(ed);
    }
    if (ed->reveals) {
        reveal(ed);
    }
    tile_tool_map(ed);
    ed->hovered =
        rect_holds(ed->stage, ui->input.pointer) && (!im_wants_pointer() || ed->carries_prefab);
    follow_pan_and_zoom(ed);
    if (ed->drag.kind != GESTURE_NONE || (ed->hovered && !ed->panning)) {
        if (ui->pressed[GUI_LEFT]) {
            workspace_commit(ed->ws);
            ed->ws->notice[0] = '\0';
            ed->drag.from = viewport_pointer(ed);
        }
        step_tool(ed);
    }
    if (!ui->input.buttons[GUI_LEFT]) {
        ed->drag.kind = GESTURE_NONE;
        ed->carries_prefab = false;
    }
}

void viewport_cancel(editor *ed)
{
    if (ed->drag.kind != GESTURE_NONE) {
        workspace_cancel(ed->ws);
    }
    ed->drag.kind = GESTURE_NONE;
}

bool viewport_is_near(const editor *ed, vec2 handle)
{
    return vec2_length(vec2_sub(handle, ed->ui.input.pointer)) <= 7 * ed->ui.scale;
}

void viewport_draw_handle(const editor *ed, pen *brush, vec2 at, bool lit)
{
    pen own = *brush;
    bounds box = bounds_around((vec2){ round(at.x), round(at.y) },
                               (vec2){ 3 * ed->ui.scale, 3 * ed->ui.scale });
    own.color = (color){ 0, 0, 0, brush->color.a };
    pen_rect(&own, rect_of_bounds(bounds_grow(box, ed->ui.scale)), true);
    own.color = lit ? COLOR_WHITE : brush->color;
    pen_rect(&own, rect_of_bounds(box), true);
}

// The lines thin out as the view draws back.
static void draw_grid(const editor *ed, const sight *seen, pen *brush)
{
    double step = ed->grid;
    while (step * ed->zoom < 20 * ed->ui.scale) {
        step *= 2;
    }
    rect box = ed->stage;
    vec2 corner = sight_to_world(seen, (vec2){ box.x, box.y });
    for (int i = 0; i * step * ed->zoom < max_of(box.width, box.height); i++) {
        vec2 line = { (ceil(corner.x / step) + i) * step, (ceil(corner.y / step) + i) * step };
        vec2 at = sight_to_window(seen, line);
        brush->color = (color){ 128, 128, 140, line.x == 0 ? 200 : 60 };
        pen_rect(brush, (rect){ floor(at.x), box.y, 1, box.height }, true);
        brush->color.a = line.y == 0 ? 200 : 60;
        pen_rect(brush, (rect){ box.x, floor(at.y), box.width, 1 }, true);
    }
}

static void draw_overlays(editor *ed, draw_list *list)
{
    const preview *view = &ed->ws->view;
    sight seen = viewport_sight(ed);
    pen brush = pen_on_list(list, ed->ws->source->cache);
    brush.line_width = ed->ui.scale;
    if (ed->shows_grid) {
        draw_grid(ed, &seen, &brush);
    }
    if (ed->shows_screen && !ed->as_in_game && !view->is_prefab) {
        brush.color = (color){ 125, 180, 255, 200 };
        pen_rect(&brush,
                 rect_of_bounds((bounds){ sight_to_window(&seen, (vec2){ 0 }),
                                          sight_to_window(&seen, ed->flat_view) }),
                 false);
    }
    if (ed->shows_colliders || ed->tool == TOOL_COLLIDER) {
        overlay_draw_physics(list, game_top(view->g)->physics, seen.view, ed->stage,
                             OVERLAY_COLLIDERS | OVERLAY_DIMS);
    }
    select_tool_draw(ed, &seen, &brush);
    const thumbnail *ghost =
        ed->tool == TOOL_PLACE && ed->hovered ? thumbnail_of_prefab(ed, ed->prefab) : NULL;
    if (ghost) {
        vec2 at = sight_to_window(&seen, viewport_snap(ed, viewport_pointer(ed)));
        thumbnail_draw_ghost(ghost, list, &(draw_space){ at, { ed->zoom, 0 }, { 0, ed->zoom } });
    } else if (tool_paints(ed->tool)) {
        tile_tool_draw(ed, &seen, &brush);
    } else if (ed->tool == TOOL_COLLIDER) {
        collider_tool_draw(ed, &brush);
    } else if (ed->tool <= TOOL_SCALE) {
        pose_tool_draw(ed, &seen, &brush);
    }
}

void viewport_draw(editor *ed)
{
    display *shown = &ed->screen;
    compose_desc desc = describe_view(ed);
    rect box = ed->stage;
    renderer_set_view(shown->output, &(view_desc){ shown->list.width, shown->list.height,
                                                   SCALING_STRETCH, ed->ws->source->view.filter });
    renderer_confine(shown->output,
                     (pixel_box){ (int)box.x, (int)box.y, (int)box.width, (int)box.height });
    draw_list_reset(&shown->list);
    draw_list_cover(&shown->list, BACKDROP);
    compose_world(shown->painter, &shown->list, ed->ws->view.w, &desc);
    renderer_draw(shown->output, &shown->list);
    draw_overlays(ed, gui_start_picture(&ed->ui));
    gui_finish_picture(&ed->ui);
    renderer_present(shown->output);
    const char *warning = renderer_take_warning(shown->output);
    const diag *fault = renderer_take_fault(shown->output);
    if (fault) {
        workspace_report(ed->ws, fault);
    } else if (warning) {
        workspace_refuse(ed->ws, "Note that %s", warning);
    }
}
