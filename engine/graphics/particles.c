#include "engine/graphics/particles.h"

#include <string.h>

#include "engine/core/hash.h"
#include "engine/core/maths.h"

#define LARGEST 1e6

static bool check_curve(const value *list, const char *what, diag *err)
{
    return value_expect_list(list, what, err) &&
           (list->count <= PARTICLE_CURVE_LIMIT ||
            diag_fail(err, list->at, "%s has more points than the limit of %d", what,
                      PARTICLE_CURVE_LIMIT));
}

static void keep_curve(world *w, value **kept, const value *list)
{
    value *copy = list->count > 0 ? value_copy(w->memory, list) : NULL;
    value_free(w->memory, *kept);
    *kept = copy;
}

static bool set_colors(world *w, entity e UNUSED, void *data, const value *list, diag *err)
{
    particles *p = data;
    color curve[PARTICLE_CURVE_LIMIT] = { 0 };
    bool ok = check_curve(list, "particles.colors", err);
    for (int i = 0; ok && i < list->count; i++) {
        ok = value_read_color(&list->items[i], "each of particles.colors", &curve[i], err);
    }
    if (ok) {
        keep_curve(w, &p->colors, list);
        memcpy(p->color_curve, curve, sizeof curve);
    }
    return ok;
}

static bool set_sizes(world *w, entity e UNUSED, void *data, const value *list, diag *err)
{
    bool ok = check_curve(list, "particles.sizes", err);
    for (int i = 0; ok && i < list->count; i++) {
        double factor;
        ok = value_read_number(&list->items[i], "each of particles.sizes", 0, 1e3, &factor, err);
    }
    if (ok) {
        keep_curve(w, &((particles *)data)->sizes, list);
    }
    return ok;
}

static void changed(world *w UNUSED, entity e, void *data, const field *written)
{
    particles *p = data;
    if (!written || written->offset == offsetof(particles, seed)) {
        p->random = random_seeded((uint64_t)p->seed, p->seed ? 0 : entity_id(e));
    } else if (written->offset == offsetof(particles, emitting) && !p->emitting) {
        p->elapsed = 0;
    }
}

static void release(world *w, entity e UNUSED, void *data)
{
    const particles *p = data;
    arena_free(w->memory, p->columns, sizeof(float) * PARTICLE_COLUMNS * (size_t)p->capacity);
}

// Nothing but the count leads from the particles back into the game, so the oldest stands for all.
static uint64_t hash(uint64_t sum, const void *data)
{
    const particles *p = data;
    for (int i = 0; i < PARTICLE_COLUMNS && p->count > 0; i++) {
        sum = hash_number(sum, *particles_column(p, (particle_column)i));
    }
    return hash_number(hash_number(hash_integer(sum, p->random.state[0]), p->owed), p->elapsed);
}

#define SPREAD(kind, member)                                \
    FIELD(kind, particles, member##_spread, .max = LARGEST, \
          .doc = "How far each may be from `" #member "`, either way.")

static const field fields[] = {
    FIELD(NUMBER, particles, rate, .max = 1e7, .doc = "Particles a second."),
    FIELD(INTEGER, particles, burst, .max = PARTICLE_LIMIT,
          .doc = "Particles at once, in its first tick."),
    FIELD(BOOL, particles, emitting, .doc = "False stops `rate`. Those that are out live on."),
    FIELD(NUMBER, particles, duration, .max = LARGEST,
          .doc = "Seconds after which it clears `emitting`. 0 is never."),
    FIELD(BOOL, particles, destroy_when_done,
          .doc = "Destroys the entity once no particle is left and `rate` will bring no more."),
    FIELD(INTEGER, particles, count, .flags = FIELD_READ_ONLY, .doc = "How many are alive."),
    FIELD(ENUM, particles, space, .names = (const char *const[]){ "world", "local", NULL },
          .flags = FIELD_LOAD_ONLY,
          .doc = "Local ones move, turn and scale with the entity, and so does their gravity."),
    FIELD(ENUM, particles, shape,
          .names = (const char *const[]){ "point", "circle", "ring", "box", NULL },
          .doc = "Where they start, around the entity."),
    FIELD(NUMBER, particles, radius, .max = LARGEST, .doc = "Of a circle or a ring."),
    FIELD(NUMBER, particles, width, .max = LARGEST, .doc = "Of a box."),
    FIELD(NUMBER, particles, height, .max = LARGEST, .doc = "Of a box."),
    FIELD(NUMBER, particles, life, POSITIVE(LARGEST), .doc = "In seconds."),
    SPREAD(NUMBER, life),
    FIELD(NUMBER, particles, speed, WITHIN(LARGEST), .doc = "At birth, in pixels a second."),
    SPREAD(NUMBER, speed),
    FIELD(ANGLE, particles, direction, WITHIN(LARGEST),
          .doc = "0 is the way that the entity faces, along its x."),
    SPREAD(ANGLE, direction),
    FIELD(BOOL, particles, outward,
          .doc = "Measures `direction` from the way that leads out from the centre of the shape."),
    FIELD(NUMBER, particles, gravity_x, WITHIN(LARGEST), .doc = "In pixels a second squared."),
    FIELD(NUMBER, particles, gravity_y, WITHIN(LARGEST),
          .doc = "The scene's gravity does not reach particles."),
    FIELD(NUMBER, particles, drag, .max = LARGEST,
          .doc = "Speed falls by a factor of e in 1 / `drag` seconds."),
    FIELD(NUMBER, particles, size, .max = LARGEST,
          .doc = "Width in pixels. An image keeps its proportions."),
    SPREAD(NUMBER, size),
    FIELD(LIST, particles, sizes, .set = set_sizes,
          .doc = "Factors of the size, evenly spaced from birth to death."),
    FIELD(LIST, particles, colors, .set = set_colors,
          .doc = "Colours, evenly spaced from birth to death."),
    FIELD(ANGLE, particles, rotation, WITHIN(LARGEST), .doc = "At birth."),
    SPREAD(ANGLE, rotation),
    FIELD(ANGLE, particles, spin, WITHIN(LARGEST), .doc = "Turning in a second."),
    SPREAD(ANGLE, spin),
    FIELD(BOOL, particles, align_to_motion,
          .doc = "Turns each the way that it moves, in place of `rotation` and `spin`."),
    FIELD(NUMBER, particles, stretch, .max = 1e3,
          .doc = "Aligns each, and lengthens it by what it covers in this many seconds."),
    FIELD(ASSET, particles, image, .asset = ASSET_IMAGE,
          .doc = "The path of an image file. With none they are squares."),
    FIELD(RECT, particles, source, .doc = "The part of the image to draw; by default all."),
    FIELD(ENUM, particles, blend, .names = blend_mode_names,
          .doc = "How they mix with what is behind."),
    LOOK_FIELDS(particles),
    FIELD(INTEGER, particles, seed,
          .doc = "Emitters with one seed scatter alike. 0 gives each its own."),
    { 0 },
};

const component_type particles_type = {
    .name = "particles",
    .doc = "Emits particles, steadily or in bursts. They collide with nothing, and take nothing "
           "from `math.random`.",
    .size = sizeof(particles),
    .defaults = &(const particles){ .emitting = true,
                                    .visible = true,
                                    .radius = 8,
                                    .width = 16,
                                    .height = 16,
                                    .life = 1,
                                    .speed = 50,
                                    .direction_spread = MATHS_PI,
                                    .size = 2,
                                    .color = { 255, 255, 255, 255 },
                                    .alpha = 1 },
    .fields = fields,
    .changed = changed,
    .release = release,
    .hash = hash,
};
