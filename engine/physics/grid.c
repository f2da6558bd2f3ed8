#include "engine/physics/grid.h"

enum {
    GROUP_LEVELS = GRID_LEVELS / 2,
    FEW_MEMBERS = 6,
    MOST_CHAINS = 64,
    NODES_A_SEARCH = 32,
    MOST_NODES_CACHED = 1 << 15
};

static double cell_size(int level)
{
    return 4 * (double)(UINT64_C(1) << level % GROUP_LEVELS);
}

// Its boxes may be larger than its cells.
static bool is_top(int level)
{
    return level % GROUP_LEVELS == GROUP_LEVELS - 1;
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

void grid_put(spatial_hash *g, int id, bounds box, grid_group group)
{
    grid_remove(g, id);
    if (id >= g->nodes.count) {
        make_room(g, id);
    }
    int level = group == GRID_MOVABLE ? 1 : GROUP_LEVELS + 1;
    while (!is_top(level) && cell_size(level) < bounds_side(box)) {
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

// The buckets that a search has yet to follow. They are followed side by side and without
// branching, so that the processor can wait for all their nodes at once.
typedef struct search {
    const spatial_hash *g;
    bounds area;
    visit_fn *visit;
    void *context;
    int count;
    int nodes[MOST_CHAINS];
    uint64_t cells[MOST_CHAINS];
} search;

static ALWAYS_INLINE bool follow_chains(search *s)
{
    while (s->count > 0) {
        int met[MOST_CHAINS], met_count = 0, going = 0;
        for (int i = 0; i < s->count; i++) {
            prefetch(&s->g->nodes.items[s->nodes[i]], offsetof(grid_node, previous));
        }
        for (int i = 0; i < s->count; i++) {
            s->nodes[going] = s->nodes[i];
            s->cells[going] = s->cells[i];
            going += s->nodes[i] != 0;
        }
        for (int i = 0; i < going; i++) {
            const grid_node *node = &s->g->nodes.items[s->nodes[i]];
            met[met_count] = s->nodes[i];
            met_count += (node->cell == s->cells[i]) & bounds_meet(node->box, s->area);
            s->nodes[i] = node->next;
        }
        s->count = going;
        for (int i = 0; i < met_count; i++) {
            // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): the count rises by one at most.
            if (s->visit(s->context, met[i])) {
                return true;
            }
        }
    }
    return false;
}

static ALWAYS_INLINE bool visit_members(const search *s, const index_list *members)
{
    for (int i = 0; i < members->count; i++) {
        int id = members->items[i];
        if (bounds_meet(s->g->nodes.items[id].box, s->area) && s->visit(s->context, id)) {
            return true;
        }
    }
    return false;
}

// By its cells or by its members, whichever are fewer.
static ALWAYS_INLINE bool visit_level(search *s, int level)
{
    const index_list *members = &s->g->members[level];
    if (members->count <= FEW_MEMBERS || is_top(level)) {
        return visit_members(s, members);
    }
    double per_pixel = 1 / cell_size(level);
    int64_t left = cell_index(s->area.low.x, per_pixel) - 1;
    int64_t top = cell_index(s->area.low.y, per_pixel) - 1;
    int64_t right = cell_index(s->area.high.x, per_pixel);
    int64_t bottom = cell_index(s->area.high.y, per_pixel);
    if ((double)(right - left + 1) * (double)(bottom - top + 1) > members->count) {
        return visit_members(s, members);
    }
    for (int64_t y = top; y <= bottom; y++) {
        uint64_t cell = cell_key(level, left, y);
        for (int64_t x = left; x <= right; x++, cell++) {
            s->nodes[s->count] = *bucket_of(s->g, cell);
            s->cells[s->count++] = cell;
            if (s->count == MOST_CHAINS && follow_chains(s)) {
                return true;
            }
        }
    }
    return false;
}

static ALWAYS_INLINE bool visit_all(const spatial_hash *g, bounds area, grid_group groups,
                                    visit_fn *visit, void *context)
{
    search s; // Its arrays are left as they are.
    s.g = g;
    s.area = area;
    s.visit = visit;
    s.context = context;
    s.count = 0;
    uint64_t wanted = (groups & GRID_MOVABLE ? UINT32_MAX : 0) |
                      (groups & GRID_IMMOVABLE ? ~(uint64_t)UINT32_MAX : 0);
    for (uint64_t levels = g->levels & wanted; levels; levels &= levels - 1) {
        if (visit_level(&s, __builtin_ctzll(levels))) {
            return true;
        }
    }
    return follow_chains(&s);
}

bool grid_any(const spatial_hash *g, bounds area, grid_group groups, visit_fn *test, void *context)
{
    return visit_all(g, area, groups, test, context);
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

void grid_search(const spatial_hash *g, bounds area, grid_group groups, arena *memory,
                 index_list *found)
{
    found->count = 0;
    visit_all(g, area, groups, add_found, &(finder){ memory, found });
}

void grid_warm(const spatial_hash *g, int searches)
{
    if (searches * NODES_A_SEARCH > g->nodes.count && g->nodes.count < MOST_NODES_CACHED) {
        prefetch(g->nodes.items, sizeof(grid_node) * (size_t)g->nodes.count);
        prefetch(g->buckets.items, sizeof(int) * (size_t)g->buckets.count);
    }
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
