#include "runtime/editing/history.h"

#include <string.h>

// Longer than most entities, whose texts are much alike.
enum { ANCHOR = 128 };

void history_settle(draft *d)
{
    file_free(d->text.memory, &d->settled);
    d->settled = file_copy(d->text.memory, json_text_data(&d->text));
    d->settled_revision = d->text.revision;
}

static file_data part_of(file_data text, size_t start, size_t end)
{
    return (file_data){ text.bytes + start, end - start };
}

// Where the ANCHOR bytes in the middle of `old` are in `now`, or SIZE_MAX.
static size_t find_middle(file_data old, file_data now)
{
    size_t middle = old.size / 2;
    size_t reach = (old.size > now.size ? old.size - now.size : now.size - old.size) + 4 * ANCHOR;
    for (size_t at = middle > reach ? middle - reach : 0;
         at <= middle + reach && at + ANCHOR <= now.size; at++) {
        if (memcmp(old.bytes + middle, now.bytes + at, ANCHOR) == 0) {
            return at;
        }
    }
    return SIZE_MAX;
}

// Cuts the two at what they have in common, so that edits far apart do not keep all between them.
static void add_changes(history *past, history_step *step, draft *d, file_data old, file_data now)
{
    size_t shorter = old.size < now.size ? old.size : now.size, start = 0, tail = 0;
    while (start < shorter && old.bytes[start] == now.bytes[start]) {
        start++;
    }
    while (start + tail < shorter &&
           old.bytes[old.size - 1 - tail] == now.bytes[now.size - 1 - tail]) {
        tail++;
    }
    old = part_of(old, start, old.size - tail);
    now = part_of(now, start, now.size - tail);
    size_t cut = old.size >= 2 * ANCHOR ? find_middle(old, now) : SIZE_MAX;
    if (cut != SIZE_MAX) {
        add_changes(past, step, d, part_of(old, 0, old.size / 2), part_of(now, 0, cut));
        add_changes(past, step, d, part_of(old, old.size / 2, old.size),
                    part_of(now, cut, now.size));
    } else if (old.size + now.size > 0) {
        array_push(past->memory, &step->changes,
                   (text_change){ d,
                                  (size_t)(now.bytes - d->text.bytes),
                                  { file_copy(past->memory, old), file_copy(past->memory, now) } });
    }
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
            add_changes(past, &step, d, d->settled, json_text_data(&d->text));
            history_settle(d);
            d->has_history = true;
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
    const text_change *all = step->changes.items;
    for (int i = 0, count = step->changes.count; i < count; i++) {
        const text_change *change = &all[to ? i : count - 1 - i];
        json_text_splice(&change->file->text, change->at, change->sides[!to].size,
                         change->sides[to]);
    }
    for (int i = 0; i < step->changes.count; i++) {
        if (i == 0 || all[i].file != all[i - 1].file) {
            history_settle(all[i].file);
        }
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
