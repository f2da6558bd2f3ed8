#include "engine/render/gl_kit.h"

#include <stddef.h>
#include <string.h>

enum { MOST_PIECES = 12 };

static bool attach_shader(const gl_api *gl, GLuint program, GLenum kind, const char *const *pieces,
                          diag *err)
{
    const char *version = (const char *)gl->GetString(GL_VERSION);
    const char *parts[MOST_PIECES] = {
        version && strstr(version, " ES") ? "#version 300 es\n" : "#version 330 core\n",
        "precision highp float;\nprecision highp int;\nprecision mediump sampler2D;\n",
    };
    int count = 2;
    while (*pieces) {
        parts[count++] = *pieces++;
    }
    GLuint shader = gl->CreateShader(kind);
    GLint compiled = 0;
    char log[sizeof err->message] = "";
    gl->ShaderSource(shader, count, parts, NULL);
    gl->CompileShader(shader);
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader); // It lasts as long as the program.
    return compiled || diag_fail(err, NOWHERE, "%s", log);
}

static bool link_program(const gl_api *gl, GLuint program, diag *err)
{
    static const char *const attributes[] = { "position", "box", "factor", "extra" };
    for (GLuint i = 0; i < COUNT_OF(attributes); i++) {
        gl->BindAttribLocation(program, i, attributes[i]);
    }
    GLint linked = 0;
    char log[sizeof err->message] = "";
    gl->LinkProgram(program);
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    gl->GetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || diag_fail(err, NOWHERE, "%s", log);
}

GLuint gl_program_build(const gl_api *gl, gl_sources sources, diag *err)
{
    GLuint program = gl->CreateProgram();
    if (!attach_shader(gl, program, GL_VERTEX_SHADER, sources.vertex, err) ||
        !attach_shader(gl, program, GL_FRAGMENT_SHADER, sources.fragment, err) ||
        !link_program(gl, program, err)) {
        gl->DeleteProgram(program);
        return 0;
    }
    gl->UseProgram(program);
    return program;
}

GLuint gl_filter_build(const gl_api *gl, const char *shared, const char *fragment, diag *err)
{
    static const char corners[] = "out vec2 uv;\n"
                                  "void main() {\n"
                                  "    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
                                  "    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);\n"
                                  "}\n";
    return gl_program_build(
        gl,
        (gl_sources){ GL_PIECES(corners),
                      GL_PIECES("in vec2 uv;\nout vec4 result;\n", shared, fragment) },
        err);
}

void gl_filter_run(const gl_api *gl)
{
    gl->DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void gl_set(const gl_api *gl, GLuint program, const char *name, const double numbers[4])
{
    gl->Uniform4f(gl->GetUniformLocation(program, name), (float)numbers[0], (float)numbers[1],
                  (float)numbers[2], (float)numbers[3]);
}

void gl_set_integers(const gl_api *gl, GLuint program, const char *name, const int numbers[4])
{
    gl->Uniform4i(gl->GetUniformLocation(program, name), numbers[0], numbers[1], numbers[2],
                  numbers[3]);
}

void gl_set_texture(const gl_api *gl, GLuint program, const char *name, int unit, GLuint texture)
{
    gl->Uniform1i(gl->GetUniformLocation(program, name), unit);
    gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    gl->ActiveTexture(GL_TEXTURE0);
}

GLuint gl_texture_create(const gl_api *gl, int width, int height)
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

bool gl_target_fit(const gl_api *gl, gl_target *target, int width, int height, gl_depth depth)
{
    if (target->width == width && target->height == height) {
        return true;
    }
    if (!target->texture) {
        target->texture = gl_texture_create(gl, 1, 1);
        gl->GenFramebuffers(1, &target->framebuffer);
    }
    bool floats = depth == GL_TARGET_FLOATS;
    gl->BindTexture(GL_TEXTURE_2D, target->texture);
    gl->TexImage2D(GL_TEXTURE_2D, 0, floats ? GL_RGBA16F : GL_RGBA8, width, height, 0, GL_RGBA,
                   floats ? GL_HALF_FLOAT : GL_UNSIGNED_BYTE, NULL);
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture,
                             0);
    bool usable = gl->GetError() == GL_NO_ERROR &&
                  gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    target->width = usable ? width : 0;
    target->height = usable ? height : 0;
    return usable;
}

void gl_target_use(const gl_api *gl, const gl_target *target)
{
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    gl->Viewport(0, 0, target->width, target->height);
}

void gl_clear(const gl_api *gl, color shade)
{
    gl->ClearColor((float)shade.r / 255, (float)shade.g / 255, (float)shade.b / 255,
                   (float)shade.a / 255);
    gl->Clear(GL_COLOR_BUFFER_BIT);
}

static const void *buffer_offset(size_t bytes)
{
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr): GL takes offsets so.
}

gl_stream gl_stream_create(const gl_api *gl, int extra_floats)
{
    gl_stream stream = { .vertex_size = sizeof(gl_vertex) + sizeof(float) * (size_t)extra_floats };
    GLsizei size = (GLsizei)stream.vertex_size;
    GLuint indices;
    gl->GenVertexArrays(1, &stream.layout);
    gl->BindVertexArray(stream.layout);
    gl->GenBuffers(1, &stream.vertices);
    gl->GenBuffers(1, &indices);
    gl->BindBuffer(GL_ARRAY_BUFFER, stream.vertices);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    gl->VertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, size, buffer_offset(offsetof(gl_vertex, x)));
    gl->VertexAttribPointer(1, 4, GL_UNSIGNED_SHORT, GL_FALSE, size,
                            buffer_offset(offsetof(gl_vertex, box)));
    gl->VertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, size,
                            buffer_offset(offsetof(gl_vertex, factor)));
    if (extra_floats > 0) {
        gl->VertexAttribPointer(3, extra_floats, GL_FLOAT, GL_FALSE, size,
                                buffer_offset(sizeof(gl_vertex)));
    }
    for (GLuint i = 0; i < (extra_floats > 0 ? 4U : 3U); i++) {
        gl->EnableVertexAttribArray(i);
    }
    return stream;
}

static void grow_indices(const gl_api *gl, gl_stream *stream, arena *memory, int quads)
{
    static const uint32_t pattern[] = { 0, 1, 2, 0, 2, 3 };
    stream->indexed_quads = quads + quads / 2;
    size_t count = 6 * (size_t)stream->indexed_quads;
    uint32_t *indices = arena_alloc(memory, sizeof(uint32_t) * count);
    for (size_t i = 0; i < count; i++) {
        indices[i] = (uint32_t)(i / 6 * 4) + pattern[i % 6];
    }
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(sizeof(uint32_t) * count), indices,
                   GL_STATIC_DRAW);
    arena_free(memory, indices, sizeof(uint32_t) * count);
}

// WebGL cannot map a buffer, so there the quads wait in memory of our own.
#ifdef __EMSCRIPTEN__

static void *map_stream(const gl_api *gl UNUSED, gl_stream *stream, arena *memory, size_t size)
{
    array_reserve(memory, &stream->waiting, (int)size);
    stream->waiting.count = (int)size;
    return stream->waiting.items;
}

void gl_stream_close(const gl_api *gl, const gl_stream *stream)
{
    gl->BufferSubData(GL_ARRAY_BUFFER, 0, stream->waiting.count, stream->waiting.items);
}

#else

static void *map_stream(const gl_api *gl, gl_stream *stream UNUSED, arena *memory UNUSED,
                        size_t size)
{
    // Invalidating lets the driver hand out other memory while the last quads are still being read.
    return gl->MapBufferRange(GL_ARRAY_BUFFER, 0, (GLsizeiptr)size,
                              GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
}

void gl_stream_close(const gl_api *gl, const gl_stream *stream UNUSED)
{
    gl->UnmapBuffer(GL_ARRAY_BUFFER);
}

#endif

void *gl_stream_open(const gl_api *gl, gl_stream *stream, arena *memory, int quads)
{
    size_t quad_size = 4 * stream->vertex_size;
    gl->BindVertexArray(stream->layout);
    gl->BindBuffer(GL_ARRAY_BUFFER, stream->vertices);
    if (quads > stream->indexed_quads) {
        grow_indices(gl, stream, memory, quads);
        gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(quad_size * (size_t)stream->indexed_quads),
                       NULL, GL_STREAM_DRAW);
    }
    return quads == 0 ? NULL : map_stream(gl, stream, memory, quad_size * (size_t)quads);
}

void gl_stream_send(const gl_api *gl, gl_stream *stream, arena *memory, const void *vertices,
                    int quads)
{
    void *room = gl_stream_open(gl, stream, memory, quads);
    if (room) {
        memcpy(room, vertices, 4 * stream->vertex_size * (size_t)quads);
        gl_stream_close(gl, stream);
    }
}

void gl_stream_draw(const gl_api *gl, int first, int count)
{
    gl->DrawElements(GL_TRIANGLES, 6 * count, GL_UNSIGNED_INT,
                     buffer_offset(6 * sizeof(uint32_t) * (size_t)first));
}
