#include "engine/graphics/draw_space.h"

draw_space draw_space_inside(const draw_space *parent, vec2 position, double rotation)
{
    draw_space space = *parent;
    space.origin = draw_space_point(parent, position.x, position.y);
    if (parent->snaps) {
        space.origin = (vec2){ snap_position(space.origin.x), snap_position(space.origin.y) };
    }
    if (rotation != 0) {
        vec2 turn = vec2_from_angle(rotation);
        space.across = vec2_along(vec2_scale(parent->across, turn.x), parent->down, turn.y);
        space.down = vec2_along(vec2_scale(parent->down, turn.x), parent->across, -turn.y);
        space.snaps = false;
    }
    return space;
}

bool draw_space_visible(const draw_space *space, int width, int height, vec2 *from, vec2 *to)
{
    double area = vec2_cross(space->across, space->down);
    *from = (vec2){ INFINITY, INFINITY };
    *to = (vec2){ -INFINITY, -INFINITY };
    for (int corner = 0; corner < 4; corner++) {
        // A pixel to spare, for edges that snap inwards.
        vec2 point = { corner & 1 ? width + 1 : -1, corner & 2 ? height + 1 : -1 };
        vec2 offset = vec2_sub(point, space->origin);
        vec2 local = { vec2_cross(offset, space->down) / area,
                       vec2_cross(space->across, offset) / area };
        if (!isfinite(local.x + local.y)) {
            return false;
        }
        *from = (vec2){ min_of(from->x, local.x), min_of(from->y, local.y) };
        *to = (vec2){ max_of(to->x, local.x), max_of(to->y, local.y) };
    }
    return true;
}
