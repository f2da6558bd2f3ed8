// The part of GL that is used, loaded at run time. All of it is in GL ES 3.0, GL 3.3 core and
// WebGL 2.
#pragma once

#include <SDL_opengl.h>
#include <stdbool.h>

// clang-format off
#ifdef __EMSCRIPTEN__
#define GL_STREAM_FUNCTIONS(F) \
    F(void, BufferSubData, GLenum, GLintptr, GLsizeiptr, const void *)
#else
#define GL_STREAM_FUNCTIONS(F) \
    F(void *, MapBufferRange, GLenum, GLintptr, GLsizeiptr, GLbitfield) \
    F(GLboolean, UnmapBuffer, GLenum)
#endif

#define GL_FUNCTIONS(F) \
    GL_STREAM_FUNCTIONS(F) \
    F(void, ActiveTexture, GLenum) \
    F(void, AttachShader, GLuint, GLuint) \
    F(void, BindAttribLocation, GLuint, GLuint, const GLchar *) \
    F(void, BindBuffer, GLenum, GLuint) \
    F(void, BindFramebuffer, GLenum, GLuint) \
    F(void, BindTexture, GLenum, GLuint) \
    F(void, BindVertexArray, GLuint) \
    F(void, BlendFunc, GLenum, GLenum) \
    F(void, BufferData, GLenum, GLsizeiptr, const void *, GLenum) \
    F(GLenum, CheckFramebufferStatus, GLenum) \
    F(void, Clear, GLbitfield) \
    F(void, ClearColor, GLfloat, GLfloat, GLfloat, GLfloat) \
    F(void, CompileShader, GLuint) \
    F(GLuint, CreateProgram, void) \
    F(GLuint, CreateShader, GLenum) \
    F(void, DeleteProgram, GLuint) \
    F(void, DeleteShader, GLuint) \
    F(void, Disable, GLenum) \
    F(void, DrawArrays, GLenum, GLint, GLsizei) \
    F(void, DrawElements, GLenum, GLsizei, GLenum, const void *) \
    F(void, Enable, GLenum) \
    F(void, EnableVertexAttribArray, GLuint) \
    F(void, Finish, void) \
    F(void, FramebufferTexture2D, GLenum, GLenum, GLenum, GLuint, GLint) \
    F(void, GenBuffers, GLsizei, GLuint *) \
    F(void, GenFramebuffers, GLsizei, GLuint *) \
    F(void, GenTextures, GLsizei, GLuint *) \
    F(void, GenVertexArrays, GLsizei, GLuint *) \
    F(GLenum, GetError, void) \
    F(void, GetIntegerv, GLenum, GLint *) \
    F(void, GetProgramInfoLog, GLuint, GLsizei, GLsizei *, GLchar *) \
    F(void, GetProgramiv, GLuint, GLenum, GLint *) \
    F(void, GetShaderInfoLog, GLuint, GLsizei, GLsizei *, GLchar *) \
    F(void, GetShaderiv, GLuint, GLenum, GLint *) \
    F(const GLubyte *, GetString, GLenum) \
    F(GLint, GetUniformLocation, GLuint, const GLchar *) \
    F(GLboolean, IsTexture, GLuint) \
    F(void, LinkProgram, GLuint) \
    F(void, ReadPixels, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void *) \
    F(void, Scissor, GLint, GLint, GLsizei, GLsizei) \
    F(void, ShaderSource, GLuint, GLsizei, const GLchar *const *, const GLint *) \
    F(void, TexImage2D, GLenum, GLint, GLint, GLsizei, GLsizei, GLint, GLenum, GLenum, const void *) \
    F(void, TexParameteri, GLenum, GLenum, GLint) \
    F(void, TexSubImage2D, GLenum, GLint, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, const void *) \
    F(void, Uniform1f, GLint, GLfloat) \
    F(void, Uniform1i, GLint, GLint) \
    F(void, Uniform2f, GLint, GLfloat, GLfloat) \
    F(void, Uniform3f, GLint, GLfloat, GLfloat, GLfloat) \
    F(void, Uniform4f, GLint, GLfloat, GLfloat, GLfloat, GLfloat) \
    F(void, Uniform4i, GLint, GLint, GLint, GLint, GLint) \
    F(void, UseProgram, GLuint) \
    F(void, VertexAttribPointer, GLuint, GLint, GLenum, GLboolean, GLsizei, const void *) \
    F(void, Viewport, GLint, GLint, GLsizei, GLsizei)
// clang-format on

typedef struct gl_api {
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member.
#define GL_DECLARE(result, name, ...) result(APIENTRY *name)(__VA_ARGS__);
    GL_FUNCTIONS(GL_DECLARE)
#undef GL_DECLARE
} gl_api;

// From the current context. False if any is missing.
bool gl_api_load(gl_api *gl);
