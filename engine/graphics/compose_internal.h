// What the files that compose a world share.
#pragma once

#include "engine/graphics/compose.h"
#include "engine/graphics/draw_order.h"
#include "engine/graphics/draw_space.h"
#include "engine/graphics/parallax.h"
#include "engine/graphics/sprite.h"

struct composer {
    draw_order order;
    draw_list around; // For what casts light and shadow: the view and a margin.
};

// The work on one world.
typedef struct compose_job {
    const world *w;
    const compose_desc *desc;
    draw_list *list;
    draw_order *order;
    const pool *sprites, *texts, *tilemaps, *canvases, *emitters, *parallaxes, *screens;
    compose_view view;
    int margin;         // By which the list reaches past each side of the view.
    bool emissive_only; // Leaves out the tiles that lack the emissive tag.
} compose_job;

// Where and how one component is drawn.
typedef struct placement {
    draw_space space;
    piece_rank rank;
    const parallax *scroll;
    vec2 shift; // A point of the world is drawn at its position times `zoom`, plus this.
    double zoom;
} placement;

// Fills in `out` whatever it returns. The space's alpha is that of the entity's picture and its
// ancestors'. False when it is dead or hidden.
bool compose_place(const compose_job *j, entity e, placement *out);
// The same for one part, at this z. The space's alpha is that of the ancestors alone, and only
// they can hide it.
bool compose_place_part(const compose_job *j, entity e, piece_part part, double z, placement *out);
// Adds the pieces of all that `e` itself draws.
void compose_entity(compose_job *j, entity e);
// The component of `e`, or else that of its nearest ancestor that has one; or NULL.
const void *compose_inherited(const compose_job *j, const pool *all, entity e);

// compose_sprites.c

void compose_sprite(const compose_job *j, entity e, const sprite *picture);
// All that may be in view.
void compose_sprites(const compose_job *j);

// compose_light.c. If the world is lit, adds its PASS_LIGHT and returns true.
bool compose_light(composer *painter, const compose_job *j);

// compose_effects.c

// Gives a lit background a quad, since the clear colour cannot be lit.
void compose_lit_background(const compose_job *j);
// These two follow the last piece, and precede the ordering.
void compose_materials(const compose_job *j, bool lit);
void compose_passes(const compose_job *j);
