#include "engine/physics/glide.h"

static void changed(world *w, entity e, void *data UNUSED, const field *written UNUSED)
{
    world_note_change(w, e);
}

static void release(world *w, entity e, void *data UNUSED)
{
    world_note_change(w, e);
}

const component_type glide_type = {
    .name = "glide",
    .size = sizeof(body),
    .fields = (const field[]){ { 0 } },
    .internal = true,
    .changed = changed,
    .release = release,
};
