// The busiest frame of each level is found by playing it, which the game's own tests do.
#include "benchmarks/bench.h"

#include "benchmarks/process.h"

void bench_draw_calls(results *out)
{
    process tests = process_start((const char *[]){
        ENGINE_PROGRAM, "test", (SOURCE_ROOT "/games/platformer"), "can be finished", NULL });
    double most = 0;
    while (process_read_line(&tests)) {
        const char *figure = strstr(tests.line, "at most ");
        most = max_of(most, figure ? strtod(figure + strlen("at most "), NULL) : 0);
    }
    process_finish(&tests);
    bench_expect(most > 0, "the platformer's tests counted no draw calls");
    results_add_cost(out,
                     &(comparison){ "Draw calls in the platformer's busiest frame", SERIES_OF(most),
                                    "the budget", SERIES_OF(4), 1, .unit = "a frame" });
}
