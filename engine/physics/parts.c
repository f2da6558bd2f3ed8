// The shapes of colliders and of tiles. Tiles are never stored as shapes, but read from their map
// when they are needed, so a map of any size costs one proxy.
#include "engine/physics/physics_internal.h"

static tile_shapes shapes_of(const physics *p, const proxy *frame)
{
    return tile_shapes_of(p->w->context->assets, pool_get(p->tilemaps, frame->owner));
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
    tile_shapes all = shapes_of(p, shape);
    bounds own = tile_shapes_bounds(&all);
    vec2 middle = vec2_scale(vec2_add(own.low, own.high), 0.5), half = vec2_sub(own.high, middle);
    half = (vec2){ fabs(half.x * shape->half.x), fabs(half.y * shape->half.y) };
    return bounds_around_turned(map_to_world(shape, middle.x, middle.y), half, shape->turn);
}

hull part_hull(const physics *p, part piece)
{
    const proxy *shape = &p->proxies.items[piece.proxy];
    physics_cell cell = piece.cell;
    if (!cell.tile) {
        return proxy_hull(shape);
    }
    tile_shapes all = shapes_of(p, shape);
    vec2 points[OUTLINE_PIECE_POINTS];
    int count = tile_piece(&all, cell.col, cell.row, cell.tile, cell.piece, points);
    for (int i = 0; i < count; i++) {
        points[i] = map_to_world(shape, points[i].x, points[i].y);
    }
    return hull_polygon(points, count);
}

surface part_surface(const physics *p, part piece)
{
    const proxy *shape = &p->proxies.items[piece.proxy];
    if (!piece.cell.tile) {
        return shape->skin;
    }
    tile_shapes all = shapes_of(p, shape);
    tile_skin skin = tile_skin_of(&all, piece.cell.tile);
    return (surface){ skin.collision == TILE_TRIGGER, skin.collision == TILE_ONE_WAY,
                      (float)skin.friction, (float)skin.restitution, (float)skin.surface_speed };
}

static cell_range cells_in(const proxy *frame, const tile_shapes *all, bounds area)
{
    vec2 first = world_to_map(frame, area.low);
    bounds own = bounds_include((bounds){ first, first }, world_to_map(frame, area.high));
    if (frame->turn.y != 0) {
        own = bounds_include(own, world_to_map(frame, (vec2){ area.low.x, area.high.y }));
        own = bounds_include(own, world_to_map(frame, (vec2){ area.high.x, area.low.y }));
    }
    return tile_shapes_in(all, own);
}

bool part_still_meets(const physics *p, part piece, bounds area)
{
    const proxy *frame = &p->proxies.items[piece.proxy];
    tile_shapes all = shapes_of(p, frame);
    cell_range range = cells_in(frame, &all, area);
    physics_cell cell = piece.cell;
    return tilemap_cell(all.grid, cell.col, cell.row) == cell.tile &&
           cell.piece < tile_piece_count(&all, cell.tile) && cell.col >= range.first_col &&
           cell.col <= range.last_col && cell.row >= range.first_row && cell.row <= range.last_row;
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
    tile_shapes all = shapes_of(p, shape);
    cell_range range = cells_in(shape, &all, area);
    for (int row = range.first_row; row <= range.last_row; row++) {
        for (int col = range.first_col; col <= range.last_col; col++) {
            int cell = tilemap_cell(all.grid, col, row);
            for (int i = 0, count = cell ? tile_piece_count(&all, cell) : 0; i < count; i++) {
                array_push(memory, parts, (part){ index, { col, row, cell, i } });
            }
        }
    }
}

void parts_search(physics *p, bounds area, grid_group groups, const proxy *with)
{
    area = bounds_grow(area, 2 * HULL_TOLERANCE);
    grid_search(&p->places, area, groups, p->memory, &p->found);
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
    tile_shapes all = shapes_of(p, &p->proxies.items[index]);
    return tile_shapes_hold(&all, world_to_map(&p->proxies.items[index], point));
}

bool collider_holds(const physics *p, int index, vec2 point)
{
    int first = mirror_find_collider(p, p->proxies.items[index].owner);
    for (index = first; index; index = p->proxies.items[index].sibling) {
        hull shape = proxy_hull(&p->proxies.items[index]);
        if (hull_holds(&shape, point)) {
            return true;
        }
    }
    return false;
}
