#include "benchmarks/love.h"

#include "benchmarks/bench.h"
#include "engine/media/image_file.h"

bool love_start(process *love, results *out, const char *workload, const char *variant)
{
    setenv("SDL_VIDEODRIVER", "offscreen", false);
    *love = process_start(
        (const char *[]){ "love", (SOURCE_ROOT "/benchmarks/love"), workload, variant, NULL });
    if (!process_read_line(love) || strncmp(love->line, "LÖVE ", strlen("LÖVE ")) != 0) {
        process_stop(love);
        return false;
    }
    snprintf(out->love_version, sizeof out->love_version, "%.31s", love->line);
    love_ask(love, "load");
    return true;
}

double love_ask(process *love, const char *function)
{
    fprintf(love->input, "%s\n", function);
    fflush(love->input);
    bench_expect(process_read_line(love), "LÖVE did not answer '%s'", function);
    return strtod(love->line, NULL);
}

double love_turn(process *love, const char *function, int count)
{
    char request[64];
    snprintf(request, sizeof request, "time %s %d", function, count);
    return love_ask(love, request);
}

// The two round and sample a little differently, which moves a channel by a few levels.
void love_expect_picture(process *love, const results *out, const image *ours)
{
    enum { TOLERANCE = 8 };
    char request[128];
    snprintf(request, sizeof request, "save_picture %s/love.png", out->folder);
    love_ask(love, request);
    arena *memory = arena_create(64 << 20);
    image theirs;
    diag err;
    bench_require(
        image_decode(bench_read_file(strchr(request, '/'), memory), memory, &theirs, &err), &err);
    bench_expect(ours->width == theirs.width && ours->height == theirs.height,
                 "the work differs: the pictures are not of one size");
    double unlike =
        100.0 * image_count_differences(ours, &theirs, TOLERANCE) / (ours->width * ours->height);
    printf("  pixels that differ from LÖVE's by over %d of 255: %.2f%%\n", TOLERANCE, unlike);
    bench_expect(unlike < 1, "the work differs: the pictures are unlike");
    arena_destroy(memory);
}
