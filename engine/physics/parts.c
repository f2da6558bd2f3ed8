// The shapes of colliders and of tiles. Tiles are never stored as shapes, but read from their map
// when they are needed, so a map of any size costs one proxy.
#include "engine/physics/physics_internal.h"

typedef struct map_view {
    const proxy *frame;
    const tilemap *cells;
    const tile *tiles;
} map_view;

static map_view view_map(const physics *p, const proxy *frame)
{
    const tilemap *cells = pool_get(p->tilemaps, frame->owner);
    return (map_view){ frame, cells, assets_tileset(p->w->context->assets, cells->tileset)->tiles };
}

static vec2 map_to_world(const proxy *frame, double x, double y)
{
    return vec2_add(frame->center,
                    vec2_rotate((vec2){ x * frame->half.x, y * frame->half.y }, frame->turn));
}

static vec2 world_to_map(const proxy *frame, vec2 point)
{
    vec2 offset = vec2_unrotate(vec2_sub(point, frame->center), frame->turn);
    return (vec2){ offset.x / frame->half.x, offset.y / frame->half.y };
}

hull proxy_hull(const proxy *shape)
{
    if (shape->kind == PROXY_BOX) {
        return hull_box(shape->center, shape->half, shape->turn);
    }
    if (shape->kind == PROXY_POLYGON) {
        return hull_placed(shape->piece, shape->center, shape->turn);
    }
    return shape->kind == PROXY_CIRCLE ? hull_circle(shape->center, shape->half.x)
                                       : hull_capsule(shape->center, shape->half, shape->turn);
}

bounds proxy_find_bounds(const physics *p, const proxy *shape)
{
    if (shape->kind != PROXY_MAP) {
        hull placed = proxy_hull(shape);
        return hull_bounds(&placed);
    }
    const tilemap *cells = pool_get(p->tilemaps, shape->owner);
    vec2 middle = vec2_scale((vec2){ cells->width, cells->height }, cells->tile_size / 2.0);
    vec2 half = { fabs(middle.x * shape->half.x), fabs(middle.y * shape->half.y) };
    return bounds_around_turned(map_to_world(shape, middle.x, middle.y), half, shape->turn);
}

static hull tile_hull(const map_view *view, physics_cell cell)
{
    const tile *kind = &view->tiles[cell.tile];
    double size = view->cells->tile_size;
    double left = cell.col * size + kind->box.x;
    double top = cell.row * size + kind->box.y;
    double right = left + kind->box.width;
    double bottom = top + kind->box.height;
    bool slope = kind->collision == TILE_SLOPE;
    vec2 points[] = {
        map_to_world(view->frame, left, slope ? bottom - kind->left_height * size : top),
        map_to_world(view->frame, right, slope ? bottom - kind->right_height * size : top),
        map_to_world(view->frame, right, bottom),
        map_to_world(view->frame, left, bottom),
    };
    return hull_polygon(points, COUNT_OF(points));
}

hull part_hull(const physics *p, part piece)
{
    const proxy *shape = &p->proxies.items[piece.proxy];
    if (!piece.cell.tile) {
        return proxy_hull(shape);
    }
    map_view view = view_map(p, shape);
    return tile_hull(&view, piece.cell);
}

surface part_surface(const physics *p, part piece)
{
    const proxy *shape = &p->proxies.items[piece.proxy];
    if (!piece.cell.tile) {
        return shape->skin;
    }
    const tile *kind = &view_map(p, shape).tiles[piece.cell.tile];
    return (surface){ kind->collision == TILE_TRIGGER, kind->collision == TILE_ONE_WAY,
                      (float)kind->friction, (float)kind->restitution, (float)kind->surface_speed };
}

// The cells that `area` may reach, from `low` to `high` inclusive, in fractions of a cell.
static bounds cell_range(const map_view *view, bounds area)
{
    vec2 first = world_to_map(view->frame, area.low);
    bounds range = bounds_include((bounds){ first, first }, world_to_map(view->frame, area.high));
    if (view->frame->turn.y != 0) {
        range = bounds_include(range, world_to_map(view->frame, (vec2){ area.low.x, area.high.y }));
        range = bounds_include(range, world_to_map(view->frame, (vec2){ area.high.x, area.low.y }));
    }
    double size = view->cells->tile_size;
    return (bounds){ { floor(range.low.x / size), floor(range.low.y / size) },
                     { floor(range.high.x / size), floor(range.high.y / size) } };
}

bool part_still_meets(const physics *p, part piece, bounds area)
{
    map_view view = view_map(p, &p->proxies.items[piece.proxy]);
    vec2 cell = { piece.cell.col, piece.cell.row };
    return tilemap_cell(view.cells, piece.cell.col, piece.cell.row) == piece.cell.tile &&
           bounds_meet(cell_range(&view, area), (bounds){ cell, cell });
}

void parts_add(const physics *p, int index, bounds area, arena *memory, part_list *parts)
{
    const proxy *shape = &p->proxies.items[index];
    if (shape->kind != PROXY_MAP) {
        if (bounds_meet(shape->box, area)) {
            array_push(memory, parts, (part){ index });
        }
        return;
    }
    map_view view = view_map(p, shape);
    bounds range = cell_range(&view, area);
    int first_col = (int)clamp(range.low.x, 0, view.cells->width);
    int end_col = (int)clamp(range.high.x + 1, 0, view.cells->width);
    int end_row = (int)clamp(range.high.y + 1, 0, view.cells->height);
    for (int row = (int)clamp(range.low.y, 0, view.cells->height); row < end_row; row++) {
        for (int col = first_col; col < end_col; col++) {
            int number = tilemap_cell(view.cells, col, row);
            if (view.tiles[number].collision != TILE_PASSABLE) {
                array_push(memory, parts, (part){ index, { col, row, number } });
            }
        }
    }
}

void parts_search(physics *p, bounds area, const proxy *with)
{
    area = bounds_grow(area, 2 * HULL_TOLERANCE);
    grid_search(&p->places, area, p->memory, &p->found);
    p->parts.count = 0;
    for (int i = 0; i < p->found.count; i++) {
        const proxy *near = &p->proxies.items[p->found.items[i]];
        if (!with || (proxies_interact(with, near) && !proxies_are_joined(p, with, near))) {
            parts_add(p, p->found.items[i], area, p->memory, &p->parts);
        }
    }
}

bool map_is_solid_at(const physics *p, int index, vec2 point)
{
    map_view view = view_map(p, &p->proxies.items[index]);
    vec2 local = world_to_map(view.frame, point);
    double size = view.cells->tile_size;
    int col = (int)clamp(floor(local.x / size), -1, view.cells->width);
    int row = (int)clamp(floor(local.y / size), -1, view.cells->height);
    const tile *kind = &view.tiles[tilemap_cell(view.cells, col, row)];
    vec2 inside = { local.x - col * size - kind->box.x, local.y - row * size - kind->box.y };
    if (kind->collision == TILE_SLOPE) {
        return size - inside.y <=
               lerp(kind->left_height, kind->right_height, inside.x / size) * size;
    }
    return kind->collision == TILE_SOLID && inside.x >= 0 && inside.y >= 0 &&
           inside.x <= kind->box.width && inside.y <= kind->box.height;
}

bool collider_holds(const physics *p, int index, vec2 point)
{
    int first = p->mirrors.items[entity_slot(p->proxies.items[index].owner)].collider;
    for (index = first; index; index = p->proxies.items[index].sibling) {
        hull shape = proxy_hull(&p->proxies.items[index]);
        if (hull_holds(&shape, point)) {
            return true;
        }
    }
    return false;
}
