// Puts the quads of one world into the order in which they are painted. They are made in any order,
// as pieces: the quads of one component each.
#pragma once

#include "engine/core/sort.h"
#include "engine/ecs/entity.h"
#include "engine/graphics/draw_list.h"

// In the order in which those of one entity are painted.
typedef enum piece_part {
    PART_TILES,
    PART_TAGGED_TILES, // Those that are emissive, where not all are.
    PART_SPRITE,
    PART_PARTICLES,
    PART_TEXT,
    PART_CANVAS,
} piece_part;

enum { PART_BITS = 3 };

// Where a piece belongs. The members are compared from the first to the last.
typedef struct piece_rank {
    bool on_screen;
    double layer; // Its z, or the z that its whole family is ordered by y in.
    double y;     // Of its root if it is ordered by y, and otherwise 0, as is `root`.
    entity root;
    double z;
    uint64_t serial; // Its entity's id, above its piece_part.
} piece_rank;

typedef struct piece {
    piece_rank rank;
    entity owner;     // None for a run: see draw_order_add_sprite.
    int first, count; // Of its quads.
} piece;

// Set `memory` and zero the rest.
typedef struct draw_order {
    arena *memory;
    ARRAY(piece) pieces;
    ARRAY(entity) run_owners; // Of each quad of each run.
    bool shuffled;            // Whether the pieces came out of order.
    ARRAY(sort_item) items;
    ARRAY(draw_quad) spare;
} draw_order;

static inline bool piece_surely_follows(const piece_rank *later, const piece_rank *earlier)
{
    return later->serial > earlier->serial && later->layer >= earlier->layer &&
           later->on_screen >= earlier->on_screen && !later->root && !earlier->root;
}

// Makes a piece of the quads from `first` to the list's end, which follow those of the last piece.
static inline void draw_order_add(draw_order *order, const draw_list *list, int first, entity owner,
                                  const piece_rank *rank)
{
    if (list->quads.count == first) {
        return;
    }
    piece *added = array_add(order->memory, &order->pieces);
    *added = (piece){ *rank, owner, first, list->quads.count - first };
    order->shuffled |= order->pieces.count > 1 && !piece_surely_follows(rank, &added[-1].rank);
}

// The same for a root's sprite that is not ordered by y. Most frames are in order as they are made,
// so sprites that follow one another at one z share a piece, a run, which has the last one's rank.
static inline void draw_order_add_sprite(draw_order *order, const draw_list *list, int first,
                                         entity owner, double z)
{
    piece_rank rank = { .layer = z, .z = z, .serial = entity_id(owner) << PART_BITS | PART_SPRITE };
    if (list->quads.count != first + 1) {
        draw_order_add(order, list, first, owner, &rank);
        return;
    }
    piece *last = order->pieces.count ? &order->pieces.items[order->pieces.count - 1] : NULL;
    if (last && !last->owner && last->rank.z == z && last->rank.serial < rank.serial) {
        last->rank.serial = rank.serial;
        last->count++;
    } else {
        draw_order_add(order, list, first, ENTITY_NONE, &rank);
    }
    array_push(order->memory, &order->run_owners, owner);
}

// Gives each sprite of a run a piece of its own.
void draw_order_split_runs(draw_order *order);
// Rearranges the quads of the pieces, and forgets the pieces.
void draw_order_apply(draw_order *order, draw_list *list);
