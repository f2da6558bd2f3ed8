#include "engine/game/game_picture.h"

draw_list game_picture_list(const project *source, arena *memory)
{
    return (draw_list){ .memory = memory,
                        .width = source->view.width,
                        .height = source->view.height,
                        .pixel_art = source->view.filter == FILTER_NEAREST };
}

compose_desc game_picture_desc(const game *g, const stage *shown, double alpha)
{
    return (compose_desc){ &shown->camera,      shown == game_top(g) ? alpha : 1,
                           shown->time.now,     shown->background,
                           shown->y_sort.items, shown->y_sort.count };
}

void game_picture(const game *g, composer *painter, draw_list *list, double alpha)
{
    draw_list_reset(list);
    for (int i = 0; i < g->depth; i++) {
        compose_desc desc = game_picture_desc(g, g->stack[i], alpha);
        compose_world(painter, list, g->stack[i]->w, &desc);
    }
}
