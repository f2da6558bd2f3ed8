#include "runtime/editing/edits.h"

#include "engine/ecs/hierarchy.h"
#include "engine/graphics/screen.h"
#include "runtime/editing/tile_sheet.h"

// An entity that a tile stands for, on its way to another cell.
typedef struct tile_move {
    spot map;
    tile_cell from, to;
    tile_symbol symbol;
} tile_move;

double edit_round(double number)
{
    return round(number * 1000) / 1000 + 0.0; // The sum is never -0.
}

value edit_angle(double radians, scratch *space)
{
    double degrees = edit_round(radians * 180 / MATHS_PI);
    char *text = scratch_alloc(space, 40);
    snprintf(text, 40, "%.15gdeg", degrees);
    return degrees == 0 ? VALUE_OF_NUMBER(0) : VALUE_OF_TEXT(text);
}

value edit_position(vec2 at, scratch *space)
{
    value place = value_object(space, 2);
    value_put(&place, "x", VALUE_OF_NUMBER(edit_round(at.x)));
    value_put(&place, "y", VALUE_OF_NUMBER(edit_round(at.y)));
    return place;
}

vec2 edit_anchor_of(const workspace *ws, spot id)
{
    const world *w = ws->view.w;
    for (entity e = preview_entity(&ws->view, id); e; e = hierarchy_parent(w, e)) {
        const screen *fixed = world_get(w, e, &screen_type);
        if (fixed) {
            return (vec2){ fixed->anchor_x * ws->source->view.width,
                           fixed->anchor_y * ws->source->view.height };
        }
    }
    return (vec2){ 0 };
}

void edit_pose(workspace *ws, spot id, pose wanted)
{
    wanted.x = clamp(wanted.x, -TRANSFORM_MAX_COORDINATE, TRANSFORM_MAX_COORDINATE);
    wanted.y = clamp(wanted.y, -TRANSFORM_MAX_COORDINATE, TRANSFORM_MAX_COORDINATE);
    world *w = ws->view.w;
    entity e = preview_entity(&ws->view, id), parent = hierarchy_parent(w, e);
    if (parent && transform_world(w, parent)->scale_x * transform_world(w, parent)->scale_y == 0) {
        workspace_refuse(ws, "Its parent has a scale of 0, so it can be moved only by its fields");
        return;
    }
    transform_set_world(w, e, wanted);
    preview_spoil(&ws->view, id);
}

static pose local_pose(const workspace *ws, spot id)
{
    const transform *t = transform_of(ws->view.w, preview_entity(&ws->view, id));
    return (pose){ t->x, t->y, t->rotation, t->scale_x, t->scale_y };
}

void edit_write_pose(workspace *ws, json_text *text, size_t object, const blueprint *plan,
                     pose local)
{
    const struct {
        const char *key;
        double wanted, usual;
    } fields[] = { { "x", local.x },
                   { "y", local.y },
                   { "rotation", local.rotation },
                   { "scale_x", local.scale_x, 1 },
                   { "scale_y", local.scale_y, 1 } };
    for (int i = 0; i < COUNT_OF(fields); i++) {
        const value *given = subject_given(&ws->view, plan, "transform", fields[i].key);
        double had = fields[i].usual, wanted = fields[i].wanted;
        diag ignored;
        if (given) {
            value_read_angle(given, "", &had, &ignored);
        }
        // Going by way of the world leaves noise, which is no reason to touch a field.
        if (isfinite(wanted) && fabs(wanted - had) > 1e-6) {
            value item =
                i == 2 ? edit_angle(wanted, &ws->space) : VALUE_OF_NUMBER(edit_round(wanted));
            json_put(text, json_open(text, object, "transform", "{}"), fields[i].key, &item);
        }
    }
}

static void store_pose(void *context, workspace *ws, const subject *who, int index)
{
    static const char *const keys[] = { "x", "y", "rotation", "scale_x", "scale_y" };
    json_text *text = &ws->shown->text;
    pose local = ((const pose *)context)[index];
    uint64_t before = text->revision;
    edit_write_pose(ws, text, who->place.value, who->plan, local);
    // One that has come back to where it would be with no transform loses that again.
    bool is_needless = text->revision != before && local.x == 0 && local.y == 0 &&
                       local.rotation == 0 && local.scale_x == 1 && local.scale_y == 1;
    for (int i = 0; i < COUNT_OF(keys); i++) {
        is_needless &= !subject_given(&ws->view, who->base, "transform", keys[i]);
    }
    for (int i = 0; is_needless && i < COUNT_OF(keys); i++) {
        json_drop(text, json_member(text->bytes, who->place.value, "transform").value, keys[i]);
    }
    if (is_needless) {
        json_drop_if_empty(text, who->place.value, "transform");
    }
}

static tile_move find_move(workspace *ws, spot id)
{
    entity e = preview_entity(&ws->view, id);
    const origin *from = world_get(ws->view.w, e, &origin_type);
    const pose *at = transform_world(ws->view.w, e);
    vec2 center = vec2_sub((vec2){ at->x, at->y }, spawn_tile_offset(from->stood_for));
    spot maker = entity_id(from->maker);
    return (tile_move){ maker,
                        { from->col, from->row },
                        tile_cell_at(&ws->view, maker, center),
                        tile_symbol_of(from->stood_for) };
}

// All of one map's go, or none does.
static bool move_in_map(workspace *ws, tile_move *moves, int count)
{
    tile_sheet sheet;
    bool ok = tile_sheet_open(ws, moves[0].map, &sheet);
    for (int i = 0; ok && i < count; i++) {
        tile_sheet_put(&sheet, moves[i].from, EMPTY_TILE);
    }
    for (int i = 0; ok && i < count; i++) {
        ok = (tile_sheet_holds(&sheet, moves[i].to) &&
              tile_symbol_equal(tile_sheet_get(&sheet, moves[i].to), EMPTY_TILE)) ||
             workspace_refuse(ws,
                              "What a tile stands for can move only to an empty cell of its map. "
                              "To put it anywhere, turn it into an entity.");
        tile_sheet_put(&sheet, moves[i].to, moves[i].symbol);
    }
    if (ok) {
        tile_sheet_store(ws, &sheet);
    }
    for (int i = 0; !ok && i < count; i++) {
        moves[i].to = moves[i].from;
    }
    return ok;
}

static void select_moved(workspace *ws, const tile_move *moves, int count)
{
    const entity_list *parts = &ws->view.roots.items[spot_root(moves[0].map)].parts;
    for (int part = 0; part < parts->count; part++) {
        const origin *from = world_get(ws->view.w, parts->items[part], &origin_type);
        bool is_of_map =
            from && from->kind == ORIGIN_TILE && entity_id(from->maker) == moves[0].map;
        for (int i = 0; is_of_map && i < count; i++) {
            if (from->col == moves[i].to.col && from->row == moves[i].to.row) {
                array_push(ws->memory, &ws->selection, entity_id(parts->items[part]));
            }
        }
    }
    selection_tidy(ws);
}

bool edit_store_poses(workspace *ws)
{
    scratch_mark mark = scratch_save(&ws->space);
    int count, own = 0, moved = 0;
    spot *tops = selection_tops(ws, &count);
    pose *poses = scratch_new(&ws->space, pose, count);
    tile_move *moves = scratch_new(&ws->space, tile_move, count);
    workspace_begin(ws, "move");
    for (int i = 0; i < count; i++) {
        if (subject_of(&ws->view, tops[i])->kind == SUBJECT_TILE) {
            moves[moved++] = find_move(ws, tops[i]);
        } else {
            poses[own] = local_pose(ws, tops[i]);
            tops[own++] = tops[i];
        }
    }
    bool ok = edit_each(ws, tops, own, true, store_pose, poses);
    for (int first = 0, end = 0; first < moved; first = end) {
        while (end < moved && moves[end].map == moves[first].map) {
            end++;
        }
        ok &= move_in_map(ws, moves + first, end - first);
        select_moved(ws, moves + first, end - first);
    }
    scratch_rewind(&ws->space, mark);
    return ok;
}

bool edit_move(workspace *ws, vec2 step)
{
    scratch_mark mark = scratch_save(&ws->space);
    int count;
    const spot *tops = selection_tops(ws, &count);
    for (int i = 0; i < count; i++) {
        pose at = *transform_world(ws->view.w, preview_entity(&ws->view, tops[i]));
        at.x += step.x;
        at.y += step.y;
        edit_pose(ws, tops[i], at);
    }
    scratch_rewind(&ws->space, mark);
    return edit_store_poses(ws);
}
