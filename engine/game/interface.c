#include "engine/game/interface.h"

ui_desc interface_of(game *g, const stage *current)
{
    return (ui_desc){ current->w,
                      { g->source->view.width, g->source->view.height },
                      g->source->tick_rate,
                      &g->space };
}

static bool has_widgets(const game *g)
{
    return world_pool(game_top(g)->w, &widget_type)->count > 0;
}

bool interface_update(game *g, diag *err)
{
    ui_desc desc = interface_of(g, game_top(g));
    const ui_event *event = has_widgets(g) ? ui_update(&desc, &g->input) : NULL;
    for (; event; event = event->next) {
        if (event->sound) {
            sound_play(&g->sound, event->sound, VOICE_DEFAULTS, 0);
        }
        if (event->name && g->host.context && world_is_alive(desc.w, event->source) &&
            !g->host.widget_event(g->host.context, game_top(g), event, err)) {
            return false;
        }
    }
    return true;
}

void interface_paint(game *g)
{
    ui_desc desc = interface_of(g, game_top(g));
    if (has_widgets(g)) {
        ui_paint(&desc);
    }
}
