#include "benchmarks/bench.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "engine/media/image_decode.h"
#include "runtime/commands.h"

enum { MOST_ROUNDS = 512, MOST_CONTENDERS = 4 };

double bench_now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int compare_numbers(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double bench_median(double *samples, int count)
{
    qsort(samples, (size_t)count, sizeof *samples, compare_numbers);
    return samples[count / 2];
}

void bench_race(contender *contenders, int count, int rounds)
{
    double samples[MOST_CONTENDERS][MOST_ROUNDS];
    for (int round = 0; round < rounds; round++) {
        for (int i = 0; i < count; i++) {
            double start = bench_now_ms();
            contenders[i].run(contenders[i].context);
            samples[i][round] = bench_now_ms() - start;
        }
    }
    for (int i = 0; i < count; i++) {
        contenders[i].ms = bench_median(samples[i], rounds);
    }
}

void bench_report_cost(const char *work, double ours, const char *peer, double theirs, double most)
{
    printf("%s\n  engine %.3f ms, %s %.3f ms: %.3g times its time", work, ours, peer, theirs,
           ours / theirs);
    if (most > 0) {
        printf(" (at most %g: %s)", most, ours <= most * theirs ? "met" : "MISSED");
    }
    putchar('\n');
}

void bench_report_lead(const char *work, double ours, const char *peer, double theirs, double least)
{
    printf("%s\n  engine %.3f ms, %s %.3f ms: %.2f times as fast (at least %g: %s)\n", work, ours,
           peer, theirs, theirs / ours, least, theirs >= least * ours ? "met" : "MISSED");
}

bench_game bench_game_open(const char *folder, const char *scene)
{
    char root[FILE_PATH_SIZE];
    diag err;
    snprintf(root, sizeof root, "%s/%s", SOURCE_ROOT, folder);
    bench_game running = { project_open(&(assets_desc){ root, image_decode }, &err) };
    running.g = running.source ? game_create(running.source, NULL, &err) : NULL;
    bench_require(running.g && vm_create(running.g, &(vm_desc){ 0 }, &err) &&
                      game_load(running.g, &VALUE_OF_TEXT(scene), &err),
                  &err);
    return running;
}

void bench_game_tick(void *context)
{
    static const input_frame nothing_held;
    diag err;
    bench_require(game_tick(((bench_game *)context)->g, &nothing_held, &err), &err);
}

void bench_game_close(bench_game *running)
{
    game_destroy(running->g);
    project_close(running->source);
}

// The busiest frame of each level is found by playing it, which the game's own tests do.
static void bench_draw_calls(void)
{
    puts("Draw calls in the busiest frame of each level (at most 4)");
    fflush(stdout);
    command_run(
        4, (char *[]){ "engine-run", "test", SOURCE_ROOT "/games/platformer", "can be finished" });
}

int main(int count, char **arguments)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } benchmarks[] = {
        { "ecs", bench_ecs },
        { "scripts", bench_scripts },
        { "swarm", bench_swarm },
        { "pile", bench_pile },
        { "pyramid", bench_pyramid },
        { "giant", bench_giant },
        { "sleepers", bench_sleepers },
        { "scaling", bench_scaling },
        { "threads", bench_threads },
        { "maps", bench_maps },
        { "nav", bench_nav },
        { "sprites", bench_sprites },
        { "particles", bench_particles },
        { "light", bench_light },
        { "music", bench_music },
        { "pairs", bench_pairs },
        { "replay", bench_replay },
        { "widgets", bench_widgets },
        { "draw_calls", bench_draw_calls },
    };
    suggestion search = { .wrong = count > 1 ? arguments[1] : "" };
    bool ran = false;
    for (int i = 0; i < COUNT_OF(benchmarks); i++) {
        suggestion_offer(&search, benchmarks[i].name);
        if (count < 2 || strcmp(arguments[1], benchmarks[i].name) == 0) {
            benchmarks[i].run();
            fflush(stdout);
            ran = true;
        }
    }
    diag err;
    diag_set(&err, NOWHERE, "there is no benchmark '%s'", search.wrong);
    bench_require(ran || diag_suggest(&err, &search), &err);
    return 0;
}
