#include "engine/render/gl_light.h"

#include "engine/core/maths.h"
#include "engine/render/gl_cascades.h"
#include "engine/render/gl_light_shaders.h"

// At the lowest quality, about this many cells span the shorter side of the view.
enum { COARSEST_CELLS = 45 };

typedef struct source_vertex {
    gl_vertex base;
    float strength, solid, disc;
} source_vertex;

struct gl_light {
    const gl_api *gl;
    arena *memory;
    light_quality automatic;
    GLuint capture, gather, surface, reflect, resolve, spread, finish;
    gl_target walls, glow; // With several samples to a cell.
    gl_target cells, surfaces, returned, maps[2];
    gl_cascades cascades;
    gl_stream stream;
    ARRAY(source_vertex) vertices;
};

// The work on one pass. Lengths are in the view's pixels.
typedef struct light_job {
    gl_light *lights;
    const draw_list *list;
    const light_pass *pass;
    double cell;
    int samples;
    light_grid grid;
    vec2 corner; // Of the grid, in the view.
} light_job;

gl_light *gl_light_create(const gl_api *gl, arena *memory, light_quality automatic)
{
    gl_light *lights = arena_new(memory, gl_light);
    *lights = (gl_light){ gl, memory, automatic, .stream = gl_stream_create(gl, 3) };
    return lights;
}

void gl_light_destroy(gl_light *lights)
{
    if (lights) {
        array_free(lights->memory, &lights->vertices);
        arena_free(lights->memory, lights, sizeof *lights);
    }
}

// A power of two, as tiles mostly are; and no thicker than a tile, unless that is finer than high.
static double choose_cell(const light_job *j)
{
    const light_pass *pass = j->pass;
    int quality = pass->settings.quality ? pass->settings.quality : (int)j->lights->automatic;
    double coarsest = exp2(round(log2(min_of(j->list->width, j->list->height) / COARSEST_CELLS)));
    double cell = max_of(coarsest / (1 << (quality - LIGHT_LOW)), 1);
    while (pass->thinnest > 0 && cell > pass->thinnest && cell > max_of(coarsest / 4, 1)) {
        cell /= 2;
    }
    while ((max_of(j->list->width, j->list->height) + 2 * pass->settings.margin) / cell + 2 >
           MOST_CELLS) {
        cell *= 2;
    }
    return cell;
}

static void lay_out(light_job *j)
{
    const light_pass *pass = j->pass;
    double margin = pass->settings.margin;
    j->cell = choose_cell(j);
    j->samples = j->cell >= 4 ? 4 : 2;
    j->grid = (light_grid){ (int)ceil((j->list->width + 2 * margin) / j->cell) + 1,
                            (int)ceil((j->list->height + 2 * margin) / j->cell) + 1,
                            { floor((pass->corner.x - margin) / j->cell),
                              floor((pass->corner.y - margin) / j->cell) },
                            exp2(-pass->settings.haze * j->cell / 2 / (100 * pass->zoom)) };
    j->corner = vec2_sub(vec2_scale(j->grid.first, j->cell), pass->corner);
}

static bool build_programs(gl_light *lights, diag *err)
{
    const struct {
        GLuint *program;
        const char *shared, *own;
    } filters[] = {
        { &lights->gather, sampling_shared, gather_shader },
        { &lights->surface, sampling_shared, surface_shader },
        { &lights->reflect, gl_cascades_reader, reflect_shader },
        { &lights->resolve, gl_cascades_reader, resolve_shader },
        { &lights->spread, "", spread_shader },
        { &lights->finish, "", finish_shader },
    };
    lights->capture = gl_program_build(
        lights->gl, (gl_sources){ GL_PIECES(capture_vertex_shader), GL_PIECES(capture_shader) },
        err);
    bool ok = lights->capture != 0;
    for (int i = 0; ok && i < COUNT_OF(filters); i++) {
        *filters[i].program = gl_filter_build(lights->gl, filters[i].shared, filters[i].own, err);
        ok = *filters[i].program != 0;
    }
    return ok;
}

static bool prepare(const light_job *j, diag *err)
{
    gl_light *lights = j->lights;
    const gl_api *gl = lights->gl;
    int cols = j->grid.cols, rows = j->grid.rows;
    if ((!lights->finish && !build_programs(lights, err)) ||
        !gl_cascades_prepare(gl, &lights->cascades, cols, rows, err)) {
        return false;
    }
    gl_target *coarse[] = { &lights->cells, &lights->surfaces, &lights->returned, &lights->maps[0],
                            &lights->maps[1] };
    bool ok =
        gl_target_fit(gl, &lights->walls, cols * j->samples, rows * j->samples, GL_TARGET_BYTES) &&
        gl_target_fit(gl, &lights->glow, cols * j->samples, rows * j->samples, GL_TARGET_FLOATS);
    for (int i = 0; i < COUNT_OF(coarse); i++) {
        ok = ok && gl_target_fit(gl, coarse[i], cols, rows, GL_TARGET_FLOATS);
    }
    return ok || diag_fail(err, NOWHERE, "it cannot draw on textures of the size needed");
}

static void add_quad(gl_light *lights, const draw_point corners[4], source_vertex like)
{
    for (int i = 0; i < 4; i++) {
        like.base.x = corners[i].x;
        like.base.y = corners[i].y;
        array_push(lights->memory, &lights->vertices, like);
    }
}

// An emitter's strength is the light that a ray gains in each pixel of it. Around one of area A,
// at a distance d, the mean from all sides is then the strength times A / (2 pi d).
static void send_sources(const light_job *j, const atlas *images)
{
    gl_light *lights = j->lights;
    double unit = LIGHT_UNIT * j->pass->zoom;
    lights->vertices.count = 0;
    for (int i = j->pass->first_quad; i < j->pass->end_quad; i++) {
        const light_quad *source = &j->list->light_quads.items[i];
        const paint *fill = &source->quad.paint;
        double strength = i < j->pass->first_emissive ? 1 : source->intensity * 2 * MATHS_PI / unit;
        gl_vertex base = { .box = gl_box_in_page(fill, &images->images.items[fill->image]),
                           premultiply(fill->tint) };
        add_quad(lights, source->quad.corners,
                 (source_vertex){ base, (float)strength, source->solid });
    }
    for (int i = j->pass->first_lamp; i < j->pass->end_lamp; i++) {
        const lamp *source = &j->list->lamps.items[i];
        double radius = max_of(source->radius, 3 * j->cell / j->samples);
        draw_point low = { (float)(source->center.x - radius), (float)(source->center.y - radius) };
        draw_point high = { (float)(source->center.x + radius),
                            (float)(source->center.y + radius) };
        gl_vertex base = { .factor = { source->color.r, source->color.g, source->color.b, 255 } };
        add_quad(lights, (draw_point[]){ low, { high.x, low.y }, high, { low.x, high.y } },
                 (source_vertex){ base, (float)(source->intensity * 2 * unit / (radius * radius)),
                                  .disc = 1 });
    }
    gl_stream_send(lights->gl, &lights->stream, lights->memory, lights->vertices.items,
                   lights->vertices.count / 4);
}

// From `first` up to `end` of the quads that were sent, in a call for each run on one page.
static void draw_sources(const light_job *j, const atlas *images, const GLuint *pages, int first,
                         int end)
{
    const gl_api *gl = j->lights->gl;
    int page = 0;
    gl_set_texture(gl, j->lights->capture, "page", 0, pages[page]);
    for (int i = first; i < end && j->pass->first_quad + i < j->pass->end_quad; i++) {
        asset_id shown = j->list->light_quads.items[j->pass->first_quad + i].quad.paint.image;
        if (shown && images->images.items[shown].page != page) {
            gl_stream_draw(gl, first, i - first);
            first = i;
            page = images->images.items[shown].page;
            gl->BindTexture(GL_TEXTURE_2D, pages[page]);
        }
    }
    gl_stream_draw(gl, first, end - first);
}

static void capture(const light_job *j, const atlas *images, const GLuint *pages)
{
    gl_light *lights = j->lights;
    const gl_api *gl = lights->gl;
    int occluders = j->pass->first_emissive - j->pass->first_quad;
    vec2 scale = { 2 / (j->grid.cols * j->cell), 2 / (j->grid.rows * j->cell) };
    // Edges are often at whole pixels, and so are samples: this keeps rounding from deciding.
    vec2 corner = vec2_add(j->corner, (vec2){ 1.0 / 32, 1.0 / 32 });
    send_sources(j, images);
    gl->UseProgram(lights->capture);
    gl_set(gl, lights->capture, "to_clip",
           (double[4]){ scale.x, scale.y, -1 - corner.x * scale.x, -1 - corner.y * scale.y });
    gl->Enable(GL_BLEND);
    gl_target_use(gl, &lights->walls);
    gl_clear(gl, (color){ 0 });
    gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    draw_sources(j, images, pages, 0, occluders);
    gl_target_use(gl, &lights->glow);
    gl_clear(gl, (color){ 0 });
    gl->BlendFunc(GL_ONE, GL_ONE);
    draw_sources(j, images, pages, occluders, lights->vertices.count / 4);
    gl->Disable(GL_BLEND);
}

static void run(const gl_api *gl, const gl_target *target)
{
    gl_target_use(gl, target);
    gl_filter_run(gl);
}

static void average_into_cells(const light_job *j, GLuint program, const gl_target *target)
{
    const gl_api *gl = j->lights->gl;
    vec2 low = vec2_scale(j->corner, -1 / j->cell);
    gl->UseProgram(program);
    gl_set_texture(gl, program, "walls", 0, j->lights->walls.texture);
    gl_set_texture(gl, program, "glow", 1, j->lights->glow.texture);
    gl_set_integers(gl, program, "samples", (int[4]){ j->samples });
    gl_set(gl, program, "view",
           (double[4]){ low.x, low.y, low.x + j->list->width / j->cell,
                        low.y + j->list->height / j->cell });
    gl_set(gl, program, "sizes",
           (double[4]){ j->cell / 2, LIGHT_UNIT * j->pass->zoom,
                        max_of(j->pass->settings.margin / j->cell, 1) });
    run(gl, target);
}

// Solves the cascades, and runs a filter that reads them.
static void solve_into(const light_job *j, GLuint program, const gl_target *target)
{
    const gl_light *lights = j->lights;
    const gl_api *gl = lights->gl;
    gl_cascades_solve(gl, &lights->cascades, &j->grid);
    gl->UseProgram(program);
    gl_set_texture(gl, program, "fans", 0, lights->cascades.fans.texture);
    gl_set_texture(gl, program, "cells", 1, lights->cells.texture);
    gl_set_texture(gl, program, "surfaces", 2, lights->surfaces.texture);
    gl_set_integers(gl, program, "grid", (int[4]){ j->grid.cols, j->grid.rows });
    run(gl, target);
}

// From the light in the first of the maps. Returns the one that holds the result.
static GLuint finish_map(const light_job *j)
{
    const gl_light *lights = j->lights;
    const gl_api *gl = lights->gl;
    const lighting *settings = &j->pass->settings;
    int steps = (int)clamp(round(settings->depth * j->pass->zoom / j->cell), 1, 64);
    gl->UseProgram(lights->spread);
    for (int i = 0; i < steps; i++) {
        double fade = i == 0 ? 1 : (steps - i) / (steps - i + 1.0);
        gl_set_texture(gl, lights->spread, "light", 0, lights->maps[i % 2].texture);
        gl_set(gl, lights->spread, "step", (double[4]){ fade * fade, i == 0 });
        run(gl, &lights->maps[(i + 1) % 2]);
    }
    gl->UseProgram(lights->finish);
    gl_set_texture(gl, lights->finish, "light", 0, lights->maps[steps % 2].texture);
    gl_set(gl, lights->finish, "ambient",
           (double[4]){ settings->ambient.r / 255.0, settings->ambient.g / 255.0,
                        settings->ambient.b / 255.0, settings->exposure });
    run(gl, &lights->maps[(steps + 1) % 2]);
    return lights->maps[(steps + 1) % 2].texture;
}

bool gl_light_solve(gl_light *lights, const draw_list *list, const light_pass *pass,
                    const atlas *images, const GLuint *pages, light_map *out, diag *err)
{
    light_job j = { lights, list, pass };
    lay_out(&j);
    if (!prepare(&j, err)) {
        return false;
    }
    capture(&j, images, pages);
    average_into_cells(&j, lights->gather, &lights->cells);
    j.grid.cells = lights->cells.texture;
    int bounces = pass->first_emissive > pass->first_quad ? pass->settings.bounces : 0;
    if (bounces > 0) {
        average_into_cells(&j, lights->surface, &lights->surfaces);
    }
    for (int i = 0; i < bounces; i++) {
        solve_into(&j, lights->reflect, &lights->returned);
        j.grid.returned = lights->returned.texture;
    }
    solve_into(&j, lights->resolve, &lights->maps[0]);
    vec2 scale = { 1 / (j.grid.cols * j.cell), 1 / (j.grid.rows * j.cell) };
    *out = (light_map){ finish_map(&j),
                        { scale.x, scale.y, -j.corner.x * scale.x, -j.corner.y * scale.y } };
    return true;
}
