#include "engine/navigation/terrain.h"

#include "engine/core/hash.h"
#include "engine/core/sort.h"
#include "engine/tilemap/tile_shapes.h"

// A cell that is no upright rectangle is this many squares across: the fewest that leave a way
// along a corridor one cell wide.
enum { SQUARES_ACROSS = 4 };

#define LEAST_CELL 1e-3
#define MOST_ASPECT 4

static bool is_source(const world *w, const terrain *ground, entity e, const tilemap *grid)
{
    return grid->cells && world_is_alive(w, e) && terrain_is_under(w, e, ground->map);
}

static uint64_t hash_sources(world *w, const terrain *ground)
{
    const pool *maps = world_pool(w, &tilemap_type);
    uint64_t hash =
        hash_integer(HASH_START + terrain_find_objects(w, ground->map, NULL), maps->version);
    for (int i = 0; i < maps->count; i++) {
        const tilemap *grid = pool_at(maps, i);
        hash = hash_integer(hash, is_source(w, ground, maps->entities[i], grid) ? grid->loads : 0);
    }
    return hash | 1; // A cleared terrain has 0.
}

bool terrain_is_stale(world *w, const terrain *ground)
{
    bool stale = ground->sources != hash_sources(w, ground);
    for (int i = 0; !stale && i < ground->layers.count; i++) {
        const pose *was = &ground->layers.items[i].at;
        const pose *now = transform_world(w, ground->layers.items[i].e);
        stale = now->x != was->x || now->y != was->y || now->rotation != was->rotation ||
                now->scale_x != was->scale_x || now->scale_y != was->scale_y;
    }
    return stale;
}

static bool check_names(const world *w, const value *costs, const entity *sources, int count,
                        diag *err)
{
    for (int i = 0; costs && count > 0 && i < costs->count; i++) {
        suggestion search = { .wrong = costs->members[i].key };
        bool known = false;
        for (int j = 0; !known && j < count; j++) {
            known = terrain_layer_knows(w, world_get(w, sources[j], &tilemap_type), &search);
        }
        if (!known) {
            diag_set(err, costs->members[i].at, "there is a cost for '%s', but no tile is one",
                     search.wrong);
            return diag_suggest(err, &search);
        }
    }
    return true;
}

static bool read_layers(world *w, terrain *ground, scratch *space, diag *err)
{
    const pool *maps = world_pool(w, &tilemap_type);
    entity *sources = scratch_new(space, entity, maps->count);
    int count = 0;
    for (int i = 0; i < maps->count; i++) {
        if (is_source(w, ground, maps->entities[i], pool_at(maps, i))) {
            sources[count++] = maps->entities[i];
        }
    }
    sort_integers(sources, count);
    for (int i = 0; i < count; i++) {
        // Walls that are objects need some ground to stand on, even if it is all alike.
        const tilemap *grid = world_get(w, sources[i], &tilemap_type);
        bool needed = grid->map && ground->objects.count > 0;
        terrain_layer layer;
        if (terrain_layer_read(w, sources[i], ground->named_costs, needed, &layer)) {
            array_push(w->memory, &ground->layers, layer);
            ground->dearest = layer.dearest > ground->dearest ? layer.dearest : ground->dearest;
        }
    }
    return check_names(w, ground->named_costs, sources, count, err);
}

static vec2 cell_for(const terrain_layer *layer, const cell_layout *layout)
{
    vec2 size = { fabs(layout->size.x * layer->at.scale_x),
                  fabs(layout->size.y * layer->at.scale_y) };
    double least = min_of(size.x, size.y);
    bool upright = layout->orientation == CELLS_ORTHOGONAL && layer->at.rotation == 0 &&
                   max_of(size.x, size.y) <= MOST_ASPECT * least;
    return upright ? size : (vec2){ least / SQUARES_ACROSS, least / SQUARES_ACROSS };
}

// Lines the lattice up with the finest layer that has walls, or failing that the finest of all.
// False if every layer is scaled to nothing.
static bool align_lattice(const world *w, terrain *ground)
{
    const terrain_layer *best = NULL;
    for (int i = 0; i < ground->layers.count; i++) {
        const terrain_layer *layer = &ground->layers.items[i];
        const cell_layout *layout = &((tilemap *)world_get(w, layer->e, &tilemap_type))->layout;
        vec2 cell = cell_for(layer, layout);
        bool finer = cell.x * cell.y < ground->cells.cell.x * ground->cells.cell.y;
        bool better = !best || (layer->has_walls == best->has_walls ? finer : layer->has_walls);
        if (better && min_of(cell.x, cell.y) >= LEAST_CELL) {
            best = layer;
            ground->cells = (lattice){ pose_to_world(&layer->at, layout->origin), cell };
        }
    }
    return best != NULL;
}

static bool spread_lattice(const world *w, terrain *ground, diag *err)
{
    bounds all = { { INFINITY, INFINITY }, { -INFINITY, -INFINITY } };
    for (int i = 0; i < ground->layers.count; i++) {
        const terrain_layer *layer = &ground->layers.items[i];
        const tilemap *grid = world_get(w, layer->e, &tilemap_type);
        bounds box = terrain_box_of(ground, layer, cell_bounds(&grid->layout, layer->covered));
        all = bounds_include(bounds_include(all, box.low), box.high);
    }
    vec2 first = { floor(all.low.x + LATTICE_SLACK), floor(all.low.y + LATTICE_SLACK) };
    vec2 size = { max_of(ceil(all.high.x - LATTICE_SLACK) - first.x, 1),
                  max_of(ceil(all.high.y - LATTICE_SLACK) - first.y, 1) };
    if (size.x * size.y > TERRAIN_CELL_LIMIT) {
        return diag_fail(err, NOWHERE,
                         "the tilemaps span %.0f by %.0f cells, past navigation's limit of %d "
                         "('map' can pick out one of them)",
                         size.x, size.y, TERRAIN_CELL_LIMIT);
    }
    lattice *cells = &ground->cells;
    *cells = (lattice){ lattice_to_world(cells, first), cells->cell, (int)size.x, (int)size.y };
    const double shape[] = { cells->origin.x, cells->origin.y, cells->cell.x,
                             cells->cell.y,   size.x,          size.y };
    ground->stamp = hash_numbers(ground->stamp, shape, COUNT_OF(shape));
    return true;
}

static size_t costs_size(const terrain *ground)
{
    return sizeof(float) * (size_t)ground->cells.width * (size_t)ground->cells.height;
}

bool terrain_build(world *w, terrain *ground, scratch *space, diag *err)
{
    terrain_clear(w->memory, ground);
    ground->dearest = 1;
    terrain_find_objects(w, ground->map, &ground->objects);
    if (!read_layers(w, ground, space, err)) {
        return false;
    }
    if (align_lattice(w, ground)) {
        if (!spread_lattice(w, ground, err)) {
            return false;
        }
        ground->costs = arena_alloc(w->memory, costs_size(ground));
        terrain_paint(w, ground, lattice_all(&ground->cells));
    }
    ground->sources = hash_sources(w, ground);
    return true;
}

// Repaints the stretch of a row in which the layer's copy differs, and adds it to `changed`.
static void update_row(const world *w, terrain *ground, terrain_layer *layer,
                       const tile_shapes *shapes, int row, cell_range *changed)
{
    const tilemap *grid = shapes->grid;
    size_t start = tilemap_index(grid, grid->first_col, row);
    const uint32_t *now = grid->cells + start;
    uint32_t *was = layer->cells.items + start;
    if (memcmp(now, was, sizeof *now * (size_t)grid->width) == 0) {
        return;
    }
    int first = 0, last = grid->width - 1;
    while (now[first] == was[first]) {
        first++;
    }
    while (now[last] == was[last]) {
        last--;
    }
    memcpy(was, now, sizeof *now * (size_t)grid->width);
    cell_range edited = { grid->first_col + first, row, grid->first_col + last, row };
    bounds reach = bounds_grow(cell_bounds(&grid->layout, edited),
                               shapes->palette ? shapes->palette->overhang : 0);
    cell_range range =
        lattice_overlap(lattice_all(&ground->cells), terrain_box_of(ground, layer, reach));
    terrain_paint(w, ground, range);
    *changed = cell_range_join(*changed, range);
}

bool terrain_update(world *w, terrain *ground, cell_range *changed)
{
    uint64_t before = ground->stamp;
    *changed = (cell_range){ ground->cells.width, ground->cells.height, -1, -1 };
    for (int i = 0; ground->costs && i < ground->layers.count; i++) {
        terrain_layer *layer = &ground->layers.items[i];
        const tilemap *grid = world_get(w, layer->e, &tilemap_type);
        if (layer->cell_sum != grid->cell_sum) {
            tile_shapes shapes = tile_shapes_of(w->context->assets, grid);
            layer->cell_sum = grid->cell_sum;
            for (int row = grid->first_row; row < grid->first_row + grid->height; row++) {
                update_row(w, ground, layer, &shapes, row, changed);
            }
        }
    }
    return ground->stamp != before;
}

void terrain_clear(arena *memory, terrain *ground)
{
    for (int i = 0; i < ground->layers.count; i++) {
        terrain_layer_free(memory, &ground->layers.items[i]);
    }
    array_free(memory, &ground->layers);
    array_free(memory, &ground->objects);
    arena_free(memory, ground->costs, ground->costs ? costs_size(ground) : 0);
    *ground = (terrain){ ground->map, ground->named_costs };
}
