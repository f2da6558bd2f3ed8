// From starting the program to its first frame, under Xvfb, and its peak memory: the platformer
// against an empty game in LÖVE. Each prints its first line once that frame is shown.
#include "benchmarks/bench.h"

#include "benchmarks/process.h"

enum { ROUNDS = 11 };

#define WORK "Launch to the platformer's first frame"

typedef struct launcher {
    const char *const *arguments;
    const char *proof; // Part of what it prints if it drew as it should.
    series ms, megabytes;
} launcher;

// False if it cannot draw that way here.
static bool launch(launcher *program)
{
    double start = bench_clock_ms();
    process child = process_start(program->arguments);
    process_read_line(&child);
    series_add(&program->ms, bench_clock_ms() - start);
    while (!strstr(child.line, program->proof)) {
        if (!process_read_line(&child)) {
            process_stop(&child);
            return false;
        }
    }
    series_add(&program->megabytes, process_finish(&child));
    return true;
}

static void compare(results *out, const launcher *ours, const launcher *love, const char *back_end,
                    double most)
{
    char work[96], headline[64];
    snprintf(work, sizeof work, WORK ", on %s", back_end);
    snprintf(headline, sizeof headline, "Launch, on %s", back_end);
    results_add_cost(
        out, &(comparison){ work, &ours->ms, "LÖVE's empty game", &love->ms, most, headline });
    snprintf(work, sizeof work, "Peak memory, on %s", back_end);
    results_add_cost(out, &(comparison){ work, &ours->megabytes, "LÖVE's empty game",
                                         &love->megabytes, most, work, "MB" });
}

#define PLATFORMER_ON(renderer, folder)                                                            \
    (const char *[])                                                                               \
    {                                                                                              \
        ENGINE_PROGRAM, (SOURCE_ROOT "/games/platformer"), "--renderer", renderer, "--ticks", "1", \
            "--stats", "/dev/stdout", "--save-dir", folder, NULL                                   \
    }

void bench_launch(results *out)
{
    process server;
    if (!process_start_display(&server)) {
        results_skip(out, WORK, "Xvfb");
        return;
    }
    launcher programs[] = {
        { (const char *[]){ "love", (SOURCE_ROOT "/benchmarks/love_empty"), NULL }, "frame" },
        { PLATFORMER_ON("gl", out->folder), "\"renderer\": \"gl\"" },
        { PLATFORMER_ON("cpu", out->folder), "\"renderer\": \"cpu\"" },
    };
    launcher *love = &programs[0], *gl = &programs[1], *cpu = &programs[2];
    // The first launch of each fills the caches of files and shaders, and is left out.
    bench_expect(launch(cpu), "the platformer did not start");
    if (launch(love) && launch(gl)) {
        for (int i = 0; i < ROUNDS * COUNT_OF(programs); i++) {
            launcher *next = &programs[i % COUNT_OF(programs)];
            next->ms.count = next->megabytes.count = i / COUNT_OF(programs);
            bench_expect(launch(next), "%s did not start", next->arguments[0]);
        }
        compare(out, cpu, love, "the CPU back end", 0.5);
        compare(out, gl, love, "GL", 1);
    } else {
        results_skip(out, WORK, "LÖVE and GL");
    }
    process_stop(&server);
}
