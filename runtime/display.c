#include "runtime/display.h"

#include "runtime/report.h"

// Address space, not memory.
#define PRESENTATION_LIMIT (SIZE_MAX > UINT32_MAX ? (size_t)8192 << 20 : (size_t)768 << 20)

static bool open_list(display *screen, const project *source, diag *err)
{
    arena *memory = arena_create(PRESENTATION_LIMIT);
    if (!memory) {
        return diag_fail(err, NOWHERE, "the system has no memory to spare for drawing");
    }
    *screen = (display){ memory, composer_create(memory), game_picture_list(source, memory) };
    return true;
}

bool display_open(display *screen, const project *source, renderer_kind kind,
                  const window_desc *window, diag *err)
{
    if (!open_list(screen, source, err)) {
        return false;
    }
    renderer_desc desc = { source->cache, screen->memory, source->view,
                           kind == RENDERER_AUTOMATIC ? source->renderer : kind, window };
    screen->output = renderer_create(&desc, err);
    if (screen->output) {
        report_warning(renderer_take_warning(screen->output));
    }
    return screen->output != NULL;
}

bool display_borrow(display *screen, const project *source, renderer *output, diag *err)
{
    if (!open_list(screen, source, err)) {
        return false;
    }
    screen->output = output;
    screen->borrowed = true;
    renderer_set_cache(output, source->cache);
    renderer_set_view(output, &source->view);
    return true;
}

void display_close(display *screen)
{
    if (!screen->borrowed) {
        renderer_destroy(screen->output);
    }
    arena_destroy(screen->memory);
    *screen = (display){ 0 };
}

image display_capture(display *screen, const game *g)
{
    game_picture(g, screen->painter, &screen->list, 1);
    image picture = renderer_capture(screen->output, &screen->list);
    report_warning(renderer_take_warning(screen->output));
    return picture;
}

bool display_check_shaders(display *screen, diag *err)
{
    const diag *fault = renderer_take_fault(screen->output);
    if (fault) {
        *err = *fault;
    }
    return !fault;
}
