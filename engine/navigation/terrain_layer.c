#include "engine/navigation/terrain_layer.h"

#include <string.h>

// What a tileset's tiles and an editor's have in common.
typedef struct tile_facts {
    char name[16]; // Its character or its number; empty if there is no such tile.
    value tags;
    double cost;
    tile_collision collision;
} tile_facts;

static int tile_count(const world *w, const tilemap *grid)
{
    return grid->tileset ? assets_tileset(w->context->assets, grid->tileset)->tile_count
                         : grid->part->grid->palette->count;
}

static tile_facts facts_of(const world *w, const tilemap *grid, int number)
{
    tile_facts facts = { 0 };
    if (grid->tileset) {
        const tile *kind = &assets_tileset(w->context->assets, grid->tileset)->tiles[number];
        facts =
            (tile_facts){ .tags = kind->tags, .cost = kind->cost, .collision = kind->collision };
        memcpy(facts.name, kind->symbol, sizeof kind->symbol);
        return facts;
    }
    const level_tile *kind = number > 0 ? grid->part->grid->palette->tiles[number] : NULL;
    if (kind) {
        // A game may have its own use for a property of this name, so no value is a fault.
        const value *cost = value_get(&kind->properties, "cost");
        facts.cost =
            cost && cost->kind == VALUE_NUMBER ? clamp(cost->number, 1, TILE_MOST_COST) : 0;
        facts.tags = kind->tags;
        facts.collision = grid->collisions ? grid->collisions[number] : TILE_PASSABLE;
        snprintf(facts.name, sizeof facts.name, "%d", number);
    }
    return facts;
}

static bool answers_to(const tile_facts *facts, const char *name)
{
    bool found = facts->name[0] && strcmp(facts->name, name) == 0;
    for (int i = 0; !found && i < facts->tags.count; i++) {
        found = strcmp(facts->tags.items[i].text, name) == 0;
    }
    return found;
}

bool terrain_check_costs(const value *costs, const char *what, diag *err)
{
    if (costs && !value_expect_object(costs, what, err)) {
        return false;
    }
    for (int i = 0; costs && i < costs->count; i++) {
        const value *cost = &costs->members[i].value;
        bool valid = cost->kind == VALUE_NUMBER
                         ? cost->number >= 1 && cost->number <= TILE_MOST_COST
                         : cost->kind == VALUE_BOOL && !cost->flag;
        if (!valid) {
            char name[96], wanted[48];
            snprintf(name, sizeof name, "the cost of '%.64s'", costs->members[i].key);
            snprintf(wanted, sizeof wanted, "from 1 to %d, or false", TILE_MOST_COST);
            return value_mismatch(cost, name, wanted, err);
        }
    }
    return true;
}

bool terrain_layer_knows(const world *w, const tilemap *grid, suggestion *search)
{
    for (int number = 0; number < tile_count(w, grid); number++) {
        tile_facts facts = facts_of(w, grid, number);
        if (answers_to(&facts, search->wrong)) {
            return true;
        }
        for (int i = 0; i < facts.tags.count; i++) {
            suggestion_offer(search, facts.tags.items[i].text);
        }
    }
    return false;
}

// Of several names the dearest counts, so that their order does not.
static float cost_of(const tile_facts *facts, const value *costs)
{
    double named = 0;
    for (int i = 0; costs && i < costs->count; i++) {
        const value *cost = &costs->members[i].value;
        if (answers_to(facts, costs->members[i].key)) {
            named = max_of(named, cost->kind == VALUE_NUMBER ? cost->number : NAV_BLOCKED);
        }
    }
    bool solid = facts->collision == TILE_SOLID || facts->collision == TILE_SLOPE;
    return (float)(named > 0 ? named : solid ? NAV_BLOCKED : facts->cost);
}

// A layer of an infinite map is only as large as what is drawn in it, but stands for the whole.
static cell_range covered_by(const world *w, const tilemap *grid)
{
    cell_range own = { grid->first_col, grid->first_row, grid->first_col + grid->width - 1,
                       grid->first_row + grid->height - 1 };
    const level_map *whole = grid->map ? assets_level(w->context->assets, grid->map) : NULL;
    if (!whole || whole->layout.size.x != grid->layout.size.x ||
        whole->layout.size.y != grid->layout.size.y) {
        return own;
    }
    return cell_range_join(own, (cell_range){ whole->first_col, whole->first_row,
                                              whole->first_col + whole->width - 1,
                                              whole->first_row + whole->height - 1 });
}

bool terrain_layer_read(world *w, entity e, const value *costs, bool needed, terrain_layer *out)
{
    const tilemap *grid = world_get(w, e, &tilemap_type);
    *out = (terrain_layer){ e, *transform_world(w, e), covered_by(w, grid),
                            .shift = grid->tileset ? 0 : CELL_SHIFT, .cell_sum = grid->cell_sum };
    array_resize(w->memory, &out->costs, tile_count(w, grid));
    for (int number = 0; number < out->costs.count; number++) {
        tile_facts facts = facts_of(w, grid, number);
        float cost = out->costs.items[number] = cost_of(&facts, costs);
        out->has_walls |= cost == NAV_BLOCKED;
        out->dearest = cost != NAV_BLOCKED && cost > out->dearest ? cost : out->dearest;
    }
    if (!needed && !out->has_walls && out->dearest == 0) {
        terrain_layer_free(w->memory, out);
        return false;
    }
    array_resize(w->memory, &out->cells, grid->width * grid->height);
    memcpy(out->cells.items, grid->cells, sizeof *grid->cells * (size_t)out->cells.count);
    return true;
}

void terrain_layer_free(arena *memory, terrain_layer *layer)
{
    array_free(memory, &layer->costs);
    array_free(memory, &layer->cells);
}
