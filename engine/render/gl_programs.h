// The programs that paint quads: the engine's own, and one for each shader of the game's. Each is
// built when it is first needed.
#pragma once

#include "engine/graphics/shader.h"
#include "engine/render/gl_kit.h"

// Sharp blends only in the one pixel that straddles two texels, so that all seem equally wide.
typedef enum sampling { SAMPLE_NEAREST, SAMPLE_SMOOTH, SAMPLE_SHARP, SAMPLING_COUNT } sampling;

typedef struct game_program {
    asset_id file;
    sampling mode;
    bool lit;
    GLuint name; // If the file is faulty, that of its last good version, or 0.
    asset_id built_from;
} game_program;

// Set the first three, and zero the rest.
typedef struct gl_programs {
    const gl_api *gl;
    arena *memory;
    const assets *cache;
    GLuint plain[SAMPLING_COUNT][2]; // Unlit and lit.
    ARRAY(game_program) built;
    bool fault_waits;
    diag fault; // Of the last shader that did not compile.
} gl_programs;

void gl_programs_free(gl_programs *all);
// Deletes the programs that were built from the cache's files.
void gl_programs_forget_shaders(gl_programs *all);

// These put a program to use and return it. It takes `engine_to_clip`, `engine_page`,
// `engine_view` and, if it is lit, `engine_light` and `engine_to_light`.

// 0 on failure.
GLuint gl_programs_use_plain(gl_programs *all, sampling mode, bool lit, diag *err);
// With the material's uniforms set. 0 if it has no shader that works.
GLuint gl_programs_use_shader(gl_programs *all, sampling mode, const material *wanted);

// Reads what a driver says of the shader in this file. Each words it in its own way.
void gl_programs_describe_fault(const char *path, const char *log, diag *out);
