// Each game is played in an unseen window on random input, while its scenes are changed, its files
// saved and its time rewound. SOAK_MINUTES says for how much of the game's own time.
#include "tests/support/test.h"

#include <assert.h>
#include <stdlib.h>

#include "bindings/bind.h"
#include "engine/media/loaders.h"
#include "runtime/player.h"

enum { TICKS_A_FRAME = 12, ROUNDS = 12 };

typedef struct soak {
    const char *const *scenes; // Those that can be started in. Ends with NULL.
    test_folder folder;
    project *source;
    player p;
    uint64_t seed;
    int64_t now, ticks;
    int changes, reloads, rewinds;
    const char *next_scene;
    diag err;
} soak;

static int pick(soak *s, int count)
{
    return (int)test_random(&s->seed, 0, count);
}

static void press_something(soak *s)
{
    static const char *const keys[] = { "Left",  "Right", "Right", "Up",     "Down",  "Space",
                                        "Space", "Z",     "X",     "W",      "A",     "S",
                                        "D",     "R",     "E",     "Return", "Escape" };
    const char *name = keys[pick(s, COUNT_OF(keys))];
    input_queue *queue = &s->p.held.queue;
    int control =
        pick(s, 6) ? (int)SDL_GetScancodeFromName(name) : CONTROL_FIRST_MOUSE + 2 * pick(s, 2);
    input_queue_set(queue, control, CONTROL_FULL);
    if (pick(s, 2)) {
        input_queue_set(queue, control, 0);
    }
    s->p.pointer = (vec2){ pick(s, 320), pick(s, 180) };
}

static bool load_next_scene(void *context, diag *err)
{
    soak *s = context;
    s->p.g->quitting = false;
    return game_load(s->p.g, &VALUE_OF_TEXT(s->next_scene), err);
}

static void change_scene(soak *s, const char *scene)
{
    bool taken;
    s->next_scene = scene;
    assert_ok(workbench_alter(&s->p.bench, load_next_scene, s, &taken, &s->err) && taken, &s->err);
    s->changes++;
}

static void touch_a_file(soak *s)
{
    const file_watch *watch = &s->p.bench.watch;
    const char *path =
        watch->files.count ? watch->files.items[pick(s, watch->files.count)].path : "";
    char full[FILE_PATH_SIZE];
    snprintf(full, sizeof full, "%s/%s", s->folder.path, path);
    if ((strstr(path, ".lua") || strstr(path, ".json")) && strcmp(path, "game.json") != 0) {
        FILE *out = fopen(full, "a");
        assert_true(out && fputc('\n', out) == '\n' && fclose(out) == 0);
        s->reloads++;
    }
}

static void rewind_a_little(soak *s)
{
    const timeline *past = s->p.bench.past;
    int64_t goal = max_of(past->place.steps - pick(s, 180), timeline_earliest(past) + 1);
    assert_ok(workbench_go_to(&s->p.bench, min_of(goal, past->place.steps), &s->err), &s->err);
    workbench_press(&s->p.bench, pick(s, 2) ? KEY_PAUSE : KEY_RECORDED, true);
    s->rewinds++;
}

static void play_frame(soak *s)
{
    int64_t before = s->p.g->tick;
    s->now += NANOSECONDS * TICKS_A_FRAME / s->source->tick_rate;
    assert_ok(player_step(&s->p, s->now, &s->err), &s->err);
    assert_ok(!s->p.bench.faulted, &s->p.bench.fault);
    assert_ok(!s->p.bench.refused, &s->p.bench.refusal);
    s->ticks += s->p.g->tick - before;
}

static void play_until(soak *s, int64_t ticks)
{
    int scenes = 0;
    while (s->scenes[scenes]) {
        scenes++;
    }
    while (s->ticks < ticks) {
        int chance = pick(s, 200);
        if (chance == 0 || s->p.g->quitting) {
            change_scene(s, s->scenes[pick(s, scenes)]);
        } else if (chance <= 2) {
            touch_a_file(s);
        } else if (chance <= 4) {
            rewind_a_little(s);
        }
        press_something(s);
        press_something(s);
        play_frame(s);
    }
}

// In kilobytes.
typedef struct usage {
    size_t simulation, assets, presentation, past;
} usage;

// In the first scene each time, so that rounds can be compared.
static usage measure_usage(soak *s)
{
    change_scene(s, s->source->start->text);
    lua_gc(s->p.dog.scripts->main, LUA_GCCOLLECT);
    const keyframes *kept = &s->p.bench.past->kept;
    return (usage){ arena_live_bytes(s->p.g->memory) >> 10,
                    arena_live_bytes(assets_memory(s->source->cache)) >> 10,
                    arena_live_bytes(s->p.screen.memory) >> 10,
                    (arena_live_bytes(s->p.past_memory) - kept->bytes - kept->next.size) >> 10 };
}

static void open_copy(soak *s, const char *name, const options *asked)
{
    char line[FILE_PATH_SIZE];
    snprintf(line, sizeof line, "cp -R '" SOURCE_ROOT "/games/%s/.' '%s'", name, s->folder.path);
    assert_int_equal(system(line), 0);
    SDL_setenv("SDL_VIDEODRIVER", "dummy", true);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", true);
    assets_desc desc = loaders_for(s->folder.path);
    s->source = project_open(&desc, &s->err);
    assert_ok(s->source, &s->err);
    assert(s->source); // The analyser cannot tell that a failed test ends there.
    s->source->window.width = 320;
    s->source->window.height = 180;
    s->p = (player){ asked, s->source };
    assert_ok(player_open(&s->p, &s->err), &s->err);
    s->now = s->p.pace.last;
}

// The VM keeps spare parts of entities, and a slot for each of the most that it has had at once.
// Random input may raise its largest crowd late in a run, which would look like a leak.
static void fill_spares(soak *s)
{
    test_folder_write(&s->folder, "crowd.json", "{'entities':[{'scripts':['crowd.lua']}]}");
    test_folder_write(&s->folder, "crowd.lua",
                      "return { start = function()\n"
                      "  local all = {}\n"
                      "  for i = 1, 60000 do all[i] = world.spawn({}); all[i].transform.x = i end\n"
                      "  for _, one in ipairs(all) do one:destroy() end\n"
                      "end }");
    change_scene(s, "crowd.json");
    play_frame(s);
}

static void soak_game(const char *name, bool has_crowds, const char *const *scenes)
{
    const char *minutes = getenv("SOAK_MINUTES");
    soak *s = calloc(1, sizeof *s);
    *s = (soak){ scenes, test_folder_create(), .seed = 1 };
    options asked = {
        .ticks = -1, .renderer = RENDERER_CPU, .has_seed = true, .save_dir = s->folder.path
    };
    open_copy(s, name, &asked);
    if (has_crowds && minutes) { // A short run meets no crowd.
        fill_spares(s);
    }
    double ticks = (minutes ? strtod(minutes, NULL) : 1) * 60 * s->source->tick_rate;
    usage halfway = { 0 }, now = { 0 };
    for (int round = 1; round <= ROUNDS; round++) {
        change_scene(s, scenes[0]);
        play_until(s, (int64_t)(ticks * round / ROUNDS));
        now = measure_usage(s);
        halfway = round == ROUNDS / 2 ? now : halfway;
        printf("%s: %lld ticks, %d scenes, %d reloads, %d rewinds; kB: simulation %zu, assets %zu, "
               "presentation %zu, past %zu\n",
               name, (long long)s->ticks, s->changes, s->reloads, s->rewinds, now.simulation,
               now.assets, now.presentation, now.past);
    }
    assert_true(s->reloads > 0 && s->rewinds > 0);
    assert_in_range(now.simulation, 1, halfway.simulation + 512);
    assert_ok(player_close(&s->p, &s->err), &s->err);
    SDL_Quit();
    project_close(s->source);
    test_folder_destroy(&s->folder);
    free(s);
}

#define SCENES(...) ((const char *const[]){ __VA_ARGS__, NULL })

TEST(snake)
{
    soak_game("snake", false, SCENES("scenes/play.json"));
}

TEST(asteroids)
{
    soak_game("asteroids", false, SCENES("scenes/play.json", "scenes/title.json"));
}

TEST(platformer)
{
    soak_game("platformer", false,
              SCENES("scenes/meadow.json", "scenes/cave.json", "scenes/canopy.json",
                     "scenes/causeway.json", "scenes/keep.json", "scenes/title.json"));
}

TEST(neon)
{
    soak_game("neon", false, SCENES("scenes/arena.json", "scenes/title.json"));
}

TEST(playground)
{
    soak_game("playground", true,
              SCENES("scenes/joints.json", "scenes/balls.json", "scenes/bridge.json",
                     "scenes/car.json", "scenes/character.json", "scenes/factory.json",
                     "scenes/queries.json", "scenes/ragdoll.json", "scenes/sprites.json",
                     "scenes/stacks.json"));
}

int main(int count, char **arguments)
{
    cmocka_set_test_filter(count > 1 ? arguments[1] : NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(snake), cmocka_unit_test(asteroids),  cmocka_unit_test(platformer),
        cmocka_unit_test(neon),  cmocka_unit_test(playground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
