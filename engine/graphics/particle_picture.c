// Turns particles into quads.
#include "engine/graphics/particles.h"

// What is alike for all of an emitter's.
typedef struct particle_look {
    paint fill;
    color tint;
    double proportion; // Height over width.
} particle_look;

// The point of a curve of `count` at or before `age`, and in `part` the way from it to the next.
static int find_point(int count, double age, double *part)
{
    double along = age * (count - 1);
    *part = along - (int)along;
    return (int)along;
}

static double size_at(const particles *p, double age)
{
    double part;
    if (!p->sizes) {
        return 1;
    }
    const value *point = &p->sizes->items[find_point(p->sizes->count, age, &part)];
    return part > 0 ? lerp(point[0].number, point[1].number, part) : point->number;
}

static color color_at(const particles *p, double age)
{
    double part;
    const color *point = &p->color_curve[find_point(p->colors->count, age, &part)];
    const color *next = part > 0 ? point + 1 : point;
    return (color){ (uint8_t)(lerp(point->r, next->r, part) + 0.5),
                    (uint8_t)(lerp(point->g, next->g, part) + 0.5),
                    (uint8_t)(lerp(point->b, next->b, part) + 0.5),
                    (uint8_t)(lerp(point->a, next->a, part) + 0.5) };
}

// False if its source lies outside its image.
static bool find_look(const assets *cache, const particles *p, double alpha, particle_look *look)
{
    color tint = color_fade(p->color, alpha * p->alpha);
    *look = (particle_look){ { .image = p->image, tint, (uint8_t)p->blend }, tint, 1 };
    if (!p->image) {
        return true;
    }
    const image *whole = assets_image(cache, p->image);
    rect part = p->source.width > 0 || p->source.height > 0
                    ? p->source
                    : (rect){ 0, 0, whole->width, whole->height };
    texel_box box = { (uint16_t)clamp(part.x, 0, whole->width),
                      (uint16_t)clamp(part.y, 0, whole->height),
                      (uint16_t)clamp(part.x + part.width, 0, whole->width),
                      (uint16_t)clamp(part.y + part.height, 0, whole->height) };
    look->fill.source = box;
    look->proportion = (box.bottom - box.top) / max_of(box.right - box.left, 1);
    return box.left < box.right && box.top < box.bottom;
}

static void draw_one(draw_list *list, const draw_space *space, vec2 center, vec2 half, vec2 turn,
                     const paint *fill)
{
    vec2 corners[4];
    if (turn.x == 1) {
        draw_space own = *space;
        own.origin = draw_space_point(space, center.x, center.y);
        if (own.snaps) { // So that a small square keeps its size as it moves.
            own.origin = (vec2){ snap_position(own.origin.x), snap_position(own.origin.y) };
        }
        draw_space_box(&own, vec2_scale(half, -1), half, corners);
    } else {
        for (int i = 0; i < 4; i++) {
            vec2 corner = { i == 1 || i == 2 ? half.x : -half.x, i >= 2 ? half.y : -half.y };
            corner = vec2_add(center, vec2_rotate(corner, turn));
            corners[i] = draw_space_point(space, corner.x, corner.y);
        }
    }
    draw_list_add(list, corners, fill);
}

void particles_draw(draw_list *list, const draw_space *space, const assets *cache,
                    const particles *p, double alpha)
{
    particle_look look;
    double back = p->step * (1 - alpha);
    int count = find_look(cache, p, space->alpha, &look) ? p->count : 0;
    for (int i = 0; i < count; i++) {
        double aging = particles_column(p, PARTICLE_AGING)[i];
        double age = particles_column(p, PARTICLE_AGE)[i] - aging * back;
        if (age < -1e-6) {
            continue; // It is born later in this tick.
        }
        age = max_of(age, 0);
        vec2 velocity = { particles_column(p, PARTICLE_VX)[i],
                          particles_column(p, PARTICLE_VY)[i] };
        vec2 center = { particles_column(p, PARTICLE_X)[i], particles_column(p, PARTICLE_Y)[i] };
        double radius = particles_column(p, PARTICLE_SIZE)[i] * size_at(p, age) / 2;
        vec2 half = { radius, radius * look.proportion };
        vec2 turn = { 1, 0 };
        if (p->align_to_motion || p->stretch > 0) {
            double speed = vec2_length(velocity);
            turn = speed > 0 ? vec2_scale(velocity, 1 / speed) : turn;
            half.x += speed * p->stretch / 2;
        } else {
            double angle = particles_column(p, PARTICLE_ROTATION)[i] +
                           particles_column(p, PARTICLE_SPIN)[i] * age / aging;
            turn = angle == 0 ? turn : vec2_from_angle(angle);
        }
        look.fill.tint = p->colors ? color_multiply(color_at(p, age), look.tint) : look.tint;
        draw_one(list, space, vec2_along(center, velocity, -back), half, turn, &look.fill);
    }
}
