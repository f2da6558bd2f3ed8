#include "engine/graphics/draw_order.h"

#include <string.h>

enum { RANK_KEYS = 6 };

// From the least significant.
static uint64_t key_of(const piece_rank *rank, int which)
{
    switch (which) {
    case 0:
        return rank->serial;
    case 1:
        return rank->root ? sort_key_of(rank->z) : 0;
    case 2:
        return entity_id(rank->root);
    case 3:
        return sort_key_of(rank->y);
    case 4:
        return sort_key_of(rank->layer);
    default:
        return rank->on_screen;
    }
}

static const sort_item *sort_pieces(draw_order *order)
{
    int count = order->pieces.count;
    array_reserve(order->memory, &order->items, 2 * count);
    sort_item *items = order->items.items;
    bool by_y = false;
    for (int i = 0; i < count; i++) {
        items[i].index = (uint32_t)i;
        by_y |= order->pieces.items[i].rank.root != ENTITY_NONE;
    }
    for (int which = 0; which < RANK_KEYS; which += which == 0 && !by_y ? 4 : 1) {
        for (int i = 0; i < count; i++) {
            items[i].key = key_of(&order->pieces.items[items[i].index].rank, which);
        }
        sort_items(items, items + count, count);
    }
    return items;
}

void draw_order_split_runs(draw_order *order)
{
    int before = order->pieces.count, after = order->run_owners.count;
    for (int i = 0; i < before; i++) {
        after += order->pieces.items[i].owner != ENTITY_NONE;
    }
    array_reserve(order->memory, &order->pieces, after);
    order->pieces.count = after;
    piece *pieces = order->pieces.items;
    // From the end, so that none is overwritten before it is read.
    while (order->run_owners.count > 0) {
        piece whole = pieces[--before];
        if (whole.owner) {
            pieces[--after] = whole;
            continue;
        }
        for (int quad = whole.first + whole.count - 1; quad >= whole.first; quad--) {
            entity owner = order->run_owners.items[--order->run_owners.count];
            whole.rank.serial = entity_id(owner) << PART_BITS | PART_SPRITE;
            pieces[--after] = (piece){ whole.rank, owner, quad, 1 };
        }
    }
}

void draw_order_apply(draw_order *order, draw_list *list)
{
    if (order->shuffled) {
        draw_order_split_runs(order);
        const sort_item *sorted = sort_pieces(order);
        int start = order->pieces.items[0].first;
        int total = list->quads.count - start;
        array_reserve(order->memory, &order->spare, total);
        draw_quad *next = list->quads.items + start;
        memcpy(order->spare.items, next, sizeof(draw_quad) * (size_t)total);
        for (int i = 0; i < order->pieces.count; i++) {
            const piece *p = &order->pieces.items[sorted[i].index];
            for (int j = 0; j < p->count; j++) {
                *next++ = order->spare.items[p->first - start + j];
            }
        }
    }
    order->pieces.count = order->run_owners.count = 0;
    order->shuffled = false;
}
