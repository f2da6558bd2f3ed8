#include "engine/render/gl_painter.h"

#include <stddef.h>
#include <string.h>

#include "engine/render/gl_api.h"

enum { GUARD_BAND = 256 }; // Pixels.

typedef struct vertex {
    float x, y;
    texel_box
        box; // In the page. Left and right are swapped if it is crisp, and both 0 if it is plain.
    color factor;
} vertex;

typedef enum sampling { SAMPLE_NEAREST, SAMPLE_SMOOTH, SAMPLE_SHARP, SAMPLING_COUNT } sampling;

typedef struct program {
    GLuint name;
    GLint to_clip; // The uniform that takes the view's pixels to clip space.
} program;

struct gl_painter {
    gl_api gl;
    arena *memory;
    view_desc view;
    program programs[SAMPLING_COUNT];
    GLuint framebuffer, picture;
    ARRAY(GLuint) pages;
    int uploaded; // Asset ids below this.
    ARRAY(vertex) vertices;
    int indexed_quads;
    int largest_viewport;
};

static const char vertex_shader[] =
    "uniform vec4 to_clip;\n"
    "in vec2 position;\n"
    "in vec4 box;\n"
    "in vec4 factor;\n"
    "out vec2 texel;\n"
    "flat out vec4 limits;\n"
    "flat out vec4 tint;\n"
    "void main() {\n"
    "    int corner = gl_VertexID & 3;\n"
    "    texel = vec2(corner == 1 || corner == 2 ? max(box.x, box.z) : min(box.x, box.z),\n"
    "                 corner >= 2 ? box.w : box.y);\n"
    "    limits = box;\n"
    "    tint = factor;\n"
    "    vec2 snapped = roundEven(position * 256.0) / 256.0;\n" // As the CPU back end has it.
    "    gl_Position = vec4(snapped * to_clip.xy + to_clip.zw, 0.0, 1.0);\n"
    "}\n";

static const char fragment_shader[] =
    "uniform sampler2D page;\n"
    "in vec2 texel;\n"
    "flat in vec4 limits;\n"
    "flat in vec4 tint;\n"
    "out vec4 result;\n"
    "void main() {\n"
    "    vec2 low = vec2(min(limits.x, limits.z), limits.y) + 0.5;\n"
    "    vec2 high = vec2(max(limits.x, limits.z), limits.w) - 0.5;\n"
    "    vec2 at = floor(texel + SAMPLE_BIAS) + 0.5;\n"
    "#if SAMPLING == 0\n"
    "    vec4 shade = texelFetch(page, ivec2(max(min(at, high), low)), 0);\n"
    "#else\n"
    "#if SAMPLING == 1\n"
    "    at = limits.x > limits.z ? at : texel;\n"
    "#else\n" // Blends only in the one pixel that straddles two texels, so all seem equally wide.
    "    vec2 seam = floor(texel + 0.5);\n"
    "    at = seam + clamp((texel - seam) / fwidth(texel), -0.5, 0.5);\n"
    "#endif\n"
    "    vec4 shade = texture(page, max(min(at, high), low) / vec2(textureSize(page, 0)));\n"
    "#endif\n"
    "    result = limits.w == 0.0 ? tint : shade * tint;\n"
    "}\n";

static void attach_shader(const gl_api *gl, GLuint target, GLenum kind, sampling mode)
{
    const char *version = (const char *)gl->GetString(GL_VERSION);
    char head[200];
    snprintf(
        head, sizeof head,
        "#version %s\nprecision highp float;\n#define SAMPLING %d\n#define SAMPLE_BIAS %.10f\n",
        version && strstr(version, " ES") ? "300 es" : "330 core", (int)mode, SAMPLE_BIAS);
    const char *parts[] = { head, kind == GL_VERTEX_SHADER ? vertex_shader : fragment_shader };
    GLuint shader = gl->CreateShader(kind);
    gl->ShaderSource(shader, COUNT_OF(parts), parts, NULL);
    gl->CompileShader(shader);
    gl->AttachShader(target, shader);
}

static bool build_program(gl_painter *painter, sampling mode, diag *err)
{
    static const char *const attributes[] = { "position", "box", "factor" };
    const gl_api *gl = &painter->gl;
    GLuint name = gl->CreateProgram();
    attach_shader(gl, name, GL_VERTEX_SHADER, mode);
    attach_shader(gl, name, GL_FRAGMENT_SHADER, mode);
    for (GLuint i = 0; i < COUNT_OF(attributes); i++) {
        gl->BindAttribLocation(name, i, attributes[i]);
    }
    gl->LinkProgram(name);
    GLint linked = 0;
    char log[256] = "";
    gl->GetProgramiv(name, GL_LINK_STATUS, &linked);
    gl->GetProgramInfoLog(name, sizeof log, NULL, log);
    painter->programs[mode] =
        (program){ name, linked ? gl->GetUniformLocation(name, "to_clip") : -1 };
    return linked || diag_fail(err, NOWHERE, "a shader did not compile: %s", log);
}

static GLuint create_texture(const gl_api *gl, int width, int height)
{
    GLuint texture;
    gl->GenTextures(1, &texture);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

static const void *buffer_offset(size_t bytes)
{
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr): GL takes offsets so.
}

static void create_buffers(const gl_api *gl)
{
    GLuint layout, buffers[2];
    gl->GenVertexArrays(1, &layout);
    gl->BindVertexArray(layout);
    gl->GenBuffers(2, buffers);
    gl->BindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    gl->VertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(vertex),
                            buffer_offset(offsetof(vertex, x)));
    gl->VertexAttribPointer(1, 4, GL_UNSIGNED_SHORT, GL_FALSE, sizeof(vertex),
                            buffer_offset(offsetof(vertex, box)));
    gl->VertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(vertex),
                            buffer_offset(offsetof(vertex, factor)));
    for (GLuint i = 0; i < 3; i++) {
        gl->EnableVertexAttribArray(i);
    }
}

static bool set_up(gl_painter *painter, diag *err)
{
    const gl_api *gl = &painter->gl;
    if (!gl_api_load(&painter->gl)) {
        return diag_fail(err, NOWHERE, "it lacks functions of GL ES 3.0");
    }
    GLint largest[2];
    gl->GetIntegerv(GL_MAX_VIEWPORT_DIMS, largest);
    painter->largest_viewport = (int)min_of(largest[0], largest[1]);
    create_buffers(gl);
    painter->picture = create_texture(gl, painter->view.width, painter->view.height);
    gl->GenFramebuffers(1, &painter->framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, painter->framebuffer);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, painter->picture,
                             0);
    gl->Disable(GL_DITHER);
    if (gl->CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return diag_fail(err, NOWHERE, "it cannot draw a view of this size");
    }
    if (painter->view.filter == FILTER_LINEAR) {
        return build_program(painter, SAMPLE_SMOOTH, err);
    }
    return build_program(painter, SAMPLE_NEAREST, err) && build_program(painter, SAMPLE_SHARP, err);
}

gl_painter *gl_painter_create(arena *memory, const view_desc *view, diag *err)
{
    gl_painter *painter = arena_new(memory, gl_painter);
    painter->memory = memory;
    painter->view = *view;
    if (!set_up(painter, err)) {
        gl_painter_destroy(painter);
        return NULL;
    }
    return painter;
}

void gl_painter_destroy(gl_painter *painter)
{
    if (painter) {
        array_free(painter->memory, &painter->pages);
        array_free(painter->memory, &painter->vertices);
        arena_free(painter->memory, painter, sizeof *painter);
    }
}

bool gl_painter_is_software(const gl_painter *painter)
{
    const char *name = (const char *)painter->gl.GetString(GL_RENDERER);
    return !name || strstr(name, "llvmpipe") || strstr(name, "softpipe") ||
           strstr(name, "Software") || strstr(name, "SwiftShader");
}

bool gl_painter_upload(gl_painter *painter, const atlas *images)
{
    const gl_api *gl = &painter->gl;
    if (painter->uploaded == images->images.count) {
        return true;
    }
    while (painter->pages.count < images->pages.count) {
        const atlas_page *page = &images->pages.items[painter->pages.count];
        array_push(painter->memory, &painter->pages, create_texture(gl, page->width, page->height));
    }
    for (; painter->uploaded < images->images.count; painter->uploaded++) {
        const atlas_image *placed = &images->images.items[painter->uploaded];
        if (placed->pixels) {
            gl->BindTexture(GL_TEXTURE_2D, painter->pages.items[placed->page]);
            gl->TexSubImage2D(GL_TEXTURE_2D, 0, placed->x, placed->y, placed->width, placed->height,
                              GL_RGBA, GL_UNSIGNED_BYTE, placed->pixels);
        }
    }
    return gl->GetError() == GL_NO_ERROR;
}

static void grow_indices(gl_painter *painter, int quads)
{
    static const uint32_t pattern[] = { 0, 1, 2, 0, 2, 3 };
    painter->indexed_quads = quads + quads / 2;
    size_t count = 6 * (size_t)painter->indexed_quads;
    uint32_t *indices = arena_alloc(painter->memory, sizeof(uint32_t) * count);
    for (size_t i = 0; i < count; i++) {
        indices[i] = (uint32_t)(i / 6 * 4) + pattern[i % 6];
    }
    painter->gl.BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(sizeof(uint32_t) * count), indices,
                           GL_STATIC_DRAW);
    arena_free(painter->memory, indices, sizeof(uint32_t) * count);
}

static void send_vertices(gl_painter *painter, const vertex *vertices, int quads)
{
    if (quads > painter->indexed_quads) {
        grow_indices(painter, quads);
    }
    painter->gl.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(4 * sizeof(vertex) * (size_t)quads),
                           vertices, GL_STREAM_DRAW);
}

static inline texel_box box_in_page(const paint *fill, const atlas_image *placed)
{
    uint16_t left = (uint16_t)(fill->source.left + placed->x);
    uint16_t right = (uint16_t)(fill->source.right + placed->x);
    texel_box box = { fill->crisp ? right : left, (uint16_t)(fill->source.top + placed->y),
                      fill->crisp ? left : right, (uint16_t)(fill->source.bottom + placed->y) };
    return fill->image ? box : (texel_box){ 0 };
}

static void send_quads(gl_painter *painter, const draw_list *list, const atlas *images)
{
    array_reserve(painter->memory, &painter->vertices, 4 * list->quads.count);
    vertex *next = painter->vertices.items;
    for (int i = 0; i < list->quads.count; i++) {
        const draw_quad *quad = &list->quads.items[i];
        texel_box box = box_in_page(&quad->paint, &images->images.items[quad->paint.image]);
        color factor = paint_factor(&quad->paint);
        for (int corner = 0; corner < 4; corner++) {
            *next++ = (vertex){ quad->corners[corner].x, quad->corners[corner].y, box, factor };
        }
    }
    send_vertices(painter, painter->vertices.items, list->quads.count);
}

// Maps the view onto `place`, which counts rows as GL does. A window's rows run upwards; those of
// our own picture are made to run down, as an image's do.
static void aim(const gl_painter *painter, sampling mode, pixel_box place, bool in_window,
                double bias)
{
    // GL is slow to cut a triangle that crosses the viewport's edge, and quick to leave out the
    // pixels beyond the target's. So the viewport is made larger than the target.
    int room = (painter->largest_viewport - (int)max_of(place.width, place.height)) / 2;
    int margin = (int)clamp(room, 0, GUARD_BAND);
    int width = place.width + 2 * margin;
    int height = place.height + 2 * margin;
    vec2 edge = { (double)place.width / width, (in_window ? -1.0 : 1.0) * place.height / height };
    vec2 scale = { 2 * edge.x / painter->view.width, 2 * edge.y / painter->view.height };
    painter->gl.Viewport(place.x - margin, place.y - margin, width, height);
    painter->gl.UseProgram(painter->programs[mode].name);
    painter->gl.Uniform4f(painter->programs[mode].to_clip, (float)scale.x, (float)scale.y,
                          (float)(-edge.x - bias * scale.x), (float)(-edge.y - bias * scale.y));
}

static void clear(const gl_api *gl, color shade)
{
    gl->ClearColor((float)shade.r / 255, (float)shade.g / 255, (float)shade.b / 255,
                   (float)shade.a / 255);
    gl->Clear(GL_COLOR_BUFFER_BIT);
}

static void draw_batches(gl_painter *painter, const draw_list *list, const atlas *images)
{
    const gl_api *gl = &painter->gl;
    clear(gl, list->clear);
    send_quads(painter, list, images);
    gl->Enable(GL_BLEND);
    for (int i = 0; i < images->batches.count; i++) {
        const batch *call = &images->batches.items[i];
        gl->BindTexture(GL_TEXTURE_2D, painter->pages.items[call->page]);
        gl->BlendFunc(call->multiply ? GL_DST_COLOR : GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        gl->DrawElements(GL_TRIANGLES, 6 * call->count, GL_UNSIGNED_INT,
                         buffer_offset(6 * sizeof(uint32_t) * (size_t)call->first));
    }
    gl->Disable(GL_BLEND);
}

void gl_painter_draw(gl_painter *painter, const draw_list *list, const atlas *images)
{
    const view_desc *view = &painter->view;
    painter->gl.BindFramebuffer(GL_FRAMEBUFFER, painter->framebuffer);
    aim(painter, view->filter == FILTER_LINEAR ? SAMPLE_SMOOTH : SAMPLE_NEAREST,
        (pixel_box){ 0, 0, view->width, view->height }, false, CORNER_BIAS);
    draw_batches(painter, list, images);
}

static void enlarge_picture(gl_painter *painter)
{
    float right = (float)painter->view.width;
    float bottom = (float)painter->view.height;
    texel_box all = { 0, 0, (uint16_t)painter->view.width, (uint16_t)painter->view.height };
    vertex corners[] = { { 0, 0, all, COLOR_WHITE },
                         { right, 0, all, COLOR_WHITE },
                         { right, bottom, all, COLOR_WHITE },
                         { 0, bottom, all, COLOR_WHITE } };
    send_vertices(painter, corners, 1);
    painter->gl.BindTexture(GL_TEXTURE_2D, painter->picture);
    painter->gl.DrawElements(GL_TRIANGLES, 6, GL_UNSIGNED_INT, NULL);
}

void gl_painter_show(gl_painter *painter, const draw_list *list, const atlas *images,
                     pixel_box place, int window_height)
{
    const gl_api *gl = &painter->gl;
    if (painter->view.filter == FILTER_NEAREST) {
        gl_painter_draw(painter, list, images);
    }
    place.y = window_height - place.y - place.height;
    gl->BindFramebuffer(GL_FRAMEBUFFER, 0);
    clear(gl, (color){ 0 });
    if (painter->view.filter == FILTER_NEAREST) {
        aim(painter, SAMPLE_SHARP, place, true, 0);
        enlarge_picture(painter);
    } else {
        gl->Scissor(place.x, place.y, place.width, place.height);
        gl->Enable(GL_SCISSOR_TEST);
        aim(painter, SAMPLE_SMOOTH, place, true, CORNER_BIAS);
        draw_batches(painter, list, images);
        gl->Disable(GL_SCISSOR_TEST);
    }
}

void gl_painter_read(gl_painter *painter, color *pixels)
{
    painter->gl.BindFramebuffer(GL_FRAMEBUFFER, painter->framebuffer);
    painter->gl.ReadPixels(0, 0, painter->view.width, painter->view.height, GL_RGBA,
                           GL_UNSIGNED_BYTE, pixels);
}

void gl_painter_finish(gl_painter *painter)
{
    painter->gl.Finish();
}
