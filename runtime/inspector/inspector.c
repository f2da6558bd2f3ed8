#include "runtime/inspector/panels.h"

#include <inttypes.h>

#include "engine/ecs/labels.h"
#include "runtime/editing/prefab_path.h"
#include "runtime/overlay.h"

static bool take(player *p, const SDL_Event *event)
{
    inspector *in = p->panels;
    if (!in || !(p->inspecting || p->lent)) {
        return false;
    }
    gui_take(&in->ui, event);
    if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEWHEEL) {
        vec2 at = renderer_window_to_view(p->screen.output, p->pointer);
        rect view = { 0, 0, p->source->view.width, p->source->view.height };
        return (p->inspecting && in->picks) || in->over_panels || !rect_holds(view, at);
    }
    return event->type == SDL_KEYDOWN
               ? in->ui.typing
               : event->type == SDL_TEXTINPUT && (in->ui.typing || !p->held.typing);
}

bool inspector_alter(inspector *in, bool (*change)(void *context, diag *err), void *context,
                     diag *err)
{
    bool taken = false;
    if (!in->failed && !workbench_alter(&in->p->bench, change, context, &taken, err)) {
        in->failed = true;
        in->fault = *err;
    }
    return taken;
}

static void go_to(inspector *in, int64_t steps)
{
    in->failed = in->failed || !workbench_go_to(&in->p->bench, steps, &in->fault);
}

static void key_button(inspector *in, const char *label, workbench_key key, const char *tip)
{
    if (im_button(label, false)) {
        workbench_press(&in->p->bench, key, true);
        workbench_press(&in->p->bench, key, false);
    }
    im_tip(tip);
    im_same_line();
}

static void show_timeline(inspector *in)
{
    const workbench *bench = &in->p->bench;
    const timeline *past = bench->past;
    key_button(in, bench->mode == MODE_PAUSED ? "Play " : "Pause", KEY_PAUSE, "F5");
    key_button(in, "<", KEY_BACK, "F6: one tick back");
    key_button(in, ">", KEY_FORWARD, "F7: one tick forward");
    key_button(in, "Replay", KEY_RECORDED, "F8: plays on with the same input as before");
    int64_t earliest = timeline_earliest(past), last = past->history->step_count;
    int steps = (int)past->place.steps, first = (int)(earliest == 0 && steps > 0 ? 1 : earliest);
    double behind = (double)(last - steps) / in->p->source->tick_rate;
    im_width(-1);
    if (im_slider("timeline", &steps, first, (int)max_of((double)last, first),
                  gui_format(&in->ui, behind > 0 ? "Tick %" PRId64 "  -%.2f s" : "Tick %" PRId64,
                             in->p->g->tick, behind))) {
        go_to(in, steps);
    }
}

static void show_bar(inspector *in, rect place)
{
    player *p = in->p;
    im_begin_panel("bar", place, false);
    if (p->lent) {
        p->stopped |= im_button("Stop", true);
        im_tip("F9: goes back to the scene as it was");
        im_same_line();
    }
    p->inspecting ^= im_button("Inspector", p->inspecting);
    im_tip("F12");
    im_same_line();
    if (p->inspecting) {
        show_timeline(in);
    } else {
        im_text(FAINT_INK,
                gui_format(&in->ui, "Playing %s. F9 stops.", p->bench.past->history->start.scene));
    }
    im_end_panel();
}

static color describe(void *context, entity e, char label[ENTITY_LABEL_SIZE])
{
    const world *w = inspected_stage(context)->w;
    const origin *from = world_get(w, e, &origin_type);
    const value *listed = value_get(inspected_stage(context)->scene, "entities");
    const char *prefab = NULL;
    if (from && from->kind == ORIGIN_LISTED && !from->maker && listed &&
        from->index < listed->count) {
        prefab = prefab_path_of(&listed->items[from->index]);
    }
    entity_label(w, e, prefab, label);
    return labels_name(w, e) ? INK : FAINT_INK;
}

static bool is_chosen(void *context, entity e)
{
    return ((const inspector *)context)->chosen == e;
}

static void choose(inspector *in, entity e)
{
    in->chosen = e;
    in->refusal[0] = '\0';
}

static void show_hierarchy(inspector *in, rect place)
{
    const world *w = inspected_stage(in)->w;
    im_begin_panel("hierarchy", place, false);
    im_tick_box("pick", "Click to pick", &in->picks);
    im_tip("Turn this off to let the game have the mouse");
    im_tick_box("colliders", "Colliders", &in->shows_colliders);
    im_same_line();
    im_tick_box("contacts", "Contacts", &in->shows_contacts);
    im_tick_box("cells", "Hash grid", &in->shows_cells);
    im_tip("The cell of the spatial hash that each collider is filed in");
    im_same_line();
    im_tick_box("paths", "Paths", &in->shows_paths);
    im_separator();
    im_text(FAINT_INK,
            gui_format(&in->ui, "%d entit%s", w->alive_count, w->alive_count == 1 ? "y" : "ies"));
    tree_event event =
        entity_tree_show(&in->tree, &in->ui, &(tree_source){ in, w, describe, is_chosen });
    if (event.action == TREE_PRESSED) {
        choose(in, event.e);
    }
    im_end_panel();
}

static void show_drawer(inspector *in, rect place)
{
    static const struct {
        const char *name;
        void (*show)(inspector *in);
    } tabs[] = { { "Console", console_show },
                 { "Profiler", graphs_show },
                 { "Atlas", atlas_panel_show } };
    im_begin_panel("drawer", place, false);
    if (im_begin_tabs("tabs")) {
        for (int i = 0; i < COUNT_OF(tabs); i++) {
            if (im_begin_tab(tabs[i].name, "", false)) {
                tabs[i].show(in);
                im_end_tab();
            }
        }
        im_end_tabs();
    }
    im_end_panel();
}

static sight look(inspector *in, const compose_desc *desc)
{
    pixel_box box = renderer_view_box(in->ui.output);
    return sight_of(&in->p->screen.list, inspected_stage(in)->w, desc,
                    (rect){ box.x, box.y, box.width, box.height }, in->ui.scale, &in->ui.space);
}

// Another click goes on to the next entity under the pointer.
static void pick(inspector *in)
{
    compose_desc desc = game_picture_desc(in->p->g, inspected_stage(in), 1);
    sight seen = look(in, &desc);
    int count, next = 0;
    const entity *under = sight_pick(&seen, in->ui.input.pointer, true, &in->ui.space, &count);
    count = rect_holds(seen.place, in->ui.input.pointer) ? count : 0;
    for (int i = 0; im_clicks() > 1 && i < count; i++) {
        next = under[i] == in->chosen ? (i + 1) % count : next;
    }
    choose(in, in->tree.reveal = count > 0 ? under[next] : ENTITY_NONE);
}

static void show_panels(inspector *in)
{
    gui *ui = &in->ui;
    vec2 size = ui->input.size;
    double top = im_row_height() + 12 * ui->scale;
    bool open = in->p->inspecting;
    double left = open ? floor(min_of(215 * ui->scale, size.x / 4)) : 0;
    double right = open ? floor(min_of(300 * ui->scale, size.x / 3)) : 0;
    double bottom = open ? floor(min_of(200 * ui->scale, size.y / 3)) : 0;
    in->stage = (rect){ left, top, size.x - left - right, size.y - top - bottom };
    if (open) { // First, so that what was being typed goes to the entity that it was for.
        im_begin_panel("entity", (rect){ size.x - right, top, right, size.y - top }, false);
        entity_panel_show(in);
        in->p->is_held = im_is_busy() && !im_is_typing() && ui->input.buttons[GUI_LEFT];
        im_end_panel();
        show_hierarchy(in, (rect){ 0, top, left, size.y - top });
        show_drawer(in, (rect){ left, size.y - bottom, in->stage.width, bottom });
    }
    show_bar(in, (rect){ 0, 0, size.x, top });
    in->over_panels = im_has_popup();
    if (open && in->picks && ui->pressed[GUI_LEFT] && !im_wants_pointer()) {
        pick(in);
    }
}

// Overlays need one scale, so a view that would be stretched keeps its shape here.
static void confine_game(inspector *in, bool shown)
{
    view_desc view = in->p->source->view;
    view.scaling = view.scaling == SCALING_STRETCH ? SCALING_FIT : view.scaling;
    pixel_box box =
        view_fit(&view, (int)max_of(in->stage.width, 1), (int)max_of(in->stage.height, 1));
    box.x += (int)in->stage.x;
    box.y += (int)in->stage.y;
    renderer_confine(in->ui.output, shown ? box : (pixel_box){ 0 });
}

static bool step(player *p, int64_t now, diag *err)
{
    bool shown = p->inspecting || p->lent;
    if (shown && !p->panels) {
        p->panels = arena_new(p->screen.memory, inspector);
        *p->panels = (inspector){ p, .picks = true };
        gui_open(&p->panels->ui, p->screen.output, p->source->cache, p->screen.memory);
    }
    inspector *in = p->panels;
    if (!in) {
        return true;
    }
    p->is_held = false;
    in->lua.refocuses &= p->inspecting;
    graphs_sample(in);
    for (bool more = shown; more; more = gui_is_behind(&in->ui) && !in->failed) {
        gui_begin(&in->ui, now);
        show_panels(in);
        gui_end(&in->ui);
        in->ui.typing |= in->lua.refocuses; // The console has the keys again in the next frame.
    }
    confine_game(in, p->inspecting || p->lent);
    // Text input stays on, since what is typed just after a click would otherwise be lost.
    if ((p->inspecting || p->held.typing) != SDL_IsTextInputActive()) {
        (p->inspecting || p->held.typing ? SDL_StartTextInput : SDL_StopTextInput)();
    }
    if (in->failed) {
        *err = in->fault;
    }
    return !in->failed;
}

// Overlays reach past the view.
static void cover_bars(draw_list *list, rect view)
{
    pen brush = pen_on_list(list, NULL);
    brush.color = (color){ 0, 0, 0, 255 };
    double right = view.x + view.width, bottom = view.y + view.height;
    pen_rect(&brush, (rect){ 0, 0, list->width, view.y }, true);
    pen_rect(&brush, (rect){ 0, bottom, list->width, list->height - bottom }, true);
    pen_rect(&brush, (rect){ 0, view.y, view.x, view.height }, true);
    pen_rect(&brush, (rect){ right, view.y, list->width - right, view.height }, true);
}

static void draw(player *p, double alpha)
{
    inspector *in = p->panels;
    if (!in || !(p->inspecting || p->lent)) {
        return;
    }
    draw_list *list = gui_start_picture(&in->ui);
    const stage *top = inspected_stage(in);
    compose_desc desc = game_picture_desc(p->g, top, alpha);
    sight seen = look(in, &desc);
    unsigned parts = in->shows_colliders * OVERLAY_COLLIDERS | in->shows_cells * OVERLAY_CELLS |
                     in->shows_contacts * OVERLAY_CONTACTS;
    if (p->inspecting && parts && !p->bench.faulted) { // They would hide its message.
        overlay_draw_physics(list, top->physics, seen.view, seen.place, parts | OVERLAY_DIMS);
    }
    if (p->inspecting && in->shows_paths) {
        paths_draw(in, &seen, list);
    }
    if (p->inspecting && world_is_alive(top->w, in->chosen)) {
        pen brush = pen_on_list(list, NULL);
        brush.color = ACCENT;
        brush.line_width = 2 * in->ui.scale;
        sight_outline(&seen, &brush, in->chosen);
    }
    cover_bars(list, seen.place);
    gui_finish_picture(&in->ui);
}

static void close_panels(player *p)
{
    if (p->panels) {
        gui_close(&p->panels->ui);
    }
    p->panels = NULL;
}

const player_host inspector_host = { take, step, draw, close_panels };
