#include "engine/render/gl_api.h"

#include <SDL.h>

// `slot` is a pointer to a function, which C gives no way to assign from a `void *`.
static bool load(void *slot, const char *name)
{
    void *address = SDL_GL_GetProcAddress(name);
    memcpy(slot, &address, sizeof address);
    return address != NULL;
}

bool gl_api_load(gl_api *gl)
{
    bool ok = true;
#define LOAD_ONE(result, name, ...) ok &= load(&gl->name, "gl" #name);
    GL_FUNCTIONS(LOAD_ONE)
#undef LOAD_ONE
    return ok;
}
