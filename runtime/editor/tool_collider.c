// Handles on the collider of the first selected entity. They lie in the entity's own coordinates.
#include "runtime/editor/editor.h"

// The first is the collider's centre. Then come its four sides; or a polygon's points, and then the
// middles of its edges.
typedef struct handles {
    const collider *solid;
    vec2 places[1 + 2 * OUTLINE_POINT_LIMIT];
    int count, points;
} handles;

static const vec2 sides[4] = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } };

static bool find_handles(const editor *ed, handles *out)
{
    const preview *view = &ed->ws->view;
    const collider *solid =
        world_get(view->w, preview_entity(view, editor_first(ed)), &collider_type);
    out->solid = solid;
    if (!solid) {
        return false;
    }
    vec2 center = out->places[0] = (vec2){ solid->offset_x, solid->offset_y };
    vec2 *own = out->places + 1, half = collider_half_size(solid, (vec2){ 1, 1 });
    int count = out->points = solid->shape == COLLIDER_POLYGON ? collider_points(solid, own) : 0;
    for (int i = 0; i < (count ? count : 4); i++) {
        own[i] =
            vec2_add(center, count ? own[i] : (vec2){ half.x * sides[i].x, half.y * sides[i].y });
    }
    for (int i = 0; i < count; i++) {
        own[count + i] = vec2_scale(vec2_add(own[i], own[(i + 1) % count]), 0.5);
    }
    out->count = 1 + (count ? 2 * count : 4);
    return true;
}

static draw_space space_of(editor *ed)
{
    sight seen = viewport_sight(ed);
    return sight_space(&seen, preview_entity(&ed->ws->view, editor_first(ed)));
}

// The nearest within reach of the pointer, or -1.
static int handle_under(editor *ed, const handles *all)
{
    draw_space space = space_of(ed);
    int best = -1;
    double nearest = HUGE_VAL;
    for (int i = 0; i < all->count; i++) {
        vec2 at = draw_space_point(&space, all->places[i].x, all->places[i].y);
        double distance = vec2_length(vec2_sub(at, ed->ui.input.pointer));
        if (viewport_is_near(ed, at) && distance < nearest) {
            best = i;
            nearest = distance;
        }
    }
    return best;
}

static void set_number(editor *ed, const char *key, double had, double wanted)
{
    if (edit_round(wanted) != edit_round(had)) {
        edit_set_one(ed->ws, editor_first(ed), "collider", key,
                     &VALUE_OF_NUMBER(edit_round(wanted)));
    }
}

// The side opposite stays where it is.
static void move_side(editor *ed, collider had, int side, vec2 to)
{
    bool across = side < 2;
    double sign = sides[side].x + sides[side].y, center = across ? had.offset_x : had.offset_y;
    vec2 half = collider_half_size(&had, (vec2){ 1, 1 });
    double reach = ((across ? to.x : to.y) - center) * sign, old = across ? half.x : half.y;
    bool is_width_of_capsule =
        had.shape == COLLIDER_CAPSULE && old == had.radius && half.x != half.y;
    if (had.shape == COLLIDER_CIRCLE || is_width_of_capsule) {
        set_number(ed, "radius", had.radius, max_of(reach, 0.5));
        return;
    }
    double size = max_of(reach + old, 1);
    set_number(ed, across ? "width" : "height", 2 * old, size);
    set_number(ed, across ? "offset_x" : "offset_y", center, center + sign * (size / 2 - old));
}

// In the form that they were given in. An outline that crosses itself is not taken.
static bool store_points(editor *ed, const collider *solid, const vec2 *points, int count)
{
    int crossing = -1;
    outline *pieces = count >= 3 ? outline_split(ed->ws->memory, points, count, &crossing) : NULL;
    if (!pieces) {
        return workspace_refuse(ed->ws,
                                "A polygon needs three points or more, and cannot cross itself");
    }
    outline_free(ed->ws->memory, pieces);
    scratch *space = &ed->ui.space;
    value flat = value_list(space, 2 * count), pairs = value_list(space, count);
    for (int i = 0; i < count; i++) {
        flat.items[2 * i] = VALUE_OF_NUMBER(edit_round(points[i].x));
        flat.items[2 * i + 1] = VALUE_OF_NUMBER(edit_round(points[i].y));
        pairs.items[i] = (value){ VALUE_LIST, 2, .items = &flat.items[2 * i] };
    }
    return edit_set_one(ed->ws, editor_first(ed), "collider", "points",
                        solid->points->items[0].kind == VALUE_LIST ? &pairs : &flat);
}

// With no place to go, the point is taken away.
static void move_point(editor *ed, const handles *all, const vec2 *to)
{
    vec2 points[OUTLINE_POINT_LIMIT + 1];
    int count = collider_points(all->solid, points), index = ed->drag.handle - 1;
    if (index >= count && (count == OUTLINE_POINT_LIMIT || !to)) {
        return;
    }
    if (index >= count) {
        index = index - count + 1;
        memmove(points + index + 1, points + index, sizeof(vec2) * (size_t)(count++ - index));
    }
    if (to) {
        points[index] = vec2_sub(*to, all->places[0]);
    } else {
        memmove(points + index, points + index + 1, sizeof(vec2) * (size_t)(--count - index));
    }
    if (store_points(ed, all->solid, points, count)) {
        ed->drag.handle = index + 1;
    }
}

static void drag_handle(editor *ed, const handles *all)
{
    draw_space space = space_of(ed);
    vec2 to = sight_to_own(&space, ed->ui.input.pointer);
    double step = viewport_snaps(ed) ? 1 : 0.1; // The grid is too coarse for most colliders.
    to = (vec2){ round(to.x / step) * step, round(to.y / step) * step };
    if (ed->drag.handle == 0) {
        set_number(ed, "offset_x", all->places[0].x, to.x);
        set_number(ed, "offset_y", all->places[0].y, to.y);
    } else if (all->points) {
        move_point(ed, all, &to);
    } else {
        move_side(ed, *all->solid, ed->drag.handle - 1, to);
    }
}

void collider_tool_step(editor *ed)
{
    const gui *ui = &ed->ui;
    handles all;
    bool has_collider = find_handles(ed, &all);
    if (ui->pressed[GUI_LEFT] && has_collider && (ed->drag.handle = handle_under(ed, &all)) >= 0) {
        workspace_begin(ed->ws, "shape a collider");
        ed->drag.kind = GESTURE_HANDLE;
        if (im_clicks() > 1 && all.points && ed->drag.handle > 0) {
            move_point(ed, &all, NULL);
            ed->drag.kind = GESTURE_NONE;
        }
    } else if (ed->drag.kind != GESTURE_HANDLE) {
        select_tool_step(ed);
    } else if (has_collider && ui->input.buttons[GUI_LEFT] &&
               (ui->motion.x != 0 || ui->motion.y != 0)) {
        drag_handle(ed, &all);
    }
}

void collider_tool_draw(editor *ed, pen *brush)
{
    handles all;
    if (!find_handles(ed, &all)) {
        return;
    }
    draw_space space = space_of(ed);
    int lit = ed->drag.kind == GESTURE_HANDLE ? ed->drag.handle : handle_under(ed, &all);
    for (int i = 0; i < all.count; i++) {
        brush->color = (color){ 120, 255, 120, all.points && i > all.points ? 110 : 255 };
        viewport_draw_handle(ed, brush, draw_space_point(&space, all.places[i].x, all.places[i].y),
                             i == lit);
    }
}
