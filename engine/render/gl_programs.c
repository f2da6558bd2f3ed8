#include "engine/render/gl_programs.h"

#include <stdlib.h>
#include <string.h>

// A game's shader shares its names with these, so they begin with `engine_`.
// clang-format off
static const char vertex_shader[] = GLSL(
    uniform vec4 engine_to_clip, engine_to_light;
    in vec2 position;
    in vec4 box, factor;
    out vec2 engine_texel, engine_uv, engine_in_light;
    flat out vec4 engine_box, engine_tint;

    void main() {
        int corner = gl_VertexID & 3;
        bvec2 far = bvec2(corner == 1 || corner == 2, corner >= 2);
        engine_texel = vec2(far.x ? max(box.x, box.z) : min(box.x, box.z), far.y ? box.w : box.y);
        engine_uv = vec2(far);
        engine_in_light = position * engine_to_light.xy + engine_to_light.zw;
        engine_box = box;
        engine_tint = factor;
        vec2 snapped = roundEven(position * 256.0) / 256.0; // As the CPU back end has it.
        gl_Position = vec4(snapped * engine_to_clip.xy + engine_to_clip.zw, 0.0, 1.0);
    }
);

static const char fragment_shared[] = GLSL(
    uniform sampler2D engine_page, engine_light;
    in vec2 engine_texel, engine_uv, engine_in_light;
    flat in vec4 engine_box, engine_tint;
    out vec4 engine_result;

    vec4 engine_sample(vec2 texel) {
        vec2 low = vec2(min(engine_box.x, engine_box.z), engine_box.y) + 0.5;
        vec2 high = vec2(max(engine_box.x, engine_box.z), engine_box.w) - 0.5;
        vec2 at = floor(texel + ENGINE_BIAS) + 0.5;
        if (ENGINE_SAMPLING == 0) {
            vec4 found = texelFetch(engine_page, ivec2(max(min(at, high), low)), 0);
            return engine_box.w == 0.0 ? vec4(1.0) : found;
        }
        if (ENGINE_SAMPLING == 1) {
            at = engine_box.x > engine_box.z ? at : texel;
        } else {
            vec2 seam = floor(texel + 0.5);
            at = seam + clamp((texel - seam) / fwidth(texel), -0.5, 0.5);
        }
        vec4 found = texture(engine_page, max(min(at, high), low) / vec2(textureSize(engine_page, 0)));
        return engine_box.w == 0.0 ? vec4(1.0) : found;
    }

    void engine_finish(vec4 shade) {
        engine_result = shade * engine_tint;
        if (ENGINE_LIT == 1) {
            engine_result.rgb *= texture(engine_light, engine_in_light).rgb;
        }
    }
);

static const char plain_main[] = GLSL(
    void main() {
        engine_finish(engine_sample(engine_texel));
    }
);

// A game's shader works in straight alpha, and all else is premultiplied.
static const char shader_main[] = GLSL(
    uniform vec4 engine_view; // Its size, if that is what is shaded.
    uniform float time;
    vec2 size;
    vec4 shade(vec2 uv);

    vec4 picture(vec2 uv) {
        vec2 low = vec2(min(engine_box.x, engine_box.z), engine_box.y);
        vec4 found = engine_sample(low + uv * abs(engine_box.zw - engine_box.xy));
        return vec4(found.rgb / max(found.a, 1e-4), found.a);
    }

    void main() {
        size = engine_view.x > 0.0 ? engine_view.xy : max(abs(engine_box.zw - engine_box.xy), 1.0);
        vec4 given = clamp(shade(engine_uv), 0.0, 1.0);
        engine_finish(vec4(given.rgb * given.a, given.a));
    }
);
// clang-format on

void gl_programs_free(gl_programs *all)
{
    array_free(all->memory, &all->built);
}

void gl_programs_forget_shaders(gl_programs *all)
{
    all->gl->UseProgram(0);
    for (int i = 0; i < all->built.count; i++) {
        const game_program *one = &all->built.items[i];
        if (one->name && one->built_from == one->file) {
            all->gl->DeleteProgram(one->name);
        }
    }
    all->built.count = 0;
    all->fault_waits = false;
}

// `own` is a game's shader, or NULL.
static GLuint build(const gl_api *gl, sampling mode, bool lit, const char *own, diag *err)
{
    char head[128];
    snprintf(head, sizeof head,
             "#define ENGINE_SAMPLING %d\n#define ENGINE_LIT %d\n#define ENGINE_BIAS %.10f\n",
             (int)mode, lit, SAMPLE_BIAS);
    const char *const *fragment =
        GL_PIECES(head, fragment_shared, own ? shader_main : plain_main, "#line 1\n", own);
    return gl_program_build(gl, (gl_sources){ GL_PIECES(vertex_shader), fragment }, err);
}

GLuint gl_programs_use_plain(gl_programs *all, sampling mode, bool lit, diag *err)
{
    GLuint *name = &all->plain[mode][lit];
    *name = *name ? *name : build(all->gl, mode, lit, NULL, err);
    all->gl->UseProgram(*name);
    return *name;
}

// Such as "0:12(5): error: why", "0(12) : error C1008: why" and "ERROR: 0:12: why".
void gl_programs_describe_fault(const char *path, const char *log, diag *out)
{
    const char *line = log;
    for (const char *at = log; *at; at += strspn(at, "\r\n")) { // Warnings may come first.
        size_t length = strcspn(at, "\r\n");
        const char *word = strstr(at, "error");
        if (strncmp(at, "ERROR", 5) == 0 || (word && word < at + length)) {
            line = at;
            break;
        }
        at += length;
    }
    line += strncmp(line, "ERROR: ", 7) == 0 ? 7 : 0;
    source_pos at = { path };
    if (line[0] == '0' && (line[1] == ':' || line[1] == '(')) {
        char *end;
        at.line = (int)strtol(line + 2, &end, 10);
        at.col = *end == '(' ? (int)strtol(end + 1, &end, 10) : 0;
        line = end + strspn(end, ") :");
    }
    if (strncmp(line, "error", 5) == 0 && strchr(line, ':')) {
        line = strchr(line, ':') + 1;
    }
    line += strspn(line, " ");
    diag_set(out, at, "%.*s", (int)strcspn(line, "\r\n"), line);
    if (at.line == 0 && strstr(line, "shade")) {
        diag_append(out, " (a shader must define vec4 shade(vec2 uv))");
    }
}

static const char *text_of(const gl_programs *all, asset_id file)
{
    const char *text = ((const file_data *)assets_get(all->cache, file, ASSET_TEXT))->bytes;
    return text + (strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
}

static const game_program *find(gl_programs *all, asset_id file, sampling mode, bool lit)
{
    const char *path = assets_path(all->cache, file);
    game_program added = { file, mode, lit };
    bool told = false;
    for (int i = 0; i < all->built.count; i++) {
        const game_program *old = &all->built.items[i];
        told |= old->file == file;
        if (old->mode == mode && old->lit == lit && old->file == file) {
            return old;
        }
        if (old->mode == mode && old->lit == lit &&
            strcmp(assets_path(all->cache, old->file), path) == 0) {
            added.name = old->name;
            added.built_from = old->built_from;
        }
    }
    diag said;
    bool is_sound = shader_check_text(path, text_of(all, file), &said);
    GLuint name = is_sound ? build(all->gl, mode, lit, text_of(all, file), &said) : 0;
    if (name) {
        added.name = name;
        added.built_from = file;
    } else if (!told) {
        all->fault = said;
        if (is_sound) {
            gl_programs_describe_fault(path, said.message, &all->fault);
        }
        all->fault_waits = true;
    }
    array_push(all->memory, &all->built, added);
    return &all->built.items[all->built.count - 1];
}

// A value that no longer fits its uniform, after an edit of the file, counts as not given.
static void set_uniform(const gl_api *gl, GLuint program, const uniform *declared,
                        const value *given)
{
    float read[4], zero[4] = { 0 };
    diag unfit;
    const float *x = given && uniform_read(declared, given, read, &unfit) ? read : zero;
    GLint place = gl->GetUniformLocation(program, declared->name);
    if (declared->type == UNIFORM_FLOAT) {
        gl->Uniform1f(place, x[0]);
    } else if (declared->type == UNIFORM_VEC2) {
        gl->Uniform2f(place, x[0], x[1]);
    } else if (declared->type == UNIFORM_VEC3) {
        gl->Uniform3f(place, x[0], x[1], x[2]);
    } else if (declared->type == UNIFORM_VEC4) {
        gl->Uniform4f(place, x[0], x[1], x[2], x[3]);
    } else if (declared->type != UNIFORM_OTHER) {
        gl->Uniform1i(place, (GLint)x[0]);
    }
}

GLuint gl_programs_use_shader(gl_programs *all, sampling mode, const material *wanted)
{
    const gl_api *gl = all->gl;
    const game_program *found =
        wanted->shader ? find(all, wanted->shader, mode, wanted->lit) : NULL;
    if (!found || !found->name) {
        return 0;
    }
    gl->UseProgram(found->name);
    for (uniform_scan scan = { text_of(all, found->built_from) }; uniform_scan_next(&scan);) {
        set_uniform(gl, found->name, &scan.found, value_get(wanted->uniforms, scan.found.name));
    }
    gl->Uniform1f(gl->GetUniformLocation(found->name, "time"), (float)wanted->seconds);

    return found->name;
}
