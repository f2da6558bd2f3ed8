#include "engine/render/gl_bloom.h"

#include <math.h>

// The share of each level's glow that comes from the wider ones.
#define SPREAD 0.65

// clang-format off
static const char shared[] = GLSL(
    uniform sampler2D source;
    uniform vec4 given; // How far apart the samples are, and an amount.

    vec3 blurred() {
        return 0.25 * (texture(source, uv + given.xy) + texture(source, uv - given.xy) +
                       texture(source, uv + vec2(given.x, -given.y)) +
                       texture(source, uv - vec2(given.x, -given.y))).rgb;
    }
);

// Keeps what is brighter than the amount, in its own hue.
static const char shrink_shader[] = GLSL(
    void main() {
        vec3 shade = blurred();
        float peak = max(max(shade.r, shade.g), shade.b);
        result = vec4(shade * max(peak - given.z, 0.0) / max(peak * (1.0 - given.z), 1e-4), 1.0);
    }
);

static const char grow_shader[] = GLSL(
    void main() {
        result = vec4(blurred(), 1.0) * given.z;
    }
);

static const char lay_shader[] = GLSL(
    void main() {
        result = vec4(texture(source, uv).rgb * given.z, 0.0);
    }
);
// clang-format on

static bool prepare(const gl_api *gl, gl_bloom *chain, int width, int height, diag *err)
{
    if (!chain->lay) {
        chain->shrink = gl_filter_build(gl, shared, shrink_shader, err);
        chain->grow = chain->shrink ? gl_filter_build(gl, shared, grow_shader, err) : 0;
        chain->lay = chain->grow ? gl_filter_build(gl, shared, lay_shader, err) : 0;
    }
    bool ok = chain->lay != 0;
    for (int i = 0; ok && i < BLOOM_LEVELS; i++) {
        width = (width + 1) / 2;
        height = (height + 1) / 2;
        ok = gl_target_fit(gl, &chain->levels[i], width, height, GL_TARGET_BYTES) ||
             diag_fail(err, NOWHERE, "it cannot draw on textures of the size needed");
    }
    return ok;
}

static void run(const gl_api *gl, GLuint program, const gl_target *from, const gl_target *to,
                double amount)
{
    const gl_target *smaller = from->width < to->width ? from : to;
    gl->UseProgram(program);
    gl_set_texture(gl, program, "source", 0, from->texture);
    gl_set(gl, program, "given",
           (double[4]){ 0.5 / smaller->width, 0.5 / smaller->height, amount });
    gl_target_use(gl, to);
    gl_filter_run(gl);
}

bool gl_bloom_apply(const gl_api *gl, gl_bloom *chain, const bloom *glow, const gl_target *picture,
                    int view_width, int view_height, diag *err)
{
    if (!prepare(gl, chain, view_width, view_height, err)) {
        return false;
    }
    const gl_target *levels = chain->levels;
    double reach = clamp(log2(glow->radius) - 2, 0, BLOOM_LEVELS - 1);
    int last = (int)ceil(reach);
    for (int i = 0; i <= last; i++) {
        run(gl, chain->shrink, i == 0 ? picture : &levels[i - 1], &levels[i],
            i == 0 ? glow->threshold : 0);
    }
    gl->Enable(GL_BLEND);
    gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    for (int i = last; i > 0; i--) { // The widest fades in, so that the radius can be tweened.
        run(gl, chain->grow, &levels[i], &levels[i - 1], SPREAD * min_of(reach - (i - 1), 1));
    }
    gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR);
    run(gl, chain->lay, &levels[0], picture, glow->strength);
    gl->Disable(GL_BLEND);
    return true;
}
