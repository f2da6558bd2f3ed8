#include "runtime/editing/history.h"

#include <string.h>

static void settle(draft *d)
{
    file_free(d->text.memory, &d->settled);
    d->settled = file_copy(d->text.memory, json_text_data(&d->text));
    d->settled_revision = d->text.revision;
}

// All between the first byte that differs and the last.
static text_change find_change(arena *memory, draft *d)
{
    file_data old = d->settled, now = json_text_data(&d->text);
    size_t shorter = old.size < now.size ? old.size : now.size, start = 0, tail = 0;
    while (start < shorter && old.bytes[start] == now.bytes[start]) {
        start++;
    }
    while (start + tail < shorter &&
           old.bytes[old.size - 1 - tail] == now.bytes[now.size - 1 - tail]) {
        tail++;
    }
    return (text_change){
        d,
        start,
        { file_copy(memory, (file_data){ old.bytes + start, old.size - start - tail }),
          file_copy(memory, (file_data){ now.bytes + start, now.size - start - tail }) }
    };
}

static focus keep_focus(arena *memory, focus lent)
{
    size_t size = sizeof *lent.selection * (size_t)lent.count;
    lent.selection = size ? memcpy(arena_alloc(memory, size), lent.selection, size) : NULL;
    return lent;
}

static void free_step(arena *memory, history_step *step)
{
    for (int side = 0; side < 2; side++) {
        arena_free(memory, (void *)step->sides[side].selection,
                   sizeof(uint64_t) * (size_t)step->sides[side].count);
        for (int i = 0; i < step->changes.count; i++) {
            file_free(memory, &step->changes.items[i].sides[side]);
        }
    }
    array_free(memory, &step->changes);
}

bool history_commit(history *past, const draft_list *all, const char *label, focus before,
                    focus after)
{
    history_step step = { label };
    for (int i = 0; i < all->count; i++) {
        draft *d = all->items[i];
        if (d->text.revision != d->settled_revision &&
            !file_data_equal(d->settled, json_text_data(&d->text))) {
            array_push(past->memory, &step.changes, find_change(past->memory, d));
            settle(d);
        }
        d->settled_revision = d->text.revision;
    }
    if (step.changes.count == 0) {
        return false;
    }
    while (past->steps.count > past->done) {
        free_step(past->memory, &past->steps.items[--past->steps.count]);
    }
    step.sides[0] = keep_focus(past->memory, before);
    step.sides[1] = keep_focus(past->memory, after);
    array_push(past->memory, &past->steps, step);
    past->done++;
    return true;
}

void history_cancel(const draft_list *all)
{
    for (int i = 0; i < all->count; i++) {
        draft *d = all->items[i];
        if (d->text.revision != d->settled_revision) {
            json_text_set(&d->text, d->settled);
            d->settled_revision = d->text.revision;
        }
    }
}

static const history_step *cross(const history_step *step, int to)
{
    for (int i = 0; i < step->changes.count; i++) {
        const text_change *change = &step->changes.items[i];
        json_text_splice(&change->file->text, change->at, change->sides[!to].size,
                         change->sides[to]);
        settle(change->file);
    }
    return step;
}

const history_step *history_undo(history *past)
{
    return past->done > 0 ? cross(&past->steps.items[--past->done], 0) : NULL;
}

const history_step *history_redo(history *past)
{
    return past->done < past->steps.count ? cross(&past->steps.items[past->done++], 1) : NULL;
}
