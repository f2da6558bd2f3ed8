// Programs, textures to draw on and streams of quads: what all parts of the GL back end use.
#pragma once

#include "engine/render/atlas.h"
#include "engine/render/gl_api.h"

// GLSL with no directives, written as code and not as a string.
#define GLSL(...) #__VA_ARGS__ "\n"

// Each is a list of pieces of text that ends with NULL. The version and precision are put first.
typedef struct gl_sources {
    const char *const *vertex, *const *fragment;
} gl_sources;

#define GL_PIECES(...) ((const char *const[]){ __VA_ARGS__, NULL })

// 0 on failure, with the driver's words in `err`. The program is left in use.
GLuint gl_program_build(const gl_api *gl, gl_sources sources, diag *err);
// One that shades every pixel of a target. Its fragment shader has `uv`, from 0 to 1, and `result`.
GLuint gl_filter_build(const gl_api *gl, const char *shared, const char *fragment, diag *err);
// Runs the filter that is in use, over the viewport.
void gl_filter_run(const gl_api *gl);

// These are for the program in use.
void gl_set(const gl_api *gl, GLuint program, const char *name, const double numbers[4]);
void gl_set_integers(const gl_api *gl, GLuint program, const char *name, const int numbers[4]);
void gl_set_texture(const gl_api *gl, GLuint program, const char *name, int unit, GLuint texture);

// Smoothed and clamped. It is left bound.
GLuint gl_texture_create(const gl_api *gl, int width, int height);

// Zero is one that does not exist yet.
typedef struct gl_target {
    GLuint texture, framebuffer;
    int width, height;
} gl_target;

typedef enum gl_depth { GL_TARGET_BYTES, GL_TARGET_FLOATS } gl_depth;

// Gives it this size, unless it has it. False if GL cannot draw on such a texture.
bool gl_target_fit(const gl_api *gl, gl_target *target, int width, int height, gl_depth depth);
// Draws on all of it from now on.
void gl_target_use(const gl_api *gl, const gl_target *target);
void gl_clear(const gl_api *gl, color shade);

// A shader takes these as `position`, `box` and `factor`.
typedef struct gl_vertex {
    float x, y;
    texel_box
        box; // In the page. Left and right are swapped if it is crisp, and both 0 if it is plain.
    color factor;
} gl_vertex;

typedef struct gl_stream {
    GLuint layout, vertices;
    size_t vertex_size;
    int indexed_quads;
    ARRAY(char) waiting; // On the web.
} gl_stream;

// Each vertex is a gl_vertex, and then this many floats, which a shader takes as `extra`.
gl_stream gl_stream_create(const gl_api *gl, int extra_floats);
// Replaces its quads, and makes it the stream that is drawn from.
void gl_stream_send(const gl_api *gl, gl_stream *stream, arena *memory, const void *vertices,
                    int quads);
// The same in two steps, with no copy: this gives the place to write them, which must not be read.
// Close it unless that is NULL, as it is for no quads.
void *gl_stream_open(const gl_api *gl, gl_stream *stream, arena *memory, int quads);
void gl_stream_close(const gl_api *gl, const gl_stream *stream);
void gl_stream_draw(const gl_api *gl, int first, int count);

static inline texel_box gl_box_in_page(const paint *fill, const atlas_image *placed)
{
    uint16_t left = (uint16_t)(fill->source.left + placed->x);
    uint16_t right = (uint16_t)(fill->source.right + placed->x);
    texel_box box = { fill->crisp ? right : left, (uint16_t)(fill->source.top + placed->y),
                      fill->crisp ? left : right, (uint16_t)(fill->source.bottom + placed->y) };
    return fill->image ? box : (texel_box){ 0 };
}
