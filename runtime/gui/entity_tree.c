#include "runtime/gui/entity_tree.h"

#include "engine/ecs/hierarchy.h"
#include "engine/ecs/labels.h"
#include "engine/scene/origin.h"
#include "engine/tilemap/map_object.h"

typedef struct listing {
    entity_tree *tree;
    gui *ui;
    const tree_source *source;
    entity *first_child, *next; // By slot. The roots are the children of slot 0.
    entity *rows;
    int *depths;
    int count;
    tree_event event;
} listing;

// Its parent; or else the map that made it.
static entity listed_under(const world *w, entity e)
{
    entity parent = hierarchy_parent(w, e);
    const origin *from = parent ? NULL : world_get(w, e, &origin_type);
    const map_object *imported = parent ? NULL : world_get(w, e, &map_object_type);
    entity maker = from && from->kind == ORIGIN_TILE ? from->maker
                   : imported                        ? imported->map
                                                     : ENTITY_NONE;
    // A script may have put the map inside what it made.
    bool made = world_is_alive(w, maker) && entity_id(hierarchy_root(w, maker)) < entity_id(e);
    return made ? maker : parent;
}

static int find_open(const entity_tree *tree, entity e)
{
    int index = tree->open.count - 1;
    while (index >= 0 && tree->open.items[index] != entity_id(e)) {
        index--;
    }
    return index;
}

static void set_open(listing *l, entity e, bool open)
{
    entity_tree *tree = l->tree;
    int index = find_open(tree, e);
    if (open && index < 0) {
        array_push(l->ui->memory, &tree->open, entity_id(e));
    } else if (!open && index >= 0) {
        tree->open.items[index] = tree->open.items[--tree->open.count];
    }
}

static void add_branch(listing *l, uint32_t slot, int depth)
{
    for (entity e = l->first_child[slot]; e; e = l->next[entity_slot(e)]) {
        l->depths[l->count] = depth;
        l->rows[l->count++] = e;
        if (l->first_child[entity_slot(e)] && find_open(l->tree, e) >= 0) {
            add_branch(l, entity_slot(e), depth + 1);
        }
    }
}

// A search finds labels, whole tags and whole names of components.
static bool is_found(const listing *l, entity e, const pool *named)
{
    char label[ENTITY_LABEL_SIZE];
    l->source->describe(l->source->context, e, label);
    return text_matches(label, l->tree->search) ||
           labels_has_tag(l->source->w, e, l->tree->search) || (named && pool_get(named, e));
}

static void list_rows(listing *l)
{
    const world *w = l->source->w;
    scratch *space = &l->ui->space;
    int count;
    const entity *all = world_living_owners(w, &w->pools[0], space, &count);
    l->rows = scratch_new(space, entity, count);
    l->depths = scratch_new(space, int, count);
    l->first_child = scratch_new(space, entity, w->records.count + 1);
    if (l->tree->search[0]) {
        const pool *named = NULL;
        for (int i = 0; i < w->pool_count; i++) {
            named = strcmp(w->pools[i].type->name, l->tree->search) == 0 ? &w->pools[i] : named;
        }
        for (int i = 0; i < count; i++) {
            l->rows[l->count] = all[i];
            l->count += is_found(l, all[i], named);
        }
        return;
    }
    l->next = scratch_new(space, entity, w->records.count);
    for (int i = count - 1; i >= 0; i--) {
        entity *first = &l->first_child[entity_slot(listed_under(w, all[i]))];
        l->next[entity_slot(all[i])] = *first;
        *first = all[i];
    }
    add_branch(l, 0, 0);
}

static void draw_arrow(vec2 center, double size, bool open)
{
    vec2 along = open ? (vec2){ 0, size } : (vec2){ size, 0 }, across = vec2_perp(along);
    vec2 back = vec2_along(center, along, -0.5);
    im_draw_triangle(vec2_along(center, along, 0.7), vec2_add(back, across), vec2_sub(back, across),
                     FAINT_INK);
}

static void offer_drop(listing *l, entity e, rect place)
{
    double share = (l->ui->input.pointer.y - place.y) / place.height;
    int side = !e ? 0 : share < 0.25 ? -1 : share >= 0.75;
    rect line = { place.x, place.y + (side > 0 ? place.height : 0) - 1, place.width, 2 };
    im_draw_box(side || !e ? line : place, ACCENT, side || !e);
    if (l->ui->released[GUI_LEFT]) {
        l->event = (tree_event){ TREE_DROPPED, e, side };
    }
}

static void show_row(listing *l, int index, double height)
{
    gui *ui = l->ui;
    entity e = l->rows[index];
    char label[ENTITY_LABEL_SIZE];
    color ink = l->source->describe(l->source->context, e, label);
    im_push_number((int)(entity_id(e) % INT32_MAX));
    im_area row = im_blank(label, (vec2){ im_room().width, height });
    im_pop_id();
    bool chosen = l->source->is_chosen(l->source->context, e), open = find_open(l->tree, e) >= 0;
    if (chosen || row.hovered) {
        im_draw_box(row.place, chosen ? CHOSEN_FILL : HOVERED_FILL, true);
    }
    rect arrow = { row.place.x + l->depths[index] * 12 * ui->scale, row.place.y, height, height };
    bool branches = l->first_child[entity_slot(e)];
    if (branches) {
        draw_arrow((vec2){ arrow.x + height / 2, arrow.y + height / 2 }, 4 * ui->scale, open);
    }
    im_draw_text((vec2){ arrow.x + height, arrow.y + 2 * ui->scale }, row.place.width, ink, label);
    if (row.pressed && branches && rect_holds(arrow, ui->input.pointer)) {
        set_open(l, e, !open);
    } else if (row.pressed || row.right_clicked) {
        l->tree->pressed = row.pressed ? entity_id(e) : 0;
        l->event = (tree_event){ row.right_clicked   ? TREE_ASKED
                                 : row.pressed_twice ? TREE_OPENED
                                                     : TREE_PRESSED,
                                 e };
    } else if (row.hovered && l->tree->dragging) {
        offer_drop(l, e, row.place);
    } else if (ui->released[GUI_LEFT] && !l->tree->dragging && l->tree->pressed == entity_id(e)) {
        l->event = (tree_event){ TREE_CLICKED, e };
    }
}

static void scroll_to_reveal(const listing *l, double height)
{
    for (int i = 0; l->tree->reveal && i < l->count; i++) {
        double room = im_visible().height;
        if (l->rows[i] == l->tree->reveal &&
            (i * height < im_scroll() || (i + 1) * height > im_scroll() + room)) {
            im_scroll_to(max_of(i * height - room / 2, 0));
        }
    }
    l->tree->reveal = ENTITY_NONE;
}

static void show_rows(listing *l)
{
    rect room = im_room(), seen = im_visible();
    double height = 17 * l->ui->scale;
    int first = (int)max_of((seen.y - room.y) / height, 0);
    int end = (int)min_of(first + seen.height / height + 2, l->count);
    for (int i = first; i < end; i++) {
        im_move_to((vec2){ room.x, room.y + i * height });
        show_row(l, i, height);
    }
    im_move_to((vec2){ room.x, room.y + l->count * height });
    im_area rest =
        im_blank("end of the list",
                 (vec2){ room.width, max_of(seen.height - l->count * height - 2, height) });
    if (rest.pressed || rest.right_clicked) {
        l->event = (tree_event){ rest.pressed ? TREE_PRESSED : TREE_ASKED };
    } else if (rest.hovered && l->tree->dragging) {
        offer_drop(l, ENTITY_NONE, rest.place);
    }
    scroll_to_reveal(l, height);
}

tree_event entity_tree_show(entity_tree *tree, gui *ui, const tree_source *source)
{
    listing l = { tree, ui, source };
    im_width(-1);
    im_line("search entities", tree->search, sizeof tree->search, "Search", NULL);
    for (entity above = world_is_alive(source->w, tree->reveal)
                            ? listed_under(source->w, tree->reveal)
                            : ENTITY_NONE;
         above; above = listed_under(source->w, above)) {
        set_open(&l, above, true);
    }
    list_rows(&l);
    tree->dragging |= source->drags && tree->pressed && gui_is_dragging(ui);
    im_begin_scroller("entities", 0);
    show_rows(&l);
    im_end_scroller();
    if (!ui->input.buttons[GUI_LEFT]) {
        tree->pressed = 0;
        tree->dragging = false;
    }
    l.event.rows = l.rows;
    l.event.row_count = l.count;
    return l.event;
}
