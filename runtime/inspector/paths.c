// An agent keeps only the leg that it is on, so the rest of its way is searched for here.
#include "runtime/inspector/panels.h"

#include "engine/navigation/agent.h"
#include "engine/navigation/route.h"

// Besides the chosen one. The others show just their legs.
enum { MOST_SEARCHES = 12 };

typedef struct path_job {
    const sight *seen;
    pen brush;
    scratch *space;
    world w; // The game's, but with other memory, so that a search leaves no trace in the game.
    navigation nav;
} path_job;

static vec2 position_of(const world *w, entity e)
{
    const pose *at = &transform_of(w, e)->world;
    return (vec2){ at->x, at->y };
}

static void draw_leg(const path_job *job, vec2 from, vec2 to)
{
    vec2 end = sight_to_window(job->seen, to);
    pen_line(&job->brush, (vec2[]){ sight_to_window(job->seen, from), end }, 2);
    pen_rect(&job->brush, (rect){ end.x - 2, end.y - 2, 4, 4 }, true);
}

static void draw_rest(path_job *job, const agent *walker)
{
    world *w = &job->w;
    navigator finder;
    route way;
    diag ignored;
    vec2 goal =
        world_is_alive(w, walker->target) ? position_of(w, walker->target) : walker->destination;
    nav_profile gait = { walker->map, walker->costs, walker->radius, walker->diagonal };
    if (navigation_prepare(&job->nav, w, &gait, job->space, &finder, &ignored) &&
        route_find(&finder, walker->leg.end, goal, walker->diagonal, job->space, &way)) {
        job->brush.color.a = 130;
        for (int i = 1; i < way.count; i++) {
            draw_leg(job, way.points[i - 1], way.points[i]);
        }
    }
}

void paths_draw(inspector *in, const sight *seen, draw_list *list)
{
    path_job job = { seen, pen_on_list(list, NULL), &in->ui.space, *seen->w };
    job.w.memory = in->ui.memory;
    job.brush.line_width = 2 * in->ui.scale;
    navigation_begin(&job.nav, &job.w);
    int count, searches = 0;
    const entity *all =
        world_living_owners(seen->w, world_pool(seen->w, &agent_type), job.space, &count);
    for (int i = 0; i < count; i++) {
        const agent *walker = world_get(seen->w, all[i], &agent_type);
        vec2 at = position_of(seen->w, all[i]);
        if ((walker->status != AGENT_MOVING && walker->status != AGENT_BLOCKED) ||
            !walker->leg.basis) {
            continue;
        }
        job.brush.color = all[i] == in->chosen ? ACCENT : (color){ 90, 240, 190, 255 };
        draw_leg(&job, at, walker->leg.end);
        bool in_view = rect_holds(seen->place, sight_to_window(seen, at));
        if (!walker->leg.is_last &&
            (all[i] == in->chosen || (in_view && searches++ < MOST_SEARCHES))) {
            draw_rest(&job, walker);
        }
    }
    navigation_clear(&job.nav, &job.w);
}
