// A game's own fragment shader, and the values of its uniforms. Those are checked against the
// file's declarations here, so a wrong one is the same error with GL or without.
#pragma once

#include "engine/assets/assets.h"
#include "engine/ecs/world.h"

enum { UNIFORM_NAME_SIZE = 64 };

typedef enum shader_target { SHADE_ENTITY, SHADE_WORLD, SHADE_VIEW } shader_target;

typedef struct shader {
    asset_id file;
    int target; // A shader_target.
    bool enabled;
    value *uniforms; // An object, or NULL.
} shader;

extern const component_type shader_type;

// On failure it changes nothing.
bool shader_set(world *w, shader *effect, const char *name, const value *item, diag *err);

// The first four have as many numbers as their place in the list.
typedef enum uniform_type {
    UNIFORM_FLOAT,
    UNIFORM_VEC2,
    UNIFORM_VEC3,
    UNIFORM_VEC4,
    UNIFORM_INT,
    UNIFORM_BOOL,
    UNIFORM_OTHER
} uniform_type;

typedef struct uniform {
    char name[UNIFORM_NAME_SIZE];
    uniform_type type;
} uniform;

// Goes through the uniforms that GLSL text declares. Set `next` to the text, and zero the rest.
typedef struct uniform_scan {
    const char *next;
    uniform_type type; // Of the declaration that it is in,
    bool continues;    // which goes on after a comma.
    uniform found;
} uniform_scan;

bool uniform_scan_next(uniform_scan *scan);
// The numbers that `item` stands for, as a value of this uniform.
bool uniform_read(const uniform *declared, const value *item, float numbers[4], diag *err);
// Finds what drivers accept unevenly, or explain badly.
bool shader_check_text(const char *path, const char *text, diag *err);
