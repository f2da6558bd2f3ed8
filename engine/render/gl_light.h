// Lights a view. Occluders and emitters are drawn finely and averaged into cells; the cascades find
// the light in each cell, once more for each bounce; and that becomes a map which lit quads are
// multiplied by. No frame uses an earlier one, so light never lags. A colour's light is its square.
#pragma once

#include "engine/render/gl_kit.h"

typedef struct gl_light gl_light;

typedef struct light_map {
    GLuint texture;
    double mapping[4]; // A point of the view times the first two, plus the others, is one in it.
} light_map;

// `automatic` is the quality that stands in for LIGHT_AUTOMATIC.
gl_light *gl_light_create(const gl_api *gl, arena *memory, light_quality automatic);
// `lights` may be NULL.
void gl_light_destroy(gl_light *lights);

// `pages` holds the texture of each page of the atlas. The map lasts until the next call.
bool gl_light_solve(gl_light *lights, const draw_list *list, const light_pass *pass,
                    const atlas *images, const GLuint *pages, light_map *out, diag *err);
