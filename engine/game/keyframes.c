#include "engine/game/keyframes.h"

enum { REACH_SECONDS = 60, FEWEST = 3, SMALLEST_PAGE = 4096 };

// A larger game takes them less often, so that it copies no more than this in a second.
enum { BYTES_A_SECOND = 16 << 20 };

static int64_t steps_of(const keyframes *kept, int index)
{
    return kept->items[index]->place.steps;
}

static void drop(keyframes *kept, int index)
{
    keyframe *gone = kept->items[index];
    kept->bytes -= gone->size;
    arena_free(kept->memory, gone, gone->size);
    for (kept->count--; index < kept->count; index++) {
        kept->items[index] = kept->items[index + 1];
    }
}

// The oldest, once the next reaches back far enough. Otherwise the one that leaves the smallest gap
// for its distance from `steps`; but never that next one, or the oldest could not go in its turn.
static int least_needed(const keyframes *kept, int64_t steps)
{
    int64_t newest = steps_of(kept, kept->count - 1);
    if (newest - steps_of(kept, 1) >= (int64_t)REACH_SECONDS * kept->steps_a_second &&
        steps >= steps_of(kept, 1)) {
        return 0;
    }
    int best = 0;
    double least_loss = HUGE_VAL;
    for (int i = 2; i < kept->count - 1; i++) {
        double distance = fabs((double)(steps_of(kept, i) - steps)) + 5.0 * kept->steps_a_second;
        double loss = (double)(steps_of(kept, i + 1) - steps_of(kept, i - 1)) / distance;
        if (!kept->items[i]->pinned && loss < least_loss) {
            best = i;
            least_loss = loss;
        }
    }
    return best;
}

// Rounded up by at most an eighth, so that one fits where another was, though the game has grown.
static size_t size_for(const game *g)
{
    size_t size = sizeof(keyframe) + arena_image_size(g->memory);
    size_t grain = (size_t)1 << (63 - __builtin_clzll(size) - 3);
    return (size + grain - 1) / grain * grain;
}

static int64_t steps_between(const keyframes *kept, size_t size)
{
    return kept->steps_a_second * (int64_t)(1 + size / BYTES_A_SECOND);
}

static void fit_room(keyframes *kept, size_t size)
{
    if (kept->next.size != size) {
        arena_free(kept->memory, kept->next.start, kept->next.size);
        kept->next = (keyframe_room){ 0 }; // In case there is no memory for it.
        kept->next = (keyframe_room){ arena_resize(kept->memory, NULL, 0, size), size };
    }
}

void keyframes_prepare(keyframes *kept, const game *g)
{
    fit_room(kept, size_for(g));
    keyframe_room *room = &kept->next;
    size_t end = room->touched + 2 * room->size / (size_t)steps_between(kept, room->size);
    for (; room->touched <= end && room->touched < room->size; room->touched += SMALLEST_PAGE) {
        room->start[room->touched] = 0;
    }
}

void keyframes_keep(keyframes *kept, game *g, const bookmark *place, bool pinned)
{
    const keyframe *before = keyframes_find(kept, place->steps);
    if (before && before->place.steps == place->steps) {
        return;
    }
    size_t size = size_for(g);
    fit_room(kept, size);
    keyframe *added = (keyframe *)(void *)kept->next.start;
    kept->next = (keyframe_room){ 0 };
    *added = (keyframe){ *place, pinned, size };
    arena_save_image(g->memory, added->snapshot);
    int index = kept->count++;
    for (; index > 0 && steps_of(kept, index - 1) > place->steps; index--) {
        kept->items[index] = kept->items[index - 1];
    }
    kept->items[index] = added;
    kept->bytes += size;
    while (kept->count > KEYFRAME_LIMIT || (kept->count > FEWEST && kept->bytes > kept->budget)) {
        drop(kept, least_needed(kept, place->steps));
    }
}

void keyframes_drop_from(keyframes *kept, int64_t steps)
{
    while (kept->count > 0 && steps_of(kept, kept->count - 1) >= steps) {
        drop(kept, kept->count - 1);
    }
}

const keyframe *keyframes_find(const keyframes *kept, int64_t steps)
{
    int index = kept->count - 1;
    while (index >= 0 && steps_of(kept, index) > steps) {
        index--;
    }
    return index < 0 ? NULL : kept->items[index];
}

bool keyframes_is_due(const keyframes *kept, int64_t steps)
{
    const keyframe *last = keyframes_find(kept, steps);
    return !last || last->place.steps == 0 ||
           steps - last->place.steps >= steps_between(kept, last->size);
}
