// The birth, flight and death of particles.
#include "engine/graphics/particles.h"

#include <string.h>

#include "engine/core/maths.h"
#include "engine/ecs/transform.h"

// An emitter that strays this far from its anchor takes it along.
enum { ANCHOR_REACH = 4096 };
#define SHORTEST_LIFE 1e-6

static void reserve(arena *memory, particles *p, int wanted)
{
    if (wanted <= p->capacity) {
        return;
    }
    const particles old = *p;
    size_t row = sizeof(float) * PARTICLE_COLUMNS;
    int capacity = (int)max_of(wanted, old.capacity + (old.capacity >> 1));
    p->columns = arena_resize(memory, NULL, 0, row * (size_t)capacity);
    p->capacity = capacity;
    for (int i = 0; i < PARTICLE_COLUMNS && old.count > 0; i++) {
        memcpy(particles_column(p, (particle_column)i), particles_column(&old, (particle_column)i),
               sizeof(float) * (size_t)old.count);
    }
    arena_free(memory, old.columns, row * (size_t)old.capacity);
}

static double vary(particles *p, double middle, double spread)
{
    return spread == 0 ? middle : middle + spread * (2 * random_fraction(&p->random) - 1);
}

// Gives the place, and in `out` the way that leads from the centre through it.
static vec2 pick_place(particles *p, vec2 *out)
{
    if (p->shape == EMIT_BOX) {
        vec2 place = { vary(p, 0, p->width / 2), 0 };
        place.y = vary(p, 0, p->height / 2);
        double length = vec2_length(place);
        *out = length > 0 ? vec2_scale(place, 1 / length) : (vec2){ 1, 0 };
        return place;
    }
    *out = p->shape == EMIT_POINT ? (vec2){ 1, 0 } : vec2_from_angle(vary(p, 0, MATHS_PI));
    double part =
        p->shape == EMIT_CIRCLE ? sqrt(random_fraction(&p->random)) : p->shape == EMIT_RING;
    return vec2_scale(*out, p->radius * part);
}

// Adds one that left `from`, a pose relative to the anchor, `ago` seconds back. There must be room.
static void emit(particles *p, const pose *from, double ago)
{
    vec2 out;
    vec2 place = pose_to_world(from, pick_place(p, &out));
    vec2 heading = vec2_from_angle(vary(p, p->direction, p->direction_spread));
    pose turn = { 0, 0, from->rotation, from->scale_x, from->scale_y };
    heading = pose_to_world(&turn, p->outward ? vec2_rotate(heading, out) : heading);
    vec2 velocity = vec2_scale(heading, vary(p, p->speed, p->speed_spread));
    // One at a time: the order in which a list's initialisers run is the compiler's choice.
    double born[PARTICLE_COLUMNS];
    born[PARTICLE_X] = place.x + velocity.x * ago;
    born[PARTICLE_Y] = place.y + velocity.y * ago;
    born[PARTICLE_VX] = velocity.x + p->gravity_x * ago;
    born[PARTICLE_VY] = velocity.y + p->gravity_y * ago;
    born[PARTICLE_AGING] = 1 / max_of(vary(p, p->life, p->life_spread), SHORTEST_LIFE);
    born[PARTICLE_AGE] = born[PARTICLE_AGING] * ago;
    born[PARTICLE_SIZE] = max_of(vary(p, p->size, p->size_spread), 0) * fabs(from->scale_x);
    born[PARTICLE_ROTATION] = vary(p, p->rotation, p->rotation_spread) + from->rotation;
    born[PARTICLE_SPIN] = vary(p, p->spin, p->spin_spread);
    for (int i = 0; i < PARTICLE_COLUMNS; i++) {
        particles_column(p, (particle_column)i)[p->count] = (float)clamp(born[i], -1e20, 1e20);
    }
    p->count += born[PARTICLE_AGE] < 1;
}

static void follow_with_anchor(particles *p, const pose *at)
{
    vec2 shift = { p->anchor.x - floor(at->x), p->anchor.y - floor(at->y) };
    if (p->count > 0 && fabs(shift.x) + fabs(shift.y) < ANCHOR_REACH) {
        return;
    }
    for (int i = 0; i < p->count; i++) {
        particles_column(p, PARTICLE_X)[i] += (float)clamp(shift.x, -1e20, 1e20);
        particles_column(p, PARTICLE_Y)[i] += (float)clamp(shift.y, -1e20, 1e20);
    }
    p->anchor = (vec2){ floor(at->x), floor(at->y) };
}

// Makes room for `wanted` more, and gives how many of them the limit allows.
static int prepare(world *w, entity e, particles *p, double wanted)
{
    int count = (int)min_of(wanted, PARTICLE_LIMIT - p->count);
    reserve(w->memory, p, p->count + count);
    if (p->space == PARTICLES_IN_WORLD) {
        follow_with_anchor(p, transform_world(w, e));
    }
    return count;
}

// Where the emitter was, at `alpha` through this tick.
static pose source_at(const world *w, entity e, const particles *p, double alpha)
{
    if (p->space == PARTICLES_LOCAL) {
        return (pose){ .scale_x = 1, .scale_y = 1 };
    }
    pose at = transform_interpolate(w, transform_of(w, e), alpha);
    at.x -= p->anchor.x;
    at.y -= p->anchor.y;
    return at;
}

void particles_burst(world *w, entity e, particles *p, int count)
{
    count = prepare(w, e, p, count);
    pose from = source_at(w, e, p, 1);
    for (int i = 0; i < count; i++) {
        emit(p, &from, 0);
    }
}

// Each leaves at its own moment of the tick, so that a fast emitter draws a line and not clumps.
static void emit_steadily(world *w, entity e, particles *p, double dt)
{
    double span = p->duration > 0 ? clamp(p->duration - p->elapsed, 0, dt) : dt;
    p->elapsed += dt;
    p->owed += p->rate * span;
    double due = p->rate > 0 ? floor(p->owed + 1e-9) : 0;
    p->owed -= due;
    for (int left = due > 0 ? prepare(w, e, p, due) : 0; left > 0; left--) {
        double ago = clamp(dt - span + (p->owed + (left - 1)) / p->rate, 0, dt);
        pose from = source_at(w, e, p, 1 - ago / dt);
        emit(p, &from, ago);
    }
    if (p->duration > 0 && p->elapsed >= p->duration - TIME_TOLERANCE) {
        p->emitting = false;
        p->elapsed = 0;
    }
}

// These loops have no branches and no overlap, so the compiler makes vector code of them.
static void move_along(float *restrict place, float *restrict speed, int count, float gain,
                       float kept, float dt)
{
    for (int i = 0; i < count; i++) {
        float now = (speed[i] + gain) * kept;
        // Drag would otherwise end in subnormal numbers, which are many times slower.
        speed[i] = fabsf(now) < 1e-12F ? 0 : now;
        place[i] += speed[i] * dt;
    }
}

static bool grow_older(float *restrict age, const float *restrict aging, int count, float dt)
{
    int died = 0;
    for (int i = 0; i < count; i++) {
        age[i] += aging[i] * dt;
        died |= age[i] >= 1;
    }
    return died;
}

// Closes the gaps run by run. Swapping would be cheaper, but the order of drawing would flicker.
static void remove_dead(particles *p)
{
    const float *age = particles_column(p, PARTICLE_AGE);
    int kept = 0;
    for (int first = 0, end; first < p->count; first = end + 1) {
        for (end = first; end < p->count && age[end] < 1;) {
            end++;
        }
        for (int i = 0; i < PARTICLE_COLUMNS && end > first && kept < first; i++) {
            float *column = particles_column(p, (particle_column)i);
            memmove(column + kept, column + first, sizeof(float) * (size_t)(end - first));
        }
        kept += end - first;
    }
    p->count = kept;
}

static void fly(particles *p, double dt)
{
    float kept = p->drag > 0 ? (float)maths_exp(-p->drag * dt) : 1;
    move_along(particles_column(p, PARTICLE_X), particles_column(p, PARTICLE_VX), p->count,
               (float)(p->gravity_x * dt), kept, (float)dt);
    move_along(particles_column(p, PARTICLE_Y), particles_column(p, PARTICLE_VY), p->count,
               (float)(p->gravity_y * dt), kept, (float)dt);
    if (grow_older(particles_column(p, PARTICLE_AGE), particles_column(p, PARTICLE_AGING), p->count,
                   (float)dt)) {
        remove_dead(p);
    }
}

void particles_update(world *w, double dt)
{
    const pool *emitters = world_pool(w, &particles_type);
    for (int i = 0; i < emitters->count; i++) {
        particles *p = pool_at(emitters, i);
        entity e = emitters->entities[i];
        p->step = dt;
        if (!p->started) {
            p->started = true;
            particles_burst(w, e, p, p->burst);
        }
        if (dt > 0 && p->count > 0) {
            fly(p, dt);
        }
        if (dt > 0 && p->emitting) {
            emit_steadily(w, e, p, dt);
        }
        if (p->destroy_when_done && p->count == 0 && !(p->emitting && p->rate > 0)) {
            world_destroy(w, e);
        }
    }
}
