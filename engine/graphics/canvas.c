#include "engine/graphics/canvas.h"

#include <string.h>

void canvas_clear_all(world *w)
{
    const pool *canvases = world_pool(w, &canvas_type);
    for (int i = 0; i < canvases->count; i++) {
        canvas *drawing = pool_at(canvases, i);
        drawing->shapes.count = 0;
        drawing->z = drawing->family_z = drawing->family_fade = 0;
        scratch_rewind(&drawing->space, (scratch_mark){ 0 });
    }
}

static canvas *canvas_of(world *w, entity e)
{
    canvas *drawing = world_add(w, e, &canvas_type);
    drawing->space.memory = w->memory;
    return drawing;
}

void canvas_add(world *w, entity e, const shape *figure)
{
    canvas *drawing = canvas_of(w, e);
    if (drawing->shapes.count == CANVAS_SHAPE_LIMIT) {
        return;
    }
    shape kept = *figure;
    if (kept.kind == SHAPE_TEXT) {
        kept.words.text =
            scratch_copy_text(&drawing->space, kept.words.text, strlen(kept.words.text));
    } else if (kept.kind == SHAPE_LINE || kept.kind == SHAPE_POLYGON) {
        size_t size = sizeof(vec2) * (size_t)kept.path.count;
        kept.path.points = memcpy(scratch_alloc(&drawing->space, size), kept.path.points, size);
    }
    array_push(w->memory, &drawing->shapes, kept);
}

void canvas_set_z(world *w, entity e, double z)
{
    canvas_of(w, e)->z = z;
}

void canvas_set_look(world *w, entity e, double z, double alpha)
{
    canvas *drawing = canvas_of(w, e);
    drawing->family_z = z;
    drawing->family_fade = 1 - alpha;
}

static void release(world *w, entity e UNUSED, void *data)
{
    canvas *drawing = data;
    array_free(w->memory, &drawing->shapes);
    scratch_free(&drawing->space);
}

const component_type canvas_type = {
    .name = "canvas",
    .size = sizeof(canvas),
    .fields = (const field[]){ { 0 } },
    .internal = true,
    .release = release,
};
