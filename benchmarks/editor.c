// Whole frames of the editor on a scene of 10,000 entities, all in view, worked through its events.
#include "benchmarks/bench.h"

#ifdef ENGINE_HAS_IMGUI

#include "runtime/editor/editor.h"

enum { SIDE = 100, ROUNDS = 30 };

typedef struct sitting {
    editor *ed;
    int64_t now;
} sitting;

static void write_game(const char *folder)
{
    bench_write_text(folder, "game.json", "{ \"start\": \"level.json\" }");
    bench_write_text(folder, "thing.lua", "return { worth = 1 }");
    bench_write_text(
        folder, "thing.json",
        "{ \"sprite\": { \"color\": \"#c84\" }, \"collider\": {}, \"scripts\": [\"thing.lua\"] }");
    bench_file file = bench_create_file(folder, "level.json");
    fputs("{\n  \"entities\": [\n    { \"tilemap\": { \"tileset\": { \"tile_size\": 32, \"tiles\": "
          "{ \"#\": { \"collision\": \"solid\" } } }, \"rows\": [\n",
          file.out);
    for (int row = 0; row < SIDE; row++) {
        fprintf(file.out, "      \"%*s\",\n", SIDE, "#");
    }
    fputs("    ] } },\n", file.out);
    for (int i = 0; i < SIDE * SIDE; i++) {
        fprintf(file.out,
                "    { \"prefab\": \"thing.json\", \"transform\": { \"x\": %d, \"y\": %d } },\n",
                i % SIDE * 32, i / SIDE * 32);
    }
    fputs("  ]\n}\n", file.out);
    bench_finish_file(&file);
}

// Gives the time of the frame that takes it in.
static double send(sitting *s, SDL_Event event)
{
    SDL_PushEvent(&event);
    double start = bench_now_ms();
    editor_step(s->ed, s->now += NANOSECONDS / 2);
    return bench_now_ms() - start;
}

static double move(sitting *s, double x, double y)
{
    sight seen = viewport_sight(s->ed);
    vec2 at = sight_to_window(&seen, (vec2){ x, y });
    return send(s, (SDL_Event){ .motion = { SDL_MOUSEMOTION, .x = (int)at.x, .y = (int)at.y } });
}

static double button(sitting *s, bool down)
{
    return send(s, (SDL_Event){ .button = { down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                            .button = SDL_BUTTON_LEFT } });
}

static double key(sitting *s, SDL_Keycode code, Uint16 modifiers)
{
    double ms =
        send(s, (SDL_Event){ .key = { SDL_KEYDOWN, .keysym = { .sym = code, .mod = modifiers } } });
    send(s, (SDL_Event){ .key = { SDL_KEYUP, .keysym.sym = code } });
    return ms;
}

enum { DRAG, DROP, PAINT, DUPLICATE, DRAG_ALL, DROP_ALL, WORK_COUNT };

static void work(sitting *s, series times[WORK_COUNT], int round)
{
    const workspace *ws = s->ed->ws;
    int steps = ws->past.done;
    double y = 640 + 64 * round;
    move(s, 640, y);
    button(s, true);
    series_add(&times[DRAG], move(s, 720, y));
    series_add(&times[DROP], button(s, false));
    series_add(&times[DUPLICATE], key(s, SDLK_d, KMOD_CTRL));
    key(s, SDLK_b, 0);
    button(s, true);
    series_add(&times[PAINT], move(s, 800, y));
    button(s, false);
    key(s, SDLK_v, 0);
    key(s, SDLK_a, KMOD_CTRL);
    move(s, 320, 320);
    button(s, true);
    series_add(&times[DRAG_ALL], move(s, 400, 320));
    series_add(&times[DROP_ALL], button(s, false));
    bench_expect(ws->past.done == steps + 4, "the editor made %d edits, not 4",
                 ws->past.done - steps);
    key(s, SDLK_z, KMOD_CTRL);
    key(s, SDLK_ESCAPE, 0);
}

void bench_editor(results *out)
{
    static const struct {
        const char *work;
        double goal;
    } rows[WORK_COUNT] = {
        { "A frame of the editor, dragging one of 10,000 entities in view", 1 },
        { "The frame that drops it, and writes the recovery copy" },
        { "A frame that paints a tile among them", 1 },
        { "A frame that adds one to them" },
        { "A frame of dragging them all", 1 },
        { "The frame that drops them all" },
    };
    char folder[FILE_PATH_SIZE], saves[FILE_PATH_SIZE];
    snprintf(folder, sizeof folder, "%s/editor", out->folder);
    snprintf(saves, sizeof saves, "%s/editor_saves", out->folder);
    write_game(folder);
    SDL_setenv("SDL_VIDEODRIVER", "dummy", true);
    options asked = { .renderer = RENDERER_CPU, .save_dir = saves };
    diag err;
    sitting s = { editor_open(&asked, folder, &err) };
    bench_require(s.ed, &err);
    SDL_SetWindowSize(renderer_window(s.ed->screen.output), 1280, 800);
    key(&s, SDLK_f, 0);
    series *times = calloc(WORK_COUNT, sizeof(series));
    for (int round = 0; round < ROUNDS; round++) {
        work(&s, times, round);
    }
    bench_expect(s.ed->screen.list.quads.count > SIDE * SIDE, "not every entity is in view");
    for (int i = 0; i < WORK_COUNT; i++) {
        results_add_cost(out, &(comparison){ rows[i].work, &times[i], "a tick", SERIES_OF(TICK_MS),
                                             rows[i].goal });
    }
    free(times);
    editor_close(s.ed);
}

#else

void bench_editor(results *out)
{
    results_skip(out, "The editor", "Dear ImGui");
}

#endif
