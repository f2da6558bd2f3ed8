// Bloom: the bright parts of a picture are halved again and again, blended back up, and laid over
// it.
#pragma once

#include "engine/render/gl_kit.h"

enum { BLOOM_LEVELS = 8 };

// Zero it.
typedef struct gl_bloom {
    GLuint shrink, grow, lay;
    gl_target levels[BLOOM_LEVELS];
} gl_bloom;

// The glow is worked out at half the view's size, whatever that of the picture.
bool gl_bloom_apply(const gl_api *gl, gl_bloom *chain, const bloom *glow, const gl_target *picture,
                    int view_width, int view_height, diag *err);
