#include "engine/render/gl_painter.h"

#include <string.h>

#include "engine/render/gl_bloom.h"
#include "engine/render/gl_light.h"
#include "engine/render/gl_programs.h"

enum { GUARD_BAND = 256 }; // Pixels.

struct gl_painter {
    gl_api gl;
    arena *memory;
    view_desc view;
    gl_programs programs;
    gl_target picture, spare; // A shader of the whole view paints one on the other.
    ARRAY(GLuint) pages;
    ARRAY(int) page_heights;
    int uploaded; // Asset ids below this.
    gl_stream quads, cover;
    int largest_viewport;

    gl_light *lights; // NULL until a frame is lit.
    light_map light;  // With no texture, nothing is lit.
    gl_bloom glow;
    bool gave_up, warning_waits; // On light and bloom, for `reason`.
    diag reason;
};

// Where quads are painted. A window's rows run upwards; those of our own pictures are made to run
// down, as an image's do.
typedef struct surface {
    const gl_target *target; // NULL for the window.
    pixel_box place;         // Of the view, counting rows as GL does.
    double bias;
} surface;

static sampling usual_sampling(const gl_painter *painter)
{
    return painter->view.filter == FILTER_LINEAR ? SAMPLE_SMOOTH : SAMPLE_NEAREST;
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
    painter->quads = gl_stream_create(gl, 0);
    painter->cover = gl_stream_create(gl, 0);
    gl->Disable(GL_DITHER);
    if (!gl_target_fit(gl, &painter->picture, painter->view.width, painter->view.height,
                       GL_TARGET_BYTES)) {
        return diag_fail(err, NOWHERE, "it cannot draw a view of this size");
    }
    return gl_programs_use_plain(&painter->programs, usual_sampling(painter), false, err) != 0;
}

gl_painter *gl_painter_create(arena *memory, const assets *cache, const view_desc *view, diag *err)
{
    gl_painter *painter = arena_new(memory, gl_painter);
    painter->memory = memory;
    painter->view = *view;
    painter->programs = (gl_programs){ &painter->gl, memory, cache };
    if (!set_up(painter, err)) {
        gl_painter_destroy(painter);
        return NULL;
    }
    return painter;
}

void gl_painter_destroy(gl_painter *painter)
{
    if (painter) {
        gl_light_destroy(painter->lights);
        gl_programs_free(&painter->programs);
        array_free(painter->memory, &painter->pages);
        array_free(painter->memory, &painter->page_heights);
        arena_free(painter->memory, painter, sizeof *painter);
    }
}

bool gl_painter_is_software(const gl_painter *painter)
{
    const char *name = (const char *)painter->gl.GetString(GL_RENDERER);
    return !name || strstr(name, "llvmpipe") || strstr(name, "softpipe") ||
           strstr(name, "Software") || strstr(name, "SwiftShader");
}

// A lost context knows none of its objects, in every kind of GL.
bool gl_painter_is_lost(const gl_painter *painter)
{
    return !painter->gl.IsTexture(painter->picture.texture);
}

void gl_painter_set_view(gl_painter *painter, const view_desc *view)
{
    painter->view = *view;
}

void gl_painter_set_cache(gl_painter *painter, const assets *cache)
{
    gl_programs_forget_shaders(&painter->programs);
    painter->programs.cache = cache;
    painter->uploaded = 0;
    for (int i = 0; i < painter->page_heights.count; i++) {
        painter->page_heights.items[i] = 0;
    }
}

static void upload_image(const gl_painter *painter, const atlas_image *placed)
{
    if (placed->pixels) {
        painter->gl.BindTexture(GL_TEXTURE_2D, painter->pages.items[placed->page]);
        painter->gl.TexSubImage2D(GL_TEXTURE_2D, 0, placed->x, placed->y, placed->width,
                                  placed->height, GL_RGBA, GL_UNSIGNED_BYTE, placed->pixels);
    }
}

// A texture that changes its size loses what it held.
static void fit_page(gl_painter *painter, const atlas *images, int index)
{
    const atlas_page *page = &images->pages.items[index];
    if (index == painter->pages.count) {
        array_push(painter->memory, &painter->pages, gl_texture_create(&painter->gl, 1, 1));
        array_push(painter->memory, &painter->page_heights, 0);
    }
    if (painter->page_heights.items[index] == page->height) {
        return;
    }
    painter->page_heights.items[index] = page->height;
    painter->gl.BindTexture(GL_TEXTURE_2D, painter->pages.items[index]);
    painter->gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, page->width, page->height, 0, GL_RGBA,
                           GL_UNSIGNED_BYTE, NULL);
    for (int id = 0; id < painter->uploaded; id++) {
        if (images->images.items[id].page == index) {
            upload_image(painter, &images->images.items[id]);
        }
    }
}

bool gl_painter_upload(gl_painter *painter, const atlas *images)
{
    if (painter->uploaded == images->images.count) {
        return true;
    }
    for (int i = 0; i < images->pages.count; i++) {
        fit_page(painter, images, i);
    }
    for (; painter->uploaded < images->images.count; painter->uploaded++) {
        upload_image(painter, &images->images.items[painter->uploaded]);
    }
    return painter->gl.GetError() == GL_NO_ERROR;
}

static void send_quads(gl_painter *painter, const draw_list *list, const atlas *images)
{
    gl_vertex *next =
        gl_stream_open(&painter->gl, &painter->quads, painter->memory, list->quads.count);
    if (!next) {
        return;
    }
    const atlas_image *placed = images->images.items;
    for (const draw_quad *quad = list->quads.items, *end = quad + list->quads.count; quad < end;
         quad++) {
        texel_box box = gl_box_in_page(&quad->paint, &placed[quad->paint.image]);
        color factor = paint_factor(&quad->paint);
        for (int corner = 0; corner < 4; corner++) {
            *next++ = (gl_vertex){ quad->corners[corner].x, quad->corners[corner].y, box, factor };
        }
    }
    gl_stream_close(&painter->gl, &painter->quads);
}

static surface surface_of(const gl_target *target, double bias)
{
    return (surface){ target, { 0, 0, target->width, target->height }, bias };
}

// Has `program`, which is in use, map the view onto the surface.
static void aim(const gl_painter *painter, GLuint program, const surface *onto)
{
    // GL is slow to cut a triangle that crosses the viewport's edge, and quick to leave out the
    // pixels beyond the target's. So the viewport is made larger than the target.
    pixel_box place = onto->place;
    int room = (painter->largest_viewport - (int)max_of(place.width, place.height)) / 2;
    int margin = (int)clamp(room, 0, GUARD_BAND);
    int width = place.width + 2 * margin;
    int height = place.height + 2 * margin;
    vec2 edge = { (double)place.width / width,
                  (onto->target ? 1.0 : -1.0) * place.height / height };
    vec2 scale = { 2 * edge.x / painter->view.width, 2 * edge.y / painter->view.height };
    painter->gl.BindFramebuffer(GL_FRAMEBUFFER, onto->target ? onto->target->framebuffer : 0);
    painter->gl.Viewport(place.x - margin, place.y - margin, width, height);
    gl_set(&painter->gl, program, "engine_to_clip",
           (double[4]){ scale.x, scale.y, -edge.x - onto->bias * scale.x,
                        -edge.y - onto->bias * scale.y });
}

// Paints all of the picture through `program`, which is in use.
static void copy_picture(gl_painter *painter, GLuint program, const surface *onto)
{
    float right = (float)painter->view.width;
    float bottom = (float)painter->view.height;
    texel_box all = { 0, 0, (uint16_t)painter->picture.width, (uint16_t)painter->picture.height };
    gl_vertex corners[] = { { 0, 0, all, COLOR_WHITE },
                            { right, 0, all, COLOR_WHITE },
                            { right, bottom, all, COLOR_WHITE },
                            { 0, bottom, all, COLOR_WHITE } };
    aim(painter, program, onto);
    gl_set(&painter->gl, program, "engine_view", (double[4]){ right, bottom });
    gl_set_texture(&painter->gl, program, "engine_page", 0, painter->picture.texture);
    gl_stream_send(&painter->gl, &painter->cover, painter->memory, corners, 1);
    gl_stream_draw(&painter->gl, 0, 1);
}

static void shade_picture(gl_painter *painter, const material *effect)
{
    GLuint program = gl_programs_use_shader(&painter->programs, usual_sampling(painter), effect);
    gl_target source = painter->picture;
    if (program && gl_target_fit(&painter->gl, &painter->spare, source.width, source.height,
                                 GL_TARGET_BYTES)) {
        surface onto = surface_of(&painter->spare, 0);
        copy_picture(painter, program, &onto);
        painter->picture = painter->spare;
        painter->spare = source;
    }
}

static bool light_picture(gl_painter *painter, const draw_list *list, const atlas *images,
                          const light_pass *pass)
{
    if (!painter->lights) {
        painter->lights = gl_light_create(&painter->gl, painter->memory,
                                          gl_painter_is_software(painter) ? LIGHT_LOW : LIGHT_HIGH);
    }
    painter->light.texture = 0;
    return gl_programs_use_plain(&painter->programs, usual_sampling(painter), true,
                                 &painter->reason) &&
           gl_light_solve(painter->lights, list, pass, images, painter->pages.items,
                          &painter->light, &painter->reason);
}

static void run_pass(gl_painter *painter, const draw_list *list, const atlas *images,
                     const view_pass *pass)
{
    if (pass->kind == PASS_SHADER) {
        shade_picture(painter, &pass->effect);
    } else if (!painter->gave_up) {
        bool ok = pass->kind == PASS_LIGHT
                      ? light_picture(painter, list, images, &pass->light)
                      : gl_bloom_apply(&painter->gl, &painter->glow, &pass->glow, &painter->picture,
                                       list->width, list->height, &painter->reason);
        painter->gave_up = painter->warning_waits = !ok;
    }
}

static void use_material(gl_painter *painter, material wanted, const surface *onto)
{
    const gl_api *gl = &painter->gl;
    diag unused; // These programs were built before.
    wanted.lit &= painter->light.texture && !painter->gave_up;
    GLuint program = gl_programs_use_shader(&painter->programs, usual_sampling(painter), &wanted);
    program = program ? program
                      : gl_programs_use_plain(&painter->programs, usual_sampling(painter),
                                              wanted.lit, &unused);
    aim(painter, program, onto);
    gl_set(gl, program, "engine_view", (double[4]){ 0 });
    if (wanted.lit) {
        gl_set_texture(gl, program, "engine_light", 1, painter->light.texture);
        gl_set(gl, program, "engine_to_light", painter->light.mapping);
    }
}

// From batch `first` on, those that come before quad `end`. Returns the next.
static int draw_batches(gl_painter *painter, const draw_list *list, const atlas *images,
                        const surface *onto, int first, int end)
{
    const gl_api *gl = &painter->gl;
    int i = first;
    gl->BindVertexArray(painter->quads.layout);
    gl->Enable(GL_BLEND);
    for (; i < images->batches.count && images->batches.items[i].first < end; i++) {
        const batch *call = &images->batches.items[i];
        if (i == first || call->material != call[-1].material) {
            use_material(
                painter,
                call->material ? list->materials.items[call->material - 1] : (material){ 0 }, onto);
        }
        gl->BindTexture(GL_TEXTURE_2D, painter->pages.items[call->page]);
        gl->BlendFunc(call->multiply ? GL_DST_COLOR : GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        gl_stream_draw(gl, call->first, call->count);
    }
    gl->Disable(GL_BLEND);
    return i;
}

static void draw_picture(gl_painter *painter, const draw_list *list, const atlas *images, int width,
                         int height)
{
    const gl_api *gl = &painter->gl;
    if (!gl_target_fit(gl, &painter->picture, width, height, GL_TARGET_BYTES)) {
        gl_target_fit(gl, &painter->picture, list->width, list->height, GL_TARGET_BYTES);
    }
    surface onto = surface_of(&painter->picture, CORNER_BIAS);
    gl_target_use(gl, &painter->picture);
    gl_clear(gl, list->clear);
    send_quads(painter, list, images);
    int next = 0;
    for (int i = 0; i < list->passes.count; i++) {
        next = draw_batches(painter, list, images, &onto, next, list->passes.items[i].before);
        run_pass(painter, list, images, &list->passes.items[i]);
    }
    draw_batches(painter, list, images, &onto, next, list->quads.count);
}

void gl_painter_draw(gl_painter *painter, const draw_list *list, const atlas *images)
{
    draw_picture(painter, list, images, list->width, list->height);
}

void gl_painter_show(gl_painter *painter, const draw_list *list, const atlas *images,
                     pixel_box place, int window_height)
{
    const gl_api *gl = &painter->gl;
    bool smooth = painter->view.filter == FILTER_LINEAR;
    bool direct = smooth && list->passes.count == 0;
    if (!direct) { // Software GL cannot afford passes at the window's size.
        bool full_size =
            smooth && !gl_painter_is_software(painter) && place.width > 0 && place.height > 0;
        draw_picture(painter, list, images, full_size ? place.width : list->width,
                     full_size ? place.height : list->height);
    }
    place.y = window_height - place.y - place.height;
    surface onto = { NULL, place, direct ? CORNER_BIAS : 0 };
    gl->BindFramebuffer(GL_FRAMEBUFFER, 0);
    gl_clear(gl, (color){ 0 });
    if (!direct) {
        diag unused;
        GLuint sharp =
            smooth ? 0 : gl_programs_use_plain(&painter->programs, SAMPLE_SHARP, false, &unused);
        copy_picture(painter,
                     sharp ? sharp
                           : gl_programs_use_plain(&painter->programs, usual_sampling(painter),
                                                   false, &unused),
                     &onto);
        return;
    }
    gl->Scissor(place.x, place.y, place.width, place.height);
    gl->Enable(GL_SCISSOR_TEST);
    gl_clear(gl, list->clear);
    send_quads(painter, list, images);
    draw_batches(painter, list, images, &onto, 0, list->quads.count);
    gl->Disable(GL_SCISSOR_TEST);
}

void gl_painter_show_over(gl_painter *painter, const draw_list *list, const atlas *images)
{
    view_desc view = painter->view;
    painter->view = (view_desc){ list->width, list->height, .filter = FILTER_NEAREST };
    surface onto = { NULL, { 0, 0, list->width, list->height }, CORNER_BIAS };
    send_quads(painter, list, images);
    draw_batches(painter, list, images, &onto, 0, list->quads.count);
    painter->view = view;
}

const char *gl_painter_take_warning(gl_painter *painter)
{
    bool waits = painter->warning_waits;
    painter->warning_waits = false;
    return waits ? painter->reason.message : NULL;
}

const diag *gl_painter_take_fault(gl_painter *painter)
{
    bool waits = painter->programs.fault_waits;
    painter->programs.fault_waits = false;
    return waits ? &painter->programs.fault : NULL;
}

void gl_painter_read(gl_painter *painter, color *pixels)
{
    painter->gl.BindFramebuffer(GL_FRAMEBUFFER, painter->picture.framebuffer);
    painter->gl.ReadPixels(0, 0, painter->view.width, painter->view.height, GL_RGBA,
                           GL_UNSIGNED_BYTE, pixels);
}

void gl_painter_finish(gl_painter *painter)
{
    painter->gl.Finish();
}
