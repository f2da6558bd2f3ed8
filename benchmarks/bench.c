#include "benchmarks/bench.h"

#include <lauxlib.h>
#include <stdarg.h>
#include <time.h>

#include "bindings/bind.h"
#include "engine/core/json.h"
#include "engine/media/loaders.h"

static double read_clock_ms(clockid_t which)
{
    struct timespec now;
    clock_gettime(which, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

double bench_now_ms(void)
{
    return read_clock_ms(CLOCK_THREAD_CPUTIME_ID);
}

double bench_clock_ms(void)
{
    return read_clock_ms(CLOCK_MONOTONIC);
}

double bench_turn(void (*run)(void *context), void *context, int count)
{
    series runs;
    runs.count = 0;
    do {
        double start = bench_now_ms();
        run(context);
        series_add(&runs, bench_now_ms() - start);
    } while (runs.count < count);
    return series_median(&runs);
}

void bench_race(contender *contenders, int count, int rounds)
{
    for (int round = 0; round < rounds; round++) {
        for (int i = 0; i < count; i++) {
            contenders[i].ms.count = round;
            series_add(&contenders[i].ms,
                       bench_turn(contenders[i].run, contenders[i].context, contenders[i].turn));
        }
    }
}

void bench_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}

void bench_expect_same(const char *what, double ours, double theirs, double tolerance)
{
    bench_expect(fabs(ours - theirs) <= tolerance * fabs(theirs),
                 "the work differs: %s is %.12g in the engine, against %.12g", what, ours, theirs);
}

bench_file bench_create_file(const char *folder, const char *name)
{
    bench_file file;
    diag err;
    snprintf(file.path, sizeof file.path, "%s/%s", folder, name);
    file.out = file_create(file.path, &err);
    bench_require(file.out, &err);
    return file;
}

void bench_finish_file(const bench_file *file)
{
    diag err;
    bench_require(file_finish(file->out, file->path, &err), &err);
}

void bench_write_file(const char *folder, const char *name, file_data data)
{
    bench_file file = bench_create_file(folder, name);
    fwrite(data.bytes, 1, data.size, file.out);
    bench_finish_file(&file);
}

void bench_write_text(const char *folder, const char *name, const char *text)
{
    bench_write_file(folder, name, (file_data){ text, strlen(text) });
}

file_data bench_read_file(const char *path, arena *memory)
{
    file_data data = { "" };
    diag err;
    bench_require(file_read(path, path, memory, &data, &err), &err);
    return data;
}

bench_game bench_game_create(const char *folder)
{
    char root[FILE_PATH_SIZE];
    diag err;
    snprintf(root, sizeof root, "%s%s", folder[0] == '/' ? "" : SOURCE_ROOT "/", folder);
    assets_desc desc = loaders_for(root);
    project *source = project_open(&desc, &err);
    bench_require(source, &err);
    game *g = game_create(source, NULL, &err);
    bench_require(g, &err);
    g->context.reloadable = true;
    return (bench_game){ source, g };
}

bench_game bench_game_open(const char *folder, const char *scene)
{
    bench_game running = bench_game_create(folder);
    game *g = running.g;
    diag err;
    const value *first = scene[0] == '{'
                             ? json_parse(scene, strlen(scene), "scene", &g->space, &err)
                             : &VALUE_OF_TEXT(scene);
    bench_require(first && vm_create(g, &(vm_desc){ 0 }, &err) && game_load(g, first, &err), &err);
    return running;
}

bench_game bench_crowd_open(const char *kind, int count)
{
    char scene[256];
    snprintf(scene, sizeof scene,
             "{\"entities\":[{\"scripts\":[\"scripts/crowd.lua\"],"
             "\"properties\":{\"kind\":\"%s\",\"count\":%d}}]}",
             kind, count);
    return bench_game_open("benchmarks/game", scene);
}

void bench_game_tick(void *context)
{
    static const input_frame nothing_held;
    diag err;
    bench_require(game_tick(((bench_game *)context)->g, &nothing_held, &err), &err);
}

double bench_game_ask(bench_game *running, const char *code)
{
    lua_State *L = ((vm *)running->g->host.context)->main;
    bench_expect(luaL_loadstring(L, code) == LUA_OK && lua_pcall(L, 0, 1, 0) == LUA_OK, "%s",
                 lua_tostring(L, -1));
    double answer = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return answer;
}

double bench_game_megabytes(bench_game *running)
{
    const vm *scripts = running->g->host.context;
    if (scripts) {
        lua_gc(scripts->main, LUA_GCCOLLECT);
    }
    return (double)(arena_live_bytes(running->g->memory) +
                    arena_live_bytes(assets_memory(running->source->cache))) /
           MEGABYTE;
}

void bench_game_close(bench_game *running)
{
    game_destroy(running->g);
    project_close(running->source);
}
