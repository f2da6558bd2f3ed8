// Entities are moved about as text, so that they take their comments and their layout with them.
#include "runtime/editing/edits.h"

#include <string.h>

#include "engine/core/json.h"
#include "engine/graphics/screen.h"
#include "runtime/editing/copy_names.h"
#include "runtime/editing/tile_sheet.h"

// Some of the selection, in `ws->space`.
typedef struct chosen {
    spot *ids;
    int count;
    scratch_mark mark; // From before that.
} chosen;

static bool is_listed(const workspace *ws, const subject *who)
{
    return who->kind == SUBJECT_OWN && (who->parent || !ws->view.is_prefab);
}

// The tops of the selection that can be taken out of it. If that is none, it says why.
static chosen choose(workspace *ws, bool tiles_too)
{
    chosen all = { .mark = scratch_save(&ws->space) };
    int count;
    all.ids = selection_tops(ws, &count);
    for (int i = 0; i < count; i++) {
        const subject *who = subject_of(&ws->view, all.ids[i]);
        if (is_listed(ws, who) || (tiles_too && who->kind == SUBJECT_TILE)) {
            all.ids[all.count++] = all.ids[i];
        }
    }
    if (count == 0) {
        workspace_refuse(ws, "Nothing is selected");
    } else if (all.count == 0) {
        edit_excuse(ws, all.ids[0]);
    }
    return all;
}

static bool finish(workspace *ws, const chosen *all, bool ok)
{
    scratch_rewind(&ws->space, all->mark);
    return ok && all->count > 0;
}

static pose world_pose(const workspace *ws, spot id)
{
    return *transform_world(ws->view.w, preview_entity(&ws->view, id));
}

// Its text, with this for a transform.
static const char *literal_of(workspace *ws, spot id, pose local)
{
    const json_text *whole = &ws->shown->text;
    const subject *who = subject_of(&ws->view, id);
    const origin *from = world_get(ws->view.w, preview_entity(&ws->view, id), &origin_type);
    const char *literal = who->own
                              ? json_text_cut(whole, who->place.start, who->place.end, &ws->space)
                              : json_format(&from->stood_for->spawn, &whole->style, &ws->space);
    diag ignored;
    const blueprint *plan = who->own ? who->plan
                                     : blueprint_read(ws->view.w->context, &from->stood_for->spawn,
                                                      NULL, &ws->space, &ignored);
    json_text text = { ws->memory };
    json_text_set(&text, (file_data){ literal, strlen(literal) });
    text.style = whole->style;
    text.style.line_end = "\n";
    edit_write_pose(ws, &text, 0, plan, local);
    literal = scratch_copy_text(&ws->space, text.bytes, text.size);
    json_text_free(&text);
    return literal;
}

// Where `at`, in the world, is for a child of `parent`; as transform_set_world has it.
static pose pose_inside(workspace *ws, spot parent, pose at)
{
    if (!parent) {
        return at;
    }
    pose frame = world_pose(ws, parent);
    vec2 local = pose_to_local(&frame, (vec2){ at.x, at.y });
    double handed = frame.scale_x * frame.scale_y < 0 ? -1 : 1;
    return (pose){ local.x, local.y, (at.rotation - frame.rotation) * handed,
                   frame.scale_x != 0 ? at.scale_x / frame.scale_x : 1,
                   frame.scale_y != 0 ? at.scale_y / frame.scale_y : 1 };
}

// In a prefab, the top of the file is inside the prefab itself.
static spot home_of(const workspace *ws, spot parent)
{
    return !parent && ws->view.is_prefab && ws->view.readable ? spot_of(0, 0) : parent;
}

static const char **literals_of(workspace *ws, const chosen *all, spot parent)
{
    const char **literals = scratch_new(&ws->space, const char *, all->count);
    for (int i = 0; i < all->count; i++) {
        pose at = world_pose(ws, all->ids[i]);
        if (!world_get(ws->view.w, preview_entity(&ws->view, all->ids[i]), &screen_type)) {
            vec2 shift = vec2_sub(edit_anchor_of(ws, all->ids[i]), edit_anchor_of(ws, parent));
            at.x += shift.x;
            at.y += shift.y;
        }
        literals[i] = literal_of(ws, all->ids[i], pose_inside(ws, parent, at));
    }
    return literals;
}

static bool may_add_to(workspace *ws, spot parent)
{
    if (!ws->view.readable) {
        return workspace_refuse(ws, "This file cannot be edited until its fault is mended");
    }
    return !parent || subject_is_editable(subject_of(&ws->view, parent)) || edit_excuse(ws, parent);
}

// Marks each as it goes.
static void insert_all(workspace *ws, size_t list, json_item previous, const char *const *literals,
                       int count)
{
    json_text *text = &ws->shown->text;
    for (int i = 0; i < count; i++) {
        previous = json_insert(text, list, previous, NULL, literals[i]);
        array_push(ws->memory, &text->marks, previous.start);
    }
}

static void append_all(workspace *ws, spot parent, const char *const *literals, int count)
{
    json_text *text = &ws->shown->text;
    size_t list = parent ? json_open(text, subject_claim(subject_of(&ws->view, parent), text),
                                     "children", "[]")
                         : json_open(text, ws->view.top, "entities", "[]");
    insert_all(ws, list, json_before(text->bytes, list, (json_item){ 0 }), literals, count);
}

bool edit_create(workspace *ws, spot parent, const value *source)
{
    parent = home_of(ws, parent);
    if (!may_add_to(ws, parent)) {
        return false;
    }
    scratch_mark mark = scratch_save(&ws->space);
    const char *literal = json_format(source, &ws->shown->text.style, &ws->space);
    workspace_begin(ws, "add an entity");
    append_all(ws, parent, &literal, 1);
    selection_take_marks(ws, 0);
    scratch_rewind(&ws->space, mark);
    return true;
}

bool edit_place_prefab(workspace *ws, const char *path, const vec2 *position)
{
    if (strcmp(path, ws->shown->path) == 0) {
        return workspace_refuse(ws, "A prefab cannot hold itself");
    }
    scratch_mark mark = scratch_save(&ws->space);
    value source = value_object(&ws->space, 2);
    value_put(&source, "prefab", VALUE_OF_TEXT(path));
    if (position) {
        pose at = pose_inside(ws, home_of(ws, 0), (pose){ position->x, position->y });
        value_put(&source, "transform", edit_position((vec2){ at.x, at.y }, &ws->space));
    }
    bool ok = edit_create(ws, 0, &source);
    scratch_rewind(&ws->space, mark);
    return ok;
}

// Three marks each: for the object that holds its list, the list, and itself.
static int mark_places(workspace *ws, const chosen *all)
{
    json_text *text = &ws->shown->text;
    for (int i = 0; i < all->count; i++) {
        const subject *who = subject_of(&ws->view, all->ids[i]);
        if (who->own) {
            array_push(ws->memory, &text->marks,
                       who->parent ? who->parent->place.value : SIZE_MAX / 2);
            array_push(ws->memory, &text->marks, who->list);
            array_push(ws->memory, &text->marks, who->place.start);
        }
    }
    return text->marks.count;
}

static void remove_marked(workspace *ws, int end)
{
    json_text *text = &ws->shown->text;
    for (const size_t *marks = text->marks.items; end > 0; marks += 3, end -= 3) {
        json_remove(text, marks[1], json_value_at(text->bytes, marks[2]));
        if (marks[0] < text->size && text->bytes[marks[1] + 1] == ']') {
            json_drop_if_empty(text, marks[0], "children");
        }
    }
}

// Those of one map at a time, from the last, as each store numbers its map's parts anew.
static bool erase_tiles(workspace *ws, const chosen *all)
{
    origin *tiles = scratch_new(&ws->space, origin, all->count);
    int count = 0;
    for (int i = 0; i < all->count; i++) {
        if (subject_of(&ws->view, all->ids[i])->kind == SUBJECT_TILE) {
            entity e = preview_entity(&ws->view, all->ids[i]);
            tiles[count++] = *(const origin *)world_get(ws->view.w, e, &origin_type);
        }
    }
    while (count > 0) {
        tile_sheet sheet;
        if (!tile_sheet_open(ws, entity_id(tiles[count - 1].maker), &sheet)) {
            return false;
        }
        for (; count > 0 && entity_id(tiles[count - 1].maker) == sheet.map; count--) {
            tile_sheet_put(&sheet, (tile_cell){ tiles[count - 1].col, tiles[count - 1].row },
                           EMPTY_TILE);
        }
        tile_sheet_store(ws, &sheet);
    }
    return true;
}

bool edit_delete(workspace *ws)
{
    workspace_begin(ws, "delete");
    chosen all = choose(ws, true);
    bool *listed = scratch_new(&ws->space, bool, all.count);
    for (int i = 0; i < all.count; i++) {
        listed[i] = subject_of(&ws->view, all.ids[i])->own != NULL;
    }
    bool ok = erase_tiles(ws, &all);
    chosen rest = { all.ids };
    for (int i = 0; i < all.count; i++) {
        rest.ids[rest.count] = all.ids[i];
        rest.count += listed[i];
    }
    if (all.count > 0) {
        int end = mark_places(ws, &rest);
        remove_marked(ws, end);
        selection_take_marks(ws, end);
    }
    return finish(ws, &all, ok);
}

bool edit_duplicate(workspace *ws, vec2 step)
{
    workspace_begin(ws, "duplicate");
    chosen all = choose(ws, true);
    const char **literals = scratch_new(&ws->space, const char *, all.count);
    const char **of_tiles = scratch_new(&ws->space, const char *, all.count);
    int own = 0, tiles = 0;
    for (int i = 0; i < all.count; i++) {
        const subject *who = subject_of(&ws->view, all.ids[i]);
        spot parent = who->parent ? who->parent->id : home_of(ws, 0);
        pose at = world_pose(ws, who->id);
        at.x += step.x;
        at.y += step.y;
        *(who->own ? &literals[own++] : &of_tiles[tiles++]) =
            literal_of(ws, who->id, pose_inside(ws, parent, at));
    }
    json_text *text = &ws->shown->text;
    copy_names_separate(ws, literals, own);
    int end = mark_places(ws, &all);
    for (int i = 0; i < own; i++) {
        json_item original = json_value_at(text->bytes, text->marks.items[3 * i + 2]);
        insert_all(ws, text->marks.items[3 * i + 1], original, &literals[i], 1);
    }
    if (tiles > 0) {
        append_all(ws, home_of(ws, 0), of_tiles, tiles);
    }
    if (all.count > 0) {
        selection_take_marks(ws, end);
    }
    return finish(ws, &all, true);
}

const char *edit_copy(workspace *ws, scratch *space)
{
    chosen all = choose(ws, true);
    const char **literals = literals_of(ws, &all, 0);
    json_text list = { ws->memory };
    json_text_set(&list, (file_data){ "[]\n", 3 });
    json_item last = { 0 };
    for (int i = 0; i < all.count; i++) {
        last = json_insert(&list, 0, last, NULL, literals[i]);
    }
    const char *copy =
        finish(ws, &all, true) ? scratch_copy_text(space, list.bytes, list.size) : NULL;
    json_text_free(&list);
    return copy;
}

bool edit_paste(workspace *ws, const char *text)
{
    chosen all = { .mark = scratch_save(&ws->space) };
    diag ignored;
    const value *parsed = json_parse(text, strlen(text), "", &ws->space, &ignored);
    bool is_list = parsed && parsed->kind == VALUE_LIST;
    all.count = is_list ? parsed->count : parsed != NULL;
    for (int i = 0; i < all.count; i++) {
        all.count = (is_list ? &parsed->items[i] : parsed)->kind == VALUE_OBJECT ? all.count : 0;
    }
    if (all.count == 0 || !may_add_to(ws, 0)) {
        return finish(ws, &all,
                      all.count == 0 && workspace_refuse(ws, "The clipboard holds no entities"));
    }
    const subject *host = home_of(ws, 0) ? subject_of(&ws->view, home_of(ws, 0)) : NULL;
    for (int i = 0; i < all.count; i++) {
        const value *name = value_get(is_list ? &parsed->items[i] : parsed, "name");
        if (name && name->kind == VALUE_TEXT && !edit_may_name_child(ws, host, name->text)) {
            return finish(ws, &all, false);
        }
    }
    const json_text source = { .bytes = (char *)text };
    const char **literals = scratch_new(&ws->space, const char *, all.count);
    json_item root = json_root(text), one = is_list ? json_first(text, root.value) : root;
    for (int i = 0; i < all.count; i++) {
        literals[i] = json_text_cut(&source, one.start, one.end, &ws->space);
        one = is_list ? json_next(text, root.value, one) : one;
    }
    workspace_begin(ws, "paste");
    copy_names_separate(ws, literals, all.count);
    append_all(ws, home_of(ws, 0), literals, all.count);
    selection_take_marks(ws, 0);
    return finish(ws, &all, true);
}

static bool may_adopt(workspace *ws, spot parent, const chosen *all)
{
    const subject *host = parent ? subject_of(&ws->view, parent) : NULL;
    for (const subject *above = host; above; above = above->parent) {
        if (selection_has(ws, above->id)) {
            return workspace_refuse(ws, "An entity cannot go inside itself");
        }
    }
    for (int i = 0; i < all->count; i++) {
        if (!edit_may_name_child(ws, host, subject_of(&ws->view, all->ids[i])->plan->name)) {
            return false;
        }
    }
    return may_add_to(ws, parent);
}

bool edit_reparent(workspace *ws, spot target, placing where)
{
    workspace_begin(ws, "move in the hierarchy");
    const subject *beside = target && where != PLACE_INSIDE ? subject_of(&ws->view, target) : NULL;
    if (beside && !is_listed(ws, beside)) {
        return edit_excuse(ws, target);
    }
    spot parent = !beside ? home_of(ws, target) : beside->parent ? beside->parent->id : 0;
    chosen all = choose(ws, false);
    if (all.count == 0 || !may_adopt(ws, parent, &all)) {
        return finish(ws, &all, false);
    }
    const char **literals = literals_of(ws, &all, parent);
    int end = mark_places(ws, &all);
    if (beside) {
        const char *text = ws->shown->text.bytes;
        insert_all(ws, beside->list,
                   where == PLACE_AFTER ? beside->place
                                        : json_before(text, beside->list, beside->place),
                   literals, all.count);
    } else {
        append_all(ws, parent, literals, all.count);
    }
    remove_marked(ws, end);
    selection_take_marks(ws, end);
    return finish(ws, &all, true);
}

bool edit_detach_tiles(workspace *ws)
{
    workspace_begin(ws, "turn a tile into an entity");
    chosen all = choose(ws, true);
    int count = 0;
    for (int i = 0; i < all.count; i++) {
        all.ids[count] = all.ids[i];
        count += subject_of(&ws->view, all.ids[i])->kind == SUBJECT_TILE;
    }
    all.count = count;
    const char **literals = literals_of(ws, &all, home_of(ws, 0));
    if (count == 0 || !erase_tiles(ws, &all)) {
        return finish(ws, &all, false);
    }
    append_all(ws, home_of(ws, 0), literals, count);
    selection_take_marks(ws, 0);
    return finish(ws, &all, true);
}

// One entity is the prefab; several are its children. Its origin is at `center`, in the world.
static void write_prefab(workspace *ws, const chosen *all, vec2 center, json_text *out)
{
    json_text_set(out, (file_data){ "{\n}\n", 4 });
    out->style = ws->shown->text.style;
    out->style.line_end = "\n";
    size_t list = all->count > 1 ? json_open(out, 0, "children", "[]") : 0;
    json_item last = { 0 };
    for (int i = 0; i < all->count; i++) {
        pose at = world_pose(ws, all->ids[i]);
        at.x -= center.x;
        at.y -= center.y;
        const char *literal = literal_of(ws, all->ids[i], at);
        if (list) {
            last = json_insert(out, list, last, NULL, literal);
        } else {
            json_replace(out, json_root(out->bytes), literal);
        }
    }
    json_item own = list ? (json_item){ 0 } : json_member(out->bytes, 0, "transform");
    if (own.end && !subject_of(&ws->view, all->ids[0])->base) {
        json_drop(out, own.value, "x");
        json_drop(out, own.value, "y");
        json_drop_if_empty(out, 0, "transform");
    }
}

bool edit_make_prefab(workspace *ws, const char *path)
{
    workspace_begin(ws, "make a prefab");
    chosen all = choose(ws, false);
    draft *made = all.count > 0 ? workspace_new_draft(ws, path) : NULL;
    if (!made) {
        return finish(ws, &all, false);
    }
    const subject *first = subject_of(&ws->view, all.ids[0]);
    pose at = world_pose(ws, first->id);
    write_prefab(ws, &all, (vec2){ at.x, at.y }, &made->text);

    json_text instance = { ws->memory };
    json_text_set(&instance, (file_data){ "{}", 2 });
    instance.style = ws->shown->text.style;
    json_put(&instance, 0, "prefab", &VALUE_OF_TEXT(path));
    bool alone = all.count == 1;
    pose turned = { 0, 0, alone ? at.rotation : 0, alone ? at.scale_x : 1, alone ? at.scale_y : 1 };
    diag ignored;
    const value *source = json_parse(made->text.bytes, made->text.size, path, &ws->space, &ignored);
    const blueprint *plan =
        source ? blueprint_read(ws->view.w->context, source, NULL, &ws->space, &ignored) : NULL;
    turned.x = at.x;
    turned.y = at.y;
    edit_write_pose(ws, &instance, 0, plan,
                    pose_inside(ws, first->parent ? first->parent->id : 0, turned));

    int end = mark_places(ws, &all);
    insert_all(ws, first->list, first->place, (const char *const[]){ instance.bytes }, 1);
    json_text_free(&instance);
    remove_marked(ws, end);
    selection_take_marks(ws, end);
    return finish(ws, &all, true);
}

bool edit_new_scene(workspace *ws, const char *path)
{
    static const char empty[] = "{\n  \"background\": \"#283044\",\n  \"entities\": []\n}\n";
    draft *made = workspace_new_draft(ws, path);
    if (!made) {
        return false;
    }
    workspace_begin(ws, "make a scene");
    json_text_set(&made->text, (file_data){ empty, sizeof empty - 1 });
    return workspace_show(ws, path);
}
