#include "engine/render/gl_cascades.h"

#include <math.h>

// A quarter has its own coordinates: x runs the way that it faces, and y across. A cascade whose
// columns are `step` apart has rays k = 0 to 2 * step from each probe, which end at (step, k -
// step) from it, and a cone between each two. In a texture, a probe's rays or cones lie side by
// side.
// clang-format off
static const char shared[] = GLSL(
    // The power of two of its step, the x of its first column, its columns and its rows.
    uniform ivec4 near, far;
    const vec4 NOTHING = vec4(0.0, 0.0, 0.0, 1.0);

    vec4 fetch(sampler2D from, ivec4 cascade, int each, ivec2 probe, int index) {
        int column = (probe.x - cascade.y) >> cascade.x;
        bool inside = column < cascade.z && probe.y >= 0 && probe.y < cascade.w;
        vec4 found = texelFetch(from, inside ? ivec2(column * each + index, probe.y) : ivec2(0), 0);
        return inside ? found : NOTHING;
    }

    // The probe that this pixel belongs to, and which of its rays or cones it is.
    ivec3 locate(ivec4 cascade, int each) {
        int column = int(gl_FragCoord.x / float(each));
        return ivec3(cascade.y + (column << cascade.x), gl_FragCoord.y, int(gl_FragCoord.x) - column * each);
    }

    vec4 join(vec4 first, vec4 then) {
        return vec4(first.rgb + first.a * then.rgb, first.a * then.a);
    }
);

// The rays from the middle of each cell to the middles of the three ahead.
static const char start_shader[] = GLSL(
    uniform sampler2D cells, returned;
    uniform ivec4 axes, origin;
    uniform vec4 air; // Its clarity straight and slanting, and 1 if light is reflected.

    vec4 cell(sampler2D from, ivec2 at) {
        ivec2 kept = clamp(at, ivec2(0), near.zw - 1);
        vec4 found = texelFetch(from, origin.xy + kept.x * axes.xy + kept.y * axes.zw, 0);
        return kept == at ? found : NOTHING;
    }

    void main() {
        ivec3 own = locate(near, 3);
        int slant = own.z - 1;
        vec4 from = cell(cells, own.xy);
        vec4 to = cell(cells, own.xy + ivec2(1, slant));
        // Walls that meet only at a corner leave no gap.
        float gap = slant == 0 ? 1.0 : max(cell(cells, own.xy + ivec2(1, 0)).a, cell(cells, own.xy + ivec2(0, slant)).a);
        float longer = slant == 0 ? 0.0 : sqrt(2.0) - 1.0;
        float clarity = slant == 0 ? air.x : air.y;
        vec3 ahead = to.rgb * mix(1.0, gap * (1.0 + longer), to.a);
        ahead += (1.0 - gap * to.a) * air.z * cell(returned, own.xy).rgb;
        result = join(vec4(from.rgb * (1.0 + longer * from.a), from.a * clarity), vec4(ahead, gap * to.a * clarity));
    }
);

// A ray of the far cascade is two of the near one; or, if it lies between two, both ways round.
static const char extend_shader[] = GLSL(
    uniform sampler2D near_rays;

    vec4 bent(ivec2 probe, int first, int second) {
        int step = 1 << near.x;
        return join(fetch(near_rays, near, 2 * step + 1, probe, first),
                    fetch(near_rays, near, 2 * step + 1, probe + ivec2(step, first - step), second));
    }

    void main() {
        ivec3 own = locate(far, (2 << far.x) + 1);
        int low = own.z >> 1;
        int high = own.z - low;
        result = 0.5 * (bent(own.xy, low, high) + bent(own.xy, high, low));
        // A bent ray is longer than the straight one, and so gathers too much from a lamp.
        vec3 slopes = vec3(low, high, 0.5 * float(own.z)) / float(1 << near.x) - 1.0;
        vec3 lengths = sqrt(1.0 + slopes * slopes);
        result.rgb *= 2.0 * lengths.z / (lengths.x + lengths.y);
    }
);

// A cone is the rays along its two edges, each followed by the far cascade's two halves of it. Were
// each half to follow only its own edge, small lights would show bright spokes along the grid; so it
// leans to the other, by an amount that was found by trial.
static const char merge_shader[] = GLSL(
    uniform sampler2D near_rays, far_rays, far_cones;
    uniform ivec4 place; // The first row that is written, and 1 if there is a far cascade.

    vec3 halves(ivec2 probe, int cone, vec2 shares) {
        int each = 4 << near.x;
        return shares.x * fetch(far_cones, far, each, probe, 2 * cone).rgb +
               shares.y * fetch(far_cones, far, each, probe, 2 * cone + 1).rgb;
    }

    // The next column of the far cascade is one step ahead, or else two.
    vec3 along_edge(ivec2 probe, int steps, int edge, int cone, vec2 shares) {
        int step = 1 << near.x;
        vec4 ray = steps == 1 ? fetch(near_rays, near, 2 * step + 1, probe, edge)
                              : fetch(far_rays, far, 4 * step + 1, probe, 2 * edge);
        return (shares.x + shares.y) * ray.rgb +
               ray.a * halves(probe + steps * ivec2(step, edge - step), cone, shares);
    }

    void main() {
        ivec3 own = locate(near, 2 << near.x);
        own.y -= place.x;
        vec2 slopes = (float(own.z) + vec2(0.25, 0.75)) / float(1 << near.x) - 1.0;
        vec2 angles = 1.0 / (1.0 + slopes * slopes);
        angles /= angles.x + angles.y;
        float other = 0.07 + 0.25 / float(1 << near.x);
        vec2 lean = vec2(1.0 - other, other);
        int steps = place.y == 0 || ((own.x - far.y) & (1 << near.x)) != 0 ? 1 : 2;
        vec3 sum = along_edge(own.xy, steps, own.z, own.z, angles * lean) +
                   along_edge(own.xy, steps, own.z + 1, own.z, angles * lean.yx);
        if (steps == 2) { // It lies on such a column itself, and takes the mean of both.
            sum = 0.5 * (sum + halves(own.xy, own.z, angles));
        }
        result = vec4(min(sum, 6e4), 0.0);
    }
);

// The quarters face right, left, down and up, and lie one below another.
const char gl_cascades_reader[] = GLSL(
    uniform sampler2D fans;
    uniform ivec4 grid;

    vec3 arriving(ivec2 cell, int cone) {
        ivec3 own = cone < 4 ? ivec3(cell, grid.x) : ivec3(cell.yx, grid.y);
        own.x = (cone & 2) == 0 ? own.x : own.z - 1 - own.x;
        return texelFetch(fans, ivec2(2 * own.x + (cone & 1), own.y + (cone >> 1) * max(grid.x, grid.y)), 0).rgb;
    }

    vec2 heading(int cone) {
        vec2 own = vec2((cone & 2) == 0 ? 0.92388 : -0.92388, (cone & 1) == 0 ? -0.38268 : 0.38268);
        return cone < 4 ? own : own.yx;
    }
);
// clang-format on

typedef struct quarter {
    int number, length, rows;
    double first; // The x of its first column, counted from the world's origin.
    int cascades;
} quarter;

// The last one's rays cross the whole grid.
static int cascades_for(int length)
{
    int count = 1;
    while (1 << (count - 1) < length) {
        count++;
    }
    return count;
}

static bool fit_targets(const gl_api *gl, gl_cascades *all, int side)
{
    bool ok = true;
    int widest = 0;
    for (int n = 0; n < cascades_for(side); n++) {
        int width = (((side - 1) >> n) + 1) * ((2 << n) + 1);
        widest = width > widest ? width : widest;
        ok = ok && gl_target_fit(gl, &all->rays[n], width, side, GL_TARGET_FLOATS);
    }
    return ok && gl_target_fit(gl, &all->cones[0], widest, side, GL_TARGET_FLOATS) &&
           gl_target_fit(gl, &all->cones[1], widest, side, GL_TARGET_FLOATS) &&
           gl_target_fit(gl, &all->fans, 2 * side, 4 * side, GL_TARGET_FLOATS);
}

bool gl_cascades_prepare(const gl_api *gl, gl_cascades *all, int cols, int rows, diag *err)
{
    if (!all->merge) {
        all->start = gl_filter_build(gl, shared, start_shader, err);
        all->extend = all->start ? gl_filter_build(gl, shared, extend_shader, err) : 0;
        all->merge = all->extend ? gl_filter_build(gl, shared, merge_shader, err) : 0;
    }
    return all->merge &&
           (fit_targets(gl, all, cols > rows ? cols : rows) ||
            diag_fail(err, NOWHERE, "it cannot draw on float textures of the size needed"));
}

// Describes cascade `n` to the program, and gives its number of columns.
static int set_cascade(const gl_api *gl, GLuint program, const char *name, const quarter *q, int n)
{
    int step = 1 << n;
    int first = (int)(ceil(q->first / step) * step - q->first);
    int columns = n < q->cascades && first < q->length ? (q->length - 1 - first) / step + 1 : 0;
    gl_set_integers(gl, program, name, (int[4]){ n, first, columns, q->rows });
    return columns;
}

static void run(const gl_api *gl, const gl_target *target, int top, int width, int height)
{
    if (width > 0) {
        gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
        gl->Viewport(0, top, width, height);
        gl_filter_run(gl);
    }
}

static void trace_rays(const gl_api *gl, const gl_cascades *all, const light_grid *grid,
                       const quarter *q)
{
    static const int axes[4][4] = {
        { 1, 0, 0, 1 }, { -1, 0, 0, 1 }, { 0, 1, 1, 0 }, { 0, -1, 1, 0 }
    };
    gl->UseProgram(all->start);
    gl_set_texture(gl, all->start, "cells", 0, grid->cells);
    gl_set_texture(gl, all->start, "returned", 1, grid->returned ? grid->returned : grid->cells);
    gl_set_integers(gl, all->start, "axes", axes[q->number]);
    gl_set_integers(
        gl, all->start, "origin",
        (int[4]){ q->number == 1 ? grid->cols - 1 : 0, q->number == 3 ? grid->rows - 1 : 0 });
    gl_set(gl, all->start, "air",
           (double[4]){ grid->clarity, pow(grid->clarity, sqrt(2)), grid->returned != 0 });
    run(gl, &all->rays[0], 0, 3 * set_cascade(gl, all->start, "near", q, 0), q->rows);
    gl->UseProgram(all->extend);
    for (int n = 1; n < q->cascades; n++) {
        gl_set_texture(gl, all->extend, "near_rays", 0, all->rays[n - 1].texture);
        set_cascade(gl, all->extend, "near", q, n - 1);
        run(gl, &all->rays[n], 0, set_cascade(gl, all->extend, "far", q, n) * ((2 << n) + 1),
            q->rows);
    }
}

static void merge_cones(const gl_api *gl, const gl_cascades *all, const quarter *q)
{
    gl->UseProgram(all->merge);
    for (int further = q->cascades; further > 0; further--) {
        int n = further - 1;
        bool has_far = further < q->cascades;
        int top = n == 0 ? q->number * all->fans.height / 4 : 0;
        gl_set_texture(gl, all->merge, "near_rays", 0, all->rays[n].texture);
        gl_set_texture(gl, all->merge, "far_rays", 1, all->rays[n + has_far].texture);
        gl_set_texture(gl, all->merge, "far_cones", 2, all->cones[further % 2].texture);
        gl_set_integers(gl, all->merge, "place", (int[4]){ top, has_far });
        set_cascade(gl, all->merge, "far", q, further);
        run(gl, n == 0 ? &all->fans : &all->cones[n % 2], top,
            set_cascade(gl, all->merge, "near", q, n) * (2 << n), q->rows);
    }
}

void gl_cascades_solve(const gl_api *gl, const gl_cascades *all, const light_grid *grid)
{
    for (int number = 0; number < 4; number++) {
        bool across = number < 2;
        int length = across ? grid->cols : grid->rows;
        double first = across ? grid->first.x : grid->first.y;
        quarter q = { number, length, across ? grid->rows : grid->cols,
                      number % 2 ? 1 - first - length : first, cascades_for(length) };
        trace_rays(gl, all, grid, &q);
        merge_cones(gl, all, &q);
    }
}
