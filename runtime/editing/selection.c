#include "runtime/editing/workspace.h"

#include "engine/core/sort.h"
#include "engine/ecs/hierarchy.h"

// Where it is, or would go.
static int place_of(const workspace *ws, spot id)
{
    int low = 0, high = ws->selection.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (ws->selection.items[middle] < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool selection_has(const workspace *ws, spot id)
{
    int place = place_of(ws, id);
    return place < ws->selection.count && ws->selection.items[place] == id;
}

void selection_tidy(workspace *ws)
{
    spot_list *all = &ws->selection;
    sort_integers(all->items, all->count);
    int kept = 0;
    for (int i = 0; i < all->count; i++) {
        if (preview_entity(&ws->view, all->items[i]) &&
            (kept == 0 || all->items[kept - 1] != all->items[i])) {
            all->items[kept++] = all->items[i];
        }
    }
    all->count = kept;
}

void selection_set(workspace *ws, const spot *ids, int count)
{
    ws->selection.count = 0;
    for (int i = 0; i < count; i++) {
        array_push(ws->memory, &ws->selection, ids[i]);
    }
    selection_tidy(ws);
}

void selection_toggle(workspace *ws, spot id)
{
    if (selection_has(ws, id)) {
        ws->selection.items[place_of(ws, id)] = 0;
    } else {
        array_push(ws->memory, &ws->selection, id);
    }
    selection_tidy(ws);
}

// Its parent, or the map that made it.
static entity carrier_of(const world *w, entity e)
{
    const origin *from = world_get(w, e, &origin_type);
    return hierarchy_parent(w, e) || !from ? hierarchy_parent(w, e) : from->maker;
}

spot *selection_tops(workspace *ws, int *count)
{
    spot *tops = scratch_new(&ws->space, spot, ws->selection.count);
    *count = 0;
    for (int i = 0; i < ws->selection.count; i++) {
        entity above = preview_entity(&ws->view, ws->selection.items[i]);
        do {
            above = carrier_of(ws->view.w, above);
        } while (above && !selection_has(ws, entity_id(above)));
        if (!above) {
            tops[(*count)++] = ws->selection.items[i];
        }
    }
    return tops;
}

void selection_take_marks(workspace *ws, int first)
{
    json_text *text = &ws->shown->text;
    workspace_refresh(ws);
    ws->selection.count = 0;
    for (int i = first; i < text->marks.count; i++) {
        array_push(ws->memory, &ws->selection, subject_at(&ws->view, text->marks.items[i]));
    }
    text->marks.count = 0;
    selection_tidy(ws);
}
