#include "engine/physics/grid.h"

enum { FEW_MEMBERS = 6 };

static double cell_size(int level)
{
    return 4 * (double)(UINT64_C(1) << level);
}

static int64_t cell_index(double coordinate, double per_pixel)
{
    double scaled = clamp(coordinate * per_pixel, -1e15, 1e15);
    int64_t whole = (int64_t)scaled;
    return whole - (scaled < (double)whole);
}

// Neighbours in a row get neighbouring buckets, which is kind to the cache.
static uint64_t cell_key(int level, int64_t x, int64_t y)
{
    uint64_t row = ((uint64_t)y * GRID_LEVELS + (uint64_t)level) * UINT64_C(0x9e3779b97f4a7c15);
    return (row ^ row >> 32) + (uint64_t)x;
}

static int *bucket_of(const spatial_hash *g, uint64_t cell)
{
    return &g->buckets.items[cell & (uint64_t)(g->buckets.count - 1)];
}

static void link_node(spatial_hash *g, int id)
{
    grid_node *node = &g->nodes.items[id];
    int *bucket = bucket_of(g, node->cell);
    node->previous = 0;
    node->next = *bucket;
    g->nodes.items[*bucket].previous = id;
    *bucket = id;
}

static void make_room(spatial_hash *g, int id)
{
    array_resize(g->memory, &g->nodes, id + 1);
    int wanted = g->buckets.count ? g->buckets.count : 64;
    while (wanted < 4 * g->nodes.count) {
        wanted *= 2;
    }
    if (wanted > g->buckets.count) {
        g->buckets.count = 0;
        array_resize(g->memory, &g->buckets, wanted);
        for (int i = 1; i < g->nodes.count; i++) {
            if (g->nodes.items[i].level) {
                link_node(g, i);
            }
        }
    }
}

void grid_remove(spatial_hash *g, int id)
{
    grid_node *node = id < g->nodes.count ? &g->nodes.items[id] : NULL;
    if (!node || !node->level) {
        return;
    }
    *(node->previous ? &g->nodes.items[node->previous].next : bucket_of(g, node->cell)) =
        node->next;
    g->nodes.items[node->next].previous = node->previous;
    index_list *members = &g->members[node->level];
    int last = members->items[node->place] = members->items[--members->count];
    g->nodes.items[last].place = node->place;
    if (members->count == 0) {
        g->levels &= ~(UINT64_C(1) << node->level);
    }
    node->level = 0;
}

void grid_put(spatial_hash *g, int id, bounds box)
{
    grid_remove(g, id);
    if (id >= g->nodes.count) {
        make_room(g, id);
    }
    int level = 1;
    while (level < GRID_LEVELS - 1 && cell_size(level) < bounds_side(box)) {
        level++;
    }
    double per_pixel = 1 / cell_size(level);
    uint64_t cell =
        cell_key(level, cell_index(box.low.x, per_pixel), cell_index(box.low.y, per_pixel));
    g->nodes.items[id] =
        (grid_node){ .box = box, .cell = cell, .level = level, .place = g->members[level].count };
    array_push(g->memory, &g->members[level], id);
    g->levels |= UINT64_C(1) << level;
    link_node(g, id);
}

typedef bool visit_fn(void *context, int id);

static ALWAYS_INLINE bool visit_members(const spatial_hash *g, int level, bounds area,
                                        visit_fn *visit, void *context)
{
    for (int i = 0; i < g->members[level].count; i++) {
        int id = g->members[level].items[i];
        if (bounds_meet(g->nodes.items[id].box, area) && visit(context, id)) {
            return true;
        }
    }
    return false;
}

// By its cells or by its members, whichever are fewer.
static ALWAYS_INLINE bool visit_level(const spatial_hash *g, int level, bounds area,
                                      visit_fn *visit, void *context)
{
    if (g->members[level].count <= FEW_MEMBERS) {
        return visit_members(g, level, area, visit, context);
    }
    double per_pixel = 1 / cell_size(level);
    int64_t left = cell_index(area.low.x, per_pixel) - 1;
    int64_t top = cell_index(area.low.y, per_pixel) - 1;
    int64_t right = cell_index(area.high.x, per_pixel);
    int64_t bottom = cell_index(area.high.y, per_pixel);
    if ((double)(right - left + 1) * (double)(bottom - top + 1) > g->members[level].count) {
        return visit_members(g, level, area, visit, context);
    }
    for (int64_t y = top; y <= bottom; y++) {
        uint64_t cell = cell_key(level, left, y);
        for (int64_t x = left; x <= right; x++, cell++) {
            for (int id = *bucket_of(g, cell); id; id = g->nodes.items[id].next) {
                const grid_node *node = &g->nodes.items[id];
                if ((node->cell == cell) & bounds_meet(node->box, area) && visit(context, id)) {
                    return true;
                }
            }
        }
    }
    return false;
}

static ALWAYS_INLINE bool visit_all(const spatial_hash *g, bounds area, visit_fn *visit,
                                    void *context)
{
    for (uint64_t levels = g->levels; levels; levels &= levels - 1) {
        if (visit_level(g, __builtin_ctzll(levels), area, visit, context)) {
            return true;
        }
    }
    return false;
}

bool grid_any(const spatial_hash *g, bounds area, visit_fn *test, void *context)
{
    return visit_all(g, area, test, context);
}

typedef struct finder {
    arena *memory;
    index_list *found;
} finder;

static bool add_found(void *context, int id)
{
    const finder *f = context;
    array_push(f->memory, f->found, id);
    return false;
}

void grid_search(const spatial_hash *g, bounds area, arena *memory, index_list *found)
{
    found->count = 0;
    visit_all(g, area, add_found, &(finder){ memory, found });
}

rect grid_cell_of(const spatial_hash *g, int id)
{
    const grid_node *node = &g->nodes.items[id];
    double size = cell_size(node->level);
    return (rect){ floor(node->box.low.x / size) * size, floor(node->box.low.y / size) * size, size,
                   size };
}

void grid_free(spatial_hash *g)
{
    array_free(g->memory, &g->nodes);
    array_free(g->memory, &g->buckets);
    for (int level = 0; level < GRID_LEVELS; level++) {
        array_free(g->memory, &g->members[level]);
    }
}
